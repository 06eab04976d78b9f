"""The OpenAPI description of `courses`."""

from maxgrad.contract.course import (
    Course,
    CourseChange,
    CoursePage,
    CourseRequest,
)
from maxgrad_service.openapi import (
    IDEMPOTENCY_KEY,
    PAGING,
    PREFER_WAIT,
    answer,
    body,
    holding,
    operation,
    parameter,
)
from maxgrad_service.routes.sessions_spec import BAD_BODY, IMAGE, IMAGE_NAME, SIGNATURE

_ID = parameter("id", "path", "The course's id.")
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
}
