"""Hugging Face's Parquet: each row holds an image's bytes, or else its path."""

from dataclasses import replace

from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import UNLABELLED, Confidence, NotLabels, Reading, SkipReason
from maxgrad.datasets.formats.tables.plan import plan_for
from maxgrad.datasets.formats.tables.rows import text_of
from maxgrad.datasets.limits import check_expansion
from maxgrad.datasets.paths import split_named
from maxgrad.datasets.sources.tree import EmbeddedImage
from maxgrad.datasets.text import quoted


def recognises(file: LabelFile) -> bool:
    return file.kind == "parquet" and bool(file.tables[0].embedded)


def read(file: LabelFile) -> Reading:
    if file.kind != "parquet":
        raise NotLabels(f"{quoted(file.name)} is not a Parquet file.")
    [table] = file.tables
    try:
        plan = plan_for(table, file)
    except NotLabels as error:  # Its images are in no folder, where they would be counted.
        ids = [f"{file.name}#{number}" for number, _ in (table.light_rows or table.rows)()]
        raise NotLabels(error.detail, ids) from None
    rows, unpacked = [], 0
    for number, row in plan.table.rows():
        cell = row[plan.image]
        content, path = (
            (cell.get("bytes"), cell.get("path")) if isinstance(cell, dict) else [cell] * 2
        )
        name = text_of(path) if isinstance(path, str) else ""
        found = plan.row(name or (f"{file.name}#{number}" if content else ""), number, row)
        if found.labels == ("-1",):
            found = replace(found, labels=UNLABELLED)
        if content and isinstance(content, bytes) and not isinstance(found.labels, SkipReason):
            # One stored value can stand for a million rows, whatever sizes the file declares.
            check_expansion(file.size, unpacked := unpacked + len(content))
            image = EmbeddedImage(file.work.keep(content), f"{file.uri}#{number}")
            found = replace(found, content=image)
        rows.append(found)
    if all(row.labels is UNLABELLED for row in rows):
        raise NotLabels(f"No row of {quoted(file.name)} has a label.", [r.reference for r in rows])
    reading = plan.reading(rows, file)
    folder = "/".join(part for part in file.name.split("/")[:-1] if not split_named(part))
    # Beside a shard with a usual label column, one without has only other things to offer.
    level = Confidence.SIGNATURE if not plan.labels.is_guess else reading.confidence
    return replace(reading, confidence=level, series=folder)


LAYOUT = OneFile("parquet", recognises, read, has_columns=True)
