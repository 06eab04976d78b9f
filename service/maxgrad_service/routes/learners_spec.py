"""The OpenAPI description of `learners` and `roster`."""

from typing import get_args

from maxgrad.contract.course_callback import SessionCallback, StandingCallback
from maxgrad.contract.course_report import CourseReport
from maxgrad.contract.course_roster import (
    CourseOverview,
    EnrolmentReceipt,
    EnrolmentRequest,
    LearnerChange,
    LearnerDetail,
    LearnerPage,
)
from maxgrad.contract.course_session import LearnerStatus, SessionRequest
from maxgrad.courses.results.spreadsheets import SPREADSHEETS
from maxgrad_service.openapi import (
    COURSE_ID,
    IDEMPOTENCY_KEY,
    PAGING,
    TEXT,
    answer,
    body,
    holding,
    operation,
    parameter,
    webhook,
)
from maxgrad_service.routes.roster import SMALLEST_DIFFERENCE
from maxgrad_service.routes.sessions_spec import BAD_BODY, OPENED

_COHORT = parameter("cohort", "query", "Only this group.")
_LEARNER = {200: answer("The learner.", holding(LearnerDetail))}
_DIFFERENCE = {"type": "number", "minimum": SMALLEST_DIFFERENCE, "maximum": 1}
_ROSTER_FILTERS = [
    parameter("status", "query", "Only these.", {**TEXT, "enum": [*get_args(LearnerStatus)]}),
    _COHORT,
    parameter(
        "changed_since",
        "query",
        "Only those who have answered or been changed since then.",
        {**TEXT, "format": "date-time"},
    ),
    parameter("q", "query", "Only those with this text in their name or id."),
    parameter("in_doubt", "query", "By `pass_in_doubt`.", {"type": "boolean"}),
]
_FORMAT = parameter(
    "format", "query", "Which file.", {**TEXT, "enum": [*SPREADSHEETS]}, required=True
)

PATHS = {
    "/courses/{id}/sessions": {
        "parameters": [COURSE_ID],
        "post": operation(
            "startSession",
            "Start a session for one learner",
            OPENED,
            *(404, 409, 410, *BAD_BODY),
            parameters=[IDEMPOTENCY_KEY],
            requestBody=body(SessionRequest),
        ),
    },
    "/courses/{id}/overview": {
        "parameters": [COURSE_ID],
        "get": operation(
            "getOverview",
            "Count a course's learners by status and cohort; a viewer may too",
            {200: answer("The counts.", holding(CourseOverview))},
            *(404, 409, 410, 422),
            parameters=[_COHORT],
        ),
    },
    "/courses/{id}/learners": {
        "parameters": [COURSE_ID],
        "post": operation(
            "enrolLearners",
            "Enrol people, and get their personal links; a list may be sent again",
            {200: answer("All are enrolled.", holding(EnrolmentReceipt))},
            *(404, 409, *BAD_BODY),
            requestBody=body(EnrolmentRequest),
        ),
        "get": operation(
            "listLearners",
            "Read the roster; a viewer may too",
            {200: answer("One page.", holding(LearnerPage))},
            *(404, 410, 422),
            parameters=[*_ROSTER_FILTERS, *PAGING],
        ),
    },
    "/courses/{id}/learners/{learner}": {
        "parameters": [COURSE_ID, parameter("learner", "path", "As in the roster.")],
        "get": operation(
            "getLearner", "Read one person's exams and confusions", _LEARNER, 404, 410
        ),
        "patch": operation(
            "changeLearner",
            "Rename someone, give them an attempt, revoke their pass or replace their link",
            _LEARNER,
            *(404, 409, 410, *BAD_BODY),
            requestBody=body(LearnerChange),
        ),
        "delete": operation(
            "eraseLearner", "Erase one person and their answers", {204: answer("Gone.")}, 404, 410
        ),
    },
    "/courses/{id}/report": {
        "parameters": [COURSE_ID],
        "get": operation(
            "getReport",
            "Read who passed, what is confused, and a study's results; a viewer may too",
            {200: answer("The report.", holding(CourseReport))},
            *(404, 409, 410, 422),
            parameters=[
                _COHORT,
                parameter("difference", "query", "One more for `people_needed`.", _DIFFERENCE),
            ],
        ),
    },
    "/courses/{id}/export": {
        "parameters": [COURSE_ID],
        "get": operation(
            "exportCourse",
            "Download a row for each learner, or for each answer",
            {200: answer("The file.", {"text/csv": {"schema": TEXT}}, "Content-Disposition")},
            *(404, 410, 422),
            parameters=[_FORMAT, _COHORT],
        ),
    },
}

WEBHOOKS = {
    "sessionFinished": webhook(
        "Sent to a course's `callback_url` for each finished session", SessionCallback
    ),
    "learnerChanged": webhook(
        "Sent to a course's `callback_url` when a pass is regraded, revoked or runs out",
        StandingCallback,
    ),
}
