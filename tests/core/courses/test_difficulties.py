from random import Random

import pytest

from maxgrad.courses.questions import PairQuestion, ask
from maxgrad.courses.tutors.difficulties import fit_difficulties
from rigs.banks import made_up_bank

BANK = made_up_bank(practice=40, exam=1)
A, B, C = BANK.contents.practice["job"]
USUAL = [*A[:8], *B[:8], *C[:8]]


def learner(images, is_wrong):
    """A mistake is the next class."""
    return [
        ask(BANK, image).answered(BANK, (BANK.images[image].label + is_wrong(image)) % 3)
        for image in images
    ]


def crowd(count, hard=()):
    chance = Random(0)
    return [
        learner(
            chance.sample(USUAL, len(USUAL)),
            lambda image: chance.random() < (0.8 if image in hard else 0.2),
        )
        for _ in range(count)
    ]


def test_difficulties_near_the_share_of_mistakes_as_learners_come():
    hard = [A[0], A[1], B[0], C[0]]
    few, many = (fit_difficulties(BANK, crowd(count, hard)) for count in (3, 200))

    assert [many.of_image(image) for image in hard] == pytest.approx([0.8] * 4, abs=0.1)
    assert many.of_image(A[5]) == pytest.approx(0.2, abs=0.07)
    assert all(0.1 < few.of_image(image) < 0.75 for image in USUAL)
    assert many.of_image(A[-1]) is None


def test_a_hard_class_has_a_high_difficulty_and_its_usual_confusion():
    found = fit_difficulties(BANK, crowd(30, hard=B))

    assert found.of_class(1) > 0.65 > 0.35 > found.of_class(0)
    assert (1, 2) in found.confusions


def test_no_figure_rests_on_two_people():
    found = fit_difficulties(BANK, [*crowd(2), []])
    assert (found.of_image(A[0]), found.of_class(0), found.confusions) == (None, None, ())


@pytest.mark.parametrize(
    "images", [[A[0]] * 500, A * 20, (A + B + C) * 5], ids=["an image", "a class", "everything"]
)
def test_one_person_cannot_swing_the_figures(images):
    before = fit_difficulties(BANK, crowd(10))
    contrary = [ask(BANK, image).answered(BANK, 2) for image in images]
    after = fit_difficulties(BANK, [*crowd(10), contrary])

    assert after.classes == pytest.approx(before.classes, abs=0.06)
    assert all(abs(after.of_image(it) - before.of_image(it)) < 0.08 for it in USUAL)
    assert (0, 1) in after.confusions


def test_only_a_first_attempt_at_an_image_on_its_own_counts():
    again = learner(USUAL, lambda _: True)
    paired = [PairQuestion(A[20], B[20]).answered(BANK, 1), *learner([B[20]], lambda _: False)]

    plain = fit_difficulties(BANK, crowd(5))
    longer = fit_difficulties(BANK, [[*own, *again, *paired] for own in crowd(5)])

    assert longer.ease == plain.ease


def test_an_image_that_only_strong_learners_reach_is_not_taken_for_easy():
    chance = Random(1)
    weak = [learner(USUAL, lambda _: chance.random() < 0.6) for _ in range(40)]
    strong = [
        learner([*USUAL, A[9]], lambda image, n=n: n % 5 < 2 and image == A[9]) for n in range(40)
    ]
    found = fit_difficulties(BANK, weak + strong)

    assert found.of_image(A[9]) > 0.45 > found.of_image(A[3])
