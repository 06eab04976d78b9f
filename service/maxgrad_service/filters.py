"""A filter that a route does not know is refused: ignoring it would answer another question."""

import re
from collections.abc import Sequence

from flask import Request

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad_service.openapi import Node

_PLACEHOLDER = re.compile(r"<[^>]*>|\{[^}]*\}")


class KnownFilters:
    """Of every route about a course, and of every list, as the OpenAPI document has them."""

    def __init__(self, paths: Node) -> None:
        self._by_route: dict[tuple[str, str], dict[str, Node]] = {}
        for path, operations in paths.items():
            for method in operations.keys() - {"parameters"}:
                parameters = operations[method].get("parameters", [])
                names = {it["name"]: it["schema"] for it in parameters if it["in"] == "query"}
                if (path.startswith("/courses") or "cursor" in names) and "signature" not in names:
                    self._by_route[method.upper(), _PLACEHOLDER.sub("", path)] = names

    def check(self, request: Request) -> None:
        if not (request.query_string and request.url_rule):
            return
        known = self._by_route.get((request.method, _PLACEHOLDER.sub("", request.url_rule.rule)))
        if known is None:
            return
        for name, values in request.args.lists():
            if name not in known:
                takes = ", ".join(f"'{it}'" for it in known) or "none"
                detail = f"This route has no filter '{name[:100]}'. It takes {takes}."
                raise MaxgradError(Code.UNKNOWN_FIELD, detail)
            if len(values) > 1 and known[name].get("type") != "array":
                raise MaxgradError(Code.INVALID_REQUEST, f"Give '{name}' once.")


def one_of(request: Request, name: str, known: Sequence[str]) -> str | None:
    value = request.args.get(name)
    if value is not None and value not in known:
        raise MaxgradError(Code.INVALID_REQUEST, f"'{name}' must be one of {', '.join(known)}.")
    return value
