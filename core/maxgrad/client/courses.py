"""The `Client`'s methods for courses. Keywords are the fields of each route's body."""

import math
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from maxgrad.client.errors import RequestRefused
from maxgrad.client.transport import Transport
from maxgrad.contract.codes import Code
from maxgrad.contract.course import Course, CoursePage, CourseStatus
from maxgrad.contract.course_link import Link, LinkList
from maxgrad.contract.course_message import UndeliveredMessage, UndeliveredPage
from maxgrad.contract.course_report import CourseReport
from maxgrad.contract.course_roster import (
    CourseOverview,
    Enrolled,
    EnrolmentReceipt,
    Learner,
    LearnerDetail,
    LearnerPage,
)
from maxgrad.contract.course_session import AnswerReply, OpenedSession, Session, SessionKind
from maxgrad.contract.course_step import Sent
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import JobPage, UploadPage

Page = TypeVar("Page", CoursePage, LearnerPage, JobPage, UploadPage, UndeliveredPage)

_WAIT_SECONDS = 30


class CourseMethods:
    _transport: Transport

    def publish(
        self, job_id: str, *, wait: bool = True, idempotency_key: str | None = None, **fields: Any
    ) -> Course:
        """Make a course of a job that has succeeded. With `wait`, return it once it is ready."""
        body, headers = _body(job=job_id, **fields), _once(idempotency_key)
        course = self._transport.ask(Course, "POST", "/courses", json=body, headers=headers)
        return self.wait_for_course(course.id) if wait else course

    def wait_for_course(self, course_id: str, *, timeout: float | None = None) -> Course:
        """Raises the course's `error` if it could not be prepared."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        while True:
            asked = time.monotonic()
            course = self.course(course_id, wait=int(min(_WAIT_SECONDS, deadline - asked)))
            if course.error:
                raise RequestRefused(course.error.code, course.error.detail, course.error.status)
            if course.status is not CourseStatus.PREPARING:
                return course
            if time.monotonic() >= deadline:
                detail = f"Course {course_id} is still being prepared. Wait for it again."
                raise MaxgradError(Code.WAIT_TIMED_OUT, detail)
            # A busy service answers at once instead of waiting.
            time.sleep(max(min(asked + 1, deadline) - time.monotonic(), 0))

    def course(self, course_id: str, *, wait: int = 0) -> Course:
        headers = {"Prefer": f"wait={wait}"} if wait > 0 else {}
        return self._transport.ask(Course, "GET", _course(course_id), headers=headers)

    def courses(self) -> Iterator[Course]:
        """Newest first."""
        for page in self._pages(CoursePage, "/courses"):
            yield from page.courses

    def change_course(self, course_id: str, **changes: Any) -> Course:
        """For example `status="closed"`, or `guide={"title": "Moths"}`."""
        return self._transport.ask(Course, "PATCH", _course(course_id), json=_body(**changes))

    def delete_course(self, course_id: str) -> None:
        self._transport.send("DELETE", _course(course_id))

    def create_link(self, course_id: str, **fields: Any) -> Link:
        return self._transport.ask(Link, "POST", _course(course_id, "links"), json=fields)

    def links(self, course_id: str) -> list[Link]:
        return self._transport.ask(LinkList, "GET", _course(course_id, "links")).links

    def revoke_link(self, course_id: str, link_id: str) -> None:
        self._transport.send("DELETE", _course(course_id, "links", link_id))

    def enrol(self, course_id: str, learners: Sequence[str | Mapping[str, Any]]) -> list[Enrolled]:
        """Each is an id, or has it as `learner` beside `name`, `cohort` and so on."""
        body = _body(learners=[{"learner": it} if isinstance(it, str) else it for it in learners])
        path = _course(course_id, "learners")
        return self._transport.ask(EnrolmentReceipt, "POST", path, json=body).learners

    def change_learner(self, course_id: str, learner: str, **changes: Any) -> LearnerDetail:
        """For example `extra_attempts=1`, `revoke="Had help"` or `new_link=True`."""
        path = _course(course_id, "learners", learner)
        return self._transport.ask(LearnerDetail, "PATCH", path, json=changes)

    def come_back(self, link_id: str, code: str) -> OpenedSession:
        path = _path("learn", link_id, "return")
        return self._transport.ask(OpenedSession, "POST", path, json={"code": code})

    def start_session(
        self, course_id: str, learner: str, *, idempotency_key: str | None = None, **fields: Any
    ) -> OpenedSession:
        """Send the learner its `url`. Or take it in code, with its `token` as a Client's key."""
        path, body = _course(course_id, "sessions"), {"learner": learner, **fields}
        headers = _once(idempotency_key)
        return self._transport.ask(OpenedSession, "POST", path, json=body, headers=headers)

    def session(self, session_id: str) -> Session:
        return self._transport.ask(Session, "GET", _path("sessions", session_id))

    def answer(
        self,
        session_id: str,
        step: int,
        answer: Sent | list[dict[str, Any]],
        milliseconds: int | None = None,
    ) -> AnswerReply:
        path = _path("sessions", session_id, "answers")
        body = _body(step=step, answer=answer, milliseconds=milliseconds)
        return self._transport.ask(AnswerReply, "POST", path, json=body)

    def change_phase(self, session_id: str, phase: str) -> Session:
        """To one of the session's `choices`."""
        path = _path("sessions", session_id, "phase")
        return self._transport.ask(Session, "POST", path, json={"phase": phase})

    def give_consent(self, session_id: str) -> Session:
        return self._transport.ask(Session, "POST", _path("sessions", session_id, "consent"))

    def next_session(self, session_id: str, kind: SessionKind | None = None) -> OpenedSession:
        """More practice (`practice`), a retest (`exam`) or a refresher (`full`)."""
        path = _path("sessions", session_id, "next")
        return self._transport.ask(OpenedSession, "POST", path, json={"kind": kind})

    def overview(self, course_id: str, **filters: str) -> CourseOverview:
        path = _course(course_id, "overview")
        return self._transport.ask(CourseOverview, "GET", path, params=filters)

    def learners(self, course_id: str, **filters: Any) -> Iterator[Learner]:
        """The roster, by `status`, `cohort`, `changed_since`, `q` or `in_doubt`."""
        for page in self._pages(LearnerPage, _course(course_id, "learners"), **_query(**filters)):
            yield from page.learners

    def learner(self, course_id: str, learner: str) -> LearnerDetail:
        return self._transport.ask(LearnerDetail, "GET", _course(course_id, "learners", learner))

    def erase_learner(self, course_id: str, learner: str) -> None:
        self._transport.send("DELETE", _course(course_id, "learners", learner))

    def report(
        self, course_id: str, *, cohort: str | None = None, difference: float | None = None
    ) -> CourseReport:
        query = _query(cohort=cohort, difference=difference)
        return self._transport.ask(CourseReport, "GET", _course(course_id, "report"), params=query)

    def export_course(self, course_id: str, format: str, *, cohort: str | None = None) -> bytes:
        """A CSV file: `learners` or `trials`."""
        path = _course(course_id, "export")
        return self._transport.send(
            "GET", path, params=_query(format=format, cohort=cohort)
        ).content

    def undelivered_messages(self, course_id: str) -> Iterator[UndeliveredMessage]:
        """Callbacks and grades, oldest first."""
        for page in self._pages(UndeliveredPage, _course(course_id, "messages")):
            yield from page.messages

    def resend_messages(self, course_id: str) -> None:
        self._transport.send("POST", _course(course_id, "resend"))

    def discard_message(self, course_id: str, message_id: str) -> None:
        self._transport.send("DELETE", _course(course_id, "messages", message_id))

    def _pages(self, model: type[Page], path: str, **filters: str) -> Iterator[Page]:
        query = {"limit": "100", **filters}
        while True:
            yield (page := self._transport.ask(model, "GET", path, params=query))
            if page.next_cursor is None:
                return
            query["cursor"] = page.next_cursor


def _body(**fields: Any) -> Any:
    """Of a model, only the fields that were set: the service tells those from defaults."""
    return {
        name: value.model_dump(mode="json", exclude_unset=True)
        if isinstance(value, BaseModel)
        else to_jsonable_python(value)
        for name, value in fields.items()
    }


def _query(**filters: Any) -> dict[str, Any]:
    return {name: value for name, value in _body(**filters).items() if value is not None}


def _once(key: str | None) -> dict[str, str]:
    return {"Idempotency-Key": key or str(uuid.uuid4())}


def _course(*parts: str) -> str:
    return _path("courses", *parts)


def _path(*parts: str) -> str:
    # Dots too: a client would fold an id such as ".." into the path of the course itself.
    quoted = (quote(part, safe="", errors="replace").replace(".", "%2E") for part in parts)
    return "/" + "/".join(quoted)
