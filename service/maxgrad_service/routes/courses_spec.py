"""The OpenAPI description of `courses` and `learners`."""

from typing import get_args

from maxgrad.contract.course import (
    Course,
    CourseChange,
    CoursePage,
    CourseRequest,
    Link,
    LinkList,
    LinkRequest,
)
from maxgrad.contract.course_report import CourseReport, LearnerDetail, LearnerPage
from maxgrad.contract.course_session import LearnerStatus, SessionCallback, SessionRequest
from maxgrad.courses.results.spreadsheets import SPREADSHEETS
from maxgrad_service.openapi import (
    IDEMPOTENCY_KEY,
    PAGING,
    PREFER_WAIT,
    TEXT,
    answer,
    body,
    holding,
    operation,
    parameter,
    webhook,
)
from maxgrad_service.routes.learners import SMALLEST_DIFFERENCE
from maxgrad_service.routes.sessions_spec import BAD_BODY, IMAGE, IMAGE_NAME, OPENED, SIGNATURE

_ID = parameter("id", "path", "The course's id.")
_COURSE = holding(Course)
_GONE = {204: answer("Gone.")}
_DIFFERENCE = {"type": "number", "minimum": SMALLEST_DIFFERENCE, "maximum": 1}

PATHS = {
    "/courses": {
        "post": operation(
            "publishCourse",
            "Publish a job's lesson as a course",
            {
                200: answer("It became ready, or failed, during the wait.", _COURSE, "Location"),
                202: answer("Accepted: a worker prepares it.", _COURSE, "Location", "Retry-After"),
            },
            *(409, 410, 429, *BAD_BODY),
            parameters=[IDEMPOTENCY_KEY, PREFER_WAIT],
            requestBody=body(CourseRequest),
        ),
        "get": operation(
            "listCourses",
            "List your courses, newest first",
            {200: answer("One page.", holding(CoursePage))},
            422,
            parameters=[parameter("job", "query", "Only those made from this job."), *PAGING],
        ),
    },
    "/courses/{id}": {
        "parameters": [_ID],
        "get": operation(
            "getCourse",
            "Read a course",
            {200: answer("The course, even a failed one.", _COURSE, "Retry-After")},
            *(404, 410),
            parameters=[PREFER_WAIT],
        ),
        "patch": operation(
            "changeCourse",
            "Change a course's guide or addresses, close it, or open it again",
            {200: answer("The changed course.", _COURSE)},
            *(404, 409, 410, *BAD_BODY),
            requestBody=body(CourseChange),
        ),
        "delete": operation(
            "deleteCourse", "Remove a course, its files and its answers", _GONE, 404
        ),
    },
    "/courses/{id}/images/{name}": {
        "parameters": [_ID, IMAGE_NAME],
        "get": operation(
            "getCourseImage",
            "Fetch one of a course's images; a signed URL needs no key",
            IMAGE,
            *(404, 409, 410),
            parameters=SIGNATURE,
        ),
    },
    "/courses/{id}/links": {
        "parameters": [_ID],
        "post": operation(
            "createLink",
            "Make a link that anyone may open",
            {201: answer("The link.", holding(Link))},
            *(404, *BAD_BODY),
            requestBody=body(LinkRequest) | {"required": False},
        ),
        "get": operation(
            "listLinks", "List a course's links", {200: answer("All.", holding(LinkList))}, 404
        ),
    },
    "/courses/{id}/links/{link}": {
        "parameters": [_ID, parameter("link", "path", "The link's id.")],
        "delete": operation("revokeLink", "Let nobody else start through a link", _GONE, 404),
    },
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
