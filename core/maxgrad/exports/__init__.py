"""A bundle as a file for another program: one format a module, and one line in `EXPORTS`."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:  # the command's help lists the formats, and must not wait for pydantic
    from maxgrad.bundle import Bundle
    from maxgrad.contract.result import TeachResult

__all__ = ["EXPORTS", "FORMATS", "ExportFormat", "check_export", "export", "write_export"]


@dataclass(frozen=True)
class ExportFormat:
    module: str
    """Where its `write(bundle, file)` is. Loaded on first use, so that importing is quick."""
    media_type: str
    filename: str
    asks: bool = False
    """Whether it asks questions. Its `write` then takes an `ExportedLesson` for the bundle."""
    tasks: tuple[str, ...] = ("name", "all", "find")
    """Those that it can carry."""


EXPORTS: Mapping[str, ExportFormat] = {
    "csv": ExportFormat("spreadsheet", "text/csv", "teaching-set.csv", tasks=("name", "all")),
    "sheet": ExportFormat("sheet", "image/png", "contact-sheet.png"),
    "zip": ExportFormat("numbered_images", "application/zip", "teaching-set.zip"),
    "label-studio": ExportFormat(
        "label_studio", "application/json", "lesson-label-studio.json", asks=True, tasks=("name",)
    ),
    "moodle": ExportFormat(
        "moodle", "application/xml", "lesson-moodle.xml", asks=True, tasks=("name",)
    ),
    "anki": ExportFormat("anki", "application/octet-stream", "lesson.apkg", asks=True),
    "scorm": ExportFormat("scorm", "application/zip", "lesson-scorm.zip", asks=True),
    "html": ExportFormat("offline_page", "text/html", "lesson.html", asks=True),
}
"""The lesson, in each form that it can take."""
FORMATS: Mapping[str, ExportFormat] = {
    **EXPORTS,
    "labels": ExportFormat("labels", "text/csv", "labels.csv", tasks=("name",)),
    "suspects": ExportFormat("suspects", "text/csv", "suspects.csv"),
}
"""With the tables of a review, which are about the dataset."""


def check_export(result: "TeachResult", format: str) -> None:
    """Raises if this result cannot, or may not yet, be exported in this format."""
    from maxgrad.contract.codes import Code
    from maxgrad.contract.errors import MaxgradError

    if format not in FORMATS:
        detail = f"There is no export format {format!r}. Choose one of: {', '.join(FORMATS)}."
        raise MaxgradError(Code.UNKNOWN_FORMAT, detail)
    if result.task not in FORMATS[format].tasks:
        able = ", ".join(name for name, other in EXPORTS.items() if result.task in other.tasks)
        detail = f"The '{format}' export cannot carry the task '{result.task}'. Use {able}."
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if format in EXPORTS:
        result.dataset.check_learners_may_see()


def write_export(
    bundle: "Bundle", format: str, file: IO[bytes], language: str | None = None
) -> None:
    """Write the export, with its pictures inside it, to a binary file, in bounded memory.

    Without a `language`, the player speaks that of the learner's browser, and the rest English.
    """
    from maxgrad.exports.lesson import read_lesson
    from maxgrad.player.catalogues import check_language

    check_export(bundle.result, format)
    language = check_language(language) if language else None
    source = read_lesson(bundle, language) if FORMATS[format].asks else bundle
    import_module(f"{__name__}.{FORMATS[format].module}").write(source, file)


def export(bundle: "Bundle", format: str, language: str | None = None) -> bytes:
    """The same in memory."""
    file = io.BytesIO()
    write_export(bundle, format, file, language)
    return file.getvalue()
