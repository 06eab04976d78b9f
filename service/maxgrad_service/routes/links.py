"""A course's shared links."""

from flask import Blueprint, Response, request

from maxgrad.contract.course_link import Link, LinkList, LinkRequest
from maxgrad.courses.authoring.links import VIEWER_PREFIX, LinkRecord
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.courses.addresses import origin, reach_warnings
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json


def link_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("links", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    def as_link(link: LinkRecord) -> Link:
        viewer_page = f"#/view/{link.course}/{VIEWER_PREFIX}{link.id}"
        page = viewer_page if link.role == "viewer" else f"learn/{link.id}"
        return Link(
            **link._asdict(),
            url=f"{origin(request, settings)}/{page}",
            requests_per_minute=settings.link_requests_per_minute,
            warnings=reach_warnings(request, settings),
        )

    @routes.post("/courses/<course_id>/links")
    def add_link(course_id: str) -> Response:
        course = access.course(request, course_id)
        body = exchange.optional_body(request, LinkRequest, settings)
        return as_json(as_link(courses.links.create(course.id, body)), 201)

    @routes.get("/courses/<course_id>/links")
    def links(course_id: str) -> Response:
        found = courses.links.of_course(access.course(request, course_id).id)
        return as_json(LinkList(links=list(map(as_link, found))))

    @routes.delete("/courses/<course_id>/links/<link_id>")
    def revoke_link(course_id: str, link_id: str) -> Response:
        courses.links.revoke(access.course(request, course_id).id, link_id)
        return Response(status=204)

    return routes
