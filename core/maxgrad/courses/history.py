"""All that one learner has done in a course, and where that leaves them. No I/O."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from maxgrad.contract.course_session import Certificate, Confusion, ExamResult, Mastery, Phase
from maxgrad.contract.work import Work
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exams import PASSES, judged_again
from maxgrad.courses.grading.mastery import mastery
from maxgrad.courses.grading.scores import Score, exam_result
from maxgrad.courses.grading.standing import Attempt, Standing, attempts_used, standing
from maxgrad.courses.questions import Answer
from maxgrad.courses.records import LearnerRecord, SessionRecord
from maxgrad.courses.tutors.difficulties import NO_DIFFICULTIES, Difficulties


@dataclass(frozen=True)
class History:
    course: CourseRecord
    bank: Bank
    learner: LearnerRecord
    sessions: tuple[SessionRecord, ...]
    """Oldest first."""
    difficulties: Difficulties = NO_DIFFICULTIES
    """What the course's earlier learners found hard, for the tutor."""
    work: Work | None = None
    """Their checks on real work. Only the roster reads them."""

    def session(self, session_id: str) -> SessionRecord:
        return next(session for session in self.sessions if session.id == session_id)

    @property
    def current(self) -> SessionRecord:
        """Where each of the learner's links leads: an exam under way, else the latest session."""
        under_way = (it for it in self.sessions if it.has_exam_answers and it.phase is Phase.EXAM)
        return next(under_way, self.sessions[-1])

    def personal_url(self, origin: str) -> str:
        return self.learner.url(self.course, self.sessions[0].id, origin)

    def having(self, session: SessionRecord) -> Self:
        """A copy with this session added, or in place of its older state."""
        by_id = {it.id: it for it in (*self.sessions, session)}
        return replace(self, sessions=tuple(by_id.values()))

    def just_after(self, session: SessionRecord, step: int) -> Self:
        """As it was when that step had been answered."""
        then = session.answers[step - 1].answered_at
        sessions = tuple(
            other.after(sum(answer.answered_at <= then for answer in other.answers))
            for other in self.sessions
            if other.number <= session.number or other.started_at <= then
        )
        return replace(self, sessions=sessions).having(session.after(step))

    def answers(self, before: SessionRecord | None = None) -> list[Answer]:
        """Without an unfinished exam, whose answers would show in whatever is made from these."""
        found: list[Answer] = []
        for session in self.sessions:
            if before and session.id == before.id:
                break
            found += session.practice_answers(self.bank)
            found += session.exam_answers(self.bank) if session.verdict else []
        return found

    def mastery(self, *, hide_exams: bool = False) -> Mastery:
        """`hide_exams` leaves their mistakes out of `confused`: each can tell an image's class."""
        given, names = self.answers(), self.bank.classes
        found = mastery(self.bank, given)
        confused = found.confused
        if hide_exams:
            practised = mastery(self.bank, [it for it in given if not it.is_exam])
            confused = tuple(it for it in practised.confused if it.label not in found.mastered)
        return Mastery(
            mastered=[name for label, name in enumerate(names) if label in found.mastered],
            learning=[name for label, name in enumerate(names) if label not in found.mastered],
            confused=[
                Confusion(label=names[pair.label], answer=names[pair.answer], count=pair.count)
                for pair in confused
            ],
        )

    def result(self, session: SessionRecord) -> ExamResult | None:
        if session.verdict is None:
            return None
        score = Score(session.exam_answers(self.bank))
        decided = {"version": session.version, "attempt_returned": session.verdict == "returned"}
        result = exam_result(self.bank, score, passed=session.verdict in PASSES)
        return result.model_copy(update=decided)

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [
            Attempt(
                session.id,
                next(answer.answered_at for answer in session.answers if answer.is_exam),
                session.finished_at,
                session.verdict,
                session.plan.valid_days,
            )
            for session in self.sessions
            if session.has_exam_answers
        ]

    def standing(self, now: float) -> Standing:
        if not any(session.answers for session in self.sessions):
            return Standing("invited")
        return standing(self.attempts, self.learner.revoked_at, now)

    def standing_result(self, now: float) -> ExamResult | None:
        deciding = self.standing(now).deciding
        return self.result(self.session(deciding.session)) if deciding else None

    def certificate(self, now: float) -> Certificate | None:
        stands = self.standing(now)
        if stands.latest_pass is None or self.course.rules.study:
            return None
        return Certificate(
            passed_at=stands.latest_pass.finished_at,
            version=self.session(stands.latest_pass.session).version,
            expires_at=stands.latest_pass.expires_at,
            revoked=self.learner.revoked if stands.is_revoked else None,
        )

    def attempts_left(self, now: float) -> int:
        rules, learner = self.course.rules, self.learner
        passes_from = now + 1 if rules.study else learner.revoked_at or 0
        used = attempts_used(self.attempts, passes_from, learner.renewed_at or 0, now)
        return max(rules.exam.attempts + learner.extra_attempts - used, 0)

    def regraded(self) -> Self:
        """With each exam judged again whose answers the bank now marks otherwise; else itself."""
        history = self
        for session in self.sessions:
            given = session.exam_answers(self.bank) if session.verdict else []
            if session.verdict and (digest := marks_digest(given)) != session.marks_digest:
                verdict = judged_again(self.bank, session.plan, given, session.verdict)
                is_earned_now = verdict in PASSES and session.verdict not in PASSES
                version = self.course.version if is_earned_now else session.version
                judged = replace(session, verdict=verdict, version=version, marks_digest=digest)
                history = history.having(judged)
        return history


def marks_digest(answers: Sequence[Answer]) -> int:
    text = repr([(it.marking.found, it.marking.missed, it.marking.false_alarms) for it in answers])
    return zlib.crc32(text.encode()) >> 1  # it fits a signed column
