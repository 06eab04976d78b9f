"""Where a person stands after all their exams, and how many attempts they have left."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from maxgrad.contract.course_session import LearnerStatus
from maxgrad.courses.grading.exams import PASSES, Verdict

DAY_SECONDS = 24 * 3600
REFRESHER_SECONDS = 28 * DAY_SECONDS
"""This long after a pass, a learner has all their attempts again."""


class Attempt(NamedTuple):
    """An exam with at least one answer."""

    session: str
    begun_at: float
    finished_at: float | None
    verdict: Verdict | None
    valid_days: int | None

    @property
    def expires_at(self) -> float | None:
        if self.finished_at is None or self.valid_days is None:
            return None
        return self.finished_at + self.valid_days * DAY_SECONDS


class Standing(NamedTuple):
    status: LearnerStatus
    deciding: Attempt | None = None
    """The exam on which the status rests."""
    latest_pass: Attempt | None = None
    """The certificate's. It may have expired, or been revoked."""
    is_revoked: bool = False

    @property
    def is_in_doubt(self) -> bool:
        return self.status == "passed" and bool(self.deciding and self.deciding.verdict != "passed")


def standing(attempts: Sequence[Attempt], revoked_at: float | None, now: float) -> Standing:
    """Of someone who has answered. A revocation takes every pass that came before it."""
    counted = [it for it in attempts if it.verdict not in (None, "returned")]
    counted.sort(key=_finished_at)
    passes = [it for it in counted if it.verdict in PASSES]
    if not passes:
        return Standing("failed", counted[-1]) if counted else Standing("started")
    if not (kept := [it for it in passes if _finished_at(it) > (revoked_at or 0)]):
        return Standing("failed", counted[-1], passes[-1], is_revoked=True)
    # A retest never weakens a pass, even after the course's rules or labels have changed.
    best = max(kept, key=lambda it: (_ends(it), it.verdict == "passed", _finished_at(it)))
    if now < _ends(best):
        return Standing("passed", best, best)
    if _finished_at(counted[-1]) >= _ends(best):
        return Standing("failed", counted[-1])
    return Standing("expired", best, best)


def attempts_used(attempts: Sequence[Attempt], passes_from: float, since: float, now: float) -> int:
    """They start afresh at `since`, four weeks after a pass, and when it expires.

    Only a pass after `passes_from` renews them.
    """
    renewed = -math.inf
    passes = [it for it in attempts if it.verdict in PASSES and _finished_at(it) > passes_from]
    passes.sort(key=_finished_at)
    for moment in map(_finished_at, passes):
        if moment >= renewed and moment + REFRESHER_SECONDS <= now:
            renewed = moment + REFRESHER_SECONDS
    if passes and (ended := max(map(_ends, passes))) <= now:
        renewed = ended
    return sum(it.begun_at >= max(renewed, since) and it.verdict != "returned" for it in attempts)


def _finished_at(attempt: Attempt) -> float:
    return attempt.finished_at or 0.0


def _ends(attempt: Attempt) -> float:
    return attempt.expires_at or math.inf
