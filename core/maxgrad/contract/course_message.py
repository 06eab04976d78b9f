"""A course's callbacks and grades that have not been delivered."""

from datetime import datetime
from typing import Literal

from maxgrad.contract.base import Output


class UndeliveredMessage(Output):
    id: str
    """A callback's `webhook-id`."""
    kind: Literal["callback", "grade"]
    """For the course's `callback_url`, or for a learning platform's gradebook."""
    learner: str | None
    name: str | None
    """The learner's."""
    created_at: datetime
    tries: int
    error: str | None
    """Why the last try failed."""
    next_try_at: datetime | None
    """Null while it waits for an earlier message about the same learner."""


class UndeliveredPage(Output):
    """Oldest first."""

    messages: list[UndeliveredMessage]
    total: int
    """On all pages."""
    next_cursor: str | None
