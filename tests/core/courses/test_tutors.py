from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from maxgrad.courses.tutors import TUTORS, Practice, compare_image
from tests.core.courses.banks import made_up_bank

FIVE = made_up_bank(tuple("abcde"), lesson=10, practice=30)


def practise(bank, answer, tutor="adaptive", seed=0, **options):
    """The labels that were shown, and the trials. `answer` takes the right class."""
    practice = Practice("job", str(seed), **options)
    while (question := TUTORS[tutor].next_question(bank, practice)) is not None:
        trial = question.answered(bank, answer(bank.images[question.image].label))
        practice = replace(practice, answers=[*practice.answers, trial])
    return [bank.images[trial.image].label for trial in practice.answers], practice.answers


def always_right(label):
    return label


def confusing_the_first_two(seed):
    chance = Random(seed)
    return lambda label: chance.randrange(2) if label < 2 else label


def test_the_fixed_tutor_shows_the_teaching_set_in_order():
    _, trials = practise(FIVE, lambda _: 0, "fixed")
    assert tuple(trial.image for trial in trials) == FIVE.contents.lessons["job"]


def test_the_random_tutor_draws_as_many_images_afresh_for_each_session():
    first, second = (practise(FIVE, always_right, "random", seed)[1] for seed in (1, 2))
    again = practise(FIVE, always_right, "random", 1, earlier=first)[1]

    assert len(set(first)) == len(set(second)) == 10
    assert set(first) != set(second)
    assert not set(first) & set(again)


@pytest.mark.parametrize("pass_mark", [0.8, 1])
def test_a_learner_who_is_always_right_reaches_the_exam_within_20_images(pass_mark):
    for seed in range(150):
        labels, _ = practise(FIVE, always_right, seed=seed, pass_mark=pass_mark)
        assert 10 <= len(labels) <= 20
        assert set(labels) == set(range(5))


def test_two_confused_classes_take_most_of_the_practice():
    shown = Counter()
    for seed in range(60):
        shown.update(practise(FIVE, confusing_the_first_two(seed), seed=seed)[0])
    assert (shown[0] + shown[1]) / shown.total() >= 0.55


def test_practice_ends_at_its_limit():
    _, trials = practise(FIVE, lambda label: (label + 1) % 5, max_practice=37)

    assert len(trials) == 37


@pytest.mark.parametrize("count", [2, 5])
def test_no_class_is_much_likelier_than_chance_to_come_next(count):
    bank = made_up_bank(tuple("abcde"[:count]))
    _, trials = practise(bank, lambda label: label or 1, max_practice=16, pass_mark=1)
    for done in (1, 5, 15):
        practices = (Practice("job", str(n), trials[:done], pass_mark=1) for n in range(1000))
        coming = Counter(
            bank.labels[TUTORS["adaptive"].next_question(bank, it).image] for it in practices
        )
        assert max(coming.values()) / 1000 < 1 / count + 0.14  # the rest is sampling error


def test_many_classes_come_a_few_at_a_time_and_all_in_the_end():
    bank = made_up_bank(tuple(map(str, range(200))), practice=2, exam=1)
    lost, _ = practise(bank, lambda label: 199, max_practice=15)
    expert, _ = practise(bank, always_right, max_practice=2000)

    assert len(set(lost)) <= 6
    assert len(set(expert)) == 200
    assert len(expert) <= 800


def test_mastered_classes_make_way_for_those_that_are_not():
    bank = made_up_bank(tuple("abcdefghij"))
    for seed in range(10):
        labels, _ = practise(
            bank,
            lambda label: label if label < 5 else 5 + (label + 1) % 5,
            seed=seed,
            max_practice=80,
        )
        assert min(labels[-20:]) >= 5


def test_a_later_session_goes_on_with_new_images_and_the_old_confusion():
    _, first = practise(FIVE, lambda label: max(label, 1), max_practice=30)
    labels, second = practise(FIVE, always_right, earlier=first)

    assert not {trial.image for trial in first} & {trial.image for trial in second}
    assert labels.count(0) >= 3


def test_the_image_to_compare_is_of_the_chosen_class_and_is_no_question_to_come():
    _, trials = practise(FIVE, always_right, "fixed")
    for chosen in range(1, 5):
        image = compare_image(FIVE, 0, chosen, trials)
        assert FIVE.images[image].label == chosen
        assert image in {*FIVE.contents.examples[chosen], *(trial.image for trial in trials)}
