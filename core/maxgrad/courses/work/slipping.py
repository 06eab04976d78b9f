"""Flagging a learner whose work has slipped, and clearing that when they pass an exam."""

import json
import math
import secrets
import time
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, delete, insert, select, update

from maxgrad.contract.work import WorkCallback
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.learning.people import session_row
from maxgrad.courses.learning.reading import read_histories, read_learners
from maxgrad.courses.learning.saving import save_learner
from maxgrad.courses.results.announcements import about, save_callback
from maxgrad.courses.tables import learners, sessions
from maxgrad.courses.work.rule import has_slipped
from maxgrad.courses.work.summaries import Marked, confusions, recent_checks, summary
from maxgrad.courses.work.tables import recoveries

_SLIPPED = "Their recent work is clearly under the pass mark."
_PASSED = "They had slipped in their work, and have now passed an exam."
_CORRECTED = "After a correction of the course, their work had not slipped."


def flag_slips(
    connection: Connection, course: CourseRecord, bank: Bank, numbers: Collection[int], origin: str
) -> list[str]:
    """Judge these learners by their checks. Returns the ids of those who have now slipped."""
    people = read_learners(connection, learners.c.number.in_(numbers), lock=True)
    recent, slipped, now = recent_checks(connection, bank, numbers), [], time.time()
    recovered = select(recoveries).where(recoveries.c.learner.in_(numbers))
    since = {row.learner: row.at for row in connection.execute(recovered)}
    for learner in people:
        marked = [
            it for it in recent[learner.number] if it.at > since.get(learner.number, -math.inf)
        ]
        refresher = json.dumps([pair for pair, _ in confusions(marked)])
        if not has_slipped([it.is_right for it in marked], course.rules.exam.pass_mark):
            continue
        if learner.refresher is not None:
            connection.execute(
                update(learners).filter_by(number=learner.number), {"refresher": refresher}
            )
            continue
        [history] = read_histories(connection, course, bank, [learner])
        history = save_learner(connection, history, now, refresher=refresher, renewed_at=now)
        if history.current.kind == "exam" and not history.current.answers:  # practice comes first
            connection.execute(insert(sessions), session_row(course, learner, "full"))
        url = history.personal_url(origin)
        _announce(connection, history, _SLIPPED, recent[learner.number], now, url)
        slipped.append(learner.id)
    return slipped


def recover(connection: Connection, history: History, now: float) -> History:
    """For a locked learner who has just passed an exam."""
    if history.learner.refresher is None:
        return history
    number = history.learner.number
    history = save_learner(connection, history, now, refresher=None)
    connection.execute(delete(recoveries).filter_by(learner=number))
    connection.execute(insert(recoveries).values(learner=number, at=now))
    marked = recent_checks(connection, history.bank, [number])[number]
    _announce(connection, history, _PASSED, marked, now)
    return history


def withdraw_false_slips(connection: Connection, course: CourseRecord, bank: Bank) -> None:
    """After a correction: of those whose checks, marked again, show no slip then or now."""
    is_flagged = (learners.c.course == course.id) & learners.c.refresher.is_not(None)
    for learner in read_learners(connection, is_flagged, lock=True):
        number, now = learner.number, time.time()
        then, since = (
            recent_checks(connection, bank, [number], until)[number]
            for until in (learner.renewed_at or now, now)
        )
        mark = course.rules.exam.pass_mark
        if not any(has_slipped([it.is_right for it in marked], mark) for marked in (then, since)):
            [history] = read_histories(connection, course, bank, [learner])
            history = save_learner(connection, history, now, refresher=None)
            _announce(connection, history, _CORRECTED, since, now)


def _announce(
    connection: Connection,
    history: History,
    event: str,
    marked: Sequence[Marked],
    now: float,
    url: str | None = None,
) -> None:
    work = summary(history, marked)
    type = "learner.slipped" if work.slipped else "learner.recovered"
    body = WorkCallback(**about(history, event, now), type=type, work=work, url=url, at=now)
    save_callback(connection, history, f"msg_work_{secrets.token_hex(16)}", body)
