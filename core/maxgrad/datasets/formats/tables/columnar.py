"""Parquet files, with the class names that Hugging Face keeps in the schema."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from maxgrad.datasets.formats.tables.rows import NumberedRow, Table, bad_file
from maxgrad.datasets.limits import check_expansion, check_image_count
from maxgrad.datasets.workspace import Workspace

_IMAGES_PER_BATCH = 16
_ROWS_PER_BATCH = 1024


def parquet_table(name: str, path: Path, work: Workspace) -> Table:
    import pyarrow
    import pyarrow.parquet

    faults = (pyarrow.ArrowException, OSError, ValueError, OverflowError)
    damaged = bad_file(name, "the Parquet file is damaged or cut short. Download it again")
    open_file = partial(pyarrow.parquet.ParquetFile, path, buffer_size=1 << 20, pre_buffer=False)
    try:
        with open_file() as file:
            schema, about = file.schema_arrow, file.metadata
            size = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
            columns: list[str] = schema.names
            embedded = frozenset(at for at, field in enumerate(schema) if _holds_bytes(field.type))
    except faults:
        raise damaged from None
    check_image_count(about.num_rows, work.settings)
    work.unpacked.check(size)
    check_expansion(path.stat().st_size, size)

    def batches(wanted: list[str], rows: int) -> Iterator[list[dict[str, object]]]:
        try:
            with open_file() as file:
                for batch in file.iter_batches(rows, columns=wanted, use_threads=False):
                    yield batch.to_pylist()
        except faults:
            raise damaged from None

    def rows(without: frozenset[int]) -> Iterator[NumberedRow]:
        wanted = [column for at, column in enumerate(columns) if at not in without]
        number = 0
        for batch in batches(wanted, _IMAGES_PER_BATCH if embedded - without else _ROWS_PER_BATCH):
            work.progress.check()
            for record in batch:
                number += 1
                yield number, [record.get(column) for column in columns]

    names = {at: found for at, c in enumerate(columns) if (found := _names(schema.metadata, c))}
    return Table(columns, partial(rows, frozenset()), "", embedded, names, partial(rows, embedded))


def _holds_bytes(kind: Any) -> bool:
    from pyarrow import types

    if types.is_struct(kind):
        return any(field.name == "bytes" for field in kind)
    return bool(types.is_binary(kind) or types.is_large_binary(kind))


def _names(metadata: dict[bytes, bytes] | None, column: str) -> list[str]:
    try:
        feature = json.loads((metadata or {})[b"huggingface"])["info"]["features"][column]
        # A list of labels is described by its element.
        feature = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        names = feature["names"]
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        return []
    return [str(name) for name in names] if isinstance(names, list) else []
