"""The OpenAPI document, made from the contract's models. `make openapi` writes it to a file."""

from typing import Any

import yaml
from pydantic.json_schema import models_json_schema

import maxgrad
from maxgrad.contract.errors import Problem
from maxgrad.contract.job import Callback, Health, Job, JobPage, Status, Upload
from maxgrad.contract.request import Revision, TeachRequest
from maxgrad.exports import EXPORTS
from maxgrad_service.problems import MEDIA_TYPE as PROBLEM_JSON
from maxgrad_service.routes.jobs import CURSOR_PATTERN, DEFAULT_PAGE, LARGEST_PAGE
from maxgrad_service.submission import LONGEST_IDEMPOTENCY_KEY
from maxgrad_service.waiting import LONGEST_WAIT_SECONDS

Node = dict[str, Any]

_INTRODUCTION = (
    "Send a labelled image dataset; get the few images, in order, that teach its classes fastest. "
    "A job's `status` is a closed set. Stages and codes are open ones. "
    "Ignore fields that you do not know."
)
_PROBLEMS = {
    400: "The body cannot be parsed.",
    401: "The key is missing or unknown.",
    403: "The path, host, backbone, origin or signature is not allowed.",
    404: "It does not exist, or is another owner's.",
    409: "The job has no result.",
    410: "The job's files are not in the store.",
    413: "The body is past the limit.",
    415: "The body is not sent as JSON.",
    422: "The request is faulty.",
    429: "The queue is full.",
    503: "Redis, the store or a worker is away.",
    507: "The disk or Redis is full.",
}
_TEXT = {"type": "string"}
_FILE = {"type": "string", "format": "binary"}


def _holding(model: type, media_type: str = "application/json", **more: Any) -> Node:
    return {media_type: {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}, **more}}


def _parameter(name: str, place: str, meaning: str, schema: Node = _TEXT, **more: Any) -> Node:
    required = place == "path"
    fields = {"name": name, "in": place, "required": required, "description": meaning}
    return {**fields, "schema": schema, **more}


def _answer(meaning: str, content: Node | None = None, *headers: str) -> Node:
    answer = {
        "description": meaning,
        "content": content,
        "headers": {header: {"schema": _TEXT} for header in headers},
    }
    return {key: value for key, value in answer.items() if value}


def _operation(
    name: str, summary: str, answers: dict[int, Node], *problems: int, **more: Any
) -> Node:
    everywhere = () if "security" in more else (401, 403, 503, 507)
    responses = {str(status): answer for status, answer in answers.items()} | {
        str(status): {"$ref": f"#/components/responses/Problem{status}"}
        for status in sorted({*problems, *everywhere})
    }
    return {"operationId": name, "summary": summary, **more, "responses": responses}


def _job_paths() -> Node:
    job_id = _parameter("id", "path", "The job's id.")
    prefer = _parameter(
        "Prefer",
        "header",
        f"`wait=N` holds the answer until the job is final, for up to N (at most "
        f"{LONGEST_WAIT_SECONDS}) seconds. A busy service may answer at once.",
    )
    key = _parameter(
        "Idempotency-Key",
        "header",
        "The same key and body give the same job, for as long as that job is kept.",
        {**_TEXT, "maxLength": LONGEST_IDEMPOTENCY_KEY},
    )
    job = _holding(Job)
    accepted = {
        200: _answer("The job became final during the wait.", job, "Location"),
        202: _answer("Accepted: it will reach one final state.", job, "Location", "Retry-After"),
    }
    refusals = (400, 413, 415, 422, 429)
    example = {"dataset": {"uri": "demo:moths"}, "teacher": {"budget": 12}}
    page = {"type": "integer", "minimum": 1, "maximum": LARGEST_PAGE, "default": DEFAULT_PAGE}
    formats = {**_TEXT, "enum": list(EXPORTS)}
    files = {export.media_type: {} for export in EXPORTS.values()}  # type: ignore[var-annotated]
    return {
        "/teach": {
            "post": _operation(
                "teach",
                "Queue a job",
                accepted,
                *refusals,
                parameters=[key, prefer],
                requestBody={"required": True, "content": _holding(TeachRequest, example=example)},
            )
        },
        "/jobs": {
            "get": _operation(
                "listJobs",
                "List your jobs, newest first, without results",
                {200: _answer("One page.", _holding(JobPage))},
                422,
                parameters=[
                    _parameter("status", "query", "Only these.", {"enum": list(map(str, Status))}),
                    _parameter("limit", "query", "Jobs on a page.", page),
                    _parameter(
                        "cursor", "query", "`next_cursor`.", {**_TEXT, "pattern": CURSOR_PATTERN}
                    ),
                ],
            )
        },
        "/jobs/{id}": {
            "parameters": [job_id],
            "get": _operation(
                "getJob",
                "Read a job's progress, result or error",
                {200: _answer("The job, even a failed one.", job, "Retry-After")},
                *(404, 410),
                parameters=[prefer],
            ),
            "delete": _operation(
                "deleteJob", "Stop a job and remove its files", {204: _answer("Gone.")}, 404
            ),
        },
        "/jobs/{id}/cancel": {
            "parameters": [job_id],
            "post": _operation(
                "cancelJob",
                "Stop a job",
                {200: _answer("The job. One that was already final is unchanged.", job)},
                *(404, 410),
            ),
        },
        "/jobs/{id}/revise": {
            "parameters": [job_id],
            "post": _operation(
                "reviseJob",
                "Select again, as a new job, with images struck or required",
                accepted,
                *(404, 410, *refusals),
                parameters=[key, prefer],
                requestBody={"required": True, "content": _holding(Revision)},
            ),
        },
        "/jobs/{id}/images/{name}": {
            "parameters": [job_id, _parameter("name", "path", "As in an `image_url`.")],
            "get": _operation(
                "getImage",
                "Fetch a display copy or a heat map; a signed URL needs no key",
                {200: _answer("The picture.", {"image/*": {}})},
                404,
                parameters=[
                    _parameter(name, "query", "As in the `image_url`.")
                    for name in ("expires", "signature")
                ],
            ),
        },
        "/jobs/{id}/export": {
            "parameters": [job_id],
            "get": _operation(
                "exportJob",
                "Download the lesson as one file",
                {200: _answer("The file, with its images.", files, "Content-Disposition")},
                *(404, 409, 410, 422),
                parameters=[_parameter("format", "query", "Which file.", formats, required=True)],
            ),
        },
    }


def _other_paths() -> Node:
    form = {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
    file = {"application/octet-stream": {"schema": _FILE}, "multipart/form-data": {"schema": form}}
    healthy = {200: _answer("Yes.", _holding(Health))}
    metrics = {200: _answer("Prometheus's text format.", {"text/plain": {}})}
    return {
        "/uploads": {
            "post": _operation(
                "upload",
                "Send an archive or a label file, to name in a job",
                {201: _answer("Stored.", _holding(Upload), "Location")},
                *(400, 413, 422),
                requestBody={"required": True, "content": file},
            )
        },
        "/uploads/{id}": {
            "parameters": [_parameter("id", "path", "What follows `upload:`.")],
            "delete": _operation("deleteUpload", "Remove an upload", {204: _answer("Gone.")}, 404),
        },
        "/healthz": {"get": _operation("alive", "Is the API alive?", healthy, security=[])},
        "/readyz": {
            "get": _operation(
                "ready", "Are Redis and a worker there?", healthy, 503, 507, security=[]
            )
        },
        "/metrics": {"get": _operation("metrics", "Read the metrics", metrics, 403, security=[])},
    }


def spec() -> Node:
    _, schemas = models_json_schema(
        [(model, "validation") for model in (TeachRequest, Revision)]
        + [(model, "serialization") for model in (Job, JobPage, Upload, Health, Callback, Problem)],
        ref_template="#/components/schemas/{model}",
    )
    problems = {
        f"Problem{status}": _answer(
            meaning,
            _holding(Problem, PROBLEM_JSON),
            *(["Retry-After"] if status in (429, 503, 507) else []),
        )
        for status, meaning in _PROBLEMS.items()
    }
    callback = {
        "summary": "Sent to `callback_url`, signed as Standard Webhooks",
        "requestBody": {"content": _holding(Callback)},
        "responses": {"2XX": _answer("Delivered. Any other answer is tried again.")},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "maxgrad", "version": maxgrad.__version__, "description": _INTRODUCTION},
        "security": [{"key": []}, {}],
        "paths": _job_paths() | _other_paths(),
        "webhooks": {"jobFinal": {"post": callback}},
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": problems,
            "schemas": schemas["$defs"],
        },
    }


class _WithoutAnchors(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def spec_yaml() -> str:
    return yaml.dump(spec(), Dumper=_WithoutAnchors, sort_keys=False, allow_unicode=True, width=100)


if __name__ == "__main__":
    print(spec_yaml(), end="")
