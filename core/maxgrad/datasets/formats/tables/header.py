"""Which of a table's first rows is its header."""

import re

from maxgrad.datasets.formats.tables.headings import IMAGE_HEADINGS, KNOWN_HEADINGS, heading_key
from maxgrad.datasets.signatures import has_image_suffix


def header_and_start(top: list[list[str]]) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    widths = [sum(map(bool, row)) for row in top]
    wide = [at for at, width in enumerate(widths) if width >= 2]
    if not wide:
        return (0, 1) if top else (None, 0)
    first_image = next((at for at in wide if any(map(has_image_suffix, top[at]))), None)
    above = [at for at in wide if first_image is None or at < first_image]
    known = {at: _known_headings(top, at) for at in wide}

    def likeness(at: int) -> tuple[int, int]:
        return len(known[at]), widths[at]

    possible = [
        at
        for at in wide
        if at in above or (len(known[at]) > 1 and not any(map(has_image_suffix, top[at])))
    ]
    if named := [at for at in possible if IMAGE_HEADINGS.intersection(known[at])]:
        header = max(named, key=likeness)
    elif first_image is None:
        usual = sorted(widths[at] for at in wide)[len(wide) // 2]
        full = [at for at in wide if widths[at] >= usual - (not top[at][0])]
        header = next((at for at in full if not _is_form_field(top[at])), full[0])
    elif above:
        header = max(reversed(above), key=likeness)
    else:
        return None, next(at for at, row in enumerate(top) if any(map(has_image_suffix, row)))
    return header, header + 1


def _known_headings(top: list[list[str]], at: int) -> list[str]:
    """The row's known headings. One alone may be part of a title, or a class such as `photo`."""
    row = top[at]
    places = [place for place, cell in enumerate(row) if heading_key(cell) in KNOWN_HEADINGS]
    if len(places) == 1 and (_is_title(top, at) or _is_data(top, at, places[0])):
        return []
    return [heading_key(row[place]) for place in places]


def _is_title(top: list[list[str]], at: int) -> bool:
    below = top[at + 1 :]
    longer = sum(any(row[_length(top[at]) :]) for row in below)
    return _is_form_field(top[at]) or 2 * longer > len(below)


def _is_form_field(row: list[str]) -> bool:
    """As in `Name:,Jo Smith`."""
    cells = list(filter(None, row))
    return cells[0].endswith(":") and not cells[1].endswith(":")


def _is_data(top: list[list[str]], at: int, place: int) -> bool:
    """Does the word come again in its column, or does the row follow on, as `img2` on `img1`?"""
    row = top[at]
    if any(other != row and other[place : place + 1] == [row[place]] for other in top):
        return True
    return at > 0 and any(
        cell != earlier and re.sub(r"\d+", "0", cell) == re.sub(r"\d+", "0", earlier)
        for cell, earlier in zip(row, top[at - 1], strict=False)
    )


def _length(row: list[str]) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell)
