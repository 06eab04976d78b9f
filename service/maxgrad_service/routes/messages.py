"""A course's callbacks and grades that have not been delivered."""

from flask import Blueprint, Response, request

from maxgrad.contract.course_message import UndeliveredPage
from maxgrad.courses.messages.undelivered import Undelivered
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json


def message_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("messages", __name__)
    access, undelivered = CourseAccess(backend, gate), Undelivered(backend.courses.database)

    @routes.get("/courses/<course_id>/messages")
    def page(course_id: str) -> Response:
        course = access.course(request, course_id)
        found, total, last = undelivered.page(course.id, *exchange.page_of(request))
        cursor = exchange.as_cursor(last)
        return as_json(UndeliveredPage(messages=found, total=total, next_cursor=cursor))

    @routes.post("/courses/<course_id>/resend")
    def retry(course_id: str) -> Response:
        undelivered.send_again(access.course(request, course_id).id)
        return Response(status=204)

    @routes.delete("/courses/<course_id>/messages/<message_id>")
    def discard(course_id: str, message_id: str) -> Response:
        undelivered.discard(access.course(request, course_id).id, message_id)
        return Response(status=204)

    return routes
