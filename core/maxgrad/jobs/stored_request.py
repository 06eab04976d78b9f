"""A job's `request.json`. It holds every default, so a later release means the same by it.

It also names the fields that the caller gave: a revision that changes the teacher's method must
not carry over the defaults of the old one.
"""

from typing import Any

from maxgrad.contract.parsing import parse_request
from maxgrad.contract.request import TeachRequest
from maxgrad.support.stored_format import Document, StoredFormat

_LONG_FIELDS: Any = {"dataset": {"items"}, "kept": True}  # their parts have no defaults to keep

_TABLE_FIELDS = {"label_column", "image_column", "label_files"}
_TEACHER_DEFAULTS_1 = {
    "method": "maxgrad-aligned",
    "seed": 0,
    "balance": True,
    "backbones": ["resnet18"],
}
_MAXGRAD_DEFAULTS_1 = {
    "balance": False,
    "student": "finetune",
    "per_round": 1,
    "training": {
        "epochs": 10,
        "learning_rate": 1e-3,
        "head_learning_rate": 1e-2,
        "momentum": 0.9,
        "weight_decay": 1e-4,
        "augment": True,
    },
}
_DEFAULTS_1 = {
    "task": "name",
    "holdout": 0.2,
    "split_seed": 0,
    "quiz_size": 20,
    "display_size": 1024,
}


def _with_defaults_1(document: Document) -> Document:
    """Format 1 held only what the caller gave."""
    given = document["request"] | {"dataset": _without_ignored(document["request"]["dataset"])}
    is_maxgrad = given.get("teacher", {}).get("method") == "maxgrad"
    teacher = _TEACHER_DEFAULTS_1 | (_MAXGRAD_DEFAULTS_1 if is_maxgrad else {})
    return {"request": _over({**_DEFAULTS_1, "teacher": teacher}, given), "given": _names(given)}


def _without_ignored(dataset: Document) -> Document:
    """The releases of format 1 ignored fields that cannot apply, which are now refused."""
    ignored: set[str] = set()
    if dataset.get("format") in ("folders", "split-folders", "subfolders", "file-names"):
        ignored = _TABLE_FIELDS
    if dataset.get("items") is not None:
        ignored = _TABLE_FIELDS | {"format", "image_folder", "group_column"}
    return {name: value for name, value in dataset.items() if name not in ignored}


FORMAT = StoredFormat("this job's request", 2, {1: _with_defaults_1})


def to_document(request: TeachRequest) -> Document:
    given = request.model_dump(mode="json", exclude_unset=True)
    return FORMAT.stamp({"request": _over(_filled(request), given), "given": _names(given)})


def from_document(stamped: Document) -> TeachRequest:
    """A default that has changed since counts as given, so revisions keep it too."""
    document = FORMAT.load(stamped)
    given = _named(document["request"], document["given"])
    request = parse_request(given)
    changed = _differences(document["request"], _over(_filled(request), given))
    return parse_request(_over(given, changed)) if changed else request


def _filled(request: TeachRequest) -> Document:
    return request.model_dump(mode="json", exclude=_LONG_FIELDS)


def _names(fields: Document) -> Document:
    return {name: _names(it) if _is_section(name, it) else True for name, it in fields.items()}


def _named(fields: Document, names: Document) -> Document:
    return {
        name: fields[name] if inner is True else _named(fields[name], inner)
        for name, inner in names.items()
    }


def _over(under: Document, over: Document) -> Document:
    return under | {
        name: _over(under.get(name) or {}, it) if _is_section(name, it) else it
        for name, it in over.items()
    }


def _differences(stored: Document, today: Document) -> Document:
    found: Document = {}
    for name, value in stored.items():
        if not _is_section(name, value):
            found |= {name: value} if value != today.get(name) else {}
        elif inner := _differences(value, today.get(name) or {}):
            found[name] = inner
    return found


def _is_section(name: str, value: Any) -> bool:
    return name in ("dataset", "teacher", "training") and isinstance(value, dict)
