"""Finding and changing courses, and keeping their banks in memory."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.course import CourseChange, CourseStatus
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.guide import Guide
from maxgrad.courses.authoring.preparation import bank_state, course_folder
from maxgrad.courses.bank import Bank, load_bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exam_sizes import exam_length, exam_warnings
from maxgrad.courses.tables import courses
from maxgrad.datasets.splitting import SMALLEST_CLASS_TO_SPLIT
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store

_KEPT_IN_MEMORY = 32  # courses; a bank's vectors take a few megabytes at most


class Catalog:
    def __init__(
        self, database: Database, store: Store, repository: JobRepository, stored: StoredBytes
    ) -> None:
        self._stored = stored
        self._database = database
        self._store = store
        self._repository = repository
        self._bank = lru_cache(_KEPT_IN_MEMORY)(partial(load_bank, store))
        self._at_revision = lru_cache(_KEPT_IN_MEMORY)(lambda course_id, _: self.find(course_id))

    def find(self, course_id: str, owner: str | None = None) -> CourseRecord:
        """Another owner's course looks like no course. An `owner` of None finds anyone's."""
        found = self._where(courses.c.id == course_id) if course_id.isalnum() else []
        if not found or owner not in (None, found[0][1].owner):
            raise _unknown(course_id)
        return self._settled(found[0][1])

    def at_revision(self, course_id: str, revision: int) -> CourseRecord:
        """`find`, from memory while the course is unchanged."""
        return self._at_revision(course_id, revision)

    def made_with_key(self, owner: str, key_digest: str) -> CourseRecord | None:
        found = self._where(courses.c.owner == owner, courses.c.key_digest == key_digest)
        return found[0][1] if found else None

    def page(
        self, owner: str, limit: int, cursor: int | None = None, job: str | None = None
    ) -> tuple[list[CourseRecord], int | None]:
        """Newest first, and the next page's cursor."""
        conditions = [courses.c.owner == owner]
        conditions += [courses.c.number < cursor] if cursor is not None else []
        conditions += [courses.c.job == job] if job is not None else []
        found = self._where(*conditions, limit=limit + 1)
        next_cursor = found[limit - 1][0] if len(found) > limit else None
        return [self._settled(course) for _, course in found[:limit]], next_cursor

    def bank(self, course: CourseRecord) -> Bank:
        course.check_prepared()
        return self._bank(course.bank_folder)

    def picture(self, course: CourseRecord, url: str) -> bytes:
        """`url` is one of the bank's."""
        try:
            return self._store.read(f"{course.bank_folder}/{url}")
        except FileNotFoundError:
            detail = "This course's image is not in the store. Restore MAXGRAD_STORE from a backup."
            raise MaxgradError(Code.FILES_MISSING, detail) from None

    def change(self, course_id: str, change: CourseChange) -> CourseRecord:
        def changed(course: CourseRecord) -> CourseRecord:
            rules = change.model_dump(include={"callback_url", "return_url"}, exclude_unset=True)
            if "guide" in change.model_fields_set:
                rules["guide"] = (
                    merged_guide(course.guide, change.guide) if change.guide else Guide()
                )
            if change.status:
                course.check_prepared()
            status = CourseStatus(change.status or course.status)
            return course.model_copy(
                update={"rules": course.rules.model_copy(update=rules), "status": status}
            )

        return self._update(course_id, changed)

    def _where(self, *conditions: Any, limit: int = 1) -> list[tuple[int, CourseRecord]]:
        query = select(courses.c.number, courses.c.record).where(*conditions)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(courses.c.number.desc()).limit(limit)).all()
        return [(number, CourseRecord.model_validate_json(record)) for number, record in rows]

    def _update(
        self, course_id: str, change: Callable[[CourseRecord], CourseRecord]
    ) -> CourseRecord:
        this = courses.c.id == course_id
        with self._database.write() as connection:
            record = connection.scalar(select(courses.c.record).where(this).with_for_update())
            if record is None:
                raise _unknown(course_id)
            course = change(CourseRecord.model_validate_json(record))
            values = {"record": course.model_dump_json(), "revision": courses.c.revision + 1}
            connection.execute(update(courses).where(this).values(values))
        return course

    def _settled(self, course: CourseRecord) -> CourseRecord:
        """Workers never write SQL, so a preparation's end is noted by whoever asks next."""
        if course.status is not CourseStatus.PREPARING or not (outcome := self._outcome(course)):
            return course
        return self._update(
            course.id,
            lambda it: it.model_copy(update=outcome if it.status is CourseStatus.PREPARING else {}),
        )

    def _outcome(self, course: CourseRecord) -> dict[str, Any]:
        state = bank_state(self._repository, self._store, course.id)
        if state.folder is None:
            return {"status": CourseStatus.FAILED, "error": state.error} if state.error else {}
        self._stored.measure(course.owner, course_folder(course.id))
        bank, rules = self._bank(state.folder), course.rules.exam
        warnings = [*course.warnings, *bank.contents.warnings]
        if not any(bank.contents.exam):
            detail = (
                "The bank is too small for an exam: the job holds out no image. That takes a "
                f"'holdout' above 0, and {SMALLEST_CLASS_TO_SPLIT} or more images in a class. "
                "Run such a job, and publish that."
            )
            problem = MaxgradError(Code.BANK_TOO_SMALL, detail).problem
            return {"status": CourseStatus.FAILED, "error": problem, "warnings": warnings}
        return {
            "status": CourseStatus.READY,
            "bank_folder": state.folder,
            "classes": list(bank.classes),
            "questions": exam_length(bank, rules).most,
            "warnings": [*warnings, *exam_warnings(bank, rules)],
        }


def merged_guide(guide: Guide, changes: Guide) -> Guide:
    try:
        return Guide.model_validate(guide.model_dump() | changes.model_dump(exclude_unset=True))
    except ValueError:
        detail = "With the notes that it has already, the guide would be too long. Cut some."
        raise MaxgradError(Code.INVALID_REQUEST, detail) from None


def _unknown(course_id: str) -> MaxgradError:
    detail = f"There is no course '{course_id[:64]}' under this key; it may have been deleted."
    return MaxgradError(Code.UNKNOWN_COURSE, detail)
