"""Answers that can be marked again, and a learner's standing."""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    pass
