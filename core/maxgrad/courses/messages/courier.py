"""Delivering the courses' messages, from threads of the API, since only it has the database.

A message is tried until it is delivered, and a learner's later ones of its kind wait for it.
"""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Select, case, select, update

from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.messages.tables import IS_HELD_BACK, IS_WAITING, messages
from maxgrad.jobs import delivery
from maxgrad.jobs.delivery import Delivery, Senders, try_once
from maxgrad.jobs.outbox import SENDING_SECONDS, Message
from maxgrad.storage.database import Database

_LONGEST_PAUSE_SECONDS = 3600
_NO_URL = "The course has no callback_url. Set one, and this is sent there."


class _Receiver(NamedTuple):
    course: str
    kind: str
    url: str | None


class Courier:
    def __init__(
        self, database: Database, catalog: Catalog, deliveries: Mapping[str, Delivery]
    ) -> None:
        """`deliveries` says how each kind of message is sent."""
        self._database = database
        self._catalog = catalog
        self._deliveries = deliveries
        self._senders = Senders()

    def send_due(self) -> None:
        """Starts the sending and returns at once."""
        query = _due(time.time()).with_only_columns(*messages.c[_Receiver._fields]).distinct()
        with self._database.read() as connection:
            receivers = [_Receiver(*row) for row in connection.execute(query)]
        for receiver in receivers:
            self._senders.start(receiver, partial(self._take, receiver), self._send)

    def _take(self, receiver: _Receiver) -> Message | None:
        now = time.time()
        query = _due(now).filter_by(**receiver._asdict()).order_by(messages.c.due_at).limit(1)
        with self._database.write() as connection:
            row = connection.execute(query.with_for_update(skip_locked=True)).first()
            if row is None:
                return None
            this = update(messages).filter_by(number=row.number)
            connection.execute(this.values(taken_until=now + SENDING_SECONDS))
        course = self._catalog.find(row.course)
        url = row.url or course.rules.callback_url or ""
        return Message(
            owner=course.owner, id=row.id, url=url, body=row.body, kind=row.kind, tries=row.tries
        )

    def _send(self, message: Message) -> bool:
        error = try_once(message, self._deliveries[message.kind]) if message.url else _NO_URL
        this = update(messages).filter_by(id=message.id).values(error=error, taken_until=0)
        if error is None:
            this = this.values(body=None, due_at=None)
        else:
            pauses = delivery.BACK_OFF_SECONDS
            pause = min(pauses[min(message.tries, len(pauses) - 1)], _LONGEST_PAUSE_SECONDS)
            # One that was asked for again during this try is due now, and stays so.
            is_asked_again = messages.c.due_at > messages.c.taken_until - SENDING_SECONDS
            due_at = case((is_asked_again, messages.c.due_at), else_=time.time() + pause)
            this = this.where(IS_WAITING)
            this = this.values(due_at=due_at, tries=messages.c.tries + 1)
        with self._database.write() as connection:
            connection.execute(this)
        return error is None


def _due(now: float) -> Select[Any]:
    return select(messages).where(
        messages.c.due_at <= now,
        messages.c.taken_until <= now,
        messages.c.body.is_not(None),
        ~IS_HELD_BACK,
    )
