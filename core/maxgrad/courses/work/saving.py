"""Writing and removing checks, in the caller's transaction."""

import time
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from maxgrad.contract.course_roster import Enrollee
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.people import enrol_all, find_learners, lock_roster
from maxgrad.courses.tables import learners
from maxgrad.courses.work.tables import checks


class Given(NamedTuple):
    """A check, with its classes and its image as the bank's indices."""

    id: str
    learner: str
    label: int
    answer: int | None
    at: float | None = None
    image: int | None = None
    project: str | None = None
    task: int | None = None
    name: str | None = None
    """For a learner who is new."""
    may_enrol: bool = True


class Saved(NamedTuple):
    checks: int
    enrolled: int
    learners: set[int]


def save_checks(connection: Connection, course: CourseRecord, given: Sequence[Given]) -> Saved:
    """Each replaces the check that has its id, and keeps that one's time if it has none."""
    lock_roster(connection, course)
    numbers, enrolled = _learners(connection, course, given)
    latest = {check.id: check for check in given if check.learner in numbers}
    query = select(checks).filter_by(course=course.id).where(checks.c.id.in_(latest))
    before = {row.id: row._asdict() for row in connection.execute(query)}
    now, new, changed = time.time(), [], []
    for id, check in latest.items():
        old = before.get(id, {})
        row = {
            name: getattr(check, name) for name in ("label", "answer", "image", "project", "task")
        }
        row["learner"] = numbers[check.learner]
        # A time in the future would keep a check among the recent ones.
        row["at"] = old.get("at", now) if check.at is None else min(check.at, now)
        if not old:
            new.append(row | {"course": course.id, "id": id})
        elif not row.items() <= old.items():
            changed.append((old, row | {"this": old["number"]}))
    if new:
        connection.execute(insert(checks), new)
    if changed:
        this = update(checks).where(checks.c.number == bindparam("this"))
        connection.execute(this, [row for _, row in changed])
    touched: list[dict[str, Any]] = [*new, *(row for pair in changed for row in pair)]
    _touch(connection, {row["learner"] for row in touched})
    return Saved(len(latest), enrolled, set(numbers.values()))


def remove_checks(
    connection: Connection,
    course: CourseRecord,
    project: str,
    tasks: Collection[int],
    but: Sequence[Given] = (),
) -> None:
    lock_roster(connection, course)
    theirs = delete(checks).filter_by(course=course.id, project=project)
    gone = theirs.where(checks.c.task.in_(tasks), checks.c.id.not_in([it.id for it in but]))
    _touch(connection, set(connection.scalars(gone.returning(checks.c.learner))))


def _learners(
    connection: Connection, course: CourseRecord, given: Sequence[Given]
) -> tuple[dict[str, int], int]:
    """Each one's number by the id given, and how many are new."""
    # Not all through `enrol_all`, which would take an id, and its pass, from one who had typed it.
    known = find_learners(connection, course.id, {check.learner for check in given}, lock=True)
    new = {it.learner: it.name for it in given if it.may_enrol and it.learner not in known}
    people = enrol_all(connection, course, [Enrollee(learner=id, name=new[id]) for id in new])
    known |= {id: person.learner for id, person in zip(new, people, strict=True)}
    return {id: it.number for id, it in known.items()}, sum(it.is_new for it in people)


def _touch(connection: Connection, numbers: Collection[int]) -> None:
    changed = update(learners).where(learners.c.number.in_(numbers))
    connection.execute(changed.values(changed_at=time.time()))
