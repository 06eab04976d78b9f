"""What earlier learners' answers say of each image and class."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "difficulties",
        Column("course", Text, ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("answers", Integer, nullable=False),
        Column("made_at", Double, nullable=False),
        Column("snapshot", Text, nullable=False),
    )
