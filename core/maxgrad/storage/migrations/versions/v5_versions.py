"""A course's versions, and the courses that wait for a worker."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text, UniqueConstraint

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "course_versions",
        Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("created_at", Double, nullable=False),
        Column("changes", Text, nullable=False),
        Column("before", Text, nullable=False),
        Column("job", Text, index=True),
        Column("key_digest", Text),
        Column("body_digest", Text),
        UniqueConstraint("course", "key_digest"),
    )
    op.create_table(
        "waiting_courses",
        Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
    )
    op.execute(
        "INSERT INTO waiting_courses SELECT id FROM courses "
        """WHERE record LIKE '%"status":"preparing"%'"""
    )
