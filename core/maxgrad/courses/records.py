"""A learner, a session and an answer, as the database keeps them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

from maxgrad.contract.course import TutorName
from maxgrad.contract.course_session import LearnerStatus, Phase, SessionKind
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exam_plan import ExamPlan
from maxgrad.courses.grading.exams import Verdict
from maxgrad.courses.questions import Answer, marked
from maxgrad.courses.resuming import resumed

SESSION_ID_LENGTH = 32
TOKEN_PREFIX = "mgs_"  # tells a session's token from an API key

_parse_plan = lru_cache(maxsize=2000)(ExamPlan.model_validate_json)


class LearnerRecord(NamedTuple):
    """A row of `learners`."""

    number: int
    course: str
    id: str
    id_key: str
    name: str | None
    cohort: str | None
    arm: int | None
    metadata: str | None
    return_url: str | None
    language: str | None
    consented_at: float | None
    started_at: float
    changed_at: float
    token_version: int
    came_by_link: bool
    link: str | None
    typed_id: str | None
    return_code: str | None
    prolific: str | None
    extra_attempts: int
    revoked: str | None
    revoked_at: float | None
    revoked_before: float | None
    renewed_at: float | None
    refresher: str | None
    status: LearnerStatus
    score: float | None
    expires_at: float | None
    is_in_doubt: bool

    def token(self, course: CourseRecord, session_id: str) -> str:
        text = f"{session_id} {self.token_version}" if self.token_version else session_id
        return TOKEN_PREFIX + course.sign("token", text)

    def url(self, course: CourseRecord, session_id: str, origin: str) -> str:
        """The token is in the fragment, which browsers send to no server and no log."""
        return f"{origin}/learn/{session_id}#token={self.token(course, session_id)}"


class AnswerRecord(NamedTuple):
    """A row of `answers`."""

    session: int
    step: int
    question: str
    choice: str
    is_exam: bool
    milliseconds: int | None
    answered_at: float

    def marked(self, bank: Bank) -> Answer:
        question, choice, marking, _, _ = marked(bank, self.question, self.choice)
        return Answer(question, choice, marking, self.is_exam, self.answered_at)


@dataclass(frozen=True, slots=True)
class SessionRecord:
    """A row of `sessions`, with its answers in order."""

    number: int
    id: str
    learner: int
    is_first: bool
    kind: SessionKind
    tutor: TutorName
    tutor_version: int
    body_digest: str | None
    started_at: float
    changed_at: float
    question: str | None = None
    """None at the end, and in an invited learner's session until it is first read."""
    more: int | None = None
    exam: str | None = None
    version: int | None = None
    verdict: Verdict | None = None
    marks_digest: int | None = None
    finished_at: float | None = None
    answers: tuple[AnswerRecord, ...] = ()

    @property
    def phase(self) -> Phase:
        if self.finished_at is not None:
            return Phase.FINISHED
        return Phase.EXAM if self.exam else Phase.PRACTICE

    @property
    def plan(self) -> ExamPlan:
        """Of a session that has an exam."""
        return _parse_plan(self.exam or "")

    @property
    def has_exam_answers(self) -> bool:
        return bool(self.answers) and self.answers[-1].is_exam

    def practice_answers(self, bank: Bank) -> list[Answer]:
        """This and `exam_answers` leave out those that a correction has made void."""
        return self._counted(bank, is_exam=False)

    def exam_answers(self, bank: Bank) -> list[Answer]:
        return self._counted(bank, is_exam=True) if self.has_exam_answers else []

    def after(self, step: int) -> Self:
        """The session as it was just after that step's answer."""
        if step >= len(self.answers):
            return self
        following = self.answers[step]
        return replace(
            self,
            answers=self.answers[:step],
            question=following.question,
            more=self.more if self.more is not None and self.more <= step else None,
            exam=self.exam if following.is_exam else None,
            verdict=None,
            finished_at=None,
        )

    def _counted(self, bank: Bank, is_exam: bool) -> list[Answer]:
        def extended(counted: list[Answer], later: tuple[AnswerRecord, ...]) -> list[Answer]:
            given = (answer.marked(bank) for answer in later if answer.is_exam == is_exam)
            return counted + [answer for answer in given if not answer.question.is_void(bank)]

        return resumed((self.id, is_exam), bank, self.answers, list[Answer], extended).copy()
