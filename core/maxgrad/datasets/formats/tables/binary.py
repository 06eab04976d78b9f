"""Tables in XLSX workbooks, one a visible sheet, and in Parquet files, with their class names."""

import json
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED

from maxgrad.datasets.formats.tables.rows import NumberedRow, Table, bad_file, from_grid
from maxgrad.datasets.limits import check_expansion, check_image_count
from maxgrad.datasets.sources.zip_archive import open_zip
from maxgrad.datasets.workspace import Workspace

_LAST_ROW = 1 << 20
_IMAGES_PER_BATCH = 16
_ROWS_PER_BATCH = 1024


def workbook_tables(name: str, path: Path, work: Workspace) -> list[Table]:
    members = open_zip(path, name, work).infolist()
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise bad_file(name, "no spreadsheet packs a workbook this way. Save it again as XLSX")
    sheets = _sheets(name, path)
    return [from_grid(name, partial(iter, rows), title) for title, rows in sheets.items() if rows]


def _sheets(name: str, path: Path) -> dict[str, list[NumberedRow]]:
    import openpyxl

    # It warns of styles and extensions that it would not write back; we only read.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    try:
        with path.open("rb") as file:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: list(_rows(sheet)) for sheet in visible}
    except Exception:  # openpyxl raises nearly every type on a damaged file.
        raise bad_file(name, "it is damaged, or not XLSX. Save it as XLSX or CSV") from None


def _rows(sheet: Any) -> Iterator[NumberedRow]:
    sheet.reset_dimensions()  # The stated size is often wrong.
    for number, row in enumerate(sheet.iter_rows(max_row=_LAST_ROW), 1):
        cells = [_as_shown(cell) for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        if cells:
            yield number, cells


def _as_shown(cell: Any) -> object:
    value = cell.value
    if type(value) is int and re.fullmatch("0{2,32}", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return value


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
    return Table(
        name, columns, partial(rows, frozenset()), "", embedded, names, partial(rows, embedded)
    )


def _holds_bytes(kind: Any) -> bool:
    from pyarrow import types

    if types.is_struct(kind):
        return any(field.name == "bytes" for field in kind)
    return bool(types.is_binary(kind) or types.is_large_binary(kind))


def _names(metadata: dict[bytes, bytes] | None, column: str) -> dict[str, str]:
    try:
        feature = json.loads((metadata or {})[b"huggingface"])["info"]["features"][column]
        # A list of labels is described by its element.
        feature = feature[0] if isinstance(feature, list) else feature.get("feature", feature)
        names = feature["names"]
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        return {}
    return {str(n): str(name) for n, name in enumerate(names)} if isinstance(names, list) else {}
