"""The OpenAPI document, made from the contract's models. `make openapi` writes it to a file."""

from collections.abc import Callable
from typing import Any

import yaml
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

import maxgrad
from maxgrad.contract.base import Input
from maxgrad.contract.errors import Problem
from maxgrad_service.openapi import Node, answer, holding
from maxgrad_service.problems import MEDIA_TYPE as PROBLEM_JSON
from maxgrad_service.routes import (
    courses_spec,
    health_spec,
    jobs_spec,
    learners_spec,
    links_spec,
    lti_spec,
    messages_spec,
    results_spec,
    review_spec,
    sessions_spec,
    uploads_spec,
    versions_spec,
    work_spec,
)

# Each has `PATHS`, and may have `WEBHOOKS`.
_GROUPS = (
    jobs_spec,
    results_spec,
    review_spec,
    uploads_spec,
    lti_spec,
    courses_spec,
    versions_spec,
    links_spec,
    messages_spec,
    learners_spec,
    sessions_spec,
    work_spec,
    health_spec,
)
PATHS = {path: node for group in _GROUPS for path, node in group.PATHS.items()}
_WEBHOOKS = {name: it for group in _GROUPS for name, it in getattr(group, "WEBHOOKS", {}).items()}

_INTRODUCTION = (
    "Send a labelled image dataset; get the few images, in order, that teach its classes fastest. "
    "A job's `status` is a closed set. Stages and codes are open ones. "
    "Ignore fields that you do not know."
)
_PROBLEMS = {
    400: "The body cannot be parsed.",
    401: "The key or token is missing or unknown.",
    403: "The path, host, backbone, origin, link or signature is not allowed.",
    404: "It does not exist, or is another owner's.",
    409: "The job, course or session is not in a state for this.",
    410: "It is there no longer.",
    412: "It has changed since the `If-Match` tag was read.",
    413: "The body is past the limit.",
    415: "The body is not sent as JSON.",
    422: "The request is faulty.",
    429: "The queue is full, or a limit on requests is reached.",
    503: "Redis, the store, the database or a worker is away.",
    507: "The disk, Redis or this key's share of the store is full.",
}


def spec() -> Node:
    problems = {
        f"Problem{status}": answer(
            meaning,
            holding(Problem, PROBLEM_JSON),
            *(["Retry-After"] if status in (429, 503, 507) else []),
        )
        for status, meaning in _PROBLEMS.items()
    }
    document = {
        "openapi": "3.1.0",
        "info": {"title": "maxgrad", "version": maxgrad.__version__, "description": _INTRODUCTION},
        "security": [{"key": []}, {}],
        "paths": PATHS,
        "webhooks": _WEBHOOKS,
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": problems,
        },
    }
    return _with_schemas(document)


def _with_schemas(document: Node) -> Node:
    models: list[type[BaseModel]] = []
    _replace_models(document, models.append)
    references, schemas = models_json_schema(
        [(model, _mode(model)) for model in dict.fromkeys(models)],
        ref_template="#/components/schemas/{model}",
    )
    linked: Node = _replace_models(document, lambda model: references[model, _mode(model)])
    linked["components"]["schemas"] = schemas["$defs"]
    return linked


def _mode(model: type[BaseModel]) -> JsonSchemaMode:
    return "validation" if issubclass(model, Input) else "serialization"


def _replace_models(node: Any, replace: Callable[[type[BaseModel]], object]) -> Any:
    if isinstance(node, dict):
        return {key: _replace_models(value, replace) for key, value in node.items()}
    if isinstance(node, list):
        return [_replace_models(value, replace) for value in node]
    return replace(node) if isinstance(node, type) else node


class _WithoutAnchors(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def spec_yaml() -> str:
    return yaml.dump(spec(), Dumper=_WithoutAnchors, sort_keys=False, allow_unicode=True, width=100)


if __name__ == "__main__":
    print(spec_yaml(), end="")
