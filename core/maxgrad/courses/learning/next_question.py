"""What follows a session's start or an answer: a practice image, the exam, or the end. No I/O."""

from collections import Counter
from dataclasses import replace

from maxgrad.contract.course_session import Phase
from maxgrad.courses.grading.exams import draw_exam
from maxgrad.courses.history import History
from maxgrad.courses.records import AnswerRecord, SessionRecord
from maxgrad.courses.tutors import TUTORS, Practice


def begun(history: History, session: SessionRecord) -> SessionRecord:
    """A new session, at its first step."""
    session, image = _advance(history, session, session.started_at)
    return replace(session, first_image=image)


def answered(history: History, session: SessionRecord, answer: AnswerRecord) -> SessionRecord:
    given = session.answers
    session, image = _advance(
        history, replace(session, answers=(*given, answer)), answer.answered_at
    )
    return replace(session, answers=(*given, answer._replace(next_image=image)))


def longest_practice(history: History, session: SessionRecord) -> int:
    longest = TUTORS[session.tutor].longest(history.bank, _practice(history, session))
    return min(longest, history.course.rules.max_practice)


def _advance(
    history: History, session: SessionRecord, now: float
) -> tuple[SessionRecord, int | None]:
    """The session in its next phase, if one is due, and the image to ask."""
    if session.phase is Phase.PRACTICE:
        if (image := _practice_image(history, session)) is not None:
            return session, image
        # Another of the learner's sessions may have used the last attempt in the meantime.
        if session.kind != "practice" and history.attempts_left(now):
            session = replace(
                session, exam=_exam(history.having(session), session), exam_started_at=now
            )
    done = len(session.exam_answers)
    if done < len(session.exam):
        return session, session.exam[done]
    return replace(session, finished_at=now), None


def _practice_image(history: History, session: SessionRecord) -> int | None:
    if session.kind == "exam" or len(session.answers) >= history.course.rules.max_practice:
        return None
    question = TUTORS[session.tutor].next_question(history.bank, _practice(history, session))
    return question.image if question else None


def _practice(history: History, session: SessionRecord) -> Practice:
    course = history.course
    return Practice(
        job=course.teaching(history.learner.arm).job,
        seed=course.sign("practice", session.id),
        answers=session.marked(history.bank),
        earlier=history.answers(before=session.place),
        max_practice=course.rules.max_practice,
        exam_size=course.questions or course.rules.exam.size,
        pass_mark=course.rules.exam.pass_mark,
        class_pass_mark=course.rules.exam.class_pass_mark,
    )


def _exam(history: History, session: SessionRecord) -> tuple[int, ...]:
    seen = Counter(image for other in history.sessions for image in other.exam)
    seed = history.course.sign("exam", session.id)
    return draw_exam(history.bank, history.course.rules.exam.size, seen, seed)
