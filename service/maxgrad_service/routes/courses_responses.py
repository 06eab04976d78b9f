"""Answering with a course, after any wait for the worker that prepares it."""

from contextlib import suppress

from flask import Request, Response
from redis import RedisError

from maxgrad.contract.course import CourseStatus
from maxgrad.courses.authoring.course_view import course_view
from maxgrad.courses.authoring.editing import edit_tag
from maxgrad.courses.course_record import CourseRecord
from maxgrad_service.backend import Backend
from maxgrad_service.responses import POLL_AFTER_SECONDS, as_json
from maxgrad_service.waiting import noting_wait


def respond_with_course(backend: Backend, course: CourseRecord, status: int = 200) -> Response:
    courses = backend.courses
    if status == 200:  # a 202 does not wait for the learners' counts to follow a revision
        course = courses.regrading.catch_up(course)
    bank = courses.catalog.bank(course) if course.bank_folder else None
    learners = courses.roster.counts([course.id])[course.id]
    response = as_json(course_view(course, learners, backend.settings, bank), status)
    response.set_etag(edit_tag(course))
    if not _is_done(course):
        response.headers["Retry-After"] = POLL_AFTER_SECONDS
    return response


def wait_for_course(
    backend: Backend, course: CourseRecord, request: Request
) -> tuple[CourseRecord, int | None]:
    """The course as it stands after the caller's `Prefer: wait`, and the seconds granted."""
    courses = backend.courses
    return backend.waiting_room.hold(
        request.headers.get("Prefer"),
        lambda: courses.arrivals.take(courses.catalog.find(course.id)),
        _is_done,
    )


def respond_with_accepted(backend: Backend, course: CourseRecord, request: Request) -> Response:
    """A 202, or a 200 if the work is done within the caller's wait."""
    waited = None
    with suppress(RedisError):  # it is accepted all the same, and the caller needs its id
        course, waited = wait_for_course(backend, course, request)
    status = 200 if waited is not None and _is_done(course) else 202
    response = noting_wait(respond_with_course(backend, course, status), waited)
    response.location = backend.settings.link(f"/courses/{course.id}")
    return response


def _is_done(course: CourseRecord) -> bool:
    return course.status is not CourseStatus.PREPARING and not course.pending
