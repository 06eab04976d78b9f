"""CVAT's XML 1.1 for images: tags label whole images, and shapes label crops."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from maxgrad.datasets.formats import annotations
from maxgrad.datasets.formats.annotations import Annotated, Shape, shape, turned
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import LabelRow, NotLabels, Reading, labels_in
from maxgrad.datasets.images.boxes import box_between, box_of, numbers_in
from maxgrad.datasets.paths import split_mentioned
from maxgrad.datasets.text import clean_label, quoted

_CUBOID_CORNERS = [
    f"{axis}{y}{x}{face}" for face in "12" for y in "tb" for x in "lr" for axis in "xy"
]


def recognises(file: LabelFile) -> bool:
    return file.kind == "xml" and next(_events(file))[1].tag == "annotations"


def read(file: LabelFile) -> Reading:
    """`label_column` is `tag`, `box`, or the name of the attribute that holds the classes."""
    attribute = annotations.attribute_wanted(file)
    images: list[Annotated] = []
    declared: set[str] = set()
    used: set[str] = set()
    for event, element in _events(file):
        if event == "end" and element.tag == "label" and element.find("parent") is None:
            declared.add(clean_label(element.findtext("name", "")))
        elif event == "end" and element.tag == "image":
            images.append(_annotated(element, attribute))
            used.update(clean_label(drawn.get("label", "")) for drawn in element)
            element.clear()
    if not images:
        raise NotLabels(f"{quoted(file.name)} has no images. Export it as 'CVAT for images 1.1'.")
    reading = annotations.tags_or_shapes(images, file, attribute)
    return reading if attribute else replace(reading, declared=declared - used - {""})


def _events(file: LabelFile) -> Iterator[tuple[str, Element]]:
    with annotations.xml_errors(file), file.path.open("rb") as content:
        yield from iterparse(content, events=("start", "end"))


def _annotated(image: Element, attribute: str | None) -> Annotated:
    subset, size = image.get("subset", ""), _numbers(image, "width", "height")
    row = LabelRow(
        image.get("name", ""),
        labels_in([_label(tag, attribute) for tag in image.findall("tag")]),
        split_mentioned(subset),
        frame=(size[0], size[1]) if size else None,
        subfolder=subset,
    )
    drawn = (element for element in image if element.tag != "tag" and "label" in element.attrib)
    shapes = [
        _shape(e, _label(e, attribute))._replace(track=_label(e, annotations.TRACK) or None)
        for e in drawn
    ]
    return Annotated(row, shapes, is_done=False)


def _label(element: Element, attribute: str | None) -> str:
    if attribute is None:
        return element.get("label", "")
    values = (a.text for a in element.findall("attribute") if a.get("name") == attribute)
    return next((value for value in values if value and value != "__undefined__"), "")


def _shape(element: Element, label: str) -> Shape:
    degrees = sum(_numbers(element, "rotation"))
    match element.tag:
        case "box":
            corners = [element.get(corner, "") for corner in ("xtl", "ytl", "xbr", "ybr")]
            return shape(label, turned(box_between(corners), degrees))
        case "ellipse":
            box = annotations.box_about(_numbers(element, "cx", "cy", "rx", "ry"), times=2)
            return shape(label, turned(box, degrees, ellipse=True))
        case "polygon":
            return shape(
                label,
                annotations.box_around(numbers_in(re.split("[,;]", element.get("points", "")))),
            )
        case "mask":
            return shape(label, box_of(_numbers(element, "left", "top", "width", "height")))
        case "cuboid":
            return shape(label, annotations.box_around(_numbers(element, *_CUBOID_CORNERS)))
    return shape(label, None, annotations.NO_AREA)


def _numbers(element: Element, *names: str) -> list[float]:
    return numbers_in([element.get(name, "") for name in names])


LAYOUT = OneFile("cvat", recognises, read)
