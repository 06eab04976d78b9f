"""Telling a platform what has happened to a learner, in the transaction that makes it so."""

import json
import secrets
from typing import Any

from sqlalchemy import Connection

from maxgrad.contract.course_callback import (
    Cause,
    LearnerCallback,
    SessionCallback,
    StandingCallback,
)
from maxgrad.courses.grading.exams import PASSES
from maxgrad.courses.history import History
from maxgrad.courses.lti.scores import save_score
from maxgrad.courses.messages.saving import save_message
from maxgrad.courses.records import SessionRecord
from maxgrad.settings import Settings

_CAUSES: dict[Cause, str] = {
    "regraded": "Their exams were marked again after a correction.",
    "revoked": "Their pass was revoked.",
    "restored": "Their pass was given back.",
    "expired": "Their pass ran out.",
}


def announce_finished(
    connection: Connection, history: History, session: SessionRecord, settings: Settings
) -> None:
    now, verdict, event = session.changed_at, None, "They finished practising."
    if session.verdict:
        verdict = "met_the_mark" if session.verdict in PASSES else "missed_the_mark"
        event = f"They {verdict.replace('_', ' ')} in this exam."
        save_score(connection, history, now)
    body = SessionCallback(
        **about(history, event, now),
        id=session.id,
        kind=session.kind,
        exam_verdict=None if history.course.rules.study else verdict,
        result=history.result(session),
        arm=history.course.teaching(history.learner.arm).arm,
        finished_at=now,
        url=settings.link(f"/sessions/{session.id}"),
    )
    save_callback(connection, history, f"msg_session_{session.id}", body)


def announce_change(connection: Connection, history: History, cause: Cause, now: float) -> None:
    save_score(connection, history, now)
    body = StandingCallback(
        **about(history, _CAUSES[cause], now),
        cause=cause,
        version=history.course.version,
        result=history.standing_result(now),
        pass_in_doubt=history.standing(now).is_in_doubt,
        at=now,
    )
    save_callback(connection, history, f"msg_learner_{secrets.token_hex(16)}", body)


def about(history: History, event: str, now: float) -> dict[str, Any]:
    course, learner = history.course, history.learner
    certificate, status = history.certificate(now), history.standing(now).status
    summary = f"{event} They hold no valid pass."
    if course.rules.study:
        summary = "They have finished. This is a study, which gives no pass."
    elif certificate and status == "passed":
        summary = f"{event} They hold a pass, from {certificate.passed_at:%Y-%m-%d}."
    return {
        "course": course.id,
        "learner": learner.id,
        "name": learner.name,
        "cohort": learner.cohort,
        "verified": not learner.came_by_link,
        "status": status,
        "certificate": certificate,
        "attempts_left": history.attempts_left(now),
        "summary": summary,
        "metadata": course.rules.metadata,
        "learner_metadata": json.loads(learner.metadata or "null"),
    }


def save_callback(connection: Connection, history: History, id: str, body: LearnerCallback) -> None:
    if history.course.rules.callback_url:
        course, learner = history.course.id, history.learner.number
        save_message(connection, course, learner, id, body.model_dump_json())
