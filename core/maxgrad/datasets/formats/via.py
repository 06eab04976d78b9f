"""VGG Image Annotator, as JSON or CSV. An attribute of regions or files holds the class."""

import math
from dataclasses import replace
from typing import Annotated as With
from typing import Any

from pydantic import BeforeValidator, Field

from maxgrad.datasets.formats import annotations
from maxgrad.datasets.formats.annotations import NO_AREA, Record, Shape, box_about, checked
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import UNLABELLED, LabelRow, Reading, labels_in
from maxgrad.datasets.formats.tables.nested import decoded
from maxgrad.datasets.formats.tables.rows import text_of
from maxgrad.datasets.images.boxes import UPRIGHT_PIXELS, box_of, numbers_in
from maxgrad.datasets.items import Box

_COLUMNS = ("filename", "fileattributes", "regionshapeattributes", "regionattributes")
_SHAPES: dict[float, tuple[str, ...]] = {
    2: ("x", "y", "width", "height"),
    3: ("cx", "cy", "r"),
    4: ("cx", "cy", "rx", "ry"),
}
_POLYGONS = (7, 8)  # the second is a box by its four outermost points
_Fields = With[dict[str, Any], Field(default_factory=dict)]


class _Region(Record):
    shape_attributes: _Fields
    region_attributes: _Fields

    def box(self) -> Box | None:
        def numbers(*names: str) -> list[float]:
            return numbers_in([str(self.shape_attributes.get(name)) for name in names])

        xs, ys = (self.shape_attributes.get(f"all_points_{axis}") for axis in "xy")
        if (
            self.shape_attributes.get("name") == "polygon"
            and isinstance(xs, list)
            and isinstance(ys, list)
        ):
            points = [str(n) for point in zip(xs, ys, strict=False) for n in point]
            return annotations.box_around(numbers_in(points))
        round = box_about(numbers("cx", "cy", "rx", "ry") or numbers("cx", "cy", "r", "r"), times=2)
        round = annotations.turned(round, math.degrees(sum(numbers("theta"))), ellipse=True)
        return round or box_of(numbers("x", "y", "width", "height"))


class _Image(Record):
    filename: str
    file_attributes: _Fields
    regions: With[
        tuple[_Region, ...],
        BeforeValidator(lambda r: list(r.values()) if isinstance(r, dict) else r),
    ] = ()


class _Question(Record):
    aname: str
    options: dict[str, str] = Field(default_factory=dict)

    def answer(self, text: str) -> dict[str, bool] | str:
        chosen = (self.options.get(option, option) for option in text.split(","))
        return dict.fromkeys(chosen, True) if self.options else text


class _Note(Record):
    vid: str
    xy: tuple[float, ...] = ()
    """The shape's number, and then its own numbers. None for a note on the whole file."""
    av: dict[str, str] = Field(default_factory=dict)

    def outline(self) -> dict[str, object]:
        kind, *numbers = self.xy
        if kind in _POLYGONS:
            return {"name": "polygon", "all_points_x": numbers[::2], "all_points_y": numbers[1::2]}
        return dict(zip(_SHAPES.get(kind, ()), numbers, strict=False))


class _View(Record):
    fid_list: tuple[str]


class _File(Record):
    fname: str


class _Project(Record):
    """Version 3, in which everything is known by a number."""

    attribute: dict[str, _Question]
    file: dict[str, _File]
    view: dict[str, _View]
    metadata: dict[str, _Note]

    def as_version_2(self) -> list[Any]:
        images: dict[str, Any] = {
            id: {
                "filename": self.file[view.fid_list[0]].fname,
                "file_attributes": {},
                "regions": [],
            }
            for id, view in self.view.items()
            if view.fid_list[0] in self.file
        }
        for note in (note for note in self.metadata.values() if note.vid in images):
            asked = ((self.attribute.get(id), text) for id, text in note.av.items())
            fields = {question.aname: question.answer(text) for question, text in asked if question}
            if note.xy:
                region = {"shape_attributes": note.outline(), "region_attributes": fields}
                images[note.vid]["regions"].append(region)
            else:
                images[note.vid]["file_attributes"] |= fields
        return list(images.values())


def recognises(file: LabelFile) -> bool:
    first = next(iter(file.document.values()), None)
    is_json = isinstance(first, dict) and {"filename", "regions"} <= first.keys()
    return (
        is_json
        or "_via_img_metadata" in file.document
        or _is_version_3(file)
        or any(set(_COLUMNS) <= set(t.keys) for t in file.tables)
    )


def read(file: LabelFile) -> Reading:
    images = list(checked(_Image, _records(file), "image", file))
    answers: dict[str, list[str]] = {}
    for image in images:
        for fields in (image.file_attributes, *(r.region_attributes for r in image.regions)):
            for key, value in fields.items():
                answers.setdefault(key, []).extend(_ticked(value))
    name, choices = annotations.one_field(
        {n: a for n, a in answers.items() if a}, "attribute", file
    )

    def annotated(image: _Image) -> annotations.Annotated:
        shapes = []
        for region in image.regions:
            labels, box = _ticked(region.region_attributes.get(name or "")), region.box()
            shapes += [annotations.shape(label, box, NO_AREA) for label in labels] or [
                Shape(UNLABELLED)
            ]
        tags = labels_in(_ticked(image.file_attributes.get(name or "")))
        return annotations.Annotated(
            LabelRow(image.filename, tags, frame=UPRIGHT_PIXELS), shapes, is_done=False
        )

    reading = annotations.tags_or_shapes(list(map(annotated, images)), file, name)
    return replace(reading, choices=choices)


def _is_version_3(file: LabelFile) -> bool:
    return _Project.model_fields.keys() <= file.document.keys()


def _records(file: LabelFile) -> list[Any]:
    if _is_version_3(file):
        return next(checked(_Project, [file.document], "project", file)).as_version_2()
    by_key = file.document.get("_via_img_metadata", file.document)
    records = list(by_key.values()) if isinstance(by_key, dict) else []
    for table in (table for table in file.tables if set(_COLUMNS) <= set(table.keys)):
        for _, row in table.rows():
            image, tags, outline, fields = (decoded(row[table.keys.index(key)]) for key in _COLUMNS)
            regions = (
                [{"shape_attributes": outline, "region_attributes": fields or {}}]
                if outline
                else []
            )
            records.append({"filename": image, "file_attributes": tags or {}, "regions": regions})
    return records


def _ticked(value: Any) -> list[str]:
    """Checkboxes are saved as `{"rust": true}`."""
    texts = (
        [name for name, on in value.items() if on] if isinstance(value, dict) else [text_of(value)]
    )
    return list(filter(None, texts))


LAYOUT = OneFile("via", recognises, read)
