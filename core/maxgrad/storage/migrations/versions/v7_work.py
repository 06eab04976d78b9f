"""Checks on real work, and platforms that can be edited."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "7"
down_revision = "6"


def upgrade() -> None:
    for column in (
        Column("former_deployments", Text, nullable=False, server_default="[]"),
        Column("is_removed", Boolean, nullable=False, server_default=false()),
    ):
        op.add_column("lti_platforms", column)
    op.add_column("lti_users", Column("return_url", Text))
