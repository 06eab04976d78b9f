"""The score that goes to a learner's gradebook."""

import secrets
from datetime import UTC, datetime

from pydantic import BaseModel
from sqlalchemy import Connection, select

from maxgrad.contract.lti import Platform
from maxgrad.courses.history import History
from maxgrad.courses.lti.tables import platforms, users
from maxgrad.courses.messages.saving import save_message
from maxgrad.courses.messages.tables import messages

LTI_SCORE = "lti-score"


class Score(BaseModel):
    platform: Platform
    user_id: str
    percent: float
    at: datetime


def save_score(connection: Connection, history: History, now: float) -> None:
    """For each change in a learner's exams or standing, in its transaction."""
    number = history.learner.number
    query = select(platforms.c.record, users.c.user_id, users.c.line_item).join(users)
    user = connection.execute(query.where(users.c.learner == number)).first()
    if user is None or user.line_item is None:
        return
    score = Score(
        platform=Platform.model_validate_json(user.record),
        user_id=user.user_id,
        percent=int(round(10_000 * _grade(history, now), 6)) / 100,
        at=datetime.fromtimestamp(max(now, _next_free_time(connection, number)), UTC),
    )
    id, body = f"msg_score_{secrets.token_hex(16)}", score.model_dump_json()
    save_message(connection, history.course.id, number, id, body, LTI_SCORE, user.line_item)


def _next_free_time(connection: Connection, learner: int) -> float:
    """Moodle counts whole seconds, and refuses a score that is no later than the one it has."""
    earlier = select(messages.c.created_at).filter_by(learner=learner, kind=LTI_SCORE)
    free = 0.0
    for saved_at in connection.scalars(earlier.order_by(messages.c.number)):
        free = max(free, saved_at) + 1
    return free


def _grade(history: History, now: float) -> float:
    """A gradebook knows only a number, so it is over the mark exactly while the learner passes.

    It is their best exam's, so that a retest never lowers it.
    """
    stands, mark = history.standing(now), history.course.rules.exam.pass_mark
    best = max((it.score for it in map(history.result, history.sessions) if it), default=0)
    if stands.status == "passed":
        return max(best, mark)
    return 0 if stands.is_revoked or stands.status == "expired" else min(best, max(mark - 0.01, 0))
