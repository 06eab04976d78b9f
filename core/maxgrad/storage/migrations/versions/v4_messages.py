"""Messages and secrets, kept until they are delivered."""

import json

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Index, Integer, Text, text

revision = "4"
down_revision = "3"

_OLD_MESSAGES = """
SELECT messages.id, messages.message, learners.course, sessions.learner, sessions.finished_at
FROM messages
JOIN sessions ON sessions.number = messages.session
JOIN learners ON learners.number = sessions.learner
ORDER BY sessions.finished_at
"""


def upgrade() -> None:
    op.create_table(
        "secrets",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    messages = op.create_table(
        "course_messages",
        Column("number", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), nullable=False),
        Column("learner", Integer, ForeignKey("learners.number", ondelete="CASCADE"), index=True),
        Column("kind", Text, nullable=False),
        Column("url", Text),
        Column("body", Text),
        Column("created_at", Double, nullable=False),
        Column("due_at", Double, index=True),
        Column("taken_until", Double, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("error", Text),
        Index("ix_course_messages_waiting", "course", "due_at"),
        sqlite_autoincrement=True,
    )
    rows = []
    for old in op.get_bind().execute(text(_OLD_MESSAGES)):
        # One that had moved to Redis has no body: `messages.carrying_over` looks for it there.
        message = json.loads(old.message or "{}")
        is_score = old.id.startswith("msg_score_")
        rows.append(
            {
                "id": old.id,
                "course": old.course,
                "learner": old.learner,
                "kind": "lti-score" if is_score else "webhook",
                "url": message.get("url") if is_score else None,
                "body": message.get("body"),
                "created_at": old.finished_at or 0,
                "due_at": 0,
                "taken_until": 0,
                "tries": 0,
            }
        )
    op.bulk_insert(messages, rows)
    op.drop_table("messages")
