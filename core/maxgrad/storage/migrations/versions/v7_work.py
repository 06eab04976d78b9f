"""Checks on real work, and platforms that can be edited."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, false

revision = "7"
down_revision = "6"


def _part_of(parent: str) -> ForeignKey:
    return ForeignKey(parent, ondelete="CASCADE")


def upgrade() -> None:
    for column in (
        Column("former_deployments", Text, nullable=False, server_default="[]"),
        Column("is_removed", Boolean, nullable=False, server_default=false()),
    ):
        op.add_column("lti_platforms", column)
    op.add_column("lti_users", Column("return_url", Text))
    op.create_table(
        "checks",
        Column("number", Integer, primary_key=True),
        Column("course", Text, _part_of("courses.id"), nullable=False),
        Column("id", Text, nullable=False),
        Column("learner", Integer, _part_of("learners.number"), nullable=False),
        Column("label", Integer, nullable=False),
        Column("answer", Integer),
        Column("at", Double, nullable=False),
        Column("image", Integer),
        Column("project", Text),
        Column("task", BigInteger),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_checks_by_id", "checks", ["course", "id"], unique=True)
    op.create_index("ix_checks_in_order", "checks", ["learner", "at"])
    op.create_index("ix_checks_by_task", "checks", ["course", "project", "task"])
    op.create_table(
        "recoveries",
        Column("learner", Integer, _part_of("learners.number"), primary_key=True),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "watches",
        Column("course", Text, _part_of("courses.id"), primary_key=True),
        Column("project", Text, primary_key=True),
        Column("id", Text, nullable=False),
        Column("token", Text, nullable=False),
        Column("origin", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("read_until", Double, nullable=False),
        Column("due_at", Double, nullable=False),
        Column("last_success_at", Double),
        Column("last_error", Text),
    )
    op.create_table(
        "gold_tasks",
        Column("course", Text, _part_of("courses.id"), primary_key=True),
        Column("project", Text, primary_key=True),
        Column("task", BigInteger, primary_key=True),
        Column("image", Integer, nullable=False),
    )
