"""The OpenAPI description of `links`."""

from maxgrad.contract.course_link import (
    Link,
    LinkList,
    LinkRequest,
)
from maxgrad_service.openapi import (
    COURSE_ID,
    answer,
    body,
    holding,
    operation,
    parameter,
)
from maxgrad_service.routes.sessions_spec import BAD_BODY

_GONE = {204: answer("Gone.")}

PATHS = {
    "/courses/{id}/links": {
        "parameters": [COURSE_ID],
        "post": operation(
            "createLink",
            "Make a link by which anyone may learn, or view the results",
            {201: answer("The link.", holding(Link))},
            *(404, *BAD_BODY),
            requestBody=body(LinkRequest) | {"required": False},
        ),
        "get": operation(
            "listLinks", "List a course's links", {200: answer("All.", holding(LinkList))}, 404
        ),
    },
    "/courses/{id}/links/{link}": {
        "parameters": [COURSE_ID, parameter("link", "path", "The link's id.")],
        "delete": operation("revokeLink", "Let nobody else start through a link", _GONE, 404),
    },
}
