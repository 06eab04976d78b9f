"""The OpenAPI description of `courses`."""

from maxgrad.contract.course import (
    Course,
    CourseChange,
    CoursePage,
    CourseRequest,
)
from maxgrad.contract.course_version import ImagePage
from maxgrad_service.openapi import (
    COURSE_ID,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    IMAGE_PAGING,
    ONLY_IDS,
    ONLY_LABEL,
    PAGING,
    PREFER_WAIT,
    answer,
    body,
    holding,
    operation,
    parameter,
)
from maxgrad_service.routes.sessions_spec import BAD_BODY, IMAGE, IMAGE_NAME, SIGNATURE

_COURSE = holding(Course)
_GONE = {204: answer("Gone.")}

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
            parameters=[
                parameter("job", "query", "Only those that teach, or once taught, its lesson."),
                *PAGING,
            ],
        ),
    },
    "/courses/{id}": {
        "parameters": [COURSE_ID],
        "get": operation(
            "getCourse",
            "Read a course",
            {200: answer("The course, even a failed one.", _COURSE, "Retry-After", "ETag")},
            *(404, 410),
            parameters=[PREFER_WAIT],
        ),
        "patch": operation(
            "changeCourse",
            "Change a course's guide, addresses or review, close it, or open it again",
            {200: answer("The changed course.", _COURSE, "ETag")},
            *(404, 409, 410, 412, *BAD_BODY),
            parameters=[IF_MATCH],
            requestBody=body(CourseChange),
        ),
        "delete": operation(
            "deleteCourse", "Remove a course, its files and its answers", _GONE, 404
        ),
    },
    "/courses/{id}/images": {
        "parameters": [COURSE_ID],
        "get": operation(
            "listCourseImages",
            "Browse a course's images",
            {200: answer("One page.", holding(ImagePage))},
            *(404, 409, 410, 422),
            parameters=[ONLY_LABEL, ONLY_IDS, *IMAGE_PAGING],
        ),
    },
    "/courses/{id}/images/{name}": {
        "parameters": [COURSE_ID, IMAGE_NAME],
        "get": operation(
            "getCourseImage",
            "Fetch one of a course's images; a signed URL needs no key",
            IMAGE,
            *(404, 409, 410),
            parameters=SIGNATURE,
        ),
    },
}
