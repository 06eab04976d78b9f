"""Telling other servers of a finished session, whatever dies in between.

The messages are written to SQL with the last answer, and then copied to the outbox in Redis.
The outbox ignores an id that it has, so copying twice is safe.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from redis import Redis, RedisError
from sqlalchemy import Connection, insert, select, update

from maxgrad.contract.course_session import SessionCallback
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.history import History
from maxgrad.courses.lti.grading import score_message
from maxgrad.courses.records import SessionRecord
from maxgrad.courses.tables import messages
from maxgrad.jobs.outbox import Message, Outbox
from maxgrad.settings import Settings
from maxgrad.storage.database import Database

log = logging.getLogger(__name__)

_BATCH = 100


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
        composed = filter(None, (compose(finished) for compose in COMPOSERS))
        rows = [{"id": message.id, "message": message.model_dump_json()} for message in composed]
        if rows:
            connection.execute(
                insert(messages).values(session=session.number, is_queued=False), rows
            )
        return bool(rows)

    def try_to_queue(self, session: SessionRecord) -> None:
        try:
            self.queue_waiting(messages.c.session == session.number)
        except (RedisError, MaxgradError) as error:
            log.warning("a session's messages wait in the database: %r", error)

    def queue_waiting(self, *conditions: Any) -> None:
        query = select(messages.c.message).filter_by(is_queued=False).where(*conditions)
        with self.database.read() as connection:
            waiting = connection.scalars(query.limit(_BATCH)).all()
        outbox = Outbox(self.redis)
        for message in map(Message.model_validate_json, waiting):
            outbox.add(message.owner, message.id, message.url, message.body, message.kind)
            done = update(messages).filter_by(id=message.id).values(is_queued=True, message=None)
            with self.database.write() as connection:
                was_erased = not connection.execute(done).rowcount
            if was_erased:
                self.withdraw(message.owner, [message.id])

    def withdraw(self, owner: str, message_ids: Sequence[str]) -> None:
        with self.redis.pipeline() as together:
            outbox = Outbox(together)
            for message_id in message_ids:
                outbox.withdraw(owner, message_id)
            together.execute()
