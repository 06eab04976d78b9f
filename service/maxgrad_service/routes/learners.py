"""A course's learners, for its owner: enrolling them, starting their sessions, changing them."""

from flask import Blueprint, Response, request
from werkzeug.routing import PathConverter

from maxgrad.contract.course_roster import EnrolmentReceipt, EnrolmentRequest, LearnerChange
from maxgrad.contract.course_session import SessionRequest
from maxgrad.courses.results.learner_views import learner_detail
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.courses.addresses import origin, reach_warnings
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json


class _AnyText(PathConverter):
    """A learner's id may start with a slash, as one in base64 does."""

    regex = ".+"
    part_isolating = False


def learner_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("learners", __name__)
    routes.record_once(lambda state: state.app.url_map.converters.update(text=_AnyText))
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    @routes.post("/courses/<course_id>/sessions")
    def start(course_id: str) -> Response:
        course = access.course(request, course_id)
        body = exchange.small_body(request, SessionRequest, settings)
        opened = courses.enrolment.start(course, body, exchange.idempotency_of(request, body))
        return exchange.respond_with_opened(request, opened, settings, is_owner=True)

    @routes.post("/courses/<course_id>/learners")
    def enrol(course_id: str) -> Response:
        course = access.course(request, course_id)
        body = json_body(request, EnrolmentRequest, settings)
        people = courses.controls.enrol(course, body, origin(request, settings))
        return as_json(
            EnrolmentReceipt(learners=people, warnings=reach_warnings(request, settings))
        )

    @routes.patch("/courses/<course_id>/learners/<text:learner_id>")
    def change(course_id: str, learner_id: str) -> Response:
        history = courses.roster.one(access.course(request, course_id), learner_id)
        body = exchange.small_body(request, LearnerChange, settings)
        history = courses.controls.change(history, body)
        return as_json(learner_detail(history, origin(request, settings), settings))

    @routes.delete("/courses/<course_id>/learners/<text:learner_id>")
    def erase(course_id: str, learner_id: str) -> Response:
        history = courses.roster.one(access.course(request, course_id), learner_id)
        courses.erasure.erase_learner(history.course, history.learner)
        return Response(status=204)

    return routes
