"""Pages: of an owner's jobs or uploads, newest first, and of lists of images."""

import re
from collections.abc import Callable, Sequence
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
DEFAULT_IMAGES, MOST_IMAGES = 100, 1000
NUMBER_PATTERN = "^[0-9]{1,9}$"
FULL_PAGE_BYTES = 1_000_000  # a page ends early once it holds this much


def read_page(
    request: Request,
    redis: Redis,
    listing: str,
    find: Callable[[str], Entry | None],
    only: Sequence[str] | None = None,
) -> tuple[list[Entry], str | None]:
    """The entries that the query's `cursor` and `limit` ask for, and the next page's cursor.

    `only` holds the cursors of the entries that a filter leaves.
    """
    cursor, limit = page_arguments(request)
    if only is None:
        cursors = cursors_before(redis, listing, cursor, limit + 1)
    else:
        cursors = [it for it in only if cursor is None or it < cursor]
    entries: list[Entry] = []
    size = 0
    for count, cursor in enumerate(cursors):
        if count == limit or size >= FULL_PAGE_BYTES:
            return entries, cursors[count - 1]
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


def numbered_page(request: Request) -> slice:
    """For a list that stands still, so that its cursor is a position."""
    cursor, limit = request.args.get("cursor", "0"), request.args.get("limit", str(DEFAULT_IMAGES))
    if not re.fullmatch(NUMBER_PATTERN, cursor):
        detail = "'cursor' must be the 'next_cursor' of the page before."
    elif not re.fullmatch(NUMBER_PATTERN, limit) or not 1 <= int(limit) <= MOST_IMAGES:
        detail = f"'limit' must be a whole number from 1 to {MOST_IMAGES}."
    else:
        return slice(int(cursor), int(cursor) + int(limit))
    raise MaxgradError(Code.INVALID_REQUEST, detail)
