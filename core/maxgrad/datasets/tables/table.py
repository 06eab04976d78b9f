"""Rows and columns, whatever kind of file they came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.names import clean_label, quoted
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.datasets.tables.headings import IMAGE_HEADINGS, KNOWN_HEADINGS, heading_key

Row = Sequence[object]
NumberedRow = tuple[int, Row]

_SAMPLE_ROWS = 500
_ROWS_ABOVE_HEADER = 50
_FAILED_FORMULAS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}
_EXCEL_TEXT = re.compile(r'="(.*)"')


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Callable[[], Iterator[NumberedRow]]
    """Each with its line or row number. A row is never narrower than `columns`."""
    sheet: str = ""
    embedded: frozenset[int] = frozenset()
    """The columns that hold images' own bytes."""
    code_names: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """For a column of class numbers, the names that the file gives them."""
    light_rows: Callable[[], Iterator[NumberedRow]] | None = None
    """The rows without their embedded images."""

    @cached_property
    def sample(self) -> list[Row]:
        """Rows from all over the table, which is often sorted by class."""
        kept: list[Row] = []
        step = 1
        for count, (_, row) in enumerate((self.light_rows or self.rows)()):
            if count % step == 0:
                kept.append(row)
                if len(kept) == 2 * _SAMPLE_ROWS:
                    kept, step = kept[::2], 2 * step
        return kept

    def values(self, column: int) -> list[str]:
        """The sample's cells in this column that are not empty."""
        return [text for row in self.sample if (text := text_of(row[column]))]

    def with_header_as_row(self) -> "Table":
        rows = lambda: chain([(1, self.columns)], self.rows())  # noqa: E731
        return replace(self, columns=_numbered(len(self.columns)), rows=rows)


def text_of(cell: object) -> str:
    """Every cell is text: `007`, `NA` and `None` stay as they are."""
    if isinstance(cell, str):
        text = cell.strip()
        if text in _FAILED_FORMULAS:
            return ""
        return match[1] if text[:1] == "=" and (match := _EXCEL_TEXT.fullmatch(text)) else text
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else repr(cell)
    if isinstance(cell, list):
        return ", ".join(str(part) for part in cell)
    return "" if cell is None else str(cell)


def bad_file(name: str, why: str) -> MaxgradError:
    return MaxgradError("bad_label_file", f"{quoted(name)} cannot be read: {why}.")


def from_records(records: Callable[[], Iterable[tuple[int, Mapping[str, object]]]]) -> Table:
    """JSON objects, whose keys may differ from one to the next, even in letter case."""
    columns: dict[str, str] = {}
    for _, record in records():
        for key in record:
            columns.setdefault(key.strip().casefold(), clean_label(key))

    def rows() -> Iterator[NumberedRow]:
        for number, record in records():
            cells = {key.strip().casefold(): cell for key, cell in record.items()}
            yield number, [cells.get(key) for key in columns]

    return Table(list(columns.values()), rows)


def from_grid(grid: Callable[[], Iterator[NumberedRow]], sheet: str = "") -> Table:
    """Cells as a person laid them out: perhaps under a title, perhaps with no header."""

    def filled() -> Iterator[NumberedRow]:
        return ((number, row) for number, row in grid() if any(map(text_of, row)))

    top = [
        [clean_label(text_of(cell)) for cell in row]
        for _, row in islice(filled(), _ROWS_ABOVE_HEADER)
    ]
    header, start = _header_and_start(top)
    columns = _numbered(max(map(len, top[start:]), default=0)) if header is None else top[header]

    def rows() -> Iterator[NumberedRow]:
        for number, row in islice(filled(), start, None):
            if len(row) < len(columns):
                row = [*row, *[""] * (len(columns) - len(row))]
            # Files that were joined end to end repeat their header.
            if not all(
                clean_label(text_of(c)) == name for c, name in zip(row, columns, strict=False)
            ):
                yield number, row

    return Table(columns, rows, sheet)


def _header_and_start(top: list[list[str]]) -> tuple[int | None, int]:
    widths = [sum(map(bool, row)) for row in top]
    wide = [at for at, width in enumerate(widths) if width >= 2]
    if not wide:
        return (0, 1) if top else (None, 0)
    first_image = next((at for at in wide if any(map(has_image_suffix, top[at]))), None)
    above = [at for at in wide if first_image is None or at < first_image]

    def likeness(at: int) -> tuple[int, int]:
        return sum(heading_key(cell) in KNOWN_HEADINGS for cell in top[at]), widths[at]

    possible = [
        at
        for at in wide
        if at in above or (likeness(at)[0] > 1 and not any(map(has_image_suffix, top[at])))
    ]
    if named := [at for at in possible if IMAGE_HEADINGS & set(map(heading_key, top[at]))]:
        header = max(named, key=likeness)
    elif first_image is None:
        usual = sorted(widths[at] for at in wide)[len(wide) // 2]
        header = next(at for at in wide if widths[at] >= usual - (not top[at][0]))
    elif above:
        header = max(reversed(above), key=likeness)
    else:
        return None, next(at for at, row in enumerate(top) if any(map(has_image_suffix, row)))
    return header, header + 1


def _numbered(count: int) -> list[str]:
    return [f"column {number}" for number in range(1, count + 1)]
