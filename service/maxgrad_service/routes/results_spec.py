"""The OpenAPI description of `results`."""

from maxgrad.exports import EXPORTS
from maxgrad_service.openapi import JOB_ID, TEXT, Node, answer, operation, parameter

_FORMATS = {**TEXT, "enum": list(EXPORTS)}
_FILES: Node = {export.media_type: {} for export in EXPORTS.values()}

PATHS = {
    "/jobs/{id}/images/{name}": {
        "parameters": [JOB_ID, parameter("name", "path", "As in an `image_url`.")],
        "get": operation(
            "getImage",
            "Fetch a display copy or a heat map; a signed URL needs no key",
            {200: answer("The picture.", {"image/*": {}})},
            404,
            parameters=[
                parameter(name, "query", "As in the `image_url`.")
                for name in ("expires", "signature")
            ],
        ),
    },
    "/jobs/{id}/export": {
        "parameters": [JOB_ID],
        "get": operation(
            "exportJob",
            "Download the lesson as one file",
            {200: answer("The file, with its images.", _FILES, "Content-Disposition")},
            *(404, 409, 410, 422),
            parameters=[parameter("format", "query", "Which file.", _FORMATS, required=True)],
        ),
    },
}
