"""Telling other servers of a finished session."""

from collections.abc import Callable
from dataclasses import dataclass

from redis import Redis
from sqlalchemy import Connection

from maxgrad.contract.course_session import SessionCallback
from maxgrad.courses.history import History
from maxgrad.courses.lti.grading import score_message
from maxgrad.courses.messages.saving import save_message
from maxgrad.courses.records import SessionRecord
from maxgrad.jobs.outbox import WEBHOOK, Message
from maxgrad.settings import Settings
from maxgrad.storage.database import Database


@dataclass(frozen=True)
class Finished:
    history: History
    session: SessionRecord
    connection: Connection
    """The transaction that is finishing the session."""
    settings: Settings


def _callback(finished: Finished) -> Message | None:
    history, session = finished.history, finished.session
    course, learner = history.course, history.learner
    if course.rules.callback_url is None:
        return None
    body = SessionCallback(
        id=session.id,
        course=course.id,
        learner=learner.id,
        name=learner.name,
        kind=session.kind,
        status=learner.status,
        result=history.result(session),
        arm=course.teaching(learner.arm).arm,
        finished_at=session.finished_at,
        url=finished.settings.link(f"/sessions/{session.id}"),
        metadata=course.rules.metadata,
    )
    return Message(
        owner=course.owner,
        id=f"msg_session_{session.id}",
        url=course.rules.callback_url,
        body=body.model_dump_json(),
    )


COMPOSERS: tuple[Callable[[Finished], Message | None], ...] = (_callback, score_message)
"""Each may give one message for a finished session, with an id of its own."""


@dataclass(frozen=True)
class Announcements:
    database: Database
    redis: Redis
    settings: Settings

    def write(self, connection: Connection, history: History, session: SessionRecord) -> bool:
        """Inside the transaction that finishes the session. Returns whether it has messages."""
        finished = Finished(history, session, connection, self.settings)
        for it in filter(None, (compose(finished) for compose in COMPOSERS)):
            url = None if it.kind == WEBHOOK else it.url
            save_message(
                connection, history.course.id, session.learner, it.id, it.body, it.kind, url
            )
        return False

    def try_to_queue(self, session: SessionRecord) -> None:
        pass

    def queue_waiting(self) -> None:
        pass
