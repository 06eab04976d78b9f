"""What the `Client`'s groups of methods share: paths, bodies, and reading a list page by page."""

import uuid
from collections.abc import Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from maxgrad.client.transport import Transport

Page = TypeVar("Page", bound=BaseModel)


class Calls:
    _transport: Transport

    def _pages(self, model: type[Page], path: str, **filters: Any) -> Iterator[Page]:
        query = {"limit": 100, **query_of(**filters)}
        while True:
            yield (page := self._transport.ask(model, "GET", path, params=query))
            if (cursor := vars(page)["next_cursor"]) is None:
                return
            query["cursor"] = cursor


def body_of(**fields: Any) -> Any:
    """Of a model, only the fields that were set: the service tells those from defaults."""
    return {
        name: value.model_dump(mode="json", exclude_unset=True)
        if isinstance(value, BaseModel)
        else to_jsonable_python(value)
        for name, value in fields.items()
    }


def query_of(**filters: Any) -> dict[str, Any]:
    return {name: value for name, value in body_of(**filters).items() if value is not None}


def once(key: str | None) -> dict[str, str]:
    return {"Idempotency-Key": key or str(uuid.uuid4())}


def course_path(*parts: str) -> str:
    return path_of("courses", *parts)


def path_of(*parts: str) -> str:
    # Dots too: a client would fold an id such as ".." into the path of the course itself.
    quoted = (quote(part, safe="", errors="replace").replace(".", "%2E") for part in parts)
    return "/" + "/".join(quoted)
