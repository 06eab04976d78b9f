"""A course, as the database keeps it."""

import hmac
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, JsonValue

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.course import CourseRequest, CourseStatus, FeedbackMode, TutorName
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.contract.guide import Guide
from maxgrad.jobs.record import Idempotency


class Teaching(NamedTuple):
    """How one learner is taught: by the course's fields, or by their arm's."""

    job: str
    tutor: TutorName
    feedback: FeedbackMode
    arm: str | None


class PendingRevision(BaseModel):
    id: str
    """Of the job that prepares its bank."""
    created_at: float
    changes: dict[str, JsonValue]
    """A `CourseRevision`, with only the fields that were sent."""
    idempotency: Idempotency | None


class CourseRecord(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    owner: str
    created_at: float
    rules: CourseRequest
    """With every default filled in."""
    secret: str
    """Makes tokens, seeds and image signatures, so that sessions need no Redis."""
    body_digest: str | None = None
    status: CourseStatus = CourseStatus.PREPARING
    version: int = 1
    bank_folder: str | None = None
    classes: list[str] = []
    questions: int | None = None
    warnings: list[Notice] = []
    error: Problem | None = None
    pending: PendingRevision | None = None
    drawing: tuple[str, ...] = ()
    """The jobs that have given it a bank, and are still drawing that bank's heat maps."""

    @property
    def guide(self) -> Guide:
        return self.rules.guide or Guide()

    @property
    def is_waiting(self) -> bool:
        """For a worker."""
        return bool(self.status is CourseStatus.PREPARING or self.pending or self.drawing)

    @property
    def tutors(self) -> set[TutorName]:
        arms = range(len(self.rules.study.arms)) if self.rules.study else [None]
        return {self.teaching(arm).tutor for arm in arms}

    def teaching(self, arm: int | None) -> Teaching:
        rules = self.rules
        if rules.study is None or arm is None:
            return Teaching(rules.job, rules.tutor, rules.feedback, None)
        own = rules.study.arms[arm]
        return Teaching(
            own.job or rules.job, own.tutor or rules.tutor, own.feedback or rules.feedback, own.name
        )

    def sign(self, purpose: str, text: str) -> str:
        return hmac.digest(self.secret.encode(), f"{purpose}\n{text}".encode(), "sha256").hex()[:32]

    def check_prepared(self) -> None:
        if self.bank_folder is None:
            detail = "This course is still being prepared. Try again in a moment."
            if self.error:
                detail = "This course could not be prepared. Its owner must publish it again."
            raise MaxgradError(Code.COURSE_NOT_READY, detail)

    def check_open(self) -> None:
        self.check_prepared()
        if self.status is CourseStatus.CLOSED:
            detail = "This course is closed. Ask the person who runs it to open it again."
            raise MaxgradError(Code.COURSE_CLOSED, detail)
