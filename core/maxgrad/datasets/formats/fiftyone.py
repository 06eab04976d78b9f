"""FiftyOne's classification and detection exports (`labels.json`), and its own `samples.json`."""

from dataclasses import replace
from typing import Any

from maxgrad.datasets.formats.annotations import Record, checked, one_field
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import UNLABELLED, LabelRow, Reading, SkipReason, labels_in
from maxgrad.datasets.formats.tables.rows import numbered, text_of
from maxgrad.datasets.images.boxes import FRACTIONS, box_of
from maxgrad.datasets.items import Split
from maxgrad.datasets.paths import split_named
from maxgrad.datasets.text import quoted

_LISTS = {"Classifications": "classifications", "Detections": "detections"}


class _Label(Record):
    bounding_box: tuple[float, ...] = ()


def recognises(file: LabelFile) -> bool:
    is_export = "classes" in file.document and isinstance(file.document.get("labels"), dict)
    return is_export or ("samples" in file.document and '"_media_type"' in file.start)


def read(file: LabelFile) -> Reading:
    if isinstance(targets := file.document.get("labels"), dict):
        return Reading([row for id, target in targets.items() for row in _rows(id, target, file)])
    fields: dict[str, dict[int, Any]] = {}
    for number, sample in enumerate(file.records):
        for key, value in sample.items():
            kind = str(value.get("_cls")) if isinstance(value, dict) else ""
            if kind == "Classification" or kind in _LISTS:
                target = value.get(_LISTS[kind], []) if kind in _LISTS else value
                fields.setdefault(key, {})[number] = target
    name, choices = one_field(dict.fromkeys(fields, ()), "field", file)
    rows = []
    for number, sample in enumerate(file.records):
        own = _rows(str(sample.get("filepath")), fields.get(name or "", {}).get(number), file)
        rows += [replace(row, split=_split(sample.get("tags"))) for row in own]
    return Reading(rows, column=name, choices=choices)


def _split(tags: Any) -> Split | None:
    return (
        next(filter(None, (split_named(str(tag)) for tag in tags)), None)
        if isinstance(tags, list)
        else None
    )


def _rows(image: str, target: Any, file: LabelFile) -> list[LabelRow]:
    """A target is null, a label, or a list of labels. A label is a name, a number or a record."""
    if target is None or target == []:
        return [LabelRow(image, UNLABELLED if target is None else ())]
    parts = target if isinstance(target, list) else [target]
    names, rows = numbered(file.document.get("classes")), []
    for part in (part if isinstance(part, dict) else {"label": part} for part in parts):
        [found] = checked(_Label, [part], "label", file)
        text = text_of(part.get("label"))
        labels = labels_in([text if text in names.values() else names.get(text, text)])
        if names and text not in names and not isinstance(part.get("label"), str | None):
            labels = SkipReason("bad_row", f"The file has no name for the class {quoted(text)}.")
        rows.append(LabelRow(image, labels, box=box_of(found.bounding_box), frame=FRACTIONS))
    return rows


LAYOUT = OneFile("fiftyone", recognises, read)
