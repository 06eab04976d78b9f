"""How long work says where it is."""

from collections.abc import Callable
from typing import Literal

Stage = Literal["reading", "embedding", "selecting", "evaluating"]

# Called with (stage, done, total); a total of 0 is unknown. It raises to stop the work, so long
# loops call it about once a second, from the calling thread, and let its exceptions through.
Report = Callable[[Stage, int, int], None]


def report_nothing(stage: Stage, done: int, total: int) -> None:
    """For callers that show no progress."""
