"""Correcting a course, and its history."""

from flask import Blueprint, Response, request

from maxgrad.contract.course_version import (
    CourseRevision,
    CourseVersion,
    RevisionPreview,
    VersionList,
)
from maxgrad.courses.authoring.versions import versions_of
from maxgrad.courses.course_record import CourseRecord
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json
from maxgrad_service.routes.courses_responses import respond_with_accepted, respond_with_course


def version_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("versions", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    def find(course_id: str) -> CourseRecord:
        """With its learners regraded, so that each change of standing has its own version."""
        return courses.regrading.catch_up(courses.arrivals.take(access.course(request, course_id)))

    @routes.post("/courses/<course_id>/revise")
    def revise(course_id: str) -> Response:
        course, body = find(course_id), json_body(request, CourseRevision, settings)
        course = courses.reviser.revise(course, body, exchange.idempotency_of(request, body))
        return respond_with_accepted(backend, course, request)

    @routes.post("/courses/<course_id>/revise/preview")
    def preview(course_id: str) -> Response:
        course, body = find(course_id), json_body(request, CourseRevision, settings)
        bank = courses.reviser.preview(course, body)
        return as_json(RevisionPreview(regraded=courses.regrading.preview(course, bank)))

    @routes.post("/courses/<course_id>/revise/cancel")
    def cancel(course_id: str) -> Response:
        return respond_with_course(backend, courses.reviser.cancel(find(course_id)))

    @routes.get("/courses/<course_id>/versions")
    def history(course_id: str) -> Response:
        course = find(course_id)
        versions = [
            CourseVersion(**it._asdict(), regraded=courses.regrading.of_version(course, it.version))
            for it in versions_of(courses.database, course)
        ]
        return as_json(VersionList(versions=versions))

    return routes
