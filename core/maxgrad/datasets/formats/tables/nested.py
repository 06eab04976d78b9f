"""Fields inside a record's fields, as columns with dotted names: `job-metadata.class-name`."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from maxgrad.datasets.formats.tables.rows import NumberedRow, Row, Table
from maxgrad.datasets.text import clean_label

# A record may hold a map with a key for every class or pixel. Labels lie nearer the top.
_DEEPEST = 4
_MOST_COLUMNS = 200
_LONGEST_LITERAL = 10_000  # Python's parser takes much memory
_ENCODED = re.compile(r"""\{\s*["'}]|\[\s*[\[\]{"'\d]""")

FieldPath = tuple[str, ...]


def decoded(cell: object) -> object:
    """The list or object in a cell of text, as JSON or Python writes it, or else the cell."""
    if isinstance(cell, str) and _ENCODED.match(cell):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(cell[:_LONGEST_LITERAL])
            return json.loads(json.dumps(value))
    return cell


def with_nested_columns(table: Table) -> Table:
    """The table with one more column for each value in the cells that hold objects."""
    if any(decoded(cell) is not cell for row in table.sample for cell in row):
        table = _with_rows(table, lambda row: list(map(decoded, row)))
    found = dict.fromkeys(
        (at, path)
        for row in table.sample
        for at in range(len(table.columns))
        if at not in table.embedded
        for path in islice(_paths_in(row[at], ()), _MOST_COLUMNS)
        if path
    )
    if not found:
        return table
    fields = list(islice(found, _MOST_COLUMNS))
    names = [clean_label(".".join((table.columns[at], *path))) for at, path in fields]
    nested = frozenset(range(len(table.columns), len(table.columns) + len(names)))
    wide = _with_rows(table, lambda row: [*row, *(_value_at(row[at], path) for at, path in fields)])
    return replace(wide, columns=[*table.columns, *names], nested=nested)


def _with_rows(table: Table, change: Callable[[Row], Row]) -> Table:
    def changed(rows: Callable[[], Iterator[NumberedRow]]) -> Iterator[NumberedRow]:
        return ((number, change(row)) for number, row in rows())

    light = partial(changed, table.light_rows or table.rows)
    return replace(table, rows=partial(changed, table.rows), light_rows=light)


def metadata_column(table: Table, at: int) -> int | None:
    """SageMaker numbers the classes in `job`, and each record names its own in `job-metadata`."""
    heading = f"{table.columns[at].partition('.')[0]}-metadata"
    return table.columns.index(heading) if table.nested and heading in table.columns else None


def class_map(metadata: object) -> Mapping[str, object]:
    names = _value_at(metadata, ("class-map",))
    return names if isinstance(names, dict) else {}


def _paths_in(value: object, path: FieldPath) -> Iterator[FieldPath]:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = value[0]
    if not isinstance(value, dict):
        yield path
    elif len(path) < _DEEPEST:
        for key, inner in value.items():
            yield from _paths_in(inner, (*path, key))


def _value_at(value: object, path: FieldPath) -> object:
    """A list of objects gives the list of their values."""
    if not path:
        return value
    if isinstance(value, list):
        found = (_value_at(part, path) for part in value if isinstance(part, dict))
        return [part for part in found if part is not None]
    return _value_at(value.get(path[0]), path[1:]) if isinstance(value, dict) else None
