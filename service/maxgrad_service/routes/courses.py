"""Publishing, changing and deleting courses."""

from contextlib import suppress

from flask import Blueprint, Response, request
from redis import RedisError

from maxgrad.contract.codes import Code
from maxgrad.contract.course import (
    CourseChange,
    CoursePage,
    CourseRequest,
    CourseStatus,
)
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.course_view import course_view
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.pictures import verify
from maxgrad.outgoing import check_url
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.gate import Gate
from maxgrad_service.responses import POLL_AFTER_SECONDS, as_json
from maxgrad_service.waiting import noting_wait


def course_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("courses", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    def respond_with_course(course: CourseRecord, status: int = 200) -> Response:
        bank = courses.catalog.bank(course) if course.bank_folder else None
        learners = courses.roster.counts([course.id])[course.id]
        response = as_json(course_view(course, learners, settings, bank), status)
        if course.status is CourseStatus.PREPARING:
            response.headers["Retry-After"] = POLL_AFTER_SECONDS
        return response

    def wait_for(course_id: str, owner: str) -> tuple[CourseRecord, int | None]:
        return backend.waiting_room.hold(
            request.headers.get("Prefer"),
            lambda: courses.catalog.find(course_id, owner),
            lambda course: course.status is not CourseStatus.PREPARING,
        )

    @routes.post("/courses")
    def publish() -> Response:
        owner, body = access.owner(request), json_body(request, CourseRequest, settings)
        courses.machines.check(afresh=True)  # a course in the wrong database could not be moved
        key, waited = exchange.idempotency_of(request, body), None
        if (course := courses.publisher.replay(owner, key)) is None:
            if body.callback_url:
                check_url(body.callback_url, settings)
            course = courses.publisher.publish(owner, body, key)
        with suppress(RedisError):  # it is accepted all the same, and the caller needs its id
            course, waited = wait_for(course.id, owner)
        is_done = waited is not None and course.status is not CourseStatus.PREPARING
        response = noting_wait(respond_with_course(course, 200 if is_done else 202), waited)
        response.location = settings.link(f"/courses/{course.id}")
        return response

    @routes.get("/courses")
    def page() -> Response:
        owner, job = access.owner(request), exchange.filter_of(request, "job")
        found, last = courses.catalog.page(owner, *exchange.page_of(request), job=job)
        counts = courses.roster.counts([course.id for course in found])
        shown = [course_view(course, counts[course.id], settings) for course in found]
        return as_json(CoursePage(courses=shown, next_cursor=exchange.as_cursor(last)))

    @routes.get("/courses/<course_id>")
    def show(course_id: str) -> Response:
        course, waited = wait_for(course_id, access.owner(request))
        return noting_wait(respond_with_course(course), waited)

    @routes.patch("/courses/<course_id>")
    def change(course_id: str) -> Response:
        course, body = access.course(request, course_id), json_body(request, CourseChange, settings)
        if body.callback_url:
            check_url(body.callback_url, settings)
        return respond_with_course(courses.catalog.change(course.id, body))

    @routes.delete("/courses/<course_id>")
    def delete(course_id: str) -> Response:
        courses.erasure.delete_course(access.course(request, course_id))
        return Response(status=204)

    @routes.get("/courses/<course_id>/images/<name>")
    def image(course_id: str, name: str) -> Response:
        if "signature" in request.args:
            courses.machines.check()
            course = courses.catalog.find(course_id)
            verify(course, request.path, request.args.get("expires", ""), request.args["signature"])
        else:
            course = access.course(request, course_id)
        url = f"images/{name}"
        if all(image.image_url != url for image in courses.catalog.bank(course).images):
            detail = "This course has no such image. Use an 'image_url' from its report."
            raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 404)
        return exchange.respond_with_picture(backend, course, url)

    return routes
