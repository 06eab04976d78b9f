"""A bundle as a file for another program: one format a module, and one line in `EXPORTS`."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:  # the command's help lists the formats, and must not wait for pydantic
    from maxgrad.bundle import Bundle

__all__ = ["EXPORTS", "FORMATS", "ExportFormat", "export", "write_export"]


@dataclass(frozen=True)
class ExportFormat:
    module: str
    """Where its `write(bundle, file)` is. Loaded on first use, so that importing is quick."""
    media_type: str
    filename: str


EXPORTS: Mapping[str, ExportFormat] = {
    "csv": ExportFormat("spreadsheet", "text/csv", "teaching-set.csv"),
    "sheet": ExportFormat("sheet", "image/png", "contact-sheet.png"),
    "zip": ExportFormat("numbered_images", "application/zip", "teaching-set.zip"),
    "label-studio": ExportFormat("label_studio", "application/json", "lesson-label-studio.json"),
    "moodle": ExportFormat("moodle", "application/xml", "lesson-moodle.xml"),
    "anki": ExportFormat("anki", "application/octet-stream", "lesson.apkg"),
    "scorm": ExportFormat("scorm", "application/zip", "lesson-scorm.zip"),
    "html": ExportFormat("offline_page", "text/html", "lesson.html"),
}
"""The lesson, in each form that it can take."""
FORMATS: Mapping[str, ExportFormat] = {
    **EXPORTS,
    "labels": ExportFormat("labels", "text/csv", "labels.csv"),
    "suspects": ExportFormat("suspects", "text/csv", "suspects.csv"),
}
"""With the tables of a review, which are about the dataset."""


def write_export(bundle: "Bundle", format: str, file: IO[bytes]) -> None:
    """Write the export, with its pictures inside it, to a binary file, in bounded memory."""
    from maxgrad.contract.codes import Code
    from maxgrad.contract.errors import MaxgradError

    if format not in FORMATS:
        detail = f"There is no export format {format!r}. Choose one of: {', '.join(FORMATS)}."
        raise MaxgradError(Code.UNKNOWN_FORMAT, detail)
    import_module(f"{__name__}.{FORMATS[format].module}").write(bundle, file)


def export(bundle: "Bundle", format: str) -> bytes:
    """The same in memory."""
    file = io.BytesIO()
    write_export(bundle, format, file)
    return file.getvalue()
