"""The OpenAPI description of `uploads`."""

from maxgrad.contract.job import Upload
from maxgrad_service.openapi import FILE, answer, holding, operation, parameter

_FORM = {"type": "object", "properties": {"file": FILE}, "required": ["file"]}
_BODY = {"application/octet-stream": {"schema": FILE}, "multipart/form-data": {"schema": _FORM}}

PATHS = {
    "/uploads": {
        "post": operation(
            "upload",
            "Send an archive or a label file, to name in a job",
            {201: answer("Stored.", holding(Upload), "Location")},
            *(400, 413, 422),
            requestBody={"required": True, "content": _BODY},
        )
    },
    "/uploads/{id}": {
        "parameters": [parameter("id", "path", "What follows `upload:`.")],
        "delete": operation("deleteUpload", "Remove an upload", {204: answer("Gone.")}, 404),
    },
}
