"""Hugging Face's Parquet: each row holds an image's bytes, or else its path."""

from dataclasses import replace

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import UNLABELLED, LabelRow, ParsedLabels
from maxgrad.datasets.formats.table import plan_for, plan_tables
from maxgrad.datasets.formats.tables.rows import text_of
from maxgrad.datasets.limits import check_expansion, check_image_count
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.sources.embedded import EmbeddedImage


def recognises(file: LabelFile) -> bool:
    return file.kind == "parquet" and bool(file.tables[0].embedded)


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    plan = plan_tables(file, lambda table: plan_for(table, file, spec, finder))[0]
    rows: list[LabelRow] = []
    packed, unpacked = file.path.stat().st_size, 0
    for number, row in plan.table.rows():
        cell = row[plan.image]
        content, path = (
            (cell.get("bytes"), cell.get("path")) if isinstance(cell, dict) else (cell, cell)
        )
        content = content if isinstance(content, bytes) else None
        name = text_of(path) if isinstance(path, str) else ""
        labelled = plan.label_row(
            name or (f"{file.name}#{number}" if content else ""), number, row, file
        )
        if labelled.label == "-1":
            labelled = replace(labelled, label=UNLABELLED)
        if content and isinstance(labelled.label, str):
            # One stored value can stand for a million rows, whatever sizes the file declares.
            unpacked += len(content)
            check_expansion(packed, unpacked)
            labelled = replace(
                labelled, content=EmbeddedImage(file.work.keep(content), f"{file.uri}#{number}")
            )
        rows.append(labelled)
        check_image_count(len(rows), file.work.settings)
    return plan.parsed(rows)


def skip_rows(file: LabelFile, skip_log: SkipLog) -> None:
    """The images of a shard without labels are in no folder, where they would be counted."""
    [table] = file.tables
    for number, _ in (table.light_rows or table.rows)():
        skip_log.skip(f"{file.name}#{number}", UNLABELLED.code, UNLABELLED.detail)
