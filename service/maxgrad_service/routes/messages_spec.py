"""The OpenAPI description of `messages`."""

from maxgrad.contract.course_message import UndeliveredPage
from maxgrad_service.openapi import COURSE_ID, PAGING, answer, holding, operation, parameter

PATHS = {
    "/courses/{id}/messages": {
        "parameters": [COURSE_ID],
        "get": operation(
            "listUndeliveredMessages",
            "List the callbacks and grades that have not been delivered",
            {200: answer("A page.", holding(UndeliveredPage))},
            *(404, 422),
            parameters=PAGING,
        ),
    },
    "/courses/{id}/messages/{message}": {
        "parameters": [COURSE_ID, parameter("message", "path", "The message's id.")],
        "delete": operation(
            "discardMessage", "Stop trying to deliver a message", {204: answer("Gone.")}, 404
        ),
    },
    "/courses/{id}/resend": {
        "parameters": [COURSE_ID],
        "post": operation(
            "resendMessages",
            "Try every undelivered message again now",
            {204: answer("They are sent within a second.")},
            404,
        ),
    },
}
