"""Counting all of a course's answers, for its report.

The database counts equal answers, a few hundred learners at a time, and each is marked once. Its
sorting then stays small, so the time grows in step with the learners.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, distinct, func, select

from maxgrad.contract.course_session import LearnerStatus
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, marked
from maxgrad.courses.results.roster import Selection
from maxgrad.courses.tables import answers, learners, sessions
from maxgrad.storage.database import Database

_AT_A_TIME = 500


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

    def add(self, answer: Answer, count: int) -> None:
        self.asked += count
        self.missed += count * (not answer.marking.is_right)
        for label in set(answer.marking.false_alarms):
            self.called[label] += count


@dataclass
class Tally:
    outcomes: list[Outcome] = field(default_factory=list)
    classes: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By class and field of `ClassReport`."""
    confusions: Counter[tuple[int, int]] = field(default_factory=Counter)
    images: defaultdict[int, ImageCounts] = field(default_factory=lambda: defaultdict(ImageCounts))
    passers: defaultdict[int, ImageCounts] = field(default_factory=lambda: defaultdict(ImageCounts))
    """As `images`, of learners who passed. Each counts once for each answer that they gave."""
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
    def counted(query: Select[Any, Any, Any, Any]) -> Iterator[tuple[Answer, Any, int]]:
        for question, choice, other, count in connection.execute(query):
            if not (answer := marked(bank, question, choice)).question.is_void(bank):
                yield answer, other, count

    total.outcomes += people
    everyone = [person.number for person in people]
    for answer, is_exam, count in counted(_grouped(everyone, answers.c.is_exam)):
        total.images[answer.image].add(answer, count)
        _count_classes(total, answer, is_exam, count)

    is_first = sessions.c.is_first & ~answers.c.is_exam
    for answer, step, count in counted(_grouped(everyone, answers.c.step).where(is_first)):
        total.first_practice[step, answer.marking.is_right] += count

    passers = [person.number for person in people if person.status in ("passed", "expired")]
    heads = func.count(distinct(sessions.c.learner))
    for answer, _, count in counted(_grouped(passers, answers.c.is_exam, heads)):
        total.passers[answer.image].add(answer, count)


def _count_classes(total: Tally, answer: Answer, is_exam: bool, count: int) -> None:
    marking = answer.marking
    for prefix in ("", "exam_") if is_exam else ("",):
        for label in marking.found + marking.missed:
            total.classes[label, f"{prefix}asked"] += count
        for label in marking.found:
            total.classes[label, f"{prefix}right"] += count
    for label in marking.false_alarms:
        total.classes[label, "false_alarms"] += count
    for pair in marking.confusions:
        total.confusions[pair] += count


def _grouped(people: list[int], other: Any, count: Any = None) -> Select[Any, Any, Any, Any]:
    by = (answers.c.question, answers.c.choice, other)
    query = select(*by, func.count() if count is None else count)
    return (
        query.select_from(answers.join(sessions))
        .where(sessions.c.learner.in_(people))
        .group_by(*by)
    )
