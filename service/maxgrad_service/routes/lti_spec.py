"""The OpenAPI description of `lti_platforms`. The routes in `lti` follow LTI 1.3 itself."""

from maxgrad.contract.lti import (
    Platform,
    PlatformChange,
    PlatformList,
    PlatformRequest,
    RegistrationLink,
)
from maxgrad_service.openapi import answer, body, holding, operation, parameter

PATHS = {
    "/lti/registration-links": {
        "post": operation(
            "createRegistrationLink",
            "Make a one-time link with which a learning platform connects itself",
            {201: answer("Made.", holding(RegistrationLink))},
            422,
        ),
    },
    "/lti/platforms": {
        "post": operation(
            "addPlatform",
            "Connect a learning platform by hand",
            {201: answer("Connected.", holding(Platform))},
            *(400, 409, 413, 415, 422),
            requestBody=body(PlatformRequest),
        ),
        "get": operation(
            "listPlatforms",
            "List your learning platforms, and the tool's URLs",
            {200: answer("All of them.", holding(PlatformList))},
        ),
    },
    "/lti/platforms/{id}": {
        "parameters": [parameter("id", "path", "The platform's id.")],
        "patch": operation(
            "changePlatform",
            "Edit a platform; its learners stay who they are",
            {200: answer("Changed.", holding(Platform))},
            *(400, 404, 409, 413, 415, 422),
            requestBody=body(PlatformChange),
        ),
        "delete": operation(
            "removePlatform",
            "Disconnect a platform; its learners stay on the rosters",
            {204: answer("Gone.")},
            404,
        ),
    },
}
