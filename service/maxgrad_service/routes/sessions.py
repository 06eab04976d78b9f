"""Taking a session, with its token or the owner's key."""

from dataclasses import replace

from flask import Blueprint, Response, request

from maxgrad.contract.course_session import NextRequest, PhaseRequest
from maxgrad.contract.course_step import Answer
from maxgrad.courses.learning.answering import Found
from maxgrad.courses.learning.pictures import session_picture, verify
from maxgrad.courses.learning.session_view import SessionView
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json


def session_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("sessions", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    @routes.get("/sessions/<session_id>")
    def show(session_id: str) -> Response:
        view = access.session(request, session_id)
        return _respond(view, courses.sessions.show(view.history, view.record))

    @routes.get("/sessions/<session_id>/guide")
    def guide(session_id: str) -> Response:
        return as_json(access.session(request, session_id).guide())

    @routes.post("/sessions/<session_id>/answers")
    def answer(session_id: str) -> Response:
        view = access.session(request, session_id)
        given = exchange.small_body(request, Answer, settings)
        history, session = courses.sessions.answer(view.history, view.record, given)
        # By the answer's own time, so that a repeated answer gets the very same URLs.
        then = session.answers[-1].answered_at
        return as_json(replace(view, history=history, record=session, now=then).reply())

    @routes.post("/sessions/<session_id>/phase")
    def move(session_id: str) -> Response:
        view = access.session(request, session_id)
        phase = exchange.small_body(request, PhaseRequest, settings).phase
        return _respond(view, courses.sessions.move(view.history, view.record, phase))

    @routes.post("/sessions/<session_id>/consent")
    def consent(session_id: str) -> Response:
        view = access.session(request, session_id)
        return _respond(view, courses.sessions.consent(view.history, view.record))

    @routes.post("/sessions/<session_id>/next")
    def follow(session_id: str) -> Response:
        view = access.session(request, session_id)
        kind = exchange.optional_body(request, NextRequest, settings).kind
        opened = courses.enrolment.follow(view.history, kind)
        return exchange.respond_with_opened(request, opened, settings, is_owner=view.is_owner)

    @routes.get("/sessions/<session_id>/images/<name>")
    def image(session_id: str, name: str) -> Response:
        if "signature" in request.args:
            courses.machines.check()
            history, session = courses.sessions.find(session_id)
            expires = request.args.get("expires", "")
            verify(history.course, request.path, expires, request.args["signature"])
        else:
            view = access.session(request, session_id)
            history, session = view.history, view.record
        url = session_picture(history, session, name)
        return exchange.respond_with_picture(backend, history.course, url)

    return routes


def _respond(view: SessionView, found: Found) -> Response:
    history, session = found
    return as_json(replace(view, history=history, record=session).session())
