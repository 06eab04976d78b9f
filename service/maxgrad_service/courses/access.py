"""Who may open a course or a session: its owner, by a key, or a learner, by a token."""

import hmac
import time
from dataclasses import dataclass

from flask import Request

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.course_record import TOKEN_PREFIX, CourseRecord
from maxgrad.courses.learning.enrolment import unknown_session
from maxgrad.courses.learning.session_view import SessionView
from maxgrad_service.backend import Backend
from maxgrad_service.gate import Gate


@dataclass(frozen=True)
class CourseAccess:
    backend: Backend
    gate: Gate

    def owner(self, request: Request) -> str:
        owner = self.gate.owner(request)
        if _token(request):  # a service without keys would take its holder for the owner
            detail = "A session's token opens only that session. This route is the owner's."
            raise MaxgradError(Code.WRONG_TOKEN, detail)
        self.backend.courses.machines.check()
        return owner

    def course(self, request: Request, course_id: str) -> CourseRecord:
        return self.backend.courses.catalog.find(course_id, self.owner(request))

    def session(self, request: Request, session_id: str) -> SessionView:
        token = _token(request)
        owner = None if token else self.gate.owner(request)
        self.backend.courses.machines.check()
        history, session = self.backend.courses.sessions.find(session_id)
        if token:
            if not hmac.compare_digest(token.encode(), history.course.token(session_id).encode()):
                detail = "This token is not this session's. Check that your personal link is whole."
                raise MaxgradError(Code.WRONG_TOKEN, detail)
            history.course.check_open()
        elif owner != history.course.owner:
            raise unknown_session()
        return SessionView(history, session, self.backend.settings, time.time(), not token)


def _token(request: Request) -> str | None:
    scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    secret = secret.strip()
    return secret if scheme.lower() == "bearer" and secret.startswith(TOKEN_PREFIX) else None
