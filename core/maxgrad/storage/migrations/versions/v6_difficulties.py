"""What earlier learners' answers say of each image and class."""

revision = "6"
down_revision = "5"


def upgrade() -> None:
    pass
