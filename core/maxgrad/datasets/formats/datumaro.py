"""Datumaro's JSON, which CVAT also exports: a file for each subset, with numbered labels."""

from dataclasses import replace
from typing import Any

from pydantic import AliasChoices, Field

from maxgrad.datasets.formats import annotations
from maxgrad.datasets.formats.annotations import NO_AREA, Annotated, Record, Shape, checked, shape
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import LabelRow, Reading, SkipReason, labels_in
from maxgrad.datasets.images.boxes import box_of, numbers_in
from maxgrad.datasets.paths import stem_of
from maxgrad.datasets.text import clean_label

_MASK = SkipReason("unsupported_shape", "It is a mask. To teach those, export them as COCO.")


class _Label(Record):
    name: str
    parent: str = ""


class _Annotation(Record):
    type: str
    label_id: int = -1
    bbox: tuple[float, ...] = ()
    points: tuple[float, ...] = ()
    attributes: dict[str, Any] = Field(default_factory=dict)

    def shape(self, label: str) -> Shape:
        is_ellipse = self.type == "ellipse"
        if self.type not in ("bbox", "polygon", "ellipse"):
            return shape(label, None, _MASK if self.type == "mask" else NO_AREA)
        box = box_of(self.bbox) or annotations.box_around(self.points)
        degrees = sum(numbers_in([str(self.attributes.get("rotation"))]))
        found = shape(label, annotations.turned(box, degrees, is_ellipse))
        return found._replace(track=self.attributes.get("track_id"))


class _Image(Record):
    path: str = ""
    size: tuple[float, float] = (0, 0)
    """Height and width."""


class _Item(Record):
    id: str
    annotations: tuple[_Annotation, ...] = ()
    image: _Image = Field(default_factory=_Image, validation_alias=AliasChoices("image", "media"))


def recognises(file: LabelFile) -> bool:
    return "items" in file.document and isinstance(file.document.get("categories"), dict)


def read(file: LabelFile) -> Reading:
    about = file.document["categories"].get("label") if recognises(file) else None
    classes = list(checked(_Label, isinstance(about, dict) and about.get("labels"), "label", file))
    names = {number: label.name for number, label in enumerate(classes)}
    attribute = annotations.attribute_wanted(file)

    def label_of(note: _Annotation) -> str:
        return (
            str(note.attributes.get(attribute, "")) if attribute else names.get(note.label_id, "")
        )

    images = []
    for item in checked(_Item, file.document["items"], "item", file):
        tags = [note for note in item.annotations if note.type == "label"]
        drawn = [note for note in item.annotations if note.type != "label" and note.label_id >= 0]
        row = LabelRow(item.image.path or item.id, labels_in(map(label_of, tags)))
        row = replace(row, frame=item.image.size[::-1], subfolder=stem_of(file.name))
        images.append(Annotated(row, [note.shape(label_of(note)) for note in drawn], is_done=False))
    parents = {clean_label(c.name): clean_label(c.parent) for c in classes if c.parent}
    return replace(annotations.tags_or_shapes(images, file, attribute), parents=parents)


LAYOUT = OneFile("datumaro", recognises, read)
