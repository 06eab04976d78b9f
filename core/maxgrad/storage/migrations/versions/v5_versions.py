"""A course's versions."""

revision = "5"
down_revision = "4"


def upgrade() -> None:
    pass
