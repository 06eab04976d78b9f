"""The OpenAPI description of `uploads`."""

from maxgrad.contract.job import Upload, UploadPage
from maxgrad_service.openapi import FILE, PAGING, answer, holding, operation, parameter

_FORM = {"type": "object", "properties": {"file": FILE}, "required": ["file"]}
_BODY = {"application/octet-stream": {"schema": FILE}, "multipart/form-data": {"schema": _FORM}}

PATHS = {
    "/uploads": {
        "post": operation(
            "upload",
            "Send an archive or a label file, to name in a job",
            {201: answer("Stored.", holding(Upload), "Location")},
            *(400, 413, 422),
            parameters=[parameter("name", "query", "The file's name. Default: the form's.")],
            requestBody={"required": True, "content": _BODY},
        ),
        "get": operation(
            "listUploads",
            "List your uploads, newest first",
            {200: answer("One page.", holding(UploadPage))},
            422,
            parameters=PAGING,
        ),
    },
    "/uploads/{id}": {
        "parameters": [parameter("id", "path", "What follows `upload:`.")],
        "delete": operation(
            "deleteUpload",
            "Remove an upload; a job that was already accepted still gets it",
            {204: answer("Gone.")},
            404,
        ),
    },
}
