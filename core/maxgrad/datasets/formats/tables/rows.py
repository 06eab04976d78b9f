"""Rows and columns, whatever kind of file they came from."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.tables.headings import (
    KNOWN_HEADINGS,
    SPLIT_FLAGS,
    header_and_start,
    heading_key,
)
from maxgrad.datasets.text import clean_label, quoted

Row = Sequence[object]
NumberedRow = tuple[int, Row]

_SAMPLE_ROWS = 1000
_ROWS_ABOVE_HEADER = 50
_FAILED_FORMULAS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}
_EXCEL_TEXT = re.compile(r'="(.*)"')
# Exports put an apostrophe before text that a spreadsheet would run as a formula.
_ESCAPED_FORMULA = re.compile(r"'+\s*[=+\-@＝＋－＠]")


@dataclass(frozen=True)
class Table:
    name: str
    """Its file's."""
    columns: Sequence[str]
    rows: Callable[[], Iterator[NumberedRow]]
    """Each with its line or row number. A row is never narrower than `columns`."""
    sheet: str = ""
    embedded: frozenset[int] = frozenset()
    """The columns that hold images' own bytes."""
    code_names: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """For a column of class numbers, the names that the file gives them."""
    light_rows: Callable[[], Iterator[NumberedRow]] | None = None
    """The rows without their embedded images."""
    nested: frozenset[int] = frozenset()
    """The columns that were lifted out of other columns' cells."""

    @cached_property
    def keys(self) -> list[str]:
        """Each column's `heading_key`. That of `meta.class_name` is its last part's."""
        keys = [heading_key(column) for column in self.columns]
        for at in self.nested:
            if keys[at] not in KNOWN_HEADINGS:
                keys[at] = heading_key(re.split(r"[./]", self.columns[at])[-1])
        return keys

    @cached_property
    def sample(self) -> list[Row]:
        """Rows from all over the table, in order, with a cell of every column that has one."""
        # At random, since a table is often sorted by class, or takes its classes in turn.
        draw = random.Random(0).random
        drawn: list[NumberedRow] = []
        firsts: list[NumberedRow] = []
        blank = list(range(len(self.columns)))
        for count, (_, row) in enumerate((self.light_rows or self.rows)()):
            if blank and any(text_of(row[at]) for at in blank):
                blank = [at for at in blank if not text_of(row[at])]
                firsts.append((count, row))
            if count < _SAMPLE_ROWS:
                drawn.append((count, row))
            elif (slot := int(draw() * (count + 1))) < _SAMPLE_ROWS:
                drawn[slot] = count, row
        kept = dict(drawn + firsts)
        return [kept[count] for count in sorted(kept)]

    @property
    def split_flags(self) -> list[int]:
        return [at for at, key in enumerate(self.keys) if key in SPLIT_FLAGS]

    def values(self, column: int) -> list[str]:
        """The sample's cells in this column that are not empty."""
        return [text for row in self.sample if (text := text_of(row[column]))]

    def with_header_as_row(self) -> "Table":
        rows = lambda: chain([(1, self.columns)], self.rows())  # noqa: E731
        return replace(self, columns=_headings(len(self.columns)), rows=rows)


def text_of(cell: object) -> str:
    """Every cell is text: `007`, `NA` and `None` stay as they are."""
    if isinstance(cell, str):
        text = cell.strip()
        if text in _FAILED_FORMULAS:
            return ""
        if text[:1] == "'" and _ESCAPED_FORMULA.match(text):
            return text[1:]
        return match[1] if text[:1] == "=" and (match := _EXCEL_TEXT.fullmatch(text)) else text
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else repr(cell)
    if isinstance(cell, list):
        return ", ".join(str(part) for part in cell)
    return "" if cell is None else str(cell)


def bad_file(name: str, why: str) -> MaxgradError:
    return MaxgradError(Code.BAD_LABEL_FILE, f"{quoted(name)} cannot be read: {why}.")


def from_records(name: str, records: Sequence[Mapping[str, object]]) -> Table:
    """JSON objects, whose keys may differ from one to the next, even in letter case."""
    columns: dict[str, str] = {}
    for record in records:
        for key in record:
            columns.setdefault(key.strip().casefold(), clean_label(key))

    def rows() -> Iterator[NumberedRow]:
        for number, record in enumerate(records, 1):
            cells = {key.strip().casefold(): cell for key, cell in record.items()}
            yield number, [cells.get(key) for key in columns]

    return Table(name, list(columns.values()), rows)


def from_grid(name: str, grid: Callable[[], Iterator[NumberedRow]], sheet: str = "") -> Table:
    """Cells as a person laid them out: perhaps under a title, perhaps with no header."""

    def filled() -> Iterator[NumberedRow]:
        return ((number, row) for number, row in grid() if any(map(text_of, row)))

    top = [
        [clean_label(text_of(cell)) for cell in row]
        for _, row in islice(filled(), _ROWS_ABOVE_HEADER)
    ]
    header, start = header_and_start(top)
    columns = _headings(max(map(len, top[start:]), default=0)) if header is None else top[header]

    def rows() -> Iterator[NumberedRow]:
        for number, row in islice(filled(), start, None):
            if len(row) < len(columns):
                row = [*row, *[""] * (len(columns) - len(row))]
            # Files that were joined end to end repeat their header.
            if any(clean_label(text_of(c)) != own for c, own in zip(row, columns, strict=False)):
                yield number, row

    return Table(name, columns, rows, sheet)


def _headings(count: int) -> list[str]:
    return [f"column {number}" for number in range(1, count + 1)]


def numbered(names: object, first: int = 0) -> dict[str, Any]:
    """Class names by number, from a list of names or of records, or from a map either way."""
    pairs = names.items() if isinstance(names, dict) else ()
    found: dict[str, str] = {}
    for key, name in enumerate(names, first) if isinstance(names, list) else pairs:
        if isinstance(name, dict):
            key, name = name.get("id", key), name.get("name")
        key, name = (name, key) if isinstance(name, int) else (key, name)
        found |= {str(key): name} if isinstance(name, str) else {}
    return found
