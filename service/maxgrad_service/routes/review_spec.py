"""The OpenAPI description of `review` and `job_images`."""

from maxgrad.bundle import LABELS_FILE, REVIEW_FILE
from maxgrad.contract.course_version import ImagePage
from maxgrad.contract.result import Alternatives, ImageLabel, SuspectPage
from maxgrad_service.openapi import (
    IMAGE_PAGING,
    JOB_ID,
    ONLY_IDS,
    ONLY_LABEL,
    PREFER_WAIT,
    answer,
    holding,
    operation,
    parameter,
)
from maxgrad_service.routes.sessions_spec import IMAGE, IMAGE_NAME, SIGNATURE

PATHS = {
    "/jobs/{id}/suspects": {
        "parameters": [JOB_ID],
        "get": operation(
            "listSuspects",
            "List every image whose label may be wrong, likeliest first",
            {200: answer("One page.", holding(SuspectPage))},
            *(404, 409, 410, 422),
            parameters=IMAGE_PAGING,
        ),
    },
    "/jobs/{id}/images": {
        "parameters": [JOB_ID],
        "get": operation(
            "listJobImages",
            "Browse the images that a job used; it waits up to 20 s for a page's pictures",
            {200: answer("One page.", holding(ImagePage))},
            *(404, 409, 410, 422),
            parameters=[ONLY_LABEL, ONLY_IDS, *IMAGE_PAGING, PREFER_WAIT],
        ),
    },
    "/jobs/{id}/thumbnails/{name}": {
        "parameters": [JOB_ID, IMAGE_NAME],
        "get": operation(
            "getThumbnail",
            "Fetch a small picture of one of a job's images; a signed URL needs no key",
            IMAGE,
            *(404, 410),
            parameters=SIGNATURE,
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
