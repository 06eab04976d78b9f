"""Scripted learners in an exam that goes on until its verdict is clear."""

from collections import Counter
from random import Random

import pytest

from maxgrad.contract.course import ExamRules
from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.exam_sizes import exam_length, exam_problem, exam_warnings
from maxgrad.courses.grading.exams import exam_step, plan_exam
from maxgrad.courses.questions import ask
from rigs.banks import made_up_bank


def bank_of(classes, exam=30, **more):
    return made_up_bank([f"c{n}" for n in range(classes)], practice=2, exam=exam, **more)


def sit(bank, choose, seed="seed", **rules):
    """The verdict, and the images that were asked. `choose` is given the image."""
    plan, answers = plan_exam(bank, ExamRules(**{"size": None, **rules}), Counter(), seed), []
    while isinstance(step := exam_step(bank, plan, answers, Counter(), seed), int):
        answers.append(ask(bank, step).answered(bank, choose(bank.images[step]), is_exam=True))
    return step, [bank.images[answer.image] for answer in answers]


def right_by_chance(chances, seed=0):
    chance = Random(seed)
    return lambda image: image.label if chance.random() < chances(image.label) else None


def pass_rate(bank, choose, exams=150, **rules):
    return sum(sit(bank, choose, str(n), **rules)[0] == "passed" for n in range(exams)) / exams


def test_someone_under_the_mark_rarely_passes_and_someone_well_over_it_mostly_does():
    bank = bank_of(6)

    assert pass_rate(bank, right_by_chance(lambda _: 0.7)) <= 0.06
    assert pass_rate(bank, right_by_chance(lambda _: 0.9)) >= 0.75


@pytest.mark.parametrize("classes", [2, 3, 4, 5, 6, 60, 100])
def test_every_class_is_asked_and_no_image_twice(classes):
    bank = bank_of(classes, exam=8)

    verdict, asked = sit(bank, lambda image: image.label)

    assert verdict == "passed"
    assert {image.label for image in asked} == set(range(classes))
    assert exam_length(bank, ExamRules(size=None)).fewest <= len(set(asked)) == len(asked)
    assert len(asked) <= max(16, classes)


@pytest.mark.parametrize(("classes", "exam"), [(6, 30), (6, 2), (60, 1), (60, 6)])
def test_nobody_passes_who_is_blind_to_one_class(classes, exam):
    never_the_first = right_by_chance(lambda label: label > 0)

    assert pass_rate(bank_of(classes, exam), never_the_first, exams=5) == 0


def test_a_critical_class_must_reach_the_mark_on_its_own():
    bank, weak_on_the_first = bank_of(6), right_by_chance(lambda label: 1 if label else 0.7)

    assert pass_rate(bank, weak_on_the_first, exams=40) > 0.7
    assert pass_rate(bank, weak_on_the_first, exams=40, critical=["c0"]) <= 0.1
    verdict, asked = sit(bank, lambda image: image.label, critical=["c0"])
    assert verdict == "passed"
    assert any(image.label for image in asked[14:]), "the later questions are not all of one class"


def test_a_fixed_exam_asks_a_critical_class_and_holds_it_to_the_mark():
    bank, rules = bank_of(10), {"size": 5, "critical": ["c0"]}

    assert pass_rate(bank, right_by_chance(lambda label: label > 0), exams=10, **rules) == 0


@pytest.mark.parametrize("mark", [0, 0.5, 0.95, 1])
@pytest.mark.parametrize("exam", [5, 40])
def test_a_flawless_learner_passes_at_any_mark_on_any_bank(mark, exam):
    assert sit(bank_of(2, exam), lambda image: image.label, pass_mark=mark)[0] == "passed"


def test_a_class_with_no_exam_image_is_asked_on_its_practice_images():
    whole, rules = bank_of(3), ExamRules(size=None)
    contents = whole.contents.model_copy(update={"exam": ((), *whole.contents.exam[1:])})
    bank = Bank(contents, whole.features)

    assert sit(bank, right_by_chance(lambda label: label > 0))[0] == "failed"
    assert [it.code for it in exam_warnings(bank, rules)] == ["class_examined_on_practice"]


def test_a_small_bank_is_refused_or_says_what_it_costs():
    rules = ExamRules(size=None)

    assert "'exam.size'" in exam_problem(bank_of(3, exam=3), rules).problem.detail
    assert exam_problem(bank_of(2, exam=5), rules) is None
    assert [it.code for it in exam_warnings(bank_of(2, exam=5), rules)] == ["exam_shortened"]
    assert exam_warnings(bank_of(5, exam=5), rules) == []


@pytest.mark.parametrize("size", [None, 12])
@pytest.mark.parametrize("pass_mark", [0.3, 0.8])
def test_claiming_nothing_or_everything_never_passes(size, pass_mark):
    rules = {"exams": 5, "size": size, "pass_mark": pass_mark}
    common, rare = bank_of(2, task="all", empty=0), bank_of(2, exam=6, task="all", empty=200)
    boxes = bank_of(2, exam=6, task="find", empty=200)
    grid = tuple((x / 5, y / 5, c) for x in range(5) for y in range(5) for c in range(2))

    assert pass_rate(common, lambda image: image.labels, **rules) == 1
    assert pass_rate(common, lambda image: (0, 1), **rules) == 0
    assert pass_rate(rare, lambda image: (), **rules) == 0
    assert pass_rate(boxes, lambda image: (), **rules) == 0
    assert pass_rate(boxes, lambda image: grid, **rules) == 0
