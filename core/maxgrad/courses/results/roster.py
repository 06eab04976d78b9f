"""Reading a course's learners, a page at a time, and counting them."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import case, exists, func, or_, select

from maxgrad.contract.codes import Code
from maxgrad.contract.course import LearnerCounts
from maxgrad.contract.course_roster import Cohort, CourseOverview
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.learning.people import find_learner
from maxgrad.courses.learning.reading import read_histories, read_learners
from maxgrad.courses.results.regrading import Regrading
from maxgrad.courses.tables import learners, sessions
from maxgrad.courses.work.summaries import with_work
from maxgrad.storage.database import Database

_AT_A_TIME = 100


@dataclass(frozen=True)
class Selection:
    """Which of a course's learners. None does not narrow it."""

    cohort: str | None = None
    status: str | None = None
    changed_since: float | None = None
    containing: str | None = None
    """In the name or the id."""
    in_doubt: bool | None = None

    def conditions(self, course_id: str) -> list[Any]:
        equal = {"cohort": self.cohort, "status": self.status, "is_in_doubt": self.in_doubt}
        found = [learners.c.course == course_id]
        found += [learners.c[name] == it for name, it in equal.items() if it is not None]
        if (since := self.changed_since) is not None:
            theirs = sessions.c.learner == learners.c.number
            has_gone_on = exists().where(theirs, sessions.c.changed_at >= since)
            found.append((learners.c.changed_at >= since) | has_gone_on)
        if text := self.containing:
            columns = (learners.c.id, learners.c.name)
            found.append(or_(*(it.icontains(text, autoescape=True) for it in columns)))
        return found


@dataclass(frozen=True)
class Roster:
    database: Database
    catalog: Catalog
    regrading: Regrading

    def page(
        self, course: CourseRecord, selection: Selection, limit: int, cursor: int | None = None
    ) -> tuple[list[History], int | None]:
        """In the order in which they were enrolled, and the next page's cursor."""
        if course.bank_folder is None:
            return [], None
        course = self.regrading.catch_up(course)
        conditions = [*selection.conditions(course.id), learners.c.number > (cursor or 0)]
        bank = self.catalog.bank(course)
        with self.database.read() as connection:
            found = read_learners(connection, *conditions, limit=limit + 1)
            histories = with_work(
                connection, read_histories(connection, course, bank, found[:limit])
            )
        return histories, found[limit - 1].number if len(found) > limit else None

    def everyone(self, course: CourseRecord, *, cohort: str | None = None) -> Iterator[History]:
        """It holds no connection between pages, however slowly it is read."""
        cursor: int | None = 0
        while cursor is not None:
            histories, cursor = self.page(course, Selection(cohort), _AT_A_TIME, cursor)
            yield from histories

    def one(self, course: CourseRecord, learner_id: str, cohort: str | None = None) -> History:
        if course.bank_folder is not None and "\0" not in learner_id:
            course = self.regrading.catch_up(course)
            bank = self.catalog.bank(course)
            with self.database.read() as connection:
                learner = find_learner(connection, course.id, learner_id)
                if learner and cohort in (None, learner.cohort):
                    return with_work(
                        connection, read_histories(connection, course, bank, [learner])
                    )[0]
        detail = (
            "This course has no learner with that id. Its roster has each one's id as 'learner'."
        )
        raise MaxgradError(Code.UNKNOWN_LEARNER, detail)

    def counts(self, course_ids: Collection[str]) -> dict[str, LearnerCounts]:
        found = self._count(learners.c.course, learners.c.course.in_(course_ids))
        return {course_id: LearnerCounts(**found[course_id]) for course_id in course_ids}

    def overview(self, course: CourseRecord, cohort: str | None) -> CourseOverview:
        task, course = self.catalog.bank(course).contents.task, self.regrading.catch_up(course)
        by_cohort = self._count(learners.c.cohort, *Selection(cohort).conditions(course.id))
        doubted = Selection(cohort, in_doubt=True).conditions(course.id)
        return CourseOverview(
            id=course.id,
            title=course.guide.title,
            version=course.version,
            task=task,
            is_study=bool(course.rules.study),
            classes=course.classes,
            pass_mark=course.rules.exam.pass_mark,
            cohort=cohort,
            learners=LearnerCounts(**sum(by_cohort.values(), Counter[str]())),
            passes_in_doubt=self._count(learners.c.course, *doubted)[course.id].total(),
            cohorts=[
                Cohort(name=name, learners=LearnerCounts(**by_cohort[name]))
                for name in sorted(filter(None, by_cohort))
            ],
        )

    def _count(self, by: Any, *conditions: Any) -> defaultdict[str, Counter[str]]:
        """By status. A pass that has just run out may not be stored as expired yet."""
        status = case((learners.c.expires_at <= time.time(), "expired"), else_=learners.c.status)
        rows = select(by.label("whose"), status.label("status")).where(*conditions).subquery()
        found: defaultdict[str, Counter[str]] = defaultdict(Counter)
        with self.database.read() as connection:
            for key, name, count in connection.execute(
                select(rows.c.whose, rows.c.status, func.count()).group_by(*rows.c)
            ):
                found[key][name] = count
        return found
