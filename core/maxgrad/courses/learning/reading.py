"""Reading learners, with their sessions and answers, from the database."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, select

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.records import AnswerRecord, LearnerRecord, SessionRecord
from maxgrad.courses.resuming import WORTH_KEEPING, kept
from maxgrad.courses.tables import answers, courses, learners, sessions

# Built once: these two run for every answer.
_asked = sessions.alias("asked")
_learner_of_session = select(_asked.c.learner).where(_asked.c.id == bindparam("id"))
_SESSIONS_BESIDE = (
    select(courses.c.revision, learners, sessions)
    .select_from(sessions.join(learners).join(courses))
    .where(sessions.c.learner == _learner_of_session.scalar_subquery())
)
_ANSWERS_SINCE = (
    select(answers)
    .where(answers.c.session == bindparam("session"), answers.c.step >= bindparam("step"))
    .order_by(answers.c.step)
)
_SESSION_COLUMNS_FROM = 1 + len(learners.c)
_SESSION_FIELDS = sessions.c.keys()


def read_by_session(
    connection: Connection, session_id: str
) -> tuple[int, LearnerRecord, tuple[SessionRecord, ...]] | None:
    """The course's revision, the session's learner, and all of that learner's sessions."""
    rows = connection.execute(_SESSIONS_BESIDE, {"id": session_id}).all()
    if not rows:
        return None
    learner = LearnerRecord._make(rows[0][1:_SESSION_COLUMNS_FROM])
    theirs = [row[_SESSION_COLUMNS_FROM:] for row in rows]
    given = {number: _answers_of(connection, number, id) for number, id, *_ in theirs}
    return rows[0][0], learner, _by_learner(theirs, given)[learner.number]


def _answers_of(connection: Connection, number: int, session_id: str) -> tuple[AnswerRecord, ...]:
    """Answers never change, so only those that are new since the last step are read."""

    def since(step: int) -> tuple[AnswerRecord, ...]:
        rows = connection.execute(_ANSWERS_SINCE, {"session": number, "step": step}).all()
        return tuple(map(AnswerRecord._make, rows))

    place = kept((AnswerRecord, session_id))
    known: tuple[AnswerRecord, ...] = place[0] if place else ()
    later = since(len(known))
    if known and later[:1] != known[-1:]:  # the database has gone back to a backup or a replica
        known, later = (), since(0)
    given = known + later[1:] if known else later
    if len(given) >= WORTH_KEEPING:
        place[:] = [given]
    return given


def read_histories(
    connection: Connection, course: CourseRecord, bank: Bank, people: Sequence[LearnerRecord]
) -> list[History]:
    theirs = sessions.c.learner.in_([learner.number for learner in people])
    given = defaultdict(list)
    rows = connection.execute(select(answers).join(sessions).where(theirs)).all()
    for answer in sorted(map(AnswerRecord._make, rows)):
        given[answer.session].append(answer)
    found = _by_learner(connection.execute(select(sessions).where(theirs)).all(), given)
    return [History(course, bank, learner, found.get(learner.number, ())) for learner in people]


def read_learners(
    connection: Connection, *conditions: Any, limit: int | None = None, lock: bool = False
) -> list[LearnerRecord]:
    """In the order in which they were enrolled."""
    query = select(learners).where(*conditions).order_by(learners.c.number).limit(limit)
    rows = connection.execute(query.with_for_update() if lock else query)
    return list(map(LearnerRecord._make, rows))


def locked_history(connection: Connection, history: History) -> History:
    """Read again. Whatever begins a session or changes a standing first locks its learner so."""
    found = read_learners(connection, learners.c.number == history.learner.number, lock=True)
    if not found:
        raise unknown_session()
    [fresh] = read_histories(connection, history.course, history.bank, found)
    return replace(fresh, difficulties=history.difficulties)


def unknown_session() -> MaxgradError:
    detail = "There is no such session. Its learner or its course may have been deleted."
    return MaxgradError(Code.UNKNOWN_SESSION, detail)


def _by_learner(
    session_rows: Iterable[Sequence[Any]], given: Mapping[int, Sequence[AnswerRecord]]
) -> dict[int, tuple[SessionRecord, ...]]:
    found = defaultdict(list)
    for row in sorted(session_rows, key=lambda row: row[0]):
        fields = dict(zip(_SESSION_FIELDS, row, strict=True))
        session = SessionRecord(**fields, answers=tuple(given[fields["number"]]))
        found[session.learner].append(session)
    return {learner: tuple(theirs) for learner, theirs in found.items()}
