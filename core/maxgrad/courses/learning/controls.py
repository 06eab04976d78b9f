"""The owner's hand on the roster: enrolling a list of people, and changing one."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select

from maxgrad.contract.codes import Code
from maxgrad.contract.course_callback import Cause
from maxgrad.contract.course_roster import Enrolled, EnrolmentRequest, LearnerChange
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.learning.people import enrol_all, new_return_code
from maxgrad.courses.learning.reading import locked_history
from maxgrad.courses.learning.saving import save_learner
from maxgrad.courses.results.announcements import announce_change
from maxgrad.courses.tables import sessions
from maxgrad.courses.work.summaries import with_work
from maxgrad.storage.database import Database


@dataclass(frozen=True)
class Controls:
    database: Database

    def enrol(self, course: CourseRecord, request: EnrolmentRequest, origin: str) -> list[Enrolled]:
        course.check_prepared()
        with self.database.write() as connection:
            people = enrol_all(connection, course, request.learners)
            theirs = sessions.c.learner.in_({person.learner.number for person in people})
            firsts = select(func.min(sessions.c.number)).where(theirs).group_by(sessions.c.learner)
            query = select(sessions.c.learner, sessions.c.id).where(sessions.c.number.in_(firsts))
            first_session = dict(connection.execute(query).all())
        return [
            Enrolled(
                learner=learner.id,
                name=learner.name,
                cohort=learner.cohort,
                url=learner.url(course, first_session[learner.number], origin),
                is_new=is_new,
            )
            for learner, is_new in people
        ]

    def change(self, history: History, change: LearnerChange) -> History:
        with self.database.write() as connection:
            before, now = locked_history(connection, history), time.time()
            history = save_learner(connection, before, now, **_columns(before, change, now))
            if cause := _cause(before, history):
                announce_change(connection, history, cause, now)
            return with_work(connection, [history])[0]


def _columns(history: History, change: LearnerChange, now: float) -> dict[str, Any]:
    learner, stands = history.learner, history.standing(now)
    if history.course.rules.study and (change.extra_attempts or change.revoke):
        detail = "A study's exam is taken once, and gives no pass. Erase the learner instead."
        raise MaxgradError(Code.STUDY_IS_FIXED, detail)
    columns = change.model_dump(include={"name", "cohort", "extra_attempts"}, exclude_unset=True)
    if change.revoke:
        if stands.latest_pass is None:
            raise MaxgradError(Code.NO_PASS, "This learner has no pass, so none can be revoked.")
        columns["revoked"] = change.revoke
        if not stands.is_revoked:
            columns |= {"revoked_at": now, "revoked_before": learner.revoked_at}
    elif "revoke" in change.model_fields_set:
        columns |= {"revoked": None, "revoked_at": learner.revoked_before}
    if change.new_link:
        columns["token_version"] = learner.token_version + 1
        columns["return_code"] = learner.return_code and new_return_code()
    return columns


def _cause(before: History, after: History) -> Cause | None:
    if before.learner.revoked_at == after.learner.revoked_at:
        return None
    return "revoked" if after.learner.revoked else "restored"
