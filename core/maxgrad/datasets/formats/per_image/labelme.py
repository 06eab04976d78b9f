"""LabelMe: a JSON file for each image, with flags on the whole of it and shapes drawn on it."""

import base64
import math
import re
from dataclasses import replace
from typing import Any

from pydantic import Field

from maxgrad.datasets.formats.annotations import (
    NO_AREA,
    Annotated,
    Record,
    Shape,
    box_around,
    checked,
    shape,
)
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.reading import Reading, labels_in
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.images.boxes import UPRIGHT_PIXELS
from maxgrad.datasets.sources.tree import EmbeddedImage

_OWN_FIELD = re.compile(r'"(imagePath|imageData)"\s*:|"shapes"\s*:\s*\[.*"points"', re.I | re.S)
_NO_CLASS = ("__ignore__", "_background_")
_NO_AREA = ("point", "points", "line", "linestrip")


class _Shape(Record):
    label: str = ""
    points: tuple[tuple[float, float], ...] = ()
    shape_type: str = "polygon"
    group_id: str | None = None

    def corners(self) -> list[float]:
        if self.shape_type == "circle" and len(self.points) == 2:
            (x, y), radius = self.points[0], math.dist(*self.points)
            return [x - radius, y - radius, x + radius, y + radius]
        return [number for point in self.points for number in point]


class _File(Record):
    flags: dict[str, Any] = Field(default_factory=dict)
    shapes: tuple[_Shape, ...] = ()
    imagepath: str = ""
    imagedata: str = ""
    imagewidth: float = 0
    imageheight: float = 0


def recognises(file: LabelFile) -> bool:
    return file.start.startswith("{") and bool(_OWN_FIELD.search(file.start))


def read(files: FileSet) -> Reading:
    def parse(file: LabelFile) -> Annotated:
        [record] = checked(_File, [file.json], "record", file)
        size = record.imagewidth, record.imageheight
        row = replace(
            files.row(file, record.imagepath),
            labels=labels_in([f for f, on in record.flags.items() if on and f not in _NO_CLASS]),
            frame=size if all(size) else UPRIGHT_PIXELS,
        )
        if record.imagedata and not files.finder.find(row.reference, "").names:
            row = replace(row, reference=f"{file.name}#1", content=_decoded(record.imagedata, file))
        return Annotated(row, _shapes(record.shapes))

    return files.read(parse)


def _shapes(drawn: tuple[_Shape, ...]) -> list[Shape]:
    """Shapes with one label and one `group_id` are the visible parts of one thing."""
    things: dict[tuple[str, str | int], list[float]] = {}
    for number, each in enumerate(drawn):
        if each.shape_type not in _NO_AREA:
            label = "" if each.label in _NO_CLASS else each.label
            things.setdefault((label, each.group_id or number), []).extend(each.corners())
    shapes = [shape(label, box_around(points)) for (label, _), points in things.items()]
    return shapes + [
        shape(each.label, None, NO_AREA) for each in drawn if each.shape_type in _NO_AREA
    ]


def _decoded(text: str, file: LabelFile) -> EmbeddedImage:
    try:
        return EmbeddedImage(file.work.keep(base64.b64decode(text)), file.uri)
    except ValueError:
        raise bad_file(file.name, "its 'imageData' is not base64") from None


LAYOUT = FilePerImage("labelme", (".json",), recognises, read, names_its_image=True)
