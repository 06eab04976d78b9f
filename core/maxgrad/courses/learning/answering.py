"""Reading a session, moving it on, and recording its answers exactly once."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection, insert
from sqlalchemy.exc import IntegrityError

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import Phase
from maxgrad.contract.course_step import Answer
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.authoring.links import take_place
from maxgrad.courses.grading.exams import PASSES
from maxgrad.courses.history import History
from maxgrad.courses.learning import next_question
from maxgrad.courses.learning.pictures import url_ending
from maxgrad.courses.learning.reading import locked_history, read_by_session, unknown_session
from maxgrad.courses.learning.saving import (
    Overtaken,
    again_if_overtaken,
    hold_version,
    save_learner,
    save_session,
)
from maxgrad.courses.questions import choice_text, parse_question
from maxgrad.courses.records import AnswerRecord, SessionRecord
from maxgrad.courses.results.announcements import announce_finished
from maxgrad.courses.results.regrading import save_regraded
from maxgrad.courses.snapshots import Snapshots
from maxgrad.courses.tables import answers
from maxgrad.courses.work.slipping import recover
from maxgrad.settings import Settings
from maxgrad.storage.database import Database

Found = tuple[History, SessionRecord]
Change = Callable[[History, SessionRecord, float], SessionRecord]
"""Of a session at a time. It gives the very same session if nothing is to change."""

_INSERT_ANSWER = insert(answers)


@dataclass(frozen=True)
class Sessions:
    database: Database
    catalog: Catalog
    snapshots: Snapshots
    settings: Settings

    @again_if_overtaken
    def find(self, session_id: str) -> Found:
        with self.database.read() as connection:
            found = read_by_session(connection, session_id) if session_id.isalnum() else None
        if found is None:
            raise unknown_session()
        revision, learner, theirs = found
        course = self.catalog.at_revision(learner.course, revision)
        bank, difficulties = self.catalog.bank(course), self.snapshots.for_tutors(course)
        history = History(course, bank, learner, theirs, difficulties)
        if history.regraded() is not history:  # the course's regrading has not reached them yet
            with self.database.write() as connection:
                hold_version(connection, course)
                history = locked_history(connection, history)
                history = save_regraded(connection, history, history.regraded())
        return history, history.session(session_id)

    def show(self, history: History, session: SessionRecord) -> Found:
        """With a question that can be shown. An answer is taken for the one shown last."""
        return self._change(history, session, next_question.refreshed)

    def move(self, history: History, session: SessionRecord, phase: Phase) -> Found:
        def moved(history: History, session: SessionRecord, now: float) -> SessionRecord:
            if phase is session.phase:  # the request was repeated
                return next_question.refreshed(history, session, now)
            if phase not in next_question.choices(history, session, now):
                detail = f"This session cannot move to '{phase}' now. Send one of its 'choices'."
                raise MaxgradError(Code.WRONG_PHASE, detail)
            return next_question.moved(history, session, phase, now)

        history.course.check_open()
        return self._change(history, session, moved)

    def consent(self, history: History, session: SessionRecord) -> Found:
        if consent_due(history):
            with self.database.write() as connection:
                history, now = locked_history(connection, history), time.time()
                history = save_learner(connection, history, now, consented_at=now)
        return self.show(history, history.session(session.id))

    def answer(self, history: History, session: SessionRecord, given: Answer) -> Found:
        """The session as it was just after this answer, which is durable by then."""

        def answered(history: History, session: SessionRecord, now: float) -> SessionRecord:
            if given.step <= len(session.answers):
                _check_same_answer(history, session.answers[given.step - 1], given)
                return session
            return next_question.answered(history, session, _new(history, session, given, now))

        history.course.check_open()
        if session.question is None:
            history, session = self.show(history, session)
        history, session = self._change(history, session, answered)
        if given.step == len(session.answers) and session is history.sessions[-1]:
            return history, session
        return history.just_after(session, given.step), session.after(given.step)

    def _change(self, history: History, session: SessionRecord, change: Change) -> Found:
        try:
            return self._try(history, session, change)
        except Overtaken:
            return again_if_overtaken(lambda: self._try(*self.find(session.id), change))()

    def _try(self, history: History, session: SessionRecord, change: Change) -> Found:
        now = time.time()
        if (later := change(history, session, now)) is session:
            return history, session
        with self.database.write() as connection:
            if not _may_change_standing(session, later):  # the usual case, which takes no lock
                _save(connection, session, later)
                return history.having(later), later
            hold_version(connection, history.course)
            locked = locked_history(connection, history)
            if (locked.learner, locked.sessions) != (history.learner, history.sessions):
                raise Overtaken
            _save(connection, session, later)
            if history.learner.link and history.learner.status == "invited" and later.answers:
                take_place(connection, history.learner.link)
            history = save_learner(connection, history.having(later), now)
            if later.phase is Phase.FINISHED:
                announce_finished(connection, history, later, self.settings)
            if later.verdict in PASSES:
                history = recover(connection, history, now)
        return history, later


def consent_due(history: History) -> str | None:
    study, learner = history.course.rules.study, history.learner
    is_due = study and learner.consented_at is None and learner.status == "invited"
    return study.consent if study and is_due else None


def _may_change_standing(before: SessionRecord, after: SessionRecord) -> bool:
    """A first answer, an exam's first answer, or the end."""
    has_begun = bool(after.answers) and not before.answers
    uses_attempt = after.has_exam_answers and not before.has_exam_answers
    return has_begun or uses_attempt or after.phase is Phase.FINISHED


def _save(connection: Connection, before: SessionRecord, after: SessionRecord) -> None:
    save_session(connection, before, after)
    if len(after.answers) > len(before.answers):
        try:
            connection.execute(_INSERT_ANSWER, after.answers[-1]._asdict())
        except IntegrityError:  # this step was just answered, and the same question came again
            raise Overtaken from None


def _choice(history: History, question: str, given: Answer) -> str:
    if given.answer is None:
        return choice_text(None)
    return choice_text(parse_question(question).read(history.bank, given.answer))


def _check_same_answer(history: History, saved: AnswerRecord, given: Answer) -> None:
    if _choice(history, saved.question, given) != saved.choice:
        detail = (
            f"Step {given.step} already has another answer, which stands. "
            "Read the session for its current step."
        )
        raise MaxgradError(Code.ALREADY_ANSWERED, detail)


def _new(history: History, session: SessionRecord, given: Answer, now: float) -> AnswerRecord:
    step, is_exam = len(session.answers) + 1, session.phase is Phase.EXAM
    if session.question is None:
        raise MaxgradError(Code.WRONG_STEP, "This session has finished, and takes no more answers.")
    if given.step != step:
        detail = f"This session is at step {step}, not {given.step}. Answer that one first."
        raise MaxgradError(Code.WRONG_STEP, detail)
    image = parse_question(session.question).image
    ending = url_ending(history.course, session, f"step-{step}", image)
    if given.image_url and not given.image_url.endswith(ending):
        detail = f"Step {step} now has another image. Read the session again, and answer that one."
        raise MaxgradError(Code.WRONG_STEP, detail)
    if consent_due(history):
        detail = "This study starts only once you agree to take part: POST /sessions/<id>/consent."
        raise MaxgradError(Code.CONSENT_REQUIRED, detail)
    if is_exam and not session.has_exam_answers and not history.attempts_left(now):
        detail = "Another of your sessions has used the last attempt at the exam."
        raise MaxgradError(Code.NO_ATTEMPTS_LEFT, detail)
    choice = _choice(history, session.question, given)
    return AnswerRecord(
        session.number, step, session.question, choice, is_exam, given.milliseconds, now
    )
