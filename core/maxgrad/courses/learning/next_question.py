"""What comes next in a session: a practice question, an exam question, or the end. No I/O."""

import json
from collections import Counter
from dataclasses import replace

from maxgrad.contract.course_session import Phase
from maxgrad.courses.grading.exam_plan import rules_as_plan
from maxgrad.courses.grading.exams import exam_step, plan_exam
from maxgrad.courses.history import History, marks_digest
from maxgrad.courses.questions import ask, parse_question, question_text
from maxgrad.courses.records import AnswerRecord, SessionRecord
from maxgrad.courses.tutors import TUTORS, Practice, Tutor

LONGEST_SESSION = 10_000  # steps, after which a learner can no longer choose to practise on


def advanced(history: History, session: SessionRecord, now: float) -> SessionRecord:
    """With the question that follows its answers, in the next phase if one is due."""
    if session.phase is Phase.EXAM:
        return _exam_advanced(history, session, now)
    if session.kind != "exam" and len(session.answers) < _practice_limit(history, session):
        practice = practice_of(history, session)
        if question := _tutor(session, practice).next_question(history.bank, practice):
            return replace(session, question=question_text(question), changed_at=now)
    return _at_exam(history, session, now)


def answered(history: History, session: SessionRecord, answer: AnswerRecord) -> SessionRecord:
    if answer.is_exam and not session.has_exam_answers:  # its rules are those of this moment
        session = _planned(history, session)
    session = replace(session, answers=(*session.answers, answer))
    return advanced(history, session, answer.answered_at)


def refreshed(history: History, session: SessionRecord, now: float) -> SessionRecord:
    """With another question if it has none yet, or its own no longer fits; else itself."""
    if session.phase is Phase.FINISHED:
        return session
    is_offered = session.phase is Phase.EXAM and not session.has_exam_answers
    if is_offered and not (
        session.version == history.course.version and history.attempts_left(now)
    ):
        return _at_exam(history, session, now)
    if session.question is None or parse_question(session.question).is_void(history.bank):
        return advanced(history, session, now)
    return session


def choices(history: History, session: SessionRecord, now: float) -> list[Phase]:
    """The phases that the learner may move to."""
    if history.course.rules.study or session.kind == "exam" or session.has_exam_answers:
        return []
    if session.phase is Phase.EXAM:
        return [Phase.PRACTICE] if len(session.answers) < LONGEST_SESSION else []
    if session.phase is Phase.PRACTICE:
        return [Phase.EXAM if has_exam(history, session, now) else Phase.FINISHED]
    return []


def moved(history: History, session: SessionRecord, phase: Phase, now: float) -> SessionRecord:
    """`phase` is one of the `choices`."""
    if phase is Phase.PRACTICE:
        return advanced(history, replace(session, exam=None, more=len(session.answers)), now)
    return _at_exam(history, session, now)


def has_exam(history: History, session: SessionRecord, now: float) -> bool:
    """Another of the learner's sessions may have used the last attempt since this one began."""
    return session.kind != "practice" and history.attempts_left(now) > 0


def practice_of(history: History, session: SessionRecord) -> Practice:
    course, bank, rules = history.course, history.bank, history.course.rules
    given = session.practice_answers(bank)
    since_more = replace(session, answers=session.answers[session.more :])
    return Practice(
        job=course.teaching(history.learner.arm).job,
        seed=course.sign("practice", session.id),
        answers=given,
        earlier=history.answers(before=session),
        difficulties=history.difficulties,
        focus=[(label, answer) for label, answer in json.loads(history.learner.refresher or "[]")],
        more=session.more and len(given) - len(since_more.practice_answers(bank)),
        max_practice=rules.max_practice,
        exam_size=course.questions if rules.exam.size else None,
        pass_mark=rules.exam.pass_mark,
        class_pass_mark=rules.exam.class_pass_mark,
        critical=rules_as_plan(bank, rules.exam).critical,
    )


def longest_practice(history: History, session: SessionRecord, practice: Practice) -> int:
    void = len(session.answers) - len(practice.answers)
    longest = void + _tutor(session, practice).longest(history.bank, practice)
    return max(min(longest, _practice_limit(history, session)), len(session.answers) + 1)


def _tutor(session: SessionRecord, practice: Practice) -> Tutor:
    """Whatever the course's tutor, a refresher or practising on follows their own mistakes."""
    return TUTORS["adaptive" if practice.focus or practice.more is not None else session.tutor]


def _practice_limit(history: History, session: SessionRecord) -> int:
    return (session.more or 0) + history.course.rules.max_practice


def _at_exam(history: History, session: SessionRecord, now: float) -> SessionRecord:
    if not has_exam(history, session, now):
        return replace(session, exam=None, question=None, changed_at=now, finished_at=now)
    return _exam_advanced(history, _planned(history, session), now)


def _planned(history: History, session: SessionRecord) -> SessionRecord:
    course = history.course
    plan = plan_exam(history.bank, course.rules.exam, *_seen_and_seed(history, session))
    return replace(session, exam=plan.model_dump_json(), version=course.version)


def _exam_advanced(history: History, session: SessionRecord, now: float) -> SessionRecord:
    bank, given = history.bank, session.exam_answers(history.bank)
    step = exam_step(bank, session.plan, given, *_seen_and_seed(history, session))
    if isinstance(step, int):
        return replace(session, question=question_text(ask(bank, step)), changed_at=now)
    ended = replace(session, question=None, changed_at=now, finished_at=now)
    version, digest = history.course.version, marks_digest(given)
    return replace(ended, verdict=step, version=version, marks_digest=digest)


def _seen_and_seed(history: History, session: SessionRecord) -> tuple[Counter[int], str]:
    """The seed is the attempt's, so that opening an exam again brings no other first question."""
    others = [it for it in history.sessions if it.has_exam_answers and it.id != session.id]
    seen = Counter(answer.image for it in others for answer in it.exam_answers(history.bank))
    return seen, history.course.sign("exam", f"{history.learner.number} {len(others)}")
