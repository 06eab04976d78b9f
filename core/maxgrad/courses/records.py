"""A learner, a session and an answer, as the database keeps them."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from maxgrad.contract.course import TutorName
from maxgrad.contract.course_session import LearnerStatus, Phase, SessionKind
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, ask

SESSION_ID_LENGTH = 32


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
