"""Deleting a learner or a whole course, from the database and the store."""

import time
from typing import Any

from redis import RedisError
from sqlalchemy import Executable, delete, insert, select

from maxgrad.courses.authoring.preparation import course_folder, remove_course_files
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.records import LearnerRecord
from maxgrad.courses.tables import courses, learners
from maxgrad.courses.upkeep.tables import removals
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store

_BATCH = 100
_SECOND_REMOVAL_SECONDS = 600  # a worker that was preparing the course may still write to it


class Erasure:
    def __init__(self, database: Database, store: Store, repository: JobRepository) -> None:
        self.database = database
        self.store = store
        self.repository = repository
        self.stored = StoredBytes(repository.redis, store, repository.settings)

    def erase_learner(self, course: CourseRecord, learner: LearnerRecord) -> None:
        this = learners.c.number == learner.number
        self._erase(course, this, delete(learners).where(this))

    def delete_course(self, course: CourseRecord) -> None:
        self._erase_learners(course)
        due_at = time.time() + _SECOND_REMOVAL_SECONDS
        self._erase(
            course,
            learners.c.course == course.id,
            delete(courses).filter_by(id=course.id),
            delete(removals).filter_by(course=course.id),
            insert(removals).values(course=course.id, due_at=due_at),
        )
        try:
            remove_course_files(self.repository, self.store, course.id)
            self.stored.release(course.owner, course_folder(course.id))
        except RedisError:  # the second removal stops any preparation
            self.store.remove_folder(course_folder(course.id))

    def finish(self, now: float) -> None:
        """Do what an erasure had to leave for later."""
        self.database.finish_scrubbing()
        self.remove_unowned_folders(now)

    def remove_unowned_folders(self, now: float) -> None:
        """Only those that this database has noted: an empty one must not wipe a full store."""
        with self.database.read() as connection:
            due = connection.scalars(
                select(removals.c.course).where(removals.c.due_at <= now)
            ).all()
        for course_id in due:
            remove_course_files(self.repository, self.store, course_id)
            with self.database.write() as connection:
                connection.execute(delete(removals).filter_by(course=course_id))

    def _erase_learners(self, course: CourseRecord) -> None:
        """A few at a time: SQLite has one writer, and other courses' learners are answering."""
        some = select(learners.c.number).filter_by(course=course.id).limit(_BATCH)
        while True:
            started = time.monotonic()
            with self.database.write() as connection:
                batch = delete(learners).where(learners.c.number.in_(some))
                if connection.execute(batch).rowcount < _BATCH:
                    return
            time.sleep(time.monotonic() - started)

    def _erase(self, course: CourseRecord, whose: Any, *statements: Executable) -> None:
        with self.database.write() as connection:
            connection.execute(select(courses.c.id).filter_by(id=course.id).with_for_update())
            connection.execute(select(learners.c.number).where(whose).with_for_update())
            for statement in statements:
                connection.execute(statement)
        self.database.scrub()
