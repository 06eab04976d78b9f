"""Release 0.2 moved a course's messages to the outbox in Redis. These are fetched back."""

from contextlib import suppress

from redis import RedisError
from sqlalchemy import select, update

from maxgrad.courses.messages.tables import messages
from maxgrad.jobs.outbox import WEBHOOK
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.database import Database

_BATCH = 500


def carry_over_messages(database: Database, repository: JobRepository) -> None:
    """The migration left each of them due, with no body. What the outbox lacks was delivered."""
    query = select(messages.c.id).filter_by(due_at=0, body=None).limit(_BATCH)
    with database.read() as connection:
        found = {it: repository.outbox.get(it) for it in connection.scalars(query).all()}
    if not found:
        return
    with database.write() as connection:
        for message_id, message in found.items():
            this = update(messages).filter_by(id=message_id, due_at=0, body=None)
            if message is None:
                connection.execute(this.values(due_at=None))
            else:
                url = None if message.kind == WEBHOOK else message.url
                connection.execute(this.values(body=message.body, url=url, tries=message.tries))
    if moved := list(filter(None, found.values())):
        for message in moved:
            repository.outbox.withdraw(message.owner, message.id)
        with suppress(RedisError):  # a hosted Redis may refuse, and rewrites by itself
            repository.redis.bgrewriteaof()  # erasing a learner must leave no copy in its log
