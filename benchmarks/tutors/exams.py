"""Scripted learners, who do not improve, under the default exam's real rule."""

from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.tutors.banks import drawn_bank
from benchmarks.tutors.tables import markdown
from maxgrad.contract.course import ExamRules
from maxgrad.courses.grading.exam_plan import rules_as_plan
from maxgrad.courses.grading.open_exam import OpenExam
from maxgrad.courses.grading.scores import Score
from maxgrad.courses.questions import ask


class Course(NamedTuple):
    classes: int
    exam_images: int
    """Of each class, as publishing gives them from a large dataset."""
    of_critical_class: int
    learners: int


COURSES = {
    "2 classes": Course(2, 90, 90, 2000),
    "6 classes": Course(6, 60, 60, 2000),
    "60 classes": Course(60, 12, 12, 300),
    "a small bank": Course(5, 6, 6, 2000),
}


class Script(NamedTuple):
    first_class: float
    """The chance of being right on it."""
    others: float
    is_critical: bool = False


SCRIPTS = {
    "right 70% of the time": Script(0.7, 0.7),
    "right 80%": Script(0.8, 0.8),
    "right 90%": Script(0.9, 0.9),
    "always right": Script(1, 1),
    "never right on one class, always on the others": Script(0, 1),
    "right 70% on a critical class, always on the others": Script(0.7, 1, is_critical=True),
}


class Outcome(NamedTuple):
    first_attempt: float
    """The share who pass it."""
    any_attempt: float
    median_length: float
    """Of the first attempt."""


def sit(
    exam: OpenExam, answer: Callable[[int], int], seen: Counter[int], chance: Random
) -> tuple[bool, int]:
    """The verdict, and the number of questions. `answer` names an image's class."""
    score = Score()
    while (verdict := exam.verdict(score)) is None:
        image = exam.next_image(score, seen, chance)
        score.add(ask(exam.bank, image).answered(exam.bank, answer(image), is_exam=True))
    seen.update(score.images)
    return verdict, score.asked


def outcome(course: Course, script: Script) -> Outcome:
    first = course.of_critical_class if script.is_critical else course.exam_images
    bank = drawn_bank(course.classes, exam=[first, *[course.exam_images] * (course.classes - 1)])
    rules = ExamRules(critical=list(bank.classes[: script.is_critical]))
    exam, chance = OpenExam(bank, rules_as_plan(bank, rules)), Random(0)

    def answer(image: int) -> int:
        label, count = bank.images[image].label, len(bank.classes)
        is_right = chance.random() < (script.others if label else script.first_class)
        return label if is_right else (label + chance.randrange(1, count)) % count

    firsts, passes = [], []
    for _ in range(course.learners):
        seen: Counter[int] = Counter()
        firsts.append(sit(exam, answer, seen, chance))
        retests = (sit(exam, answer, seen, chance)[0] for _ in range(rules.attempts - 1))
        passes.append(firsts[-1][0] or any(retests))
    verdicts, lengths = zip(*firsts, strict=True)
    return Outcome(fmean(verdicts), fmean(passes), median(lengths))


def table() -> str:
    def cell(it: Outcome) -> str:
        return f"{it.first_attempt:.0%}, {it.any_attempt:.0%} ({it.median_length:.0f})"

    return markdown(
        ["the scripted learner", *COURSES],
        (
            [name, *(cell(outcome(course, script)) for course in COURSES.values())]
            for name, script in SCRIPTS.items()
        ),
    )
