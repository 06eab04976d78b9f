"""Courses, links, learners, sessions and answers."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Text, UniqueConstraint

revision = "1"
down_revision = None


def _part_of(parent: str) -> ForeignKey:
    return ForeignKey(parent, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "courses",
        Column("number", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("owner", Text, nullable=False),
        Column("job", Text, nullable=False),
        Column("key_digest", Text),
        Column("revision", Integer, nullable=False),
        Column("record", Text, nullable=False),
        Column("enrolled", Integer, nullable=False),
        UniqueConstraint("owner", "key_digest"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "links",
        Column("id", Text, primary_key=True),
        Column("course", Text, _part_of("courses.id"), nullable=False, index=True),
        Column("created_at", Double, nullable=False),
        Column("learners", Integer, nullable=False),
        Column("max_learners", Integer, nullable=False),
        Column("is_revoked", Boolean, nullable=False),
    )
    op.create_table(
        "learners",
        Column("number", Integer, primary_key=True),
        Column("course", Text, _part_of("courses.id"), nullable=False),
        Column("id", Text, nullable=False),
        Column("name", Text),
        Column("cohort", Text),
        Column("arm", Integer),
        Column("came_by_link", Boolean, nullable=False),
        Column("prolific", Text),
        Column("consented_at", Double),
        Column("started_at", Double, nullable=False),
        Column("status", Text, nullable=False),
        Column("score", Double),
        UniqueConstraint("course", "id"),
        Index("ix_learners_in_order", "course", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sessions",
        Column("number", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("learner", Integer, _part_of("learners.number"), nullable=False, index=True),
        Column("place", Integer, nullable=False),
        Column("chain", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("tutor", Text, nullable=False),
        Column("tutor_version", Integer, nullable=False),
        Column("body_digest", Text),
        Column("started_at", Double, nullable=False),
        Column("first_image", Integer),
        Column("exam", Text),
        Column("exam_started_at", Double),
        Column("finished_at", Double),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "answers",
        Column("session", Integer, _part_of("sessions.number"), primary_key=True),
        Column("step", Integer, primary_key=True),
        Column("image", Integer, nullable=False),
        Column("answer", Integer, nullable=False),
        Column("is_right", Boolean, nullable=False),
        Column("is_exam", Boolean, nullable=False),
        Column("milliseconds", Integer),
        Column("answered_at", Double, nullable=False),
        Column("next_image", Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "messages",
        Column("id", Text, primary_key=True),
        Column("session", Integer, _part_of("sessions.number"), nullable=False, index=True),
        Column("message", Text),
        Column("is_queued", Boolean, nullable=False, index=True),
    )
    op.create_table(
        "removals",
        Column("course", Text, primary_key=True),
        Column("due_at", Double, nullable=False),
    )
