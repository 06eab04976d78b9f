"""Fields inside a record's fields, as columns with dotted names: `job-metadata.class-name`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

from maxgrad.datasets.formats.tables.rows import NumberedRow, Table
from maxgrad.datasets.text import clean_label

# A record may hold a map with a key for every class or pixel. Labels lie nearer the top.
_DEEPEST = 4
_MOST_COLUMNS = 200

FieldPath = tuple[str, ...]


def with_nested_columns(table: Table) -> Table:
    """The table with one more column for each value in the cells that hold objects."""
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

    def widened(light: bool) -> Iterator[NumberedRow]:
        for number, row in (table.light_rows or table.rows)() if light else table.rows():
            yield number, [*row, *(_value_at(row[at], path) for at, path in fields)]

    return replace(
        table,
        columns=[*table.columns, *names],
        rows=partial(widened, False),
        light_rows=partial(widened, True),
        nested=frozenset(range(len(table.columns), len(table.columns) + len(names))),
    )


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
