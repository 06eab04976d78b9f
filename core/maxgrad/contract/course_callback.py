"""What a course's `callback_url` is sent, at least once, about a learner."""

from datetime import datetime
from typing import Literal

from pydantic import JsonValue

from maxgrad.contract.base import Output
from maxgrad.contract.course_session import Certificate, ExamResult, LearnerStatus, SessionKind

Cause = Literal["regraded", "revoked", "restored", "expired"]


class LearnerCallback(Output):
    course: str
    learner: str
    name: str | None
    cohort: str | None = None
    verified: bool = False
    """False for someone who only typed this id on a shared link."""
    status: LearnerStatus
    """Where the person stands, after all their exams. Act on this."""
    certificate: Certificate | None = None
    attempts_left: int = 0
    summary: str = ""
    """What happened and where the person stands, in two sentences."""
    metadata: JsonValue
    """The course's."""
    learner_metadata: JsonValue = None


class SessionCallback(LearnerCallback):
    """For each finished session."""

    type: Literal["session.finished"] = "session.finished"
    id: str
    """The session's."""
    kind: SessionKind
    exam_verdict: Literal["met_the_mark", "missed_the_mark"] | None = None
    """Of this session's exam alone. A missed retest undoes no pass."""
    result: ExamResult | None
    """Of this session's exam."""
    arm: str | None
    finished_at: datetime
    url: str
    """Where to read the session."""


class StandingCallback(LearnerCallback):
    """When a learner's standing changes outside a session."""

    type: Literal["learner.changed"] = "learner.changed"
    cause: Cause
    version: int
    """The course's."""
    result: ExamResult | None
    """As in the roster."""
    pass_in_doubt: bool
    at: datetime
