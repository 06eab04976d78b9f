"""Reading a course's learners, a page at a time."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import func, select

from maxgrad.contract.codes import Code
from maxgrad.contract.course import LearnerCounts
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History, find_learner, read_histories
from maxgrad.courses.records import LearnerRecord
from maxgrad.courses.tables import learners
from maxgrad.storage.database import Database

_AT_A_TIME = 100


@dataclass(frozen=True)
class Roster:
    database: Database
    catalog: Catalog

    def page(
        self,
        course: CourseRecord,
        limit: int,
        cursor: int | None = None,
        *,
        status: str | None = None,
        cohort: str | None = None,
    ) -> tuple[list[History], int | None]:
        """In the order in which they started, and the next page's cursor."""
        query = select(learners).where(learners.c.course == course.id)
        query = query.where(learners.c.number > (cursor or 0)).order_by(learners.c.number)
        filters = {"status": status, "cohort": cohort}
        query = query.filter_by(**{name: it for name, it in filters.items() if it is not None})
        if course.bank_folder is None:
            return [], None
        bank = self.catalog.bank(course)
        with self.database.read() as connection:
            found = list(map(LearnerRecord._make, connection.execute(query.limit(limit + 1))))
            histories = read_histories(connection, course, bank, found[:limit])
        return histories, found[limit - 1].number if len(found) > limit else None

    def everyone(self, course: CourseRecord, *, cohort: str | None = None) -> Iterator[History]:
        """It holds no connection between pages, however slowly it is read."""
        cursor: int | None = 0
        while cursor is not None:
            histories, cursor = self.page(course, _AT_A_TIME, cursor, cohort=cohort)
            yield from histories

    def one(self, course: CourseRecord, learner_id: str) -> History:
        if course.bank_folder is not None and "\0" not in learner_id:
            bank = self.catalog.bank(course)
            with self.database.read() as connection:
                if learner := find_learner(connection, course.id, learner_id):
                    return read_histories(connection, course, bank, [learner])[0]
        detail = (
            "This course has no learner with that id. Its roster has each one's id as 'learner'."
        )
        raise MaxgradError(Code.UNKNOWN_LEARNER, detail)

    def counts(self, course_ids: Collection[str]) -> dict[str, LearnerCounts]:
        by = (learners.c.course, learners.c.status)
        query = select(*by, func.count()).where(learners.c.course.in_(course_ids)).group_by(*by)
        found: dict[str, dict[str, int]] = {course_id: {} for course_id in course_ids}
        with self.database.read() as connection:
            for course_id, status, count in connection.execute(query):
                found[course_id][status] = count
        return {course_id: LearnerCounts(**counts) for course_id, counts in found.items()}
