"""Starting sessions: for an owner's learner, from a shared link, and after an earlier session."""

import time
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, exists, insert

from maxgrad.contract.codes import Code
from maxgrad.contract.course_roster import Enrollee
from maxgrad.contract.course_session import JoinRequest, Phase, SessionKind, SessionRequest
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.authoring.links import LinkRecord
from maxgrad.courses.authoring.publishing import check_same_body
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.history import History
from maxgrad.courses.learning import people
from maxgrad.courses.learning.answering import Sessions
from maxgrad.courses.learning.reading import (
    locked_history,
    read_by_session,
    read_histories,
    read_learners,
)
from maxgrad.courses.records import SessionRecord
from maxgrad.courses.tables import learners, sessions
from maxgrad.courses.work.tables import checks
from maxgrad.jobs.record import Idempotency
from maxgrad.player.catalogues import check_language
from maxgrad.storage.database import Database

MAX_OWN_SESSIONS = 200  # a learner with this many can start no more; the owner still can
IDLE_JOIN_SECONDS = 7 * 24 * 3600


class Opened(NamedTuple):
    history: History
    session: SessionRecord
    is_resumed: bool = False


@dataclass(frozen=True)
class Enrolment:
    database: Database
    catalog: Catalog
    sessions: Sessions

    def start(
        self, course: CourseRecord, request: SessionRequest, key: Idempotency | None = None
    ) -> Opened:
        """Start a session for a learner whom the caller vouches for, or resume theirs."""
        course.check_open()
        bank, fixed = self.catalog.bank(course), _fixed_by_key(course, "owner", key)
        given = request.model_dump(include={"learner", "name", "cohort", "language"})
        row = people.columns_of(Enrollee.model_validate(given))
        if request.consent and course.rules.study:
            row["consented_at"] = time.time()
        with self.database.write() as connection:
            people.lock_roster(connection, course)
            if key and _was_started(connection, fixed["id"], key):
                session_id, is_resumed = fixed["id"], False
            else:
                [person] = people.vouch_for(connection, course, [row])
                [history] = read_histories(connection, course, bank, [person.learner])
                if is_resumed := request.resume and not person.is_new:
                    session_id = history.current.id
                else:
                    session_id = _begin(connection, history, request.kind, fixed)
        return self._opened(session_id, is_resumed)

    def join(
        self, course: CourseRecord, link: LinkRecord, request: JoinRequest, key: Idempotency | None
    ) -> Opened:
        """Anyone can type any name or id, so this only ever makes a new learner."""
        course.check_open()
        bank, fixed = self.catalog.bank(course), _fixed_by_key(course, link.id, key)
        row = _newcomer(course, link, request)
        with self.database.write() as connection:
            people.lock_roster(connection, course)
            if key and _was_started(connection, fixed["id"], key):
                session_id = fixed["id"]
            else:
                _check_free(connection, course, row["id"])
                link.check_room()
                [learner] = people.add_learners(connection, course, [row])
                session_id = _begin(connection, History(course, bank, learner, ()), "full", fixed)
        opened = self._opened(session_id, is_resumed=False)
        if opened.history.learner.token_version:  # a repeated join must not learn the new token
            raise MaxgradError(Code.WRONG_TOKEN, "Your link was replaced. Ask for the new one.")
        return opened

    def come_back(self, course: CourseRecord, code: str) -> Opened:
        has_code = learners.c.return_code == people.as_return_code(code)
        bank = self.catalog.bank(course)
        with self.database.read() as connection:
            found = read_learners(connection, learners.c.course == course.id, has_code)
            histories = read_histories(connection, course, bank, found)
        if not histories:
            detail = (
                "Nobody in this course has that code. Check it, or ask the person who runs the "
                "course for your personal link."
            )
            raise MaxgradError(Code.UNKNOWN_CODE, detail)
        return self._opened(histories[0].current.id, is_resumed=True)

    def follow(self, history: History, kind: SessionKind | None) -> Opened:
        """The learner's current session, or a new one if that has finished."""
        history.course.check_open()
        if kind is None:
            return self._opened(history.current.id, is_resumed=True)
        with self.database.write() as connection:
            history = locked_history(connection, history)
            current = history.current
            gives_way = current.kind == "exam" != kind and not current.answers
            if is_resumed := current.phase is not Phase.FINISHED and not gives_way:
                session_id = current.id
            elif next_kinds(history, time.time()):
                session_id = _begin(connection, history, kind, {})
            else:
                detail = "You can start no more sessions here. Ask the person who runs the course."
                raise MaxgradError(Code.NO_ATTEMPTS_LEFT, detail)
        return self._opened(session_id, is_resumed)

    def forget_idle_joins(self, now: float) -> None:
        """They hold no place on their link, so nothing else limits their number."""
        is_idle = (learners.c.status == "invited") & learners.c.link.is_not(None)
        with self.database.write() as connection:
            old = learners.c.changed_at < now - IDLE_JOIN_SECONDS
            has_checks = exists().where(checks.c.learner == learners.c.number)
            connection.execute(delete(learners).where(is_idle, old, ~has_checks))

    def _opened(self, session_id: str, is_resumed: bool) -> Opened:
        return Opened(*self.sessions.show(*self.sessions.find(session_id)), is_resumed)


def next_kinds(history: History, now: float) -> list[SessionKind]:
    """What the learner may start by themselves."""
    if history.course.rules.study or len(history.sessions) >= MAX_OWN_SESSIONS:
        return []
    return ["practice", "exam", "full"] if history.attempts_left(now) else ["practice"]


def _fixed_by_key(course: CourseRecord, caller: str, key: Idempotency | None) -> dict[str, str]:
    """The same key gives the same id, which is how a repeated request finds its session."""
    if key is None:
        return {}
    id = course.sign("session", f"{caller} {key.key_digest}")
    return {"id": id, "body_digest": key.body_digest}


def _was_started(connection: Connection, session_id: str, key: Idempotency) -> bool:
    if found := read_by_session(connection, session_id):
        check_same_body(next(it.body_digest for it in found[2] if it.id == session_id), key)
    return found is not None


def _check_free(connection: Connection, course: CourseRecord, learner_id: str) -> None:
    if people.find_learner(connection, course.id, learner_id):
        detail = (
            "This id is taken. If it is yours, come back with your return code, or ask for your "
            "personal link."
        )
        raise MaxgradError(Code.LEARNER_EXISTS, detail)


def _newcomer(course: CourseRecord, link: LinkRecord, request: JoinRequest) -> dict[str, Any]:
    asks_consent = bool(course.rules.study and course.rules.study.consent)
    if asks_consent and not request.consent:
        detail = "This study starts only once you agree to take part ('consent': true)."
        raise MaxgradError(Code.CONSENT_REQUIRED, detail)
    prolific = request.prolific
    typed_id = prolific.pid if prolific else request.learner
    return {
        "id": typed_id or people.guest_id(),
        "name": request.name,
        "cohort": link.cohort,
        "language": check_language(request.language) if request.language else link.language,
        "consented_at": time.time() if asks_consent else None,
        "came_by_link": True,
        "link": link.id,
        "typed_id": typed_id,
        "return_code": people.new_return_code(),
        "prolific": prolific.model_dump_json() if prolific else None,
    }


def _begin(
    connection: Connection, history: History, kind: SessionKind, fixed: dict[str, str]
) -> str:
    """Returns the new session's id. Its first question is chosen when it is first read."""
    if kind != "practice" and not history.attempts_left(time.time()):
        detail = (
            "No attempt at the exam is left. The course's owner can give one ('extra_attempts'), "
            "and a session of practice alone is still possible."
        )
        raise MaxgradError(Code.NO_ATTEMPTS_LEFT, detail)
    row = people.session_row(history.course, history.learner, kind) | fixed
    connection.execute(insert(sessions), row)
    return str(row["id"])
