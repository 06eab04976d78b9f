"""CSV and its kin, with whatever separator they were saved with."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from maxgrad.datasets.formats.tables.headings import KNOWN_HEADINGS, heading_key
from maxgrad.datasets.formats.tables.rows import NumberedRow, Table, bad_file, from_grid
from maxgrad.datasets.signatures import SUFFIX_PATTERN, has_image_suffix

# A tie goes to the earlier one: a comma is the likeliest to be part of a label.
_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 200  # from which the separator is told
_LONGEST_CELL = 1 << 26  # room for an image as a data URI
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_IMAGE_NAME = re.compile(rf"{SUFFIX_PATTERN}\b")


def delimited_table(name: str, lines: Callable[[], Iterator[str]]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    top = list(islice(filter(str.strip, lines()), _SAMPLE_LINES))
    hint = _EXCEL_HINT.fullmatch(top[0]) if top else None
    if hint and hint[1] in _SEPARATORS + ":":
        separator = hint[1]
    elif _is_spaced(top):
        separator = " "
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fitness(top, separator))

    def grid() -> Iterator[NumberedRow]:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
        line = 1
        try:
            for row in reader:
                if reader.line_num > line and any(_swallows_rows(cell, separator) for cell in row):
                    raise bad_file(name, f"a quotation mark on line {line} is never closed")
                if not (len(row) == 1 and row[0].startswith("#")):
                    yield line, row
                line = reader.line_num + 1
        except csv.Error:
            raise bad_file(name, f"line {line} is not a row of a table") from None

    return from_grid(name, grid)


def _is_spaced(lines: list[str]) -> bool:
    """Spaces separate columns only under a known header, such as `image label`."""
    rows = [line.split() for line in lines]
    known = [word for word in rows[0] if heading_key(word) in KNOWN_HEADINGS] if rows else []
    plain = not any(separator in line for line in lines[:1] for separator in _SEPARATORS)
    return plain and len(known) > 1 and len(set(map(len, rows))) == 1


def _fitness(lines: list[str], separator: str) -> tuple[int, int]:
    """How many cells come out as headings or file names, then how many rows are equally wide."""
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0, 0
    rows = [row for row in rows if len(row) > 1]
    headings = max((sum(heading_key(c) in KNOWN_HEADINGS for c in row) for row in rows), default=0)
    images = sum(any(has_image_suffix(cell.strip()) for cell in row) for row in rows)
    return headings + images, max(Counter(map(len, rows)).values(), default=0)


def _swallows_rows(cell: str, separator: str) -> bool:
    """Do the later lines of a quoted cell look like rows of the table?"""
    later_lines = cell.splitlines()[1:]
    alike = [line for line in later_lines if separator in line]
    return any(map(_IMAGE_NAME.search, alike)) or (len(alike) == len(later_lines) > 2)
