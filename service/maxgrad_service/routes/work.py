"""Checks on real work, for a course's owner: sending them in, watches and gold tasks."""

from flask import Blueprint, Response, request

from maxgrad.contract.work import (
    CheckFileRequest,
    ChecksRequest,
    GoldRequest,
    WatchList,
    WatchRequest,
)
from maxgrad.courses.work.export_file import labels_in_export
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.courses.addresses import origin
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json

_LONGEST_CHECKS_BYTES = 8_000_000


def work_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("work", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    @routes.post("/courses/<course_id>/checks")
    def add_checks(course_id: str) -> Response:
        course = access.course(request, course_id)
        body = json_body(request, ChecksRequest, settings, _LONGEST_CHECKS_BYTES)
        return as_json(courses.checks.take(course, body.checks, origin(request, settings)))

    @routes.post("/courses/<course_id>/checks/file")
    def add_file(course_id: str) -> Response:
        course = access.course(request, course_id)
        body = exchange.small_body(request, CheckFileRequest, settings)
        upload = backend.uploads.owned(course.owner, body.uri.removeprefix("upload:"))
        bank = courses.checks.bank(course)
        labels = labels_in_export(body, upload, bank, backend.store, settings)
        return as_json(
            courses.checks.take_labels(course, body.learner, labels, origin(request, settings))
        )

    @routes.post("/courses/<course_id>/watches")
    def start(course_id: str) -> Response:
        course = access.course(request, course_id)
        body = exchange.small_body(request, WatchRequest, settings)
        watch, is_new = courses.watches.start(course, body, origin(request, settings))
        return as_json(watch, 201 if is_new else 200)

    @routes.get("/courses/<course_id>/watches")
    def listing(course_id: str) -> Response:
        course = access.course(request, course_id)
        return as_json(WatchList(watches=courses.watches.of_course(course)))

    @routes.delete("/courses/<course_id>/watches/<watch_id>")
    def stop(course_id: str, watch_id: str) -> Response:
        courses.watches.stop(access.course(request, course_id), watch_id)
        return Response(status=204)

    @routes.post("/courses/<course_id>/watches/<watch_id>/gold")
    def add_gold(course_id: str, watch_id: str) -> Response:
        course = access.course(request, course_id)
        body = exchange.optional_body(request, GoldRequest, settings)
        return as_json(courses.watches.add_gold(course, watch_id, body))

    return routes
