"""Checks on real work, and platforms that can be edited."""

revision = "7"
down_revision = "6"


def upgrade() -> None:
    pass
