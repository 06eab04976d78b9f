"""Starting sessions: for an owner's learner, from a shared link, and after an earlier session."""

import json
import secrets
import time
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import JoinRequest, Phase, SessionKind, SessionRequest
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.authoring.links import LinkRecord, count_new_learner
from maxgrad.courses.authoring.publishing import check_same_body
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History, find_learner, read_by_session, read_histories
from maxgrad.courses.learning.next_question import begun
from maxgrad.courses.learning.randomisation import arm_for
from maxgrad.courses.records import LearnerRecord, SessionRecord
from maxgrad.courses.tables import courses, learners, sessions
from maxgrad.courses.tutors import TUTORS
from maxgrad.jobs.record import Idempotency
from maxgrad.storage.database import Database

MAX_OWN_SESSIONS = 200  # a learner with this many can start no more; the owner still can


class Opened(NamedTuple):
    history: History
    session: SessionRecord
    is_resumed: bool = False


@dataclass(frozen=True)
class Enrolment:
    database: Database
    catalog: Catalog

    def start(
        self, course: CourseRecord, request: SessionRequest, key: Idempotency | None = None
    ) -> Opened:
        """Start a session for a learner whom the caller vouches for, or resume their latest."""
        course.check_open()
        bank, session_id = self.catalog.bank(course), _session_id(course, "owner", key)
        with self.database.write() as connection:
            enrolled = _lock(connection, course)
            if key and (earlier := _replay(connection, session_id, key)):
                return _opened(History(course, bank, *earlier), session_id)
            given = request.model_dump(include={"name", "cohort"}, exclude_none=True)
            learner = find_learner(connection, course.id, request.learner, lock=True)
            if learner is None:
                learner = _enrol(connection, course, enrolled, id=request.learner, **given)
            elif given:
                learner = learner._replace(**given)
                connection.execute(update(learners).filter_by(number=learner.number).values(given))
            [history] = read_histories(connection, course, bank, [learner])
            if request.resume and (latest := _latest_vouched_for(history)):
                return Opened(history, latest, is_resumed=True)
            return _begin(connection, history, session_id, request.kind, key)

    def join(
        self, course: CourseRecord, link: LinkRecord, request: JoinRequest, key: Idempotency | None
    ) -> Opened:
        """Anyone can type any name or id, so this only ever makes a new learner."""
        course.check_open()
        bank, session_id = self.catalog.bank(course), _session_id(course, link.id, key)
        fields = _newcomer(course, request)
        with self.database.write() as connection:
            enrolled = _lock(connection, course)
            if key and (earlier := _replay(connection, session_id, key)):
                return _opened(History(course, bank, *earlier), session_id)
            if find_learner(connection, course.id, fields["id"]):
                detail = (
                    "Someone has already started under this id. If it was you, go on in the "
                    "browser where you started, or ask for your personal link."
                )
                raise MaxgradError(Code.LEARNER_EXISTS, detail)
            count_new_learner(connection, link)
            history = History(course, bank, _enrol(connection, course, enrolled, **fields), ())
            return _begin(connection, history, session_id, "full", key)

    def follow(self, history: History, session: SessionRecord, kind: SessionKind | None) -> Opened:
        """The latest session that `session` has led to, or a new one if that has finished."""
        course = history.course
        course.check_open()
        with self.database.write() as connection:
            history = locked_history(connection, history)
            latest = [other for other in history.sessions if other.chain == session.chain][-1]
            if kind is None or latest.phase is not Phase.FINISHED:
                return Opened(history, latest, is_resumed=True)
            if not next_kinds(history, time.time()):
                detail = "You can start no more sessions here. Ask the person who runs the course."
                raise MaxgradError(Code.NO_ATTEMPTS_LEFT, detail)
            return _begin(connection, history, secrets.token_hex(16), kind, chain=session.chain)


def next_kinds(history: History, now: float) -> list[SessionKind]:
    """What the learner may start by themselves."""
    if history.course.rules.study or len(history.sessions) >= MAX_OWN_SESSIONS:
        return []
    return ["practice", "exam", "full"] if history.attempts_left(now) else ["practice"]


def locked_history(connection: Connection, history: History) -> History:
    """Read again, with no other session of the learner's able to begin or end a phase."""
    learner = find_learner(connection, history.course.id, history.learner.id, lock=True)
    if learner is None or learner.number != history.learner.number:
        raise unknown_session()
    return read_histories(connection, history.course, history.bank, [learner])[0]


def unknown_session() -> MaxgradError:
    detail = "There is no such session. Its learner or its course may have been deleted."
    return MaxgradError(Code.UNKNOWN_SESSION, detail)


def phase_columns(session: SessionRecord) -> dict[str, Any]:
    return {
        "exam": json.dumps(session.exam) if session.exam else None,
        "exam_started_at": session.exam_started_at,
        "finished_at": session.finished_at,
    }


def _session_id(course: CourseRecord, caller: str, key: Idempotency | None) -> str:
    """The same key gives the same id, which is how a repeated request finds its session."""
    return course.sign("session", f"{caller} {key.key_digest}") if key else secrets.token_hex(16)


def _lock(connection: Connection, course: CourseRecord) -> int:
    """Learners enrol one at a time, so that each takes the next arm. Returns how many have."""
    query = select(courses.c.enrolled).filter_by(id=course.id).with_for_update(key_share=True)
    enrolled: int | None = connection.scalar(query)
    if enrolled is None:
        raise MaxgradError(Code.UNKNOWN_COURSE, "This course has just been deleted.")
    return enrolled


def _replay(
    connection: Connection, session_id: str, key: Idempotency
) -> tuple[LearnerRecord, tuple[SessionRecord, ...]] | None:
    if found := read_by_session(connection, session_id):
        check_same_body(next(it.body_digest for it in found[2] if it.id == session_id), key)
    return found[1:] if found else None


def _opened(history: History, session_id: str) -> Opened:
    return Opened(history, history.session(session_id))


def _latest_vouched_for(history: History) -> SessionRecord | None:
    """Not one that began on a shared link: whoever typed this id there holds its token."""
    typed = history.sessions[0].id if history.learner.came_by_link else None
    return next((it for it in reversed(history.sessions) if it.chain != typed), None)


def _newcomer(course: CourseRecord, request: JoinRequest) -> dict[str, Any]:
    asks_consent = bool(course.rules.study and course.rules.study.consent)
    if asks_consent and not request.consent:
        detail = "This study starts only once you agree to take part ('consent': true)."
        raise MaxgradError(Code.CONSENT_REQUIRED, detail)
    prolific = request.prolific
    return {
        "id": prolific.pid if prolific else request.learner or f"guest-{secrets.token_hex(6)}",
        "name": request.name,
        "came_by_link": True,
        "prolific": prolific.model_dump_json() if prolific else None,
        "consented_at": time.time() if asks_consent else None,
    }


def _enrol(
    connection: Connection, course: CourseRecord, enrolled: int, **fields: Any
) -> LearnerRecord:
    study = course.rules.study
    arm = arm_for(enrolled, len(study.arms), study.seed or 0) if study else None
    connection.execute(update(courses).filter_by(id=course.id).values(enrolled=enrolled + 1))
    row = {"came_by_link": False, "started_at": time.time(), "status": "started", **fields}
    added = insert(learners).values(course=course.id, arm=arm, **row).returning(learners)
    return LearnerRecord._make(connection.execute(added).one())


def _begin(
    connection: Connection,
    history: History,
    session_id: str,
    kind: SessionKind,
    key: Idempotency | None = None,
    chain: str | None = None,
) -> Opened:
    now, course = time.time(), history.course
    if kind != "practice" and not history.attempts_left(now):
        detail = (
            f"No attempt at the exam is left, of {course.rules.exam.attempts}. "
            "A session of practice alone is still possible."
        )
        raise MaxgradError(Code.NO_ATTEMPTS_LEFT, detail)
    tutor = course.teaching(history.learner.arm).tutor
    row: dict[str, Any] = {
        "id": session_id,
        "learner": history.learner.number,
        "place": len(history.sessions),
        "chain": chain or session_id,
        "kind": kind,
        "tutor": tutor,
        "tutor_version": TUTORS[tutor].version,
        "body_digest": key.body_digest if key else None,
        "started_at": now,
    }
    session = begun(history, SessionRecord(number=0, **row))
    added = insert(sessions).values(
        **row, first_image=session.first_image, **phase_columns(session)
    )
    session = replace(session, number=connection.scalar(added.returning(sessions.c.number)))
    return Opened(history.having(session), session)
