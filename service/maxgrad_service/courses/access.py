"""Who may open a course or a session: its owner by a key; a learner or a viewer by a token."""

import hmac
import time
from dataclasses import dataclass
from typing import NamedTuple

from flask import Request

from maxgrad.contract.codes import Code
from maxgrad.contract.course_session import tidy
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.links import VIEWER_PREFIX
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.reading import unknown_session
from maxgrad.courses.learning.session_view import SessionView
from maxgrad.courses.records import TOKEN_PREFIX
from maxgrad_service.backend import Backend
from maxgrad_service.courses.exchange import filter_of
from maxgrad_service.gate import Gate


class Reader(NamedTuple):
    """Someone who may read a course's results."""

    course: CourseRecord
    cohort: str | None
    """The only one to show: by the query, or by a viewer's link."""
    is_owner: bool


@dataclass(frozen=True)
class CourseAccess:
    backend: Backend
    gate: Gate

    def owner(self, request: Request) -> str:
        if _token(request, VIEWER_PREFIX):
            raise viewer_refused()
        owner = self.gate.owner(request)
        if _token(request, TOKEN_PREFIX):  # a service without keys would take it for the owner
            detail = "A session's token opens only that session. This route is the owner's."
            raise MaxgradError(Code.WRONG_TOKEN, detail)
        self.backend.courses.machines.check()
        return owner

    def course(self, request: Request, course_id: str) -> CourseRecord:
        return self.backend.courses.catalog.find(course_id, self.owner(request))

    def reader(self, request: Request, course_id: str) -> Reader:
        courses, cohort = self.backend.courses, filter_of(request, "cohort")
        cohort = cohort and tidy(cohort)
        if not (token := _token(request, VIEWER_PREFIX)):
            return Reader(self.course(request, course_id), cohort, is_owner=True)
        courses.machines.check()
        link = courses.links.find(token.removeprefix(VIEWER_PREFIX), "viewer")
        link.check_live()
        if link.course != course_id or (link.cohort and cohort not in (None, link.cohort)):
            raise viewer_refused()
        return Reader(courses.catalog.find(course_id), link.cohort or cohort, is_owner=False)

    def session(self, request: Request, session_id: str) -> SessionView:
        token = _token(request, TOKEN_PREFIX)
        owner = None if token else self.owner(request)
        self.backend.courses.machines.check()
        history, session = self.backend.courses.sessions.find(session_id)
        if token:
            expected = history.learner.token(history.course, session_id)
            if not hmac.compare_digest(token.encode(), expected.encode()):
                detail = (
                    "This token does not open this session. Check that your personal link is "
                    "whole. If it was replaced, ask for the new one."
                )
                raise MaxgradError(Code.WRONG_TOKEN, detail)
            history.course.check_open()
        elif owner != history.course.owner:
            raise unknown_session()
        return SessionView(history, session, self.backend.settings, time.time(), not token)


def viewer_refused() -> MaxgradError:
    detail = "A viewer's link shows its own course's or cohort's results, and nothing else."
    return MaxgradError(Code.WRONG_TOKEN, detail)


def _token(request: Request, prefix: str) -> str | None:
    scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    secret = secret.strip()
    return secret if scheme.lower() == "bearer" and secret.startswith(prefix) else None
