"""All that one learner has done in a course, and reading it from the database."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import Connection, bindparam, select

from maxgrad.contract.course_session import Confusion, ExamResult, Mastery
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exams import attempts_used, grade
from maxgrad.courses.grading.mastery import mastery
from maxgrad.courses.questions import Answer
from maxgrad.courses.records import AnswerRecord, LearnerRecord, SessionRecord
from maxgrad.courses.tables import answers, courses, learners, sessions


@dataclass(frozen=True)
class History:
    course: CourseRecord
    bank: Bank
    learner: LearnerRecord
    sessions: tuple[SessionRecord, ...]
    """Oldest first, so that a session's `place` is its index."""

    def session(self, session_id: str) -> SessionRecord:
        return next(session for session in self.sessions if session.id == session_id)

    def having(self, session: SessionRecord) -> Self:
        """A copy with this session added, or in place of its older state."""
        before, after = self.sessions[: session.place], self.sessions[session.place + 1 :]
        return replace(self, sessions=(*before, session, *after))

    def answers(self, before: int | None = None) -> list[Answer]:
        """Of every session, or of those before a place."""
        return [it for session in self.sessions[:before] for it in session.marked(self.bank)]

    def just_after(self, session: SessionRecord, step: int) -> Self:
        """As it was when that step had been answered."""
        then = session.answers[step - 1].answered_at
        sessions = tuple(
            other.after(sum(answer.answered_at <= then for answer in other.answers))
            for other in self.sessions
            if other.place <= session.place or other.started_at <= then
        )
        return replace(self, sessions=sessions).having(session.after(step))

    def mastery(self, *, hide_exams: bool = False) -> Mastery:
        """`hide_exams` leaves their mistakes out of `confused`: each can tell an image's class."""
        given, names = self.answers(), self.bank.classes
        found = mastery(self.bank, given)
        confused = found.confused
        if hide_exams:
            practised = mastery(self.bank, [it for it in given if not it.is_exam])
            confused = tuple(
                pair
                for pair in practised.confused
                if not found.mastered & {pair.label, pair.answer}
            )
        return Mastery(
            mastered=[name for label, name in enumerate(names) if label in found.mastered],
            learning=[name for label, name in enumerate(names) if label not in found.mastered],
            confused=[
                Confusion(label=names[pair.label], answer=names[pair.answer], count=pair.count)
                for pair in confused
            ],
        )

    def result(self, session: SessionRecord) -> ExamResult | None:
        if session.finished_at is None or not session.exam:
            return None
        return grade(self.bank, self.course.rules.exam, session.exam_answers)

    def standing_result(self) -> ExamResult | None:
        """Of the latest exam that was passed, else of the latest."""
        finished = sorted(self.sessions, key=lambda session: session.finished_at or 0, reverse=True)
        results = [result for result in map(self.result, finished) if result]
        return max(results, key=lambda result: result.passed, default=None)

    def attempts_left(self, now: float) -> int:
        begun, passes = [], []
        for session in self.sessions:
            if session.exam_started_at is not None:
                begun.append(session.exam_started_at)
            if session.finished_at and (result := self.result(session)) and result.passed:
                passes.append(session.finished_at)
        renewing = [] if self.course.rules.study else passes
        return max(self.course.rules.exam.attempts - attempts_used(begun, renewing, now), 0)


# Built once: these two run for every answer.
_asked = sessions.alias("asked")
_learner_of_session = select(_asked.c.learner).where(_asked.c.id == bindparam("id"))
_SESSIONS_BESIDE = (
    select(courses.c.revision, learners, sessions)
    .select_from(sessions.join(learners).join(courses))
    .where(sessions.c.learner == _learner_of_session.scalar_subquery())
)
_ANSWERS_OF_ONE = select(answers).join(sessions).where(sessions.c.learner == bindparam("learner"))
_SESSION_COLUMNS_FROM = 1 + len(learners.c)


def read_by_session(
    connection: Connection, session_id: str
) -> tuple[int, LearnerRecord, tuple[SessionRecord, ...]] | None:
    """The course's revision, the session's learner, and all of that learner's sessions."""
    rows = connection.execute(_SESSIONS_BESIDE, {"id": session_id}).all()
    if not rows:
        return None
    learner = LearnerRecord._make(rows[0][1:_SESSION_COLUMNS_FROM])
    given = connection.execute(_ANSWERS_OF_ONE, {"learner": learner.number}).all()
    found = _by_learner([row[_SESSION_COLUMNS_FROM:] for row in rows], given)
    return rows[0][0], learner, found[learner.number]


def read_histories(
    connection: Connection, course: CourseRecord, bank: Bank, people: Sequence[LearnerRecord]
) -> list[History]:
    theirs = sessions.c.learner.in_([learner.number for learner in people])
    found = _by_learner(
        connection.execute(select(sessions).where(theirs)).all(),
        connection.execute(select(answers).join(sessions).where(theirs)).all(),
    )
    return [History(course, bank, learner, found.get(learner.number, ())) for learner in people]


def find_learner(
    connection: Connection, course_id: str, learner_id: str, *, lock: bool = False
) -> LearnerRecord | None:
    """Whatever begins or ends a session or an exam first locks its learner."""
    query = select(learners).where(learners.c.course == course_id, learners.c.id == learner_id)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return LearnerRecord._make(row) if row else None


def _by_learner(
    session_rows: Iterable[Sequence[Any]], answer_rows: Iterable[Sequence[Any]]
) -> dict[int, tuple[SessionRecord, ...]]:
    given = defaultdict(list)
    for answer in sorted(map(AnswerRecord._make, answer_rows)):
        given[answer.session].append(answer)
    found = defaultdict(list)
    for row in sorted(session_rows, key=lambda row: row[0]):
        fields = dict(zip(_SESSION_FIELDS, row, strict=True))
        fields["exam"] = tuple(json.loads(fields["exam"])) if fields["exam"] else ()
        session = SessionRecord(**fields, answers=tuple(given[fields["number"]]))
        found[session.learner].append(session)
    return {learner: tuple(theirs) for learner, theirs in found.items()}


_SESSION_FIELDS = sessions.c.keys()
