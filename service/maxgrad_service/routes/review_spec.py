"""The OpenAPI description of `review`."""

from maxgrad.bundle import LABELS_FILE, REVIEW_FILE
from maxgrad.contract.result import Alternatives, ImageLabel, SuspectPage
from maxgrad_service.openapi import JOB_ID, TEXT, answer, holding, operation, parameter
from maxgrad_service.routes.review import DEFAULT_SUSPECTS, MOST_SUSPECTS, NUMBER_PATTERN

_LIMIT = {"type": "integer", "minimum": 1, "maximum": MOST_SUSPECTS, "default": DEFAULT_SUSPECTS}

PATHS = {
    "/jobs/{id}/suspects": {
        "parameters": [JOB_ID],
        "get": operation(
            "listSuspects",
            "List every image whose label may be wrong, likeliest first",
            {200: answer("One page.", holding(SuspectPage))},
            *(404, 409, 410, 422),
            parameters=[
                parameter("limit", "query", "The most suspects on a page.", _LIMIT),
                parameter("cursor", "query", "`next_cursor`.", {**TEXT, "pattern": NUMBER_PATTERN}),
            ],
        ),
    },
    "/jobs/{id}/alternatives": {
        "parameters": [JOB_ID],
        "get": operation(
            "listAlternatives",
            "List each class's next-best images, to swap into the lesson",
            {200: answer("The images, by class.", holding(Alternatives))},
            *(404, 409, 410),
        ),
    },
    "/jobs/{id}/label": {
        "parameters": [JOB_ID],
        "get": operation(
            "getLabel",
            "Read any image's label, and whether it is a suspect",
            {200: answer("The label.", holding(ImageLabel))},
            *(404, 409, 410),
            parameters=[parameter("id", "query", "The image's id.", required=True)],
        ),
    },
} | {
    f"/jobs/{{id}}/{name}": {
        "parameters": [JOB_ID],
        "get": operation(
            operation_id,
            f"Fetch the bundle's `{name}`, to save a whole copy of it",
            {200: answer("The file as it is stored.", {"application/json": {}})},
            *(404, 409, 410),
        ),
    }
    for name, operation_id in ((REVIEW_FILE, "getReviewFile"), (LABELS_FILE, "getLabelsFile"))
}
