"""Writing what has changed in a learner's history, unless someone else changed it first."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, select, update
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.records import SessionRecord
from maxgrad.courses.tables import courses, learners, sessions

_CHANGING = (
    *("changed_at", "question", "more", "exam"),
    *("version", "verdict", "marks_digest", "finished_at"),
)
_UPDATE_SESSION = update(sessions).where(
    sessions.c.number == bindparam("this"),
    sessions.c.question.is_not_distinct_from(bindparam("was", type_=sessions.c.question.type)),
)


class Overtaken(MaxgradError):
    """The session or its course changed after it was read. Read it again."""

    def __init__(self) -> None:
        super().__init__(Code.DATABASE_UNAVAILABLE, "Other requests got in between. Try again.")


again_if_overtaken = retry(
    retry=retry_if_exception_type(Overtaken), stop=stop_after_attempt(5), reraise=True
)


def hold_version(connection: Connection, course: CourseRecord) -> None:
    """No revision lands before this transaction ends, so regrading misses nothing that it saves."""
    query = select(courses.c.record).filter_by(id=course.id)
    record = connection.scalar(query.with_for_update(read=True, key_share=True))
    if record is None or CourseRecord.model_validate_json(record).version != course.version:
        raise Overtaken


def save_session(connection: Connection, before: SessionRecord, after: SessionRecord) -> None:
    values = {name: getattr(after, name) for name in _CHANGING}
    this = {"this": before.number, "was": before.question}
    if not connection.execute(_UPDATE_SESSION, this | values).rowcount:
        raise Overtaken


def save_learner(connection: Connection, history: History, now: float, **changes: Any) -> History:
    """Saves `changes` to a locked learner's columns, and the standing that follows."""
    history = replace(history, learner=history.learner._replace(**changes))
    stands, result = history.standing(now), history.standing_result(now)
    expires_at = history.learner.expires_at if stands.status == "expired" else None
    if stands.deciding and stands.status == "passed":
        expires_at = stands.deciding.expires_at
    changes |= {
        "changed_at": now,
        "status": stands.status,
        "score": result.score if result else None,
        "expires_at": expires_at,
        "is_in_doubt": stands.is_in_doubt,
    }
    connection.execute(update(learners).filter_by(number=history.learner.number), changes)
    return replace(history, learner=history.learner._replace(**changes))
