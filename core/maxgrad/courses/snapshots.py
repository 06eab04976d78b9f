"""Each course's stored snapshot of `Difficulties`, and keeping it fresh while people practise.

A snapshot is a cache of the answers: without it, or with an older one, a course still runs.
"""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
    Integer,
    Row,
    Table,
    Text,
    delete,
    insert,
    select,
)

from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.reading import read_histories
from maxgrad.courses.questions import Answer
from maxgrad.courses.records import LearnerRecord
from maxgrad.courses.tables import courses, learners, metadata
from maxgrad.courses.tutors.difficulties import NO_DIFFICULTIES, Difficulties, fit_difficulties
from maxgrad.storage.database import Database

FORMAT_VERSION = 1
MOST_LEARNERS = 500
MOST_ANSWERS = 60_000
"""A snapshot rests on the latest learners, up to either limit."""

_FRESH_SECONDS_AN_ANSWER = 0.001  # about a hundred times what it takes to read and fit one
_QUICK_TO_FIT = 5000  # answers
_REREAD_SECONDS = 1
_LEARNERS_AT_A_TIME = 25
_KEPT_IN_MEMORY = 32

difficulties = Table(
    "difficulties",
    metadata,
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, nullable=False),  # the course's, whose labels marked the answers
    Column("answers", Integer, nullable=False),  # how many were read
    Column("made_at", Double, nullable=False),
    Column("snapshot", Text, nullable=False),  # `Difficulties`, as JSON
)


class Snapshots:
    def __init__(self, database: Database, catalog: Catalog) -> None:
        self._database = database
        self._catalog = catalog
        self._in_use: set[str] = set()
        self._recent = lru_cache(_KEPT_IN_MEMORY)(lambda course_id, _: self._stored(course_id))

    def for_tutors(self, course: CourseRecord) -> Difficulties:
        """Cheap enough for every step. A study's arms learn nothing from its participants."""
        if course.rules.study:
            return NO_DIFFICULTIES
        self._in_use.add(course.id)
        stored = self._recent(course.id, time.time() // _REREAD_SECONDS)
        return _parsed(stored.snapshot) if stored else NO_DIFFICULTIES

    def for_report(self, course: CourseRecord) -> Difficulties:
        stored = self._stored(course.id)
        if stored and stored.answers > _QUICK_TO_FIT and _is_fresh(stored, course, time.time()):
            return _parsed(stored.snapshot)
        return self._make(course, time.time())

    def refresh(self, now: float) -> None:
        """A chore, for the courses in which this process has served a step."""
        for course_id in list(self._in_use):
            self._in_use.remove(course_id)
            course, stored = self._course(course_id), self._stored(course_id)
            if course and stored and _is_fresh(stored, course, now):
                self._in_use.add(course_id)
            elif course:
                self._make(course, now)

    def _course(self, course_id: str) -> CourseRecord | None:
        with self._database.read() as connection:
            revision = connection.scalar(select(courses.c.revision).filter_by(id=course_id))
        return None if revision is None else self._catalog.at_revision(course_id, revision)

    def _stored(self, course_id: str) -> Row[Any] | None:
        with self._database.read() as connection:
            return connection.execute(select(difficulties).filter_by(course=course_id)).first()

    def _make(self, course: CourseRecord, now: float) -> Difficulties:
        given = list(self._latest_answers(course))
        fitted = fit_difficulties(self._catalog.bank(course), given)
        if fitted is NO_DIFFICULTIES and not self._stored(course.id):
            return fitted
        row = {
            "course": course.id,
            "version": course.version,
            "answers": sum(map(len, given)),
            "made_at": now,
            "snapshot": json.dumps({"format_version": FORMAT_VERSION, **asdict(fitted)}),
        }
        with self._database.write() as connection:
            # The lock orders two processes' snapshots, and the course may have been deleted.
            this = select(courses.c.id).filter_by(id=course.id).with_for_update(key_share=True)
            if connection.scalar(this):
                connection.execute(delete(difficulties).filter_by(course=course.id))
                connection.execute(insert(difficulties), row)
        self._recent.cache_clear()
        return fitted

    def _latest_answers(self, course: CourseRecord) -> Iterator[Sequence[Answer]]:
        """A learner at a time."""
        bank, count = self._catalog.bank(course), 0
        begun = select(learners).filter_by(course=course.id).where(learners.c.status != "invited")
        latest = begun.order_by(learners.c.number.desc()).limit(MOST_LEARNERS)
        with self._database.read() as connection:
            people = list(map(LearnerRecord._make, connection.execute(latest)))
        for start in range(0, len(people), _LEARNERS_AT_A_TIME):
            if count >= MOST_ANSWERS:
                return
            with self._database.read() as connection:
                some = people[start : start + _LEARNERS_AT_A_TIME]
                histories = read_histories(connection, course, bank, some)
            for history in histories:
                count += len(answers := history.answers())
                yield answers


def _is_fresh(stored: Row[Any], course: CourseRecord, now: float) -> bool:
    until = stored.made_at + stored.answers * _FRESH_SECONDS_AN_ANSWER
    return bool(stored.version == course.version and now < until)


@lru_cache(_KEPT_IN_MEMORY)
def _parsed(snapshot: str) -> Difficulties:
    """The same object for the same text, since tutors keep what they work out from it."""
    fields = json.loads(snapshot)
    if fields.pop("format_version") != FORMAT_VERSION:
        return NO_DIFFICULTIES
    return Difficulties(**fields | {"confusions": list(map(tuple, fields["confusions"]))})
