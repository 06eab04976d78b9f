"""WebDataset: beside each image, a `.cls` file with its class or a `.json` file with a label."""

import re
from dataclasses import replace
from typing import Any

from maxgrad.datasets.formats.annotations import Annotated
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.per_image.class_lists import ClassLists
from maxgrad.datasets.formats.reading import UNLABELLED, Confidence, Reading, labels_in
from maxgrad.datasets.formats.tables.headings import NESTED_LABEL_HEADINGS, heading_key
from maxgrad.datasets.formats.tables.plan import plan_for
from maxgrad.datasets.formats.tables.rows import bad_file, from_records
from maxgrad.datasets.paths import folder_of, suffix_of

_IMAGE_COLUMN = "__image__"
_FIELD_NAME = re.compile(r'"([^"\\]+)"\s*:')


def recognises(file: LabelFile) -> bool:
    """Cameras and photo sites write JSON beside images too, but with no field like `label`."""
    if suffix_of(file.name) == ".cls":
        return True
    keys = set(map(heading_key, _FIELD_NAME.findall(file.start)))
    wanted = heading_key((file.spec.label_column or "").rpartition(".")[2])
    has_label = (
        keys & {*NESTED_LABEL_HEADINGS, "cls", wanted or "cls"} or file.spec.format == "webdataset"
    )
    return file.start.startswith("{") and bool(has_label) and "images" not in keys


def read(files: FileSet) -> Reading:
    suffixes = {suffix_of(file.name) for file in files.files}
    if ".json" in suffixes and (files.spec.label_column or ".cls" not in suffixes):
        return _from_json(files)
    lists = ClassLists(files)

    def parse(file: LabelFile) -> Annotated:
        labels = labels_in(file.text().splitlines())
        if isinstance(labels, tuple) and all(map(str.isdecimal, labels)):
            labels = lists.label(labels, folder_of(file.name))
        return Annotated(
            replace(files.row(file), labels=UNLABELLED if labels == ("-1",) else labels)
        )

    rows = [each.image for each in files.parse(parse, ".cls")]
    lists.check_numbering()
    return Reading(rows + files.broken)


def _from_json(files: FileSet) -> Reading:
    """The files are the rows of one table."""

    def parse(file: LabelFile) -> dict[str, Any]:
        if not isinstance(file.json, dict):
            raise bad_file(file.name, "it is not one JSON object")
        return file.json | {_IMAGE_COLUMN: files.row(file).reference}

    table = from_records(files.whole.name, files.parse(parse, ".json"))
    plan = plan_for(table, files.whole, _IMAGE_COLUMN)
    reading = plan.reading([*plan.label_rows(), *files.broken], files.whole)
    is_stated = reading.confidence == Confidence.STATED  # A mere `category` may be a note.
    return reading if is_stated else replace(reading, confidence=Confidence.LAST_RESORT)


LAYOUT = FilePerImage("webdataset", (".cls", ".json"), recognises, read)
