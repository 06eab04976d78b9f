"""WebDataset: beside each image, a `.cls` file with its class or a `.json` file with a label."""

import re
from dataclasses import replace
from typing import Any

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats import table
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import UNLABELLED, ParsedLabels, one_label
from maxgrad.datasets.formats.per_image.class_lists import ClassLists
from maxgrad.datasets.formats.per_image.file_set import FileSet
from maxgrad.datasets.formats.shapes import Annotated
from maxgrad.datasets.formats.tables.headings import NESTED_LABEL_HEADINGS, heading_key
from maxgrad.datasets.formats.tables.rows import bad_file, from_records
from maxgrad.datasets.paths import folder_of, suffix_of

_IMAGE_COLUMN = "__image__"
_FIELD_NAME = re.compile(r'"([^"\\]+)"\s*:')


def recognises(file: LabelFile, spec: DatasetSpec) -> bool:
    """Cameras and photo sites write JSON beside images too, but with no field like `label`."""
    if suffix_of(file.name) == ".cls":
        return True
    keys = set(map(heading_key, _FIELD_NAME.findall(file.start)))
    wanted = heading_key((spec.label_column or "").rpartition(".")[2])
    has_label = (
        keys & {*NESTED_LABEL_HEADINGS, "cls", wanted or "cls"} or spec.format == "webdataset"
    )
    return file.start.startswith("{") and bool(has_label) and "images" not in keys


def read(files: FileSet, spec: DatasetSpec) -> ParsedLabels:
    suffixes = {suffix_of(file.name) for file in files.files}
    if ".json" in suffixes and (spec.label_column or ".cls" not in suffixes):
        return _from_json(files, spec)
    lists = ClassLists(files, spec)

    def parse(file: LabelFile) -> Annotated:
        label = one_label(file.text().splitlines())
        if isinstance(label, str) and label.isdecimal():
            label = lists.label(label, folder_of(file.name))
        return Annotated(replace(files.row(file), label=UNLABELLED if label == "-1" else label))

    rows = [each.image for each in files.parse(parse, ".cls")]
    lists.check_numbering()
    return ParsedLabels(rows + files.broken)


def _from_json(files: FileSet, spec: DatasetSpec) -> ParsedLabels:
    """The files are the rows of one table."""

    def parse(file: LabelFile) -> dict[str, Any]:
        if not isinstance(file.json, dict):
            raise bad_file(file.name, "it is not one JSON object")
        return file.json | {_IMAGE_COLUMN: files.row(file).reference}

    records = files.parse(parse, ".json")
    rows = from_records(lambda: enumerate(records, 1))
    spec = spec.model_copy(update={"image_column": _IMAGE_COLUMN})
    plan = table.plan_for(rows, files.whole, spec, files.finder)
    return plan.parsed([*plan.label_rows(files.whole), *files.broken])
