"""Refusing a huge and faulty JSON body before it is parsed.

pydantic builds every value and lists every fault, which takes gigabytes for millions of them.
So such a body is first read as a stream, against the model's JSON schema, until it has shown more
faults than a slip explains. What passes here is still validated in full.
"""

from collections.abc import Iterator
from functools import cache
from io import BytesIO
from itertools import islice
from typing import Any

import ijson
from pydantic import BaseModel

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import MAX_METADATA_BYTES, Revision, TeachRequest

_FEW_VALUES = 10_000
_MOST_FAULTS = 100
_BYTES_PER_VALUE = 20  # of the limit on bytes; real items and ids take more
_KINDS = {"start_map": "object", "start_array": "array"}

Schema = dict[str, Any]
Path = tuple[str | int, ...]


def skim(model: type[BaseModel], body: bytes, most_bytes: int) -> None:
    values, most = body.count(b","), max(most_bytes // _BYTES_PER_VALUE, _FEW_VALUES)
    if values > most:
        detail = (
            f"The body holds over {most:,} values. 'metadata' may take 16 KB, and many items "
            "belong in a label file that is sent to POST /uploads."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if values <= _FEW_VALUES:
        return
    events = ijson.basic_parse(BytesIO(body.removeprefix(b"\xef\xbb\xbf")), buf_size=1 << 18)
    try:
        event, value = next(events)
        found = _Walk(events).faults(event, value, _shape_of(model), ())
        faults = list(islice(found, _MOST_FAULTS + 1))
    except (ijson.JSONError, ValueError, ArithmeticError, RecursionError):
        raise MaxgradError(Code.INVALID_JSON, "The body is not valid JSON.") from None
    if len(faults) > _MOST_FAULTS:
        code, sentence = faults[0]
        raise MaxgradError(code, f"{sentence} Over {_MOST_FAULTS} more faults follow.")


class _Shape:
    """What a value may be, by any branch of its schema. With no `kinds`, anything."""

    def __init__(self, schema: Schema, definitions: dict[str, Schema]) -> None:
        self.kinds: set[str] = set()
        self.fields: dict[str, _Shape] = {}
        self.required: set[str] = set()
        self.others: _Shape | None = None  # a list's items, or a mapping's values
        self.may_be_empty = True
        self._add(schema, definitions)

    def _add(self, schema: Schema, definitions: dict[str, Schema]) -> None:
        schema = definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
        for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
            self._add(branch, definitions)
        if kind := schema.get("type"):
            self.kinds.add("number" if kind == "integer" else kind)
        self.may_be_empty &= not schema.get("minLength")
        self.required.update(schema.get("required", []))
        for name, field in schema.get("properties", {}).items():
            self.fields[name] = _Shape(field, definitions)
        inner: Any = schema.get(
            "items", schema.get("additionalProperties", kind in _KINDS.values())
        )
        if inner is not False:
            self.others = _Shape({} if inner is True else inner, definitions)


@cache
def _shape_of(model: type[BaseModel]) -> _Shape:
    schema = model.model_json_schema()
    shape = _Shape(schema, schema.get("$defs", {}))
    if model is Revision:
        shape.fields["fields"] = _shape_of(TeachRequest)
    return shape


class _Walk:
    def __init__(self, events: Iterator[tuple[str, Any]]) -> None:
        self._events = events

    def faults(
        self, event: str, value: Any, shape: _Shape, path: Path
    ) -> Iterator[tuple[Code, str]]:
        """Reads one whole value, which `event` begins."""
        kind = _KINDS.get(event, event)
        if not shape.kinds:
            self._skip(event, path)
        elif kind not in shape.kinds or (value == "" and not shape.may_be_empty):
            yield Code.INVALID_REQUEST, f"'{_named(path)}' cannot be this {kind}."
            self._skip(event, path)
        elif kind == "array":
            for place, (event, value) in enumerate(self._events):
                if event == "end_array":
                    break
                yield from self.faults(event, value, shape.others or shape, (*path, place))
        elif kind == "object":
            yield from self._object_faults(shape, path)

    def _object_faults(self, shape: _Shape, path: Path) -> Iterator[tuple[Code, str]]:
        missing = set(shape.required)
        for event, name in self._events:
            if event == "end_map":
                break
            missing.discard(name)
            event, value = next(self._events)
            if inner := shape.fields.get(name, shape.others):
                yield from self.faults(event, value, inner, (*path, name))
            else:
                known = f"The fields here are {', '.join(shape.fields)}."
                yield Code.UNKNOWN_FIELD, f"Unknown field '{_named((*path, name))}'. {known}"
                self._skip(event, (*path, name))
        for name in missing:
            yield Code.INVALID_REQUEST, f"'{_named((*path, name))}' is required."

    def _skip(self, event: str, path: Path) -> None:
        """Free-form and faulty values may be no larger than `metadata`."""
        depth = int(event in _KINDS)
        for _ in range(MAX_METADATA_BYTES):
            if not depth:
                return
            event = next(self._events)[0]
            depth += (event in _KINDS) - event.startswith("end")
        detail = (
            f"'{_named(path)}' is over 16 KB. Check its name and form; if it is your own data, "
            "keep that elsewhere and send its key."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)


def _named(path: Path) -> str:
    return ".".join(str(step)[:100] for step in path) or "the body"
