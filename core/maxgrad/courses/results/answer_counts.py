"""Counting all of a course's answers, for its report.

The database counts a few hundred learners at a time. Its sorting then stays small, so the time
grows in step with the learners, and no read holds up an erasure for long.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, distinct, func, or_, select

from maxgrad.contract.course_session import LearnerStatus
from maxgrad.courses.bank import Bank
from maxgrad.courses.tables import answers, learners, sessions
from maxgrad.storage.database import Database

_AT_A_TIME = 500
_GUESSES_PER_CLASS = 3  # a learner's first answers say nothing about an image's label


class Outcome(NamedTuple):
    """Of one learner."""

    number: int
    status: LearnerStatus
    arm: int | None
    score: float | None
    seconds: float | None
    """From the start to the end of their session with an exam. A study has one."""


@dataclass
class Tally:
    outcomes: list[Outcome] = field(default_factory=list)
    answers: Counter[tuple[int, int, bool]] = field(default_factory=Counter)
    """By image, answer, and whether it was in an exam."""
    first_practice: Counter[tuple[int, bool]] = field(default_factory=Counter)
    """Practice in learners' first sessions, by step and whether the answer was right."""
    passers_asked: Counter[int] = field(default_factory=Counter)
    """Learners who passed, by an image that they were asked."""
    passers_mistakes: Counter[tuple[int, int]] = field(default_factory=Counter)
    """The same, by image and wrong answer."""


def tally(database: Database, course_id: str, bank: Bank) -> Tally:
    total, last = Tally(), 0
    took = func.min(sessions.c.finished_at - sessions.c.started_at)
    seconds = select(took).where(
        sessions.c.learner == learners.c.number, sessions.c.exam.is_not(None)
    )
    columns = (learners.c[name] for name in Outcome._fields[:-1])
    people = select(*columns, seconds.scalar_subquery()).where(learners.c.course == course_id)
    while True:
        with database.read() as connection:
            page = people.where(learners.c.number > last).order_by(learners.c.number)
            found = list(map(Outcome._make, connection.execute(page.limit(_AT_A_TIME))))
            if not found:
                return total
            _count(connection, bank, found, total)
        last = found[-1].number


def _count(connection: Connection, bank: Bank, people: list[Outcome], total: Tally) -> None:
    total.outcomes += people
    everyone = [person.number for person in people]
    image, answer = answers.c.image, answers.c.answer
    total.answers.update(_counts(connection, _grouped(everyone, image, answer, answers.c.is_exam)))

    is_first = (sessions.c.place == 0) & ~answers.c.is_exam
    by_step = _grouped(everyone, answers.c.step, answers.c.is_right).where(is_first)
    total.first_practice.update(_counts(connection, by_step))

    is_informed = or_(~is_first, answers.c.step > _GUESSES_PER_CLASS * len(bank.classes))
    passers = [person.number for person in people if person.status == "passed"]
    heads = func.count(distinct(sessions.c.learner))
    asked = _counts(connection, _grouped(passers, image, count=heads).where(is_informed))
    total.passers_asked.update({shown: count for (shown,), count in asked.items()})
    mistakes = _grouped(passers, image, answer, count=heads).where(is_informed, ~answers.c.is_right)
    total.passers_mistakes.update(_counts(connection, mistakes))


def _counts(connection: Connection, grouped: Select[Any]) -> dict[Any, int]:
    return {tuple(row[:-1]): row[-1] for row in connection.execute(grouped)}


def _grouped(people: list[int], *by: Any, count: Any = None) -> Select[Any]:
    query = select(*by, func.count() if count is None else count).select_from(
        answers.join(sessions)
    )
    return query.where(sessions.c.learner.in_(people)).group_by(*by)
