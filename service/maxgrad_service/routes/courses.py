"""Publishing, changing and deleting courses."""

import time
from functools import partial

from flask import Blueprint, Response, request

from maxgrad.contract.codes import Code
from maxgrad.contract.course import (
    CourseChange,
    CoursePage,
    CourseRequest,
)
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.browsing import image_page
from maxgrad.courses.authoring.catalog import Update
from maxgrad.courses.authoring.course_view import course_view
from maxgrad.courses.authoring.editing import edit_tag, edited
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.pictures import ImageUrls, verify
from maxgrad.outgoing import check_url
from maxgrad_service.backend import Backend
from maxgrad_service.bodies import json_body
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.gate import Gate
from maxgrad_service.paging import numbered_page
from maxgrad_service.preconditions import check_if_match
from maxgrad_service.responses import as_json
from maxgrad_service.routes.courses_responses import (
    respond_with_accepted,
    respond_with_course,
    wait_for_course,
)
from maxgrad_service.waiting import noting_wait


def course_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("courses", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    @routes.post("/courses")
    def publish() -> Response:
        owner, body = access.owner(request), json_body(request, CourseRequest, settings)
        courses.machines.check(afresh=True)  # a course in the wrong database could not be moved
        key = exchange.idempotency_of(request, body)
        if (course := courses.publisher.replay(owner, key)) is None:
            if body.callback_url:
                check_url(body.callback_url, settings)
            course = courses.publisher.publish(owner, body, key)
        return respond_with_accepted(backend, course, request)

    @routes.get("/courses")
    def page() -> Response:
        owner, job = access.owner(request), exchange.filter_of(request, "job")
        found, last = courses.catalog.page(owner, *exchange.page_of(request), job=job)
        found = list(map(courses.arrivals.take, found))
        counts = courses.roster.counts([course.id for course in found])
        shown = [course_view(course, counts[course.id], settings) for course in found]
        return as_json(CoursePage(courses=shown, next_cursor=exchange.as_cursor(last)))

    @routes.get("/courses/<course_id>")
    def show(course_id: str) -> Response:
        course, waited = wait_for_course(backend, access.course(request, course_id), request)
        return noting_wait(respond_with_course(backend, course), waited)

    @routes.patch("/courses/<course_id>")
    def change(course_id: str) -> Response:
        course, body = access.course(request, course_id), json_body(request, CourseChange, settings)
        if body.callback_url:
            check_url(body.callback_url, settings)

        def edit(course: CourseRecord) -> Update:
            check_if_match(request, edit_tag(course))
            return Update(edited(course, body))

        return respond_with_course(
            backend, courses.catalog.update(courses.arrivals.take(course).id, edit)
        )

    @routes.delete("/courses/<course_id>")
    def delete(course_id: str) -> Response:
        courses.erasure.delete_course(access.course(request, course_id))
        return Response(status=204)

    @routes.get("/courses/<course_id>/images")
    def images(course_id: str) -> Response:
        course = courses.arrivals.take(access.course(request, course_id))
        bank, urls = courses.catalog.bank(course), ImageUrls(course, settings, time.time())
        label, ids = request.args.get("label"), request.args.getlist("id")
        return as_json(
            image_page(bank, label, ids, numbered_page(request), partial(urls.for_owner, bank))
        )

    @routes.get("/courses/<course_id>/images/<name>")
    def image(course_id: str, name: str) -> Response:
        if "signature" in request.args:
            courses.machines.check()
            course = courses.catalog.find(course_id)
            verify(course, request.path, request.args.get("expires", ""), request.args["signature"])
        else:
            course = access.course(request, course_id)
        url = f"images/{name}"
        if all(
            url not in (it.image_url, it.photo_url) for it in courses.catalog.bank(course).images
        ):
            detail = "This course has no such image. Use an 'image_url' from its report."
            raise MaxgradError(Code.UNKNOWN_IMAGE, detail, 404)
        return exchange.respond_with_picture(backend, course, url)

    return routes
