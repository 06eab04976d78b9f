"""A course, a learner, a session and an answer, as the database keeps them."""

import hmac
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.course import CourseRequest, CourseStatus, FeedbackMode, TutorName
from maxgrad.contract.course_session import LearnerStatus, Phase, SessionKind
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.contract.guide import Guide
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, ask

SESSION_ID_LENGTH = 32
TOKEN_PREFIX = "mgs_"  # tells a session's token from an API key


class Teaching(NamedTuple):
    """How one learner is taught: by the course's fields, or by their arm's."""

    job: str
    tutor: TutorName
    feedback: FeedbackMode
    arm: str | None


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
    bank_folder: str | None = None
    classes: list[str] = []
    questions: int | None = None
    warnings: list[Notice] = []
    error: Problem | None = None

    @property
    def guide(self) -> Guide:
        return self.rules.guide or Guide()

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

    def token(self, session_id: str) -> str:
        return TOKEN_PREFIX + self.sign("token", session_id)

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


class LearnerRecord(NamedTuple):
    """A row of `learners`."""

    number: int
    course: str
    id: str
    name: str | None
    cohort: str | None
    arm: int | None
    came_by_link: bool
    prolific: str | None
    consented_at: float | None
    started_at: float
    status: LearnerStatus
    score: float | None


class AnswerRecord(NamedTuple):
    """A row of `answers`."""

    session: int
    step: int
    image: int
    answer: int
    is_right: bool
    is_exam: bool
    milliseconds: int | None
    answered_at: float
    next_image: int | None

    def marked(self, bank: Bank) -> Answer:
        return ask(bank, self.image).answered(bank, self.answer, self.is_exam, self.answered_at)


@dataclass(frozen=True, slots=True)
class SessionRecord:
    """A row of `sessions`, with its answers in order."""

    number: int
    id: str
    learner: int
    place: int
    chain: str
    kind: SessionKind
    tutor: TutorName
    tutor_version: int
    body_digest: str | None
    started_at: float
    first_image: int | None = None
    exam: tuple[int, ...] = ()
    exam_started_at: float | None = None
    finished_at: float | None = None
    answers: tuple[AnswerRecord, ...] = ()

    @property
    def phase(self) -> Phase:
        if self.finished_at is not None:
            return Phase.FINISHED
        return Phase.EXAM if self.exam else Phase.PRACTICE

    @property
    def image(self) -> int | None:
        """The one that awaits an answer."""
        return self.answers[-1].next_image if self.answers else self.first_image

    @property
    def exam_answers(self) -> list[AnswerRecord]:
        return [answer for answer in self.answers if answer.is_exam] if self.exam else []

    def marked(self, bank: Bank) -> list[Answer]:
        """Without an unfinished exam, whose answers would show in whatever is made from these."""
        is_finished = self.finished_at is not None
        return [it.marked(bank) for it in self.answers if is_finished or not it.is_exam]

    def after(self, step: int) -> Self:
        """The session as it was just after that step's answer."""
        if step >= len(self.answers):
            return self
        earlier = replace(self, answers=self.answers[:step], finished_at=None)
        if self.answers[step].is_exam:
            return earlier
        return replace(earlier, exam=(), exam_started_at=None)
