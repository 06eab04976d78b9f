"""A message is saved in one transaction with the event that it tells of."""

import time

from sqlalchemy import Connection, update

from maxgrad.courses.messages.tables import IS_WAITING, messages
from maxgrad.jobs.outbox import WEBHOOK
from maxgrad.storage.database import insert_new


def save_message(
    connection: Connection,
    course: str,
    learner: int | None,
    id: str,
    body: str,
    kind: str = WEBHOOK,
    url: str | None = None,
) -> None:
    """Does nothing if a message has this id, whether it waits or was delivered.

    `course` is an id and `learner` a number. `id` is unique among all courses' messages.
    With no `url`, it goes to the course's `callback_url` as that is at the time of sending.
    """
    now = time.time()
    connection.execute(
        insert_new(connection, messages).values(
            id=id,
            course=course,
            learner=learner,
            kind=kind,
            url=url,
            body=body,
            created_at=now,
            due_at=now,
            taken_until=0,
            tries=0,
        )
    )


def send_again(connection: Connection, course: str) -> None:
    """Make the course's undelivered messages due now, as after a change of its `callback_url`."""
    theirs = update(messages).filter_by(course=course).where(messages.c.body.is_not(None))
    connection.execute(theirs.where(IS_WAITING).values(due_at=time.time()))
