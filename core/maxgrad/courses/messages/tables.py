"""The SQL table of messages. A change here needs a migration in `maxgrad.storage.migrations`."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, Table, Text, exists

from maxgrad.courses.tables import metadata

messages = Table(
    "course_messages",
    metadata,
    Column("number", Integer, primary_key=True),  # the order in which a learner's are sent
    Column("id", Text, nullable=False, unique=True),
    Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
    Column("learner", Integer, ForeignKey("learners.number", ondelete="CASCADE"), index=True),
    Column("kind", Text, nullable=False),
    Column("url", Text),  # null for the course's `callback_url`
    Column("body", Text),  # null once it is delivered
    Column("created_at", Double, nullable=False),
    Column("due_at", Double, index=True),  # null once it is delivered
    Column("taken_until", Double, nullable=False),  # no other thread sends it before then
    Column("tries", Integer, nullable=False),
    Column("error", Text),  # why the last try failed
    Index("ix_course_messages_waiting", "course", "due_at"),
    sqlite_autoincrement=True,
)

IS_WAITING = messages.c.due_at.is_not(None)

_earlier = messages.alias("earlier")
IS_HELD_BACK = exists().where(
    _earlier.c.learner == messages.c.learner,
    _earlier.c.kind == messages.c.kind,
    _earlier.c.number < messages.c.number,
    _earlier.c.due_at.is_not(None),
)
