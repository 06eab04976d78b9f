"""A request as its job shows it: without secrets, and in Redis also without long lists."""

import json

from pydantic import JsonValue

from maxgrad.contract.request import TeachRequest
from maxgrad.support.redaction import redact

Echo = dict[str, JsonValue]

_LONGEST_FIELD = 4096  # characters of JSON: about a hundred ids
_SECTIONS = ("dataset", "teacher", "guide")


def echo_of(request: TeachRequest) -> Echo:
    echo = request.model_dump(
        mode="json",
        include=set(TeachRequest.model_fields),
        exclude={"dataset": {"items", "headers"}},
    )
    dataset = echo["dataset"]
    if request.dataset.items is not None:
        dataset["item_count"] = len(request.dataset.items)
    for holder, field in ((dataset, "uri"), (dataset, "labels"), (echo, "callback_url")):
        if holder[field]:
            holder[field] = redact(holder[field])
    return echo


def shorten(echo: Echo) -> Echo:
    """A long list becomes a count (`exclude` becomes `exclude_count`), and a long text is cut."""
    short: Echo = {}
    for name, value in echo.items():
        if name in _SECTIONS and isinstance(value, dict):
            short[name] = shorten(value)
        elif isinstance(value, list | dict) and name != "metadata" and _is_long(value):
            short[f"{name}_count"] = len(value)
        elif isinstance(value, str) and name != "metadata":
            short[name] = value[:_LONGEST_FIELD]
        else:
            short[name] = value
    return short


def _is_long(value: list[JsonValue] | Echo) -> bool:
    return len(value) > _LONGEST_FIELD or len(json.dumps(value)) > _LONGEST_FIELD
