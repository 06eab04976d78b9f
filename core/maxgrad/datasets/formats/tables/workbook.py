"""XLSX workbooks: one table a visible sheet."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED

from maxgrad.datasets.formats.tables.rows import NumberedRow, Table, bad_file, from_grid
from maxgrad.datasets.sources.zip_archive import open_zip
from maxgrad.datasets.workspace import Workspace

_LAST_ROW = 1 << 20


def workbook_tables(name: str, path: Path, work: Workspace) -> list[Table]:
    members = open_zip(path, name, work).infolist()
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise bad_file(name, "no spreadsheet packs a workbook this way. Save it again as XLSX")
    sheets = _sheets(name, path)
    return [from_grid(partial(iter, rows), title) for title, rows in sheets.items() if rows]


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
