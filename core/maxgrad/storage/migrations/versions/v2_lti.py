"""Learning platforms, and their users among the learners."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text, UniqueConstraint

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "lti_platforms",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False, index=True),
        Column("issuer", Text, nullable=False),
        Column("client_id", Text, nullable=False),
        Column("record", Text, nullable=False),
        UniqueConstraint("issuer", "client_id"),
    )
    learner = ForeignKey("learners.number", ondelete="CASCADE")
    platform = ForeignKey("lti_platforms.id", ondelete="CASCADE")
    op.create_table(
        "lti_users",
        Column("learner", Integer, learner, primary_key=True),
        Column("platform", Text, platform, nullable=False),
        Column("user_id", Text, nullable=False),
        Column("line_item", Text),
    )
