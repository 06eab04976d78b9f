"""The OpenAPI description of `results`."""

from maxgrad.contract.job import PendingExport
from maxgrad.exports import FORMATS
from maxgrad_service.openapi import FILE, JOB_ID, TEXT, answer, holding, operation, parameter

_NAMES = {**TEXT, "enum": list(FORMATS)}
# Generated clients read only the first media type, and only this one gives them the bytes.
_FILE = {"application/octet-stream": {"schema": FILE}, "*/*": {}}
_PREFER = parameter(
    "Prefer",
    "header",
    "`respond-async` answers 202 while the file is being built, after a `wait=N` if one is given.",
)

PATHS = {
    "/jobs/{id}/images/{name}": {
        "parameters": [JOB_ID, parameter("name", "path", "As in an `image_url`.")],
        "get": operation(
            "getImage",
            "Fetch a display copy or a heat map; a signed URL needs no key",
            {
                200: answer(
                    "The picture.", {"application/octet-stream": {"schema": FILE}, "image/*": {}}
                )
            },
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
            {
                200: answer("The file, with its images.", _FILE, "Content-Disposition"),
                202: answer("Not yet.", holding(PendingExport), "Location", "Retry-After"),
            },
            *(404, 409, 410, 422, 429),
            parameters=[
                parameter("format", "query", "Which file.", _NAMES, required=True),
                parameter("language", "query", "Of the learner's words: a tag such as `es`."),
                _PREFER,
            ],
        ),
    },
}
