"""CVAT's XML 1.1 for images: tags label whole images, and shapes label crops."""

import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from maxgrad.contract.base import Notice
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import (
    UNLABELLED,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
    one_label,
)
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.images.boxes import box_between, box_of, numbers_in
from maxgrad.datasets.items import Box
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.names import quoted, split_mentioned

_SHAPES = ("box", "polygon", "mask")


def recognises(file: LabelFile) -> bool:
    return file.kind == "xml" and next(_events(file))[1].tag == "annotations"


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    """`label_column` is `tag`, `box`, or the name of the attribute that holds the classes."""
    attribute = spec.label_column if spec.label_column not in ("tag", "box") else None
    tags: list[LabelRow] = []
    crops: list[LabelRow] = []
    for event, element in _events(file):
        if event == "end" and element.tag == "image":
            name, subset = element.get("name", ""), element.get("subset", "")
            split, frame = (
                split_mentioned(subset),
                numbers_in([element.get(s, "") for s in ("width", "height")]),
            )
            label = one_label([_label(tag, attribute) for tag in element.findall("tag")])
            tags.append(LabelRow(name, label, split, subfolder=subset))
            shapes = [shape for shape in element if shape.tag in _SHAPES]
            for shape in shapes:
                box = _box(shape)
                label = (
                    one_label([_label(shape, attribute)])
                    if box
                    else SkipReason("bad_box", "The shape's corners are not numbers.")
                )
                crops.append(
                    LabelRow(
                        name, label, split, box, (frame[0], frame[1]) if frame else None, subset
                    )
                )
            if not shapes:
                crops.append(LabelRow(name, UNLABELLED, split, subfolder=subset))
            element.clear()

    tagged, boxed = (any(c.label is not UNLABELLED for c in rows) for rows in (tags, crops))
    if tagged and spec.label_column != "box":
        detail = (
            "The tags were read, and the boxes were not. For crops, set 'label_column' to 'box'."
        )
        unread = boxed and not spec.label_column
        return ParsedLabels(
            tags, warnings=[Notice(code="boxes_ignored", detail=detail)] if unread else []
        )
    if boxed and spec.label_column != "tag":
        return ParsedLabels(crops)
    what = (
        f"nothing for the 'label_column' {quoted(spec.label_column)}"
        if spec.label_column
        else "no tag or box"
    )
    raise NotLabels(
        f"{quoted(file.name)} has {what} on any image. Export it as 'CVAT for images 1.1'."
    )


def _events(file: LabelFile) -> Iterator[tuple[str, Element]]:
    def parse() -> Iterator[tuple[str, Element]]:
        try:
            with file.path.open("rb") as content:
                yield from iterparse(content, events=("start", "end"))
        except ParseError as error:
            raise bad_file(file.name, f"it is not valid XML at line {error.position[0]}") from None
        except (ValueError, LookupError):
            raise bad_file(file.name, "it declares entities, or an unknown encoding") from None

    return parse()


def _label(element: Element, attribute: str | None) -> str:
    if attribute is None:
        return element.get("label", "")
    values = (a.text for a in element.findall("attribute") if a.get("name") == attribute)
    return next((value for value in values if value and value != "__undefined__"), "")


def _box(shape: Element) -> Box | None:
    """The upright box around a shape."""
    if shape.tag == "mask":
        return box_of(
            numbers_in([shape.get(side, "") for side in ("left", "top", "width", "height")])
        )
    if shape.tag == "polygon":
        points = numbers_in(re.split("[,;]", shape.get("points", "")))
        xs, ys = points[0::2], points[1::2]
        return box_of([min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]) if ys else None
    box = box_between([shape.get(corner, "") for corner in ("xtl", "ytl", "xbr", "ybr")])
    if not box or not any(degrees := numbers_in([shape.get("rotation", "0")])):
        return box
    x, y, width, height = box
    cos, sin = (abs(f(math.radians(degrees[0]))) for f in (math.cos, math.sin))
    wide, high = width * cos + height * sin, width * sin + height * cos
    return x + (width - wide) / 2, y + (height - high) / 2, wide, high
