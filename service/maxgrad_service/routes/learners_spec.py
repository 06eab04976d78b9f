"""The OpenAPI description of `learners`."""

from typing import get_args

from maxgrad.contract.course_report import CourseReport
from maxgrad.contract.course_roster import LearnerDetail, LearnerPage
from maxgrad.contract.course_session import LearnerStatus, SessionCallback, SessionRequest
from maxgrad.courses.results.spreadsheets import SPREADSHEETS
from maxgrad_service.openapi import (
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
from maxgrad_service.routes.learners import SMALLEST_DIFFERENCE
from maxgrad_service.routes.sessions_spec import BAD_BODY, OPENED

_ID = parameter("id", "path", "The course's id.")
_GONE = {204: answer("Gone.")}
_DIFFERENCE = {"type": "number", "minimum": SMALLEST_DIFFERENCE, "maximum": 1}

PATHS = {
    "/courses/{id}/sessions": {
        "parameters": [_ID],
        "post": operation(
            "startSession",
            "Start a session for one learner",
            OPENED,
            *(404, 409, 410, *BAD_BODY),
            parameters=[IDEMPOTENCY_KEY],
            requestBody=body(SessionRequest),
        ),
    },
    "/courses/{id}/learners": {
        "parameters": [_ID],
        "get": operation(
            "listLearners",
            "Read the roster",
            {200: answer("One page.", holding(LearnerPage))},
            *(404, 410, 422),
            parameters=[
                parameter(
                    "status", "query", "Only these.", {**TEXT, "enum": [*get_args(LearnerStatus)]}
                ),
                parameter("cohort", "query", "Only this group."),
                *PAGING,
            ],
        ),
    },
    "/courses/{id}/learners/{learner}": {
        "parameters": [_ID, parameter("learner", "path", "As in the roster.")],
        "get": operation(
            "getLearner",
            "Read one person's sessions and confusions",
            {200: answer("The learner.", holding(LearnerDetail))},
            *(404, 410),
        ),
        "delete": operation("eraseLearner", "Erase one person and their answers", _GONE, 404, 410),
    },
    "/courses/{id}/report": {
        "parameters": [_ID],
        "get": operation(
            "getReport",
            "Read who passed, what is confused, and a study's results",
            {200: answer("The report.", holding(CourseReport))},
            *(404, 409, 410, 422),
            parameters=[
                parameter("difference", "query", "One more for `people_needed`.", _DIFFERENCE)
            ],
        ),
    },
    "/courses/{id}/export": {
        "parameters": [_ID],
        "get": operation(
            "exportCourse",
            "Download a row for each learner, or for each answer",
            {200: answer("The file.", {"text/csv": {"schema": TEXT}}, "Content-Disposition")},
            *(404, 422),
            parameters=[
                parameter(
                    "format",
                    "query",
                    "Which file.",
                    {**TEXT, "enum": [*SPREADSHEETS]},
                    required=True,
                )
            ],
        ),
    },
}

WEBHOOKS = {
    "sessionFinished": webhook(
        "Sent to a course's `callback_url` for each finished session", SessionCallback
    )
}
