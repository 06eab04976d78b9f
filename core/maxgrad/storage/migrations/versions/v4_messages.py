"""Messages and secrets, kept until they are delivered."""

revision = "4"
down_revision = "3"


def upgrade() -> None:
    pass
