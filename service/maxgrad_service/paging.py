"""Pages of an owner's jobs or uploads, newest first."""

import re
from collections.abc import Callable
from typing import TypeVar

from flask import Request
from pydantic import BaseModel
from redis import Redis

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs.listings import cursors_before, id_in

Entry = TypeVar("Entry", bound=BaseModel)

DEFAULT_PAGE, LARGEST_PAGE = 20, 100
CURSOR_PATTERN = "^[0-9a-f]{49}$"
FULL_PAGE_BYTES = 1_000_000  # a page ends early once it holds this much


def read_page(
    request: Request, redis: Redis, listing: str, find: Callable[[str], Entry | None]
) -> tuple[list[Entry], str | None]:
    """The entries that the query's `cursor` and `limit` ask for, and the next page's cursor."""
    cursor, limit = page_arguments(request)
    cursors = cursors_before(redis, listing, cursor, limit + 1)
    entries: list[Entry] = []
    size = 0
    for place, cursor in enumerate(cursors):
        if place == limit or size >= FULL_PAGE_BYTES:
            return entries, cursors[place - 1]
        if entry := find(id_in(cursor)):
            entries.append(entry)
            size += len(entry.model_dump_json())
    return entries, None


def page_arguments(request: Request) -> tuple[str | None, int]:
    cursor, limit = request.args.get("cursor"), request.args.get("limit", str(DEFAULT_PAGE))
    if cursor is not None and not re.fullmatch(CURSOR_PATTERN, cursor):
        detail = "'cursor' must be the 'next_cursor' of the page before."
    elif not re.fullmatch(r"[0-9]{1,3}", limit) or not 1 <= int(limit) <= LARGEST_PAGE:
        detail = f"'limit' must be a whole number from 1 to {LARGEST_PAGE}."
    else:
        return cursor, int(limit)
    raise MaxgradError(Code.INVALID_REQUEST, detail)
