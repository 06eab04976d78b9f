"""A course's results, for its owner or a viewer: the roster, the report and the CSV files."""

import time
from datetime import UTC, datetime
from typing import get_args

from flask import Blueprint, Response, request

from maxgrad.contract.codes import Code
from maxgrad.contract.course_roster import LearnerPage
from maxgrad.contract.course_session import LearnerStatus
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.learning.pictures import ImageUrls
from maxgrad.courses.results.answer_counts import tally
from maxgrad.courses.results.learner_views import learner_detail, learner_view
from maxgrad.courses.results.report import Report
from maxgrad.courses.results.roster import Selection
from maxgrad.courses.results.spreadsheets import SPREADSHEETS, write_csv
from maxgrad_service.backend import Backend
from maxgrad_service.courses import exchange
from maxgrad_service.courses.access import CourseAccess, Reader, viewer_refused
from maxgrad_service.courses.addresses import origin
from maxgrad_service.filters import one_of
from maxgrad_service.gate import Gate
from maxgrad_service.responses import as_json

SMALLEST_DIFFERENCE = 0.001


def roster_routes(backend: Backend, gate: Gate) -> Blueprint:
    routes = Blueprint("roster", __name__)
    access, courses, settings = CourseAccess(backend, gate), backend.courses, backend.settings

    def origin_for(reader: Reader) -> str | None:
        return origin(request, settings) if reader.is_owner else None

    @routes.get("/courses/<course_id>/overview")
    def overview(course_id: str) -> Response:
        course, cohort, _ = access.reader(request, course_id)
        return as_json(courses.roster.overview(course, cohort))

    @routes.get("/courses/<course_id>/learners")
    def roster(course_id: str) -> Response:
        reader = access.reader(request, course_id)
        page = exchange.page_of(request)
        found, last = courses.roster.page(reader.course, _selection(reader.cohort), *page)
        shown = [learner_view(history, origin_for(reader)) for history in found]
        return as_json(LearnerPage(learners=shown, next_cursor=exchange.as_cursor(last)))

    @routes.get("/courses/<course_id>/learners/<text:learner_id>")
    def learner(course_id: str, learner_id: str) -> Response:
        reader = access.reader(request, course_id)
        history = courses.roster.one(reader.course, learner_id, reader.cohort)
        return as_json(learner_detail(history, origin_for(reader), settings))

    @routes.get("/courses/<course_id>/report")
    def report(course_id: str) -> Response:
        (course, cohort, is_owner), difference = access.reader(request, course_id), _difference()
        course = courses.regrading.catch_up(course)
        bank, difficulties = courses.catalog.bank(course), courses.snapshots.for_report(course)
        total = tally(courses.database, course.id, bank, cohort)
        urls = ImageUrls(course, settings, time.time()) if is_owner else None
        return as_json(Report(course, bank, total, difficulties, urls).whole(difference))

    @routes.get("/courses/<course_id>/export")
    def export(course_id: str) -> Response:
        course, cohort, is_owner = access.reader(request, course_id)
        if (name := request.args.get("format", "")) not in SPREADSHEETS:
            detail = f"'format' must be {' or '.join(SPREADSHEETS)}."
            raise MaxgradError(Code.UNKNOWN_FORMAT, detail)
        if name == "trials" and not is_owner:
            raise viewer_refused()
        chunks = write_csv(SPREADSHEETS[name], courses.roster.everyone(course, cohort=cohort))
        response = Response(chunks, mimetype="text/csv")
        response.headers.set("Content-Disposition", "attachment", filename=f"{name}.csv")
        return response

    return routes


def _selection(cohort: str | None) -> Selection:
    in_doubt = one_of(request, "in_doubt", ("true", "false"))
    return Selection(
        cohort=cohort,
        status=one_of(request, "status", get_args(LearnerStatus)),
        changed_since=_changed_since(),
        containing=exchange.filter_of(request, "q"),
        in_doubt=None if in_doubt is None else in_doubt == "true",
    )


def _changed_since() -> float | None:
    if (text := request.args.get("changed_since")) is None:
        return None
    try:
        moment = datetime.fromisoformat(text.upper())
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except ValueError:
        detail = "'changed_since' must be a time such as 2027-01-31T08:00:00Z. Write + as %2B."
        raise MaxgradError(Code.INVALID_REQUEST, detail) from None


def _difference() -> float | None:
    if "difference" not in request.args:
        return None
    difference = request.args.get("difference", 0.0, type=float)
    if not SMALLEST_DIFFERENCE <= difference <= 1:
        detail = f"'difference' must be from {SMALLEST_DIFFERENCE} to 1: 0.05 is five points."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    return difference
