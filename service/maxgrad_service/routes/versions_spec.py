"""The OpenAPI description of `versions`."""

from maxgrad.contract.course import Course
from maxgrad.contract.course_version import CourseRevision, RevisionPreview, VersionList
from maxgrad_service.openapi import (
    COURSE_ID,
    IDEMPOTENCY_KEY,
    PREFER_WAIT,
    answer,
    body,
    holding,
    operation,
)
from maxgrad_service.routes.sessions_spec import BAD_BODY

_COURSE = holding(Course)

PATHS = {
    "/courses/{id}/revise": {
        "parameters": [COURSE_ID],
        "post": operation(
            "reviseCourse",
            "Correct a course, as its next version",
            {
                200: answer("It was made, or failed, during the wait.", _COURSE, "Location"),
                202: answer("Made, or else `pending`.", _COURSE, "Location", "Retry-After"),
            },
            *(404, 409, 410, 429, *BAD_BODY),
            parameters=[IDEMPOTENCY_KEY, PREFER_WAIT],
            requestBody=body(CourseRevision),
        ),
    },
    "/courses/{id}/revise/preview": {
        "parameters": [COURSE_ID],
        "post": operation(
            "previewRevision",
            "See whom a correction would affect, and change nothing",
            {200: answer("The learners.", holding(RevisionPreview))},
            *(404, 409, 410, *BAD_BODY),
            requestBody=body(CourseRevision),
        ),
    },
    "/courses/{id}/revise/cancel": {
        "parameters": [COURSE_ID],
        "post": operation(
            "cancelRevision",
            "Drop the revision that is `pending`",
            {200: answer("The course.", _COURSE)},
            *(404, 410),
        ),
    },
    "/courses/{id}/versions": {
        "parameters": [COURSE_ID],
        "get": operation(
            "listVersions",
            "Read what each version changed, and for whom",
            {200: answer("All.", holding(VersionList))},
            *(404, 410),
        ),
    },
}
