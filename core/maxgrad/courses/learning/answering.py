"""Reading a session, and recording its answers exactly once."""

import time
from dataclasses import dataclass, replace

from sqlalchemy import Connection, insert, update
from sqlalchemy.exc import IntegrityError

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import Phase
from maxgrad.contract.course_step import Answer
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.history import History, read_by_session
from maxgrad.courses.learning.enrolment import locked_history, phase_columns, unknown_session
from maxgrad.courses.learning.next_question import answered
from maxgrad.courses.messages.sending import Announcements
from maxgrad.courses.questions import ask
from maxgrad.courses.records import AnswerRecord, SessionRecord
from maxgrad.courses.tables import answers, learners, sessions
from maxgrad.storage.database import Database

_INSERT_ANSWER = insert(answers)


@dataclass(frozen=True)
class Sessions:
    database: Database
    catalog: Catalog
    announcements: Announcements

    def find(self, session_id: str) -> tuple[History, SessionRecord]:
        with self.database.read() as connection:
            found = read_by_session(connection, session_id) if session_id.isalnum() else None
        if found is None:
            raise unknown_session()
        revision, learner, theirs = found
        course = self.catalog.at_revision(learner.course, revision)
        history = History(course, self.catalog.bank(course), learner, theirs)
        return history, history.session(session_id)

    def answer(
        self, history: History, session: SessionRecord, given: Answer
    ) -> tuple[History, SessionRecord]:
        """The session as it was just after this answer, which is durable by then."""
        history.course.check_open()
        try:
            return self._record(history, session, given)
        except IntegrityError:  # another request has just answered this step
            return self._record(*self.find(session.id), given)

    def _record(
        self, history: History, session: SessionRecord, given: Answer
    ) -> tuple[History, SessionRecord]:
        if given.step <= len(session.answers):
            _check_same_answer(history, session, given)
            return history.just_after(session, given.step), session.after(given.step)
        answer = _new_answer(history, session, given)
        later = answered(history, session, answer)
        if later.phase is session.phase:  # the usual case: one row, and no lock
            with self.database.write() as connection:
                connection.execute(_INSERT_ANSWER, later.answers[-1]._asdict())
            return history.having(later), later
        with self.database.write() as connection:
            history = locked_history(connection, history)
            later = answered(history, session, answer)
            connection.execute(_INSERT_ANSWER, later.answers[-1]._asdict())
            history = _change_phase(connection, history.having(later), later)
            is_finished = later.phase is Phase.FINISHED
            has_messages = is_finished and self.announcements.write(connection, history, later)
        if has_messages:
            self.announcements.try_to_queue(later)
        return history, later


def _change_phase(connection: Connection, history: History, session: SessionRecord) -> History:
    this = update(sessions).filter_by(number=session.number)
    connection.execute(this.values(phase_columns(session)))
    if (result := history.standing_result()) is None:
        return history
    learner = history.learner._replace(
        status="passed" if result.passed else "failed", score=result.score
    )
    theirs = update(learners).filter_by(number=learner.number)
    connection.execute(theirs.values(status=learner.status, score=learner.score))
    return replace(history, learner=learner)


def _check_same_answer(history: History, session: SessionRecord, given: Answer) -> None:
    if history.bank.classes[session.answers[given.step - 1].answer] != given.answer:
        detail = (
            f"Step {given.step} already has another answer, which stands. "
            "Read the session for its current step."
        )
        raise MaxgradError(Code.ALREADY_ANSWERED, detail)


def _new_answer(history: History, session: SessionRecord, given: Answer) -> AnswerRecord:
    step, bank = len(session.answers) + 1, history.bank
    if session.image is None:
        raise MaxgradError(Code.WRONG_STEP, "This session has finished, and takes no more answers.")
    if given.step != step:
        detail = f"This session is at step {step}, not {given.step}. Answer that one first."
        raise MaxgradError(Code.WRONG_STEP, detail)
    question = ask(bank, session.image)
    choice = question.read(bank, given.answer)
    return AnswerRecord(
        session=session.number,
        step=step,
        image=session.image,
        answer=choice,
        is_right=question.mark(bank, choice).is_right,
        is_exam=session.phase is Phase.EXAM,
        milliseconds=given.milliseconds,
        answered_at=time.time(),
        next_image=None,
    )
