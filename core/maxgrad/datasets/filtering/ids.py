"""Ids that a request names: the file that each belongs to, and help for one that is mistyped."""

import heapq
import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import Box
from maxgrad.datasets.paths import base_of
from maxgrad.datasets.text import listed, quoted

# Comparing letter by letter is slow, so only the ids that share most fragments are compared.
_SHORTLIST = 50
_FRAGMENT = 3
_LONGEST_COMPARED = 100  # characters, counted from the end, where the file's name is
_ADDED_TO_ID = re.compile(r"(?:#-?\d+,-?\d+,\d+,\d+)?(?:#[0-9a-f]{12})?$")


def crop_suffix(box: Box) -> str:
    return "#" + ",".join(str(round(side)) for side in box)


def image_of(id: str) -> str:
    """`a/1.jpg` for `a/1.jpg#8,8,40,30`: the id that the image has before it is opened."""
    return _ADDED_TO_ID.sub("", id, count=1) if "#" in id else id


def nearest_ids(id: str, known: Iterable[str], count: int = 3) -> list[str]:
    wanted = id.casefold()[-_LONGEST_COMPARED:]
    name = base_of(wanted)
    fragments = {wanted[at : at + _FRAGMENT] for at in range(len(wanted) - _FRAGMENT + 1)}

    def shared_fragments(other: str) -> tuple[int, int]:
        return sum(map(other.casefold().__contains__, fragments)), -len(other)

    def likeness(other: str) -> tuple[bool, float]:
        other = other.casefold()[-_LONGEST_COMPARED:]
        return base_of(other) == name, SequenceMatcher(None, wanted, other).ratio()

    shortlist = heapq.nlargest(_SHORTLIST, known, key=shared_fragments)
    return heapq.nlargest(count, sorted(set(shortlist)), key=likeness)


def refuse_unknown_ids(field: str, ids: Iterable[str], known: Collection[str]) -> None:
    """`field` is the request's name for `ids`. Give `known` as a set or a dict."""
    if unknown := [id for id in ids if id not in known]:
        detail = f"'{field}' names {listed(unknown)}, which no image has as its id. "
        raise MaxgradError(Code.UNKNOWN_IMAGE, detail + suggestion(unknown[0], known))


def suggestion(id: str, known: Iterable[str]) -> str:
    return f"The ids nearest to {quoted(id)} are {listed(nearest_ids(id, known))}."
