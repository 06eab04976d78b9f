"""Pascal VOC: an XML file for each image, in which each `object` is a crop."""

import math
import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from maxgrad.datasets.formats.annotations import (
    NO_AREA,
    Annotated,
    Shape,
    box_about,
    box_around,
    shape,
    turned,
    xml_errors,
)
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import FilePerImage
from maxgrad.datasets.formats.reading import Reading, labels_in
from maxgrad.datasets.images.boxes import numbers_in

_ROOT = re.compile(r"(?:<[?!][^>]*>\s*)*<annotation[\s>]", re.IGNORECASE)


def recognises(file: LabelFile) -> bool:
    return bool(_ROOT.match(file.start))


def read(files: FileSet) -> Reading:
    def parse(file: LabelFile) -> Annotated:
        with xml_errors(file):
            root: Element = fromstring(file.text().lstrip())
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2].lower()
        row = files.row(file, root.findtext("filename", "").strip())
        size = _numbers(root, "size/width", "size/height")
        objects = [each for each in root.findall("object") if each.findtext("deleted") != "1"]
        row = replace(row, frame=(size[0], size[1]) if size else None)
        return Annotated(row, [_shape(each)._replace(track=_track(each)) for each in objects])

    return files.read(parse)


def _shape(element: Element) -> Shape:
    label = element.findtext("name", "")
    if (box := element.find("bndbox")) is not None:
        return shape(label, box_around(_numbers(box, "xmin", "ymin", "xmax", "ymax")))
    if (box := element.find("robndbox")) is not None:
        found = box_about(_numbers(box, "cx", "cy", "w", "h"))
        return shape(label, turned(found, math.degrees(sum(_numbers(box, "angle")))))
    if (polygon := element.find("polygon")) is not None:
        points = [each.text or "" for each in polygon.iter() if re.fullmatch(r"[xy]\d*", each.tag)]
        return shape(label, box_around(numbers_in(points)))
    if any(element.find(other) is not None for other in ("point", "segm", "line")):
        return shape(label, None, NO_AREA)
    return Shape(labels_in([label]))


def _track(element: Element) -> str | None:
    """As ImageNet VID writes it, or CVAT."""
    return element.findtext("trackid") or element.findtext("attributes/*[name='track_id']/value")


def _numbers(element: Element, *paths: str) -> list[float]:
    return numbers_in([element.findtext(path, "").replace(",", ".") for path in paths])


LAYOUT = FilePerImage("voc", (".xml",), recognises, read, names_its_image=True)
