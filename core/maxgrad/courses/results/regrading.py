"""Keeping every learner's stored standing true, after a correction and as passes run out.

A revision changes only the course. Learners follow a few at a time, so that no answer waits for
long; whoever reads the roster or a session first finishes what is left.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select, update

from maxgrad.contract.course_roster import MOST_NAMED, Affected, AffectedLearners, Regraded
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exams import PASSES
from maxgrad.courses.grading.standing import Attempt
from maxgrad.courses.history import History
from maxgrad.courses.learning.reading import locked_history, read_histories, read_learners
from maxgrad.courses.learning.saving import (
    again_if_overtaken,
    hold_version,
    save_learner,
    save_session,
)
from maxgrad.courses.lti.scores import save_score
from maxgrad.courses.results.announcements import announce_change
from maxgrad.courses.tables import courses, learners, regrades
from maxgrad.courses.work.slipping import recover, withdraw_false_slips
from maxgrad.storage.database import Database, insert_new

log = logging.getLogger(__name__)

_AT_A_TIME = 10
_TURN_SECONDS = 4  # after which the work of a process that was killed is taken over
_WAIT_SECONDS = 0.1


@dataclass(frozen=True)
class Regrading:
    database: Database
    catalog: Catalog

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
        while course.bank_folder and (graded := self._graded(course.id)):
            course = self.catalog.at_revision(course.id, graded.revision)
            if graded.graded_version >= course.version:
                self._expire(course, time.time())
                break
            if not self._take_turn(course.id):  # whoever has it is doing this very work
                time.sleep(_WAIT_SECONDS)
                continue
            try:
                self._regrade(course)
                self._note(course.id, {"graded_version": course.version})
            finally:
                self._note(course.id, {"grading_until": 0})
        return course

    def catch_up_all(self) -> None:
        """A chore: callbacks go out though nobody reads the roster."""
        has_changed = courses.c.graded_revision < courses.c.revision
        run_out = select(learners.c.course).where(learners.c.expires_at <= time.time())
        with self.database.read() as connection:
            query = select(courses.c.id, courses.c.revision)
            due = connection.execute(query.where(has_changed | courses.c.id.in_(run_out))).all()
        for course_id, revision in due:
            try:
                self.catch_up(self.catalog.find(course_id))
                self._note(course_id, {"graded_revision": revision})
            except MaxgradError as error:  # one course's lost files must not hold up the others
                log.debug("a course cannot be regraded yet: %r", error)

    def _graded(self, course_id: str) -> Any:
        columns = (courses.c.revision, courses.c.graded_version)
        with self.database.read() as connection:
            return connection.execute(select(*columns).filter_by(id=course_id)).first()

    def _take_turn(self, course_id: str) -> bool:
        """It only saves work: two processes that regrade at once do no harm."""
        is_free = courses.c.grading_until < time.time()
        return self._note(course_id, {"grading_until": time.time() + _TURN_SECONDS}, is_free)

    def _note(self, course_id: str, values: dict[str, float], *conditions: Any) -> bool:
        this = update(courses).where(courses.c.id == course_id, *conditions)
        with self.database.write() as connection:
            return bool(connection.execute(this, values).rowcount)

    def _regrade(self, course: CourseRecord) -> None:
        bank, renewed_at = self.catalog.bank(course), time.time()
        for histories in self._examined(course, bank):
            judged = [(history, history.regraded()) for history in histories]
            if changed := [(before, after) for before, after in judged if after is not before]:
                self._save(course, changed)
            if time.time() > renewed_at + _TURN_SECONDS / 2:
                renewed_at = time.time()
                self._note(course.id, {"grading_until": renewed_at + _TURN_SECONDS})
        with self.database.write() as connection:
            hold_version(connection, course)
            withdraw_false_slips(connection, course, bank)

    def _save(self, course: CourseRecord, changed: list[tuple[History, History]]) -> None:
        """They were judged outside the lock, which holds unless their row has changed since."""
        judged = {before.learner.number: (before, after) for before, after in changed}
        with self.database.write() as connection:
            hold_version(connection, course)
            for learner in read_learners(connection, learners.c.number.in_(judged), lock=True):
                before, after = judged[learner.number]
                if learner != before.learner:
                    before = locked_history(connection, before)
                    after = before.regraded()
                save_regraded(connection, before, after)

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
                    history = save_learner(connection, history, now, expires_at=None)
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


def save_regraded(connection: Connection, before: History, after: History) -> History:
    """Of a locked learner, under `hold_version`."""
    if after is before:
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
    if outcomes or before.standing(now) != after.standing(now):
        announce_change(connection, after, "regraded", now)
    else:
        save_score(connection, after, now)
    slipped_at = after.learner.renewed_at or 0
    if any(it.begun_at >= slipped_at for it in _new_passes(before, after)):
        return recover(connection, after, now)
    return after


def _new_passes(before: History, after: History) -> list[Attempt]:
    pairs = zip(before.attempts, after.attempts, strict=True)
    return [new for old, new in pairs if new.verdict in PASSES and old.verdict not in PASSES]


def _outcomes(before: History, after: History, now: float) -> list[str]:
    was, stands = before.standing(now), after.standing(now)
    if before.course.rules.study:  # it gives no pass
        return []
    if stands.latest_pass in _new_passes(before, after) and not stands.is_revoked:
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
