"""The score that a finished session sends to its learner's gradebook."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from sqlalchemy import select

from maxgrad.contract.lti import Platform
from maxgrad.courses.lti.scores import LTI_SCORE, Score
from maxgrad.courses.lti.tables import platforms, users
from maxgrad.jobs.outbox import Message

if TYPE_CHECKING:
    from maxgrad.courses.messages.sending import Finished


def score_message(finished: "Finished") -> Message | None:
    """The learner's best exam so far, so that a retest never lowers their grade."""
    history, session = finished.history, finished.session
    if not session.exam:
        return None
    query = select(platforms.c.record, users.c.user_id, users.c.line_item).join(users)
    user = finished.connection.execute(query.where(users.c.learner == session.learner)).first()
    if user is None or user.line_item is None:
        return None
    results = filter(None, map(history.result, history.sessions))
    score = Score(
        platform=Platform.model_validate_json(user.record),
        user_id=user.user_id,
        percent=round(100 * max(result.score for result in results), 2),
        at=datetime.fromtimestamp(session.finished_at or 0, UTC),
    )
    return Message(
        owner=history.course.owner,
        id=f"msg_score_{session.id}",
        url=user.line_item,
        body=score.model_dump_json(),
        kind=LTI_SCORE,
    )
