"""Counting all of a course's answers, for its report, a few hundred learners at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from maxgrad.contract.course_session import LearnerStatus
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, marked
from maxgrad.courses.results.roster import Selection
from maxgrad.courses.tables import answers, learners, sessions
from maxgrad.storage.database import Database

_AT_A_TIME = 200
_EARLY_FOR_EACH_CLASS = 3


class Outcome(NamedTuple):
    """Of one learner."""

    number: int
    status: LearnerStatus
    arm: int | None
    score: float | None
    seconds: float | None
    """From the first answer to the end of their session with an exam. A study has one."""


@dataclass
class ImageCounts:
    asked: int = 0
    missed: int = 0
    called: Counter[int] = field(default_factory=Counter)
    """The classes that were claimed, and are not in it."""


@dataclass
class Tally:
    outcomes: list[Outcome] = field(default_factory=list)
    classes: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By class and field of `ClassReport`."""
    confusions: Counter[tuple[int, int]] = field(default_factory=Counter)
    images: defaultdict[int, ImageCounts] = field(default_factory=lambda: defaultdict(ImageCounts))
    passers: defaultdict[int, ImageCounts] = field(default_factory=lambda: defaultdict(ImageCounts))
    """Learners who passed, and were asked an image or called it something else."""
    first_practice: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """Practice in learners' first sessions, by step and whether the answer was right."""


def tally(database: Database, course_id: str, bank: Bank, cohort: str | None = None) -> Tally:
    total, last = Tally(), 0
    # An invited learner's session is made long before they sit down.
    began = answers.c.answered_at - func.coalesce(answers.c.milliseconds, 0) / 1000.0
    took = select(func.min(sessions.c.finished_at - began)).select_from(answers.join(sessions))
    seconds = took.where(
        sessions.c.learner == learners.c.number,
        sessions.c.verdict.is_not(None),
        answers.c.step == 1,
    )
    columns = (learners.c[name] for name in Outcome._fields[:-1])
    people = select(*columns, seconds.scalar_subquery())
    people = people.where(*Selection(cohort).conditions(course_id)).order_by(learners.c.number)
    while True:
        with database.read() as connection:
            page = people.where(learners.c.number > last).limit(_AT_A_TIME)
            found = list(map(Outcome._make, connection.execute(page)))
            if not found:
                return total
            _count(connection, bank, found, total)
        last = found[-1].number


def _count(connection: Connection, bank: Bank, people: list[Outcome], total: Tally) -> None:
    total.outcomes += people
    first_step = case((sessions.c.is_first & ~answers.c.is_exam, answers.c.step), else_=0)
    query = select(
        sessions.c.learner, answers.c.question, answers.c.choice, answers.c.is_exam, first_step
    )
    theirs = sessions.c.learner.in_([person.number for person in people])
    # A count that moved with each answer of an exam would tell a viewer that image's class.
    is_over = ~answers.c.is_exam | sessions.c.verdict.is_not(None)
    rows = connection.execute(query.select_from(answers.join(sessions)).where(theirs, is_over))
    passers: dict[int, list[tuple[Answer, int]]] = {
        person.number: [] for person in people if person.status in ("passed", "expired")
    }
    alike: Counter[tuple[str, str, bool]] = Counter()
    for learner, question, choice, is_exam, step in rows:
        if not (answer := marked(bank, question, choice)).question.is_void(bank):
            alike[question, choice, is_exam] += 1
            if step:
                total.first_practice[step, answer.marking.is_right] += 1
            if learner in passers:
                passers[learner].append((answer, step))
    for (question, choice, is_exam), count in alike.items():
        _count_alike(total, marked(bank, question, choice), is_exam, count)
    for given in passers.values():
        _count_passer(total, given, early_until=_EARLY_FOR_EACH_CLASS * len(bank.classes))


def _count_passer(total: Tally, given: list[tuple[Answer, int]], early_until: int) -> None:
    """Someone who misses most of their first images is guessing, which says nothing of a label."""
    early = [answer.marking.is_right for answer, step in given if 0 < step <= early_until]
    guessed_until = 0 if 2 * sum(early) >= len(early) else early_until
    informed = [answer for answer, step in given if not 0 < step <= guessed_until]
    for image in {answer.image for answer in informed}:
        total.passers[image].asked += 1
    for image, label in {(it.image, label) for it in informed for label in it.marking.false_alarms}:
        total.passers[image].called[label] += 1


def _count_alike(total: Tally, answer: Answer, is_exam: bool, count: int) -> None:
    marking, image = answer.marking, total.images[answer.image]
    image.asked += count
    image.missed += count * (not marking.is_right)
    image.called.update(dict.fromkeys(marking.false_alarms, count))
    for prefix in ("", "exam_") if is_exam else ("",):
        for label in marking.found + marking.missed:
            total.classes[label, f"{prefix}asked"] += count
        for label in marking.found:
            total.classes[label, f"{prefix}right"] += count
    for label in marking.false_alarms:
        total.classes[label, "false_alarms"] += count
    for pair in marking.confusions:
        total.confusions[pair] += count
