"""A course's learners, for its owner: their sessions, the roster, the report and the CSV files."""

import time
from typing import get_args

from flask import Blueprint, Response, request
from werkzeug.routing import PathConverter

from maxgrad.contract.codes import Code
from maxgrad.contract.course_roster import LearnerPage
from maxgrad.contract.course_session import LearnerStatus, SessionRequest
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.learning.pictures import ImageUrls
from maxgrad.courses.results.answer_counts import tally
from maxgrad.courses.results.learner_views import learner_detail, learner_view
from maxgrad.courses.results.report import course_report
from maxgrad.courses.results.spreadsheets import SPREADSHEETS, write_csv
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess
from maxgrad_service.courses.addresses import origin
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json

SMALLEST_DIFFERENCE = 0.001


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

    @routes.get("/courses/<course_id>/learners")
    def roster(course_id: str) -> Response:
        course, cohort = access.course(request, course_id), exchange.filter_of(request, "cohort")
        page = exchange.page_of(request)
        found, last = courses.roster.page(course, *page, status=_status(), cohort=cohort)
        shown = [learner_view(history, origin(request, settings)) for history in found]
        return as_json(LearnerPage(learners=shown, next_cursor=exchange.as_cursor(last)))

    @routes.get("/courses/<course_id>/learners/<text:learner_id>")
    def learner(course_id: str, learner_id: str) -> Response:
        history = courses.roster.one(access.course(request, course_id), learner_id)
        return as_json(learner_detail(history, origin(request, settings), settings))

    @routes.delete("/courses/<course_id>/learners/<text:learner_id>")
    def erase(course_id: str, learner_id: str) -> Response:
        history = courses.roster.one(access.course(request, course_id), learner_id)
        courses.erasure.erase_learner(history.course, history.learner)
        return Response(status=204)

    @routes.get("/courses/<course_id>/report")
    def report(course_id: str) -> Response:
        course, difference = access.course(request, course_id), _difference()
        bank, urls = courses.catalog.bank(course), ImageUrls(course, settings, time.time())
        total = tally(courses.database, course.id, bank)
        return as_json(course_report(course, bank, total, urls, difference))

    @routes.get("/courses/<course_id>/export")
    def export(course_id: str) -> Response:
        course, name = access.course(request, course_id), request.args.get("format", "")
        if name not in SPREADSHEETS:
            raise MaxgradError(
                Code.UNKNOWN_FORMAT, f"'format' must be {' or '.join(SPREADSHEETS)}."
            )
        chunks = write_csv(SPREADSHEETS[name], courses.roster.everyone(course))
        response = Response(chunks, mimetype="text/csv")
        response.headers.set("Content-Disposition", "attachment", filename=f"{name}.csv")
        return response

    return routes


def _status() -> str | None:
    status, known = request.args.get("status"), get_args(LearnerStatus)
    if status is not None and status not in known:
        raise MaxgradError(Code.INVALID_REQUEST, f"'status' must be one of {', '.join(known)}.")
    return status


def _difference() -> float | None:
    if "difference" not in request.args:
        return None
    difference = request.args.get("difference", 0.0, type=float)
    if not SMALLEST_DIFFERENCE <= difference <= 1:
        detail = f"'difference' must be from {SMALLEST_DIFFERENCE} to 1: 0.05 is five points."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    return difference
