"""What a run of checks shows. Each function takes whether they were right, oldest first."""

from collections.abc import Sequence
from math import sqrt

from maxgrad.contract.work import Trend
from maxgrad.courses.grading.scores import wilson_interval

RECENT = 40
FEWEST = 10
_CLEAR_ERRORS = 1.96  # standard errors, as in the interval


def has_slipped(marks: Sequence[bool], pass_mark: float) -> bool:
    """Whether the whole interval of the recent accuracy lies under the mark."""
    recent = marks[-RECENT:]
    return len(recent) >= FEWEST and wilson_interval(sum(recent), len(recent))[1] < pass_mark


def trend(marks: Sequence[bool]) -> Trend | None:
    half = min(len(marks) // 2, RECENT)
    if half < FEWEST:
        return None
    older, newer = sum(marks[-2 * half : -half]) / half, sum(marks[-half:]) / half
    mean = (older + newer) / 2
    if abs(newer - older) <= _CLEAR_ERRORS * sqrt(2 * mean * (1 - mean) / half):
        return "steady"
    return "rising" if newer > older else "falling"
