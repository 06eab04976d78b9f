"""Finding and changing courses, and keeping their banks in memory."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from redis import RedisError
from sqlalchemy import delete, insert, or_, select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.preparation import course_folder
from maxgrad.courses.authoring.tables import versions, waiting
from maxgrad.courses.bank import Bank, load_bank, save_bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.messages.saving import send_again
from maxgrad.courses.tables import courses
from maxgrad.jobs.limits import StoredBytes
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store

_KEPT_IN_MEMORY = 32  # courses; a bank's vectors take a few megabytes at most


class Update(NamedTuple):
    course: CourseRecord
    bank: Bank | None = None
    """To be saved in the course's `bank_folder`, which is new."""
    version: dict[str, Any] | None = None
    """A row of `versions`."""


def new_bank_folder(course: CourseRecord) -> str:
    return f"{course_folder(course.id)}/bank-{secrets.token_hex(8)}"


class Catalog:
    def __init__(self, database: Database, store: Store, stored: StoredBytes) -> None:
        self._stored = stored
        self._database = database
        self._store = store
        self._bank = lru_cache(_KEPT_IN_MEMORY)(partial(load_bank, store))
        self._at_revision = lru_cache(_KEPT_IN_MEMORY)(lambda course_id, _: self.find(course_id))

    def find(self, course_id: str, owner: str | None = None) -> CourseRecord:
        """Another owner's course looks like no course. An `owner` of None finds anyone's."""
        found = self._where(courses.c.id == course_id) if course_id.isalnum() else []
        if not found or owner not in (None, found[0][1].owner):
            raise _unknown(course_id)
        return found[0][1]

    def at_revision(self, course_id: str, revision: int) -> CourseRecord:
        """`find`, from memory while the course is unchanged."""
        return self._at_revision(course_id, revision)

    def made_with_key(self, owner: str, key_digest: str) -> CourseRecord | None:
        found = self._where(courses.c.owner == owner, courses.c.key_digest == key_digest)
        return found[0][1] if found else None

    def page(
        self, owner: str, limit: int, cursor: int | None = None, job: str | None = None
    ) -> tuple[list[CourseRecord], int | None]:
        """Newest first, and the next page's cursor. `job` finds those that ever taught it."""
        took_it = courses.c.id.in_(select(versions.c.course).filter_by(job=job))
        conditions = [courses.c.owner == owner]
        conditions += [courses.c.number < cursor] if cursor is not None else []
        conditions += [or_(courses.c.job == job, took_it)] if job is not None else []
        found = self._where(*conditions, limit=limit + 1)
        next_cursor = found[limit - 1][0] if len(found) > limit else None
        return [course for _, course in found[:limit]], next_cursor

    def waiting(self) -> list[CourseRecord]:
        """The courses for which a worker has work."""
        return [it for _, it in self._where(courses.c.id.in_(select(waiting)), limit=None)]

    def bank(self, course: CourseRecord) -> Bank:
        course.check_prepared()
        return self._bank(course.bank_folder)

    def picture(self, course: CourseRecord, url: str) -> bytes:
        """`url` is one of the bank's."""
        try:
            return self._store.read(f"{self.bank(course).contents.picture_folder}/{url}")
        except FileNotFoundError:
            detail = "This course's image is not in the store. Restore MAXGRAD_STORE from a backup."
            raise MaxgradError(Code.FILES_MISSING, detail) from None

    def update(self, course_id: str, change: Callable[[CourseRecord], Update]) -> CourseRecord:
        """A compare-and-set: `change` runs under no lock, and again if the course has moved on.

        The bank is whole before the one transaction that names it, so a kill changes nothing.
        """
        while True:
            before = self.find(course_id)
            after = change(before)
            if after.course == before:
                return before
            if after.bank:
                save_bank(self._store, after.course.bank_folder or "", after.bank)
            if self._replace(before, after):
                break
            if after.bank:
                self._store.remove_folder(after.course.bank_folder or "")
        if after.course.bank_folder != before.bank_folder:
            with suppress(RedisError):  # a correction needs no Redis
                self._stored.measure(before.owner, course_folder(course_id))
        return after.course

    def _replace(self, before: CourseRecord, after: Update) -> bool:
        course, this = after.course, courses.c.id == before.id
        with self._database.write() as connection:
            record = connection.scalar(select(courses.c.record).where(this).with_for_update())
            if record is None or CourseRecord.model_validate_json(record) != before:
                return False
            values = {"record": course.model_dump_json(), "revision": courses.c.revision + 1}
            connection.execute(update(courses).where(this).values(values))
            if course.rules.callback_url != before.rules.callback_url:
                send_again(connection, course.id)
            if after.version:
                connection.execute(insert(versions), after.version)
            connection.execute(delete(waiting).filter_by(course=course.id))
            if course.is_waiting:
                connection.execute(insert(waiting).values(course=course.id))
        return True

    def _where(self, *conditions: Any, limit: int | None = 1) -> list[tuple[int, CourseRecord]]:
        query = select(courses.c.number, courses.c.record).where(*conditions)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(courses.c.number.desc()).limit(limit)).all()
        return [(number, CourseRecord.model_validate_json(record)) for number, record in rows]


def _unknown(course_id: str) -> MaxgradError:
    detail = f"There is no course '{course_id[:64]}' under this key; it may have been deleted."
    return MaxgradError(Code.UNKNOWN_COURSE, detail)
