"""The parts of an OpenAPI document. Each `routes/*_spec.py` describes its routes with them."""

from typing import Any

from pydantic import BaseModel

from maxgrad_service.paging import (
    CURSOR_PATTERN,
    DEFAULT_IMAGES,
    DEFAULT_PAGE,
    LARGEST_PAGE,
    MOST_IMAGES,
    NUMBER_PATTERN,
)
from maxgrad_service.submission import LONGEST_IDEMPOTENCY_KEY
from maxgrad_service.waiting import LONGEST_WAIT_SECONDS

Node = dict[str, Any]

TEXT = {"type": "string"}
FILE = {"type": "string", "format": "binary"}


def holding(model: type[BaseModel], media_type: str = "application/json", **more: Any) -> Node:
    """Content. `spec` finds each model that is named so, and replaces it by a `$ref`."""
    return {media_type: {"schema": model, **more}}


def body(model: type[BaseModel], **more: Any) -> Node:
    return {"required": True, "content": holding(model, **more)}


def parameter(name: str, place: str, meaning: str, schema: Node = TEXT, **more: Any) -> Node:
    fields = {"name": name, "in": place, "required": place == "path", "description": meaning}
    return {**fields, "schema": schema, **more}


def answer(meaning: str, content: Node | None = None, *headers: str) -> Node:
    parts = {
        "description": meaning,
        "content": content,
        "headers": {header: {"schema": TEXT} for header in headers},
    }
    return {key: value for key, value in parts.items() if value}


def operation(
    name: str, summary: str, answers: dict[int, Node], *problems: int, **more: Any
) -> Node:
    """Unless `security` is given, it also gets the problems of every route that needs a key."""
    everywhere = () if "security" in more else (401, 403, 503, 507)
    responses = {str(status): described for status, described in answers.items()} | {
        str(status): {"$ref": f"#/components/responses/Problem{status}"}
        for status in sorted({*problems, *everywhere})
    }
    return {"operationId": name, "summary": summary, **more, "responses": responses}


def webhook(summary: str, model: type[BaseModel]) -> Node:
    delivered = answer("Delivered. Any other answer is tried again.")
    return {
        "post": {
            "summary": f"{summary}, signed as Standard Webhooks",
            "requestBody": {"content": holding(model)},
            "responses": {"2XX": delivered},
        }
    }


JOB_ID = parameter("id", "path", "The job's id.")
COURSE_ID = parameter("id", "path", "The course's id.")
PAGING = [
    parameter(
        "limit",
        "query",
        "The most entries on a page.",
        {"type": "integer", "minimum": 1, "maximum": LARGEST_PAGE, "default": DEFAULT_PAGE},
    ),
    parameter("cursor", "query", "`next_cursor`.", {**TEXT, "pattern": CURSOR_PATTERN}),
]
IMAGE_PAGING = [
    parameter(
        "limit",
        "query",
        "The most images on a page.",
        {"type": "integer", "minimum": 1, "maximum": MOST_IMAGES, "default": DEFAULT_IMAGES},
    ),
    parameter("cursor", "query", "`next_cursor`.", {**TEXT, "pattern": NUMBER_PATTERN}),
]
ONLY_LABEL = parameter("label", "query", "Only the images of this class.")
ONLY_IDS = parameter("id", "query", "Only these images.", {"type": "array", "items": TEXT})
IF_MATCH = parameter("If-Match", "header", "An `ETag`: refuse this if it has changed since.")
PREFER_WAIT = parameter(
    "Prefer",
    "header",
    f"`wait=N` holds the answer until the work is done, for up to N (at most "
    f"{LONGEST_WAIT_SECONDS}) seconds. A busy service may answer at once.",
)
IDEMPOTENCY_KEY = parameter(
    "Idempotency-Key",
    "header",
    "A request with the same key and body gives what the first one made, while that is kept.",
    {**TEXT, "maxLength": LONGEST_IDEMPOTENCY_KEY},
)
