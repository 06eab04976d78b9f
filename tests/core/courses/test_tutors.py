from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from maxgrad.courses.bank import NO_CLASS, Bank
from maxgrad.courses.questions import PairQuestion, ask
from maxgrad.courses.tutors import (
    TUTORS,
    Difficulties,
    Practice,
    classes_met,
    compare_image,
    current_group,
    introductions,
    readiness,
)
from rigs.banks import made_up_bank

FIVE = made_up_bank(tuple("abcde"), lesson=10, practice=30)
GROUPS = {"first": "aceg", "alone": "b", "second": "dfh", "large": "ijklmnop"}
GROUPED = made_up_bank(tuple("abcdefghijklmnop"), groups=GROUPS, exam=3)


def steps(bank, choose, tutor="adaptive", seed=0, **options):
    """Each practice on the way, with the question that it gets. `choose` takes the bank's image."""
    practice = Practice("job", str(seed), **options)
    while question := TUTORS[tutor].next_question(bank, practice):
        yield practice, question
        answer = question.answered(bank, choose(bank.images[question.image]))
        practice = replace(practice, answers=[*practice.answers, answer])
    yield practice, None


def practise(bank, choose, tutor="adaptive", seed=0, **options):
    *_, (practice, _) = steps(bank, choose, tutor, seed, **options)
    return practice


def labels(bank, practice):
    return [bank.images[answer.image].label for answer in practice.answers]


def right(image):
    return image.label


def calling_a_b(image):
    return image.label or 1


def confusing_a_and_b(seed):
    chance = Random(seed)
    return lambda image: chance.randrange(2) if image.label < 2 else image.label


def test_the_fixed_tutor_shows_the_teaching_set_in_order():
    answers = practise(FIVE, lambda _: 0, "fixed").answers
    assert tuple(answer.image for answer in answers) == FIVE.contents.lessons["job"]


def test_the_fixed_tutor_neither_skips_nor_repeats_when_its_lesson_changes():
    lesson, done = FIVE.contents.lessons["job"], practise(FIVE, right, "fixed").answers[:3]
    revised = FIVE.contents.model_copy(update={"lessons": {"job": lesson[1:]}})

    rest = practise(Bank(revised, FIVE.features), right, "fixed", answers=done)

    assert tuple(answer.image for answer in rest.answers) == lesson


def test_the_random_tutor_draws_as_many_images_afresh_for_each_session():
    first, second = (practise(FIVE, right, "random", seed).answers for seed in (1, 2))
    again = practise(FIVE, right, "random", 1, earlier=first).answers

    assert len(set(first)) == len(set(second)) == 10
    assert set(first) != set(second)
    assert not set(first) & set(again)


@pytest.mark.parametrize("pass_mark", [0.8, 1])
def test_a_learner_who_is_always_right_is_ready_within_20_images(pass_mark):
    for seed in range(30):
        practice = practise(FIVE, right, seed=seed, pass_mark=pass_mark)
        assert 10 <= len(practice.answers) <= 20
        assert min(Counter(labels(FIVE, practice))[label] for label in range(5)) >= 2
        assert readiness(FIVE, practice).is_ready


def test_two_confused_classes_take_most_of_the_practice():
    shown = Counter()
    for seed in range(25):
        shown.update(labels(FIVE, practise(FIVE, confusing_a_and_b(seed), seed=seed)))
    assert (shown[0] + shown[1]) / shown.total() >= 0.55


@pytest.mark.parametrize("count", [2, 6])
def test_no_class_is_much_likelier_than_chance_to_come_next(count):
    bank = made_up_bank(tuple("abcdef"[:count]))
    answers = practise(bank, calling_a_b, max_practice=16).answers
    for done in (1, 15):
        practices = (Practice("job", str(n), answers[:done]) for n in range(600))
        coming = Counter(
            bank.labels[TUTORS["adaptive"].next_question(bank, it).image] for it in practices
        )
        assert max(coming.values()) / 600 < 1 / count + 0.15  # the rest is sampling error


def test_easy_images_come_first_in_the_teachers_order_and_hard_ones_once_they_are_known():
    ease = [-float(image % 2) for image in range(len(FIVE.images))]
    options = {"difficulties": Difficulties(ease=ease), "max_practice": 30}
    lost = [it.image for it in practise(FIVE, lambda _: None, **options).answers]
    expert = [it.image for it in practise(FIVE, right, **options).answers]

    assert len(lost) == 30
    for in_order in FIVE.contents.practice["job"]:
        taught = [image for image in lost if image in in_order]
        assert taught == [image for image in in_order if image % 2 == 0][: len(taught)]
    assert not any(image % 2 for image in expert[:10])
    assert sum(image % 2 for image in expert[10:]) >= 3


def test_before_any_answers_an_image_that_looks_like_another_class_is_kept_for_later():
    first = practise(FIVE, right).answers[0].image
    features = FIVE.features.copy()
    features[first] = FIVE.class_directions[FIVE.images[first].label - 1]

    shown = practise(Bank(FIVE.contents, features), right).answers[:10]

    assert first not in [answer.image for answer in shown]


def test_a_repeated_confusion_brings_its_pair_either_way_round():
    pairs = [
        answer.question
        for seed in range(10)
        for answer in practise(FIVE, calling_a_b, seed=seed).answers
        if isinstance(answer.question, PairQuestion)
    ]
    assert len(pairs) > 30
    assert {tuple(pair.classes(FIVE)) for pair in pairs} == {(0, 1)}
    assert 0.35 < sum(FIVE.images[pair.image].label for pair in pairs) / len(pairs) < 0.65


@pytest.mark.parametrize("choose", [right, lambda _: None], ids=["right", "not sure"])
def test_no_pair_comes_without_a_confusion(choose):
    assert not any(isinstance(it.question, PairQuestion) for it in practise(FIVE, choose).answers)


@pytest.mark.parametrize("answer", [1, None])
def test_a_learner_with_none_right_in_a_class_is_never_ready_and_is_told_that_class(answer):
    practice = practise(FIVE, lambda image: image.label or answer)
    found = readiness(FIVE, practice)

    assert len(practice.answers) == 60
    assert (found.is_ready, found.weak[0]) == (False, 0)


def test_knowing_a_few_images_by_heart_counts_for_less_than_new_ones():
    def with_one_slip(images):
        answers = [ask(FIVE, it).answered(FIVE, FIVE.images[it].label) for it in images]
        slip = ask(FIVE, images[0]).answered(FIVE, None)
        return Practice("job", "", [*answers[:-6], slip, *answers[-6:]])

    rounds = [it for turn in zip(*FIVE.contents.practice["job"], strict=True) for it in turn]

    assert readiness(FIVE, with_one_slip(rounds[:30])).is_ready
    assert not readiness(FIVE, with_one_slip(rounds[:5] * 6)).is_ready


def test_a_critical_class_must_look_ready_on_its_own():
    hard = [-1.5 if image.label == 0 else 4 for image in FIVE.images]
    practice = practise(FIVE, right, difficulties=Difficulties(ease=hard), pass_mark=0.7)

    assert readiness(FIVE, practice).is_ready
    assert readiness(FIVE, replace(practice, critical={0})).weak == (0,)


def test_practising_on_goes_past_the_limit_and_to_the_weak_class():
    def choose(image):
        return None if image.label == 9 else image.label

    for seed in range(5):
        ended = practise(GROUPED, choose, seed=seed, max_practice=120)
        more = practise(GROUPED, choose, seed=seed, answers=ended.answers, more=120)
        assert len(more.answers) == 140
        assert labels(GROUPED, more)[120:].count(9) >= 2


def test_practice_after_an_exam_does_not_end_before_the_class_that_failed_it():
    easy = {"difficulties": Difficulties(ease=[4] * len(GROUPED.images)), "max_practice": 200}
    exam = [
        ask(GROUPED, it).answered(GROUPED, None, is_exam=True) for it in GROUPED.contents.exam[7]
    ]
    earlier = [*practise(GROUPED, right, **easy).answers, *exam]

    assert readiness(GROUPED, Practice("job", "", earlier=earlier, **easy)).weak == (7,)
    for seed in range(20):
        assert 7 in labels(GROUPED, practise(GROUPED, right, seed=seed, earlier=earlier, **easy))


def test_a_later_session_goes_on_with_new_images_and_the_old_confusion():
    first = practise(FIVE, calling_a_b, max_practice=30).answers
    second = practise(FIVE, right, earlier=first)

    assert not {it.image for it in first} & {it.image for it in second.answers}
    assert labels(FIVE, second).count(0) >= 3


def test_a_refresher_is_short_and_about_the_confusions_at_work():
    expert = practise(GROUPED, right, max_practice=200).answers
    [(opening, question), *_, (ended, _)] = steps(GROUPED, right, earlier=expert, focus=[(3, 12)])
    shown = introductions(GROUPED, opening, question)

    assert [it.label for it in shown] == [3, 12]
    assert shown[0].look_alike == 12
    assert question.classes(GROUPED) == [3, 12]
    assert set(labels(GROUPED, ended)) == {3, 12}
    assert 10 <= len(ended.answers) < 20
    assert len(practise(GROUPED, lambda _: 3, earlier=expert, focus=[(3, 12)]).answers) == 20


@pytest.mark.parametrize("tutor", ["adaptive", "fixed", "random"])
@pytest.mark.parametrize("task", ["name", "all"])
def test_a_class_is_introduced_once_before_it_is_asked(tutor, task):
    bank = made_up_bank(GROUPED.classes, groups=GROUPS, lesson=40, exam=3, task=task)
    choose, introduced = (right if task == "name" else lambda image: image.labels), Counter()
    for practice, question in steps(bank, choose, tutor, max_practice=200):
        if question:
            shown = introductions(bank, practice, question)
            introduced.update(it.label for it in shown)
            assert set(bank.images[question.image].labels) <= set(introduced)
            assert task == "all" or len(shown) != 1  # one alone would be the answer
            for it in shown:
                assert it.images == bank.contents.examples[it.label]
                assert bank.images[it.look_alike_image].label == it.look_alike != it.label
    assert set(introduced.values()) == {1}


def test_the_look_alike_is_what_earlier_learners_took_a_class_for():
    for rival in (1, 2):
        practice = Practice("job", "", difficulties=Difficulties(confusions=[(0, rival)]))
        assert introductions(FIVE, practice, ask(FIVE, 0))[0].look_alike == rival


@pytest.mark.parametrize("choose", [right, lambda _: None], ids=["right", "lost"])
def test_practice_goes_group_by_group_and_reaches_every_class(choose):
    *asked, (ended, _) = steps(GROUPED, choose, max_practice=160)
    staged = [(current_group(GROUPED, it), GROUPED.images[its.image].id[0]) for it, its in asked]

    assert [*dict(staged)][:3] == ["first", "second", "large"]
    assert all(name in GROUPS[group] + "b" for group, name in staged if group)
    assert classes_met(GROUPED, ended) == 16


def test_without_groups_look_alikes_are_learned_together():
    bank = made_up_bank(tuple("abcdefghijkl"), exam=1)
    features = bank.features / 4
    features[range(len(features)), bank.labels % 2] += 1

    first = labels(bank, practise(Bank(bank.contents, features), right))[:12]

    assert len({label % 2 for label in first}) == 1


def test_an_expert_gets_through_200_classes_in_four_images_each():
    bank = made_up_bank(tuple(map(str, range(200))), practice=4, exam=1)
    practice = practise(bank, right, max_practice=2000)

    assert len(practice.answers) <= 800
    assert readiness(bank, practice).is_ready


def test_after_the_last_stage_known_classes_make_way_for_the_others():
    bank = made_up_bank(tuple("abcdefghij"))

    def choose(image):
        return image.label if image.label < 5 else 5 + (image.label + 1) % 5

    for seed in range(5):
        assert min(labels(bank, practise(bank, choose, seed=seed, max_practice=100))[-20:]) >= 5


def test_a_class_that_a_later_version_adds_is_introduced_and_taught():
    six = made_up_bank(tuple("abcdef"), lesson=10, practice=30)
    old = Difficulties(
        ease=[1.0] * len(FIVE.images), asked=[9] * len(FIVE.images), classes=[0.2] * 5
    )
    earlier = practise(FIVE, right).answers
    [(opening, question), *_, (ended, _)] = steps(six, right, earlier=earlier, difficulties=old)

    assert readiness(six, opening).weak == (5,)
    assert [it.label for it in introductions(six, opening, question)] == [5]
    assert labels(six, ended).count(5) >= 2
    assert (old.of_class(5), old.of_image(len(six.images) - 1)) == (None, None)


def ticks(image):
    return image.labels


def taps(image):
    return tuple((it.x + it.width / 2, it.y + it.height / 2, it.label) for it in image.objects)


@pytest.mark.parametrize(("task", "choose"), [("all", ticks), ("find", taps)])
def test_each_class_comes_present_and_absent_and_empty_photos_come_too(task, choose):
    bank = made_up_bank(task=task)
    for seed in range(10):
        practice = practise(bank, choose, seed=seed)
        shown = [bank.images[answer.image] for answer in practice.answers]
        assert readiness(bank, practice).is_ready
        assert NO_CLASS in labels(bank, practice)
        for label in range(3):
            assert 2 <= sum(label in image.labels for image in shown) <= len(shown) - 2


@pytest.mark.parametrize(
    "choose",
    [lambda _: (), lambda _: (0, 1, 2), lambda image: tuple({0, *image.labels})],
    ids=["nothing", "everything", "always the first"],
)
def test_ticking_blindly_never_looks_ready(choose):
    bank = made_up_bank(task="all")
    for seed in range(5):
        assert 0 in readiness(bank, practise(bank, choose, seed=seed)).weak


def test_a_class_that_is_in_nearly_every_photo_is_also_shown_absent():
    bank = made_up_bank(task="all", empty=0, practice=20)
    lacking = {images[-1] for images in bank.contents.practice["job"][1:]}
    images = tuple(
        it if n in lacking else replace(it, labels=tuple({0, *it.labels}))
        for n, it in enumerate(bank.images)
    )
    bank = Bank(bank.contents.model_copy(update={"images": images}), bank.features)

    for seed in range(5):
        assert lacking & {answer.image for answer in practise(bank, ticks, seed=seed).answers}


def test_a_long_practice_gets_the_same_questions_whatever_was_worked_out_before():
    other = Difficulties(ease=[-3.0 * (image.label == 4) for image in FIVE.images])
    asked = list(steps(FIVE, confusing_a_and_b(0), max_practice=130))[100:]
    for practice, question in reversed(asked):
        TUTORS["adaptive"].next_question(FIVE, replace(practice, difficulties=other))
        assert TUTORS["adaptive"].next_question(FIVE, replace(practice)) == question


def test_the_image_to_compare_is_of_the_chosen_class_and_is_no_question_to_come():
    answers = practise(FIVE, right, "fixed").answers
    for chosen in range(1, 5):
        image = compare_image(FIVE, 0, chosen, answers)
        assert FIVE.images[image].label == chosen
        assert image in {*FIVE.contents.examples[chosen], *(answer.image for answer in answers)}
