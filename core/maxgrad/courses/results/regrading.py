"""Keeping every learner's stored standing true, after a correction and as passes run out.

A revision changes only the course. Learners follow a few at a time, so that no answer waits for
long; whoever reads the roster or a session first finishes what is left.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection, select, update

from maxgrad.contract.course_roster import MOST_NAMED, Affected, AffectedLearners, Regraded
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.learning.reading import read_histories, read_learners
from maxgrad.courses.learning.saving import (
    again_if_overtaken,
    hold_version,
    save_learner,
    save_session,
)
from maxgrad.courses.lti.grading import save_score
from maxgrad.courses.results.announcements import announce_change
from maxgrad.courses.tables import courses, learners, regrades
from maxgrad.storage.database import Database, insert_new

log = logging.getLogger(__name__)

_AT_A_TIME = 25


@dataclass(frozen=True)
class Regrading:
    database: Database
    catalog: Catalog
    _turns: defaultdict[str, threading.Lock] = field(
        default_factory=lambda: defaultdict(threading.Lock)
    )

    def preview(self, course: CourseRecord, new_bank: Bank) -> Regraded:
        """Whom the course would affect if it had this bank."""
        course, now = self.catch_up(course), time.time()
        return _regraded(
            (outcome, history.learner.id, history.learner.name)
            for histories in self._examined(course, new_bank)
            for history in histories
            for outcome in _outcomes(history, history.regraded(), now)
        )

    def of_version(self, course: CourseRecord, version: int) -> Regraded:
        query = select(regrades.c.outcome, learners.c.id, learners.c.name).join(learners)
        query = query.where(learners.c.course == course.id, regrades.c.version == version)
        with self.database.read() as connection:
            return _regraded(connection.execute(query.order_by(learners.c.number)))

    @again_if_overtaken
    def catch_up(self, course: CourseRecord) -> CourseRecord:
        """Returns the course as it is now, with which every stored standing then agrees."""
        with self._turns[course.id]:  # a second reader waits for the work, and does not repeat it
            columns = (courses.c.revision, courses.c.graded_revision, courses.c.graded_version)
            with self.database.read() as connection:
                row = connection.execute(select(*columns).filter_by(id=course.id)).first()
            if row is None or course.bank_folder is None:
                return course
            course = self.catalog.at_revision(course.id, row.revision)
            if row.graded_version < course.version:
                self._regrade(course)
            if row.graded_revision < row.revision:
                done = {"graded_revision": row.revision, "graded_version": course.version}
                with self.database.write() as connection:
                    connection.execute(update(courses).filter_by(id=course.id), done)
            self._expire(course, time.time())
        return course

    def catch_up_all(self) -> None:
        """A chore: callbacks go out though nobody reads the roster."""
        behind = select(courses.c.id).where(courses.c.graded_revision < courses.c.revision)
        run_out = select(learners.c.course).where(learners.c.expires_at <= time.time())
        with self.database.read() as connection:
            due = connection.scalars(behind.where(courses.c.enrolled > 0).union(run_out)).all()
        for course_id in due:
            try:
                self.catch_up(self.catalog.find(course_id))
            except MaxgradError as error:  # one course's lost files must not hold up the others
                log.debug("a course cannot be regraded yet: %r", error)

    def _regrade(self, course: CourseRecord) -> None:
        bank = self.catalog.bank(course)
        for histories in self._examined(course, bank):
            if changed := [it.learner.number for it in histories if it.regraded() is not it]:
                with self.database.write() as connection:
                    hold_version(connection, course)
                    people = read_learners(connection, learners.c.number.in_(changed), lock=True)
                    for history in read_histories(connection, course, bank, people):
                        save_regraded(connection, history)

    def _expire(self, course: CourseRecord, now: float) -> None:
        is_due = (learners.c.course == course.id) & (learners.c.expires_at <= now)
        while True:
            with self.database.read() as connection:
                if not read_learners(connection, is_due, limit=1):
                    return
            bank = self.catalog.bank(course)
            with self.database.write() as connection:
                people = read_learners(connection, is_due, limit=_AT_A_TIME, lock=True)
                for history in read_histories(connection, course, bank, people):
                    history = save_learner(connection, history, now)
                    announce_change(connection, history, "expired", now)

    def _examined(self, course: CourseRecord, bank: Bank) -> Iterator[list[History]]:
        theirs, last = (learners.c.course == course.id) & (learners.c.status != "invited"), 0
        while True:
            with self.database.read() as connection:
                later = learners.c.number > last
                people = read_learners(connection, theirs, later, limit=_AT_A_TIME)
                histories = read_histories(connection, course, bank, people)
            if not people:
                return
            yield histories
            last = people[-1].number


def save_regraded(connection: Connection, before: History) -> History:
    """Of a locked learner, under `hold_version`."""
    if (after := before.regraded()) is before:
        return before
    now, course = time.time(), before.course
    for old, new in zip(before.sessions, after.sessions, strict=True):
        if new is not old:
            save_session(connection, old, new)
    after = save_learner(connection, after, now)
    if course.version == 1:  # no correction: an upgraded database had yet to store its verdicts
        return after
    outcomes = _outcomes(before, after, now)
    for outcome in outcomes:
        row = {"learner": before.learner.number, "version": course.version, "outcome": outcome}
        connection.execute(insert_new(connection, regrades).values(row))
    if outcomes or before.learner.is_in_doubt != after.learner.is_in_doubt:
        announce_change(connection, after, "regraded", now)
    else:
        save_score(connection, after, now)
    return after


def _outcomes(before: History, after: History, now: float) -> list[str]:
    was, stands = before.standing(now), after.standing(now)
    if before.course.rules.study:  # it gives no pass
        return []
    if stands.status == "passed" != was.status:
        return ["passed"]
    returned = [sum(it.verdict == "returned" for it in each.attempts) for each in (before, after)]
    found = ["attempt_returned"] if returned[1] > returned[0] else []
    return found + (["pass_in_doubt"] if stands.is_in_doubt and not was.is_in_doubt else [])


def _regraded(rows: Iterable[tuple[str, str, str | None]]) -> Regraded:
    people = defaultdict(list)
    for outcome, learner, name in rows:
        people[outcome].append(Affected(learner=learner, name=name))
    return Regraded(
        **{
            outcome: AffectedLearners(count=len(affected), learners=affected[:MOST_NAMED])
            for outcome, affected in people.items()
        }
    )
