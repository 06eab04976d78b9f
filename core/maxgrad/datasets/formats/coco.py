"""COCO: an annotation with a box is a crop, and one without labels the whole image."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from maxgrad.datasets.formats.annotations import (
    NO_AREA,
    TRACK,
    Record,
    box_around,
    checked,
    in_track,
    turned,
)
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import (
    UNLABELLED,
    LabelRow,
    Labels,
    Reading,
    SkipReason,
    Unrelated,
    labels_in,
)
from maxgrad.datasets.formats.tables.columns import group_column, group_of
from maxgrad.datasets.formats.tables.rows import from_records
from maxgrad.datasets.images.boxes import box_of, numbers_in
from maxgrad.datasets.items import Box
from maxgrad.datasets.text import clean_label, quoted


class _Image(Record):
    id: str
    file_name: str
    width: float = 0
    height: float = 0


class _Category(Record):
    id: str
    name: str
    supercategory: str = ""


class _Annotation(Record):
    image_id: str
    category_id: str
    bbox: tuple[float, ...] = ()
    iscrowd: Annotated[bool, BeforeValidator(lambda value: value or False)] = False
    segmentation: Any = None
    """Polygons, or an object that encodes a mask."""
    keypoints: Any = None
    attributes: Any = None
    """CVAT's own fields."""
    track_id: Any = None

    @property
    def track(self) -> object:
        return self.attributes.get(TRACK) if isinstance(self.attributes, dict) else self.track_id

    @property
    def box(self) -> Box | None:
        if self.bbox:
            rotation = self.attributes.get("rotation") if isinstance(self.attributes, dict) else 0
            return turned(box_of(self.bbox), sum(numbers_in([str(rotation)])))
        polygons = self.segmentation if isinstance(self.segmentation, list) else []
        points = [str(n) for polygon in polygons if isinstance(polygon, list) for n in polygon]
        return box_around(numbers_in(points))


def recognises(file: LabelFile) -> bool:
    return "images" in file.document and "annotations" in file.document


def read(file: LabelFile) -> Reading:
    document = file.document if recognises(file) else {}
    if not document.get("annotations") or not document.get("categories"):
        raise Unrelated(f"{quoted(file.name)} is no COCO file with 'annotations' and 'categories'.")
    images, column = _images(document["images"], file)
    names: dict[str, list[str]] = {}
    categories = _told_apart(list(checked(_Category, document["categories"], "category", file)))
    for category in categories:
        names.setdefault(category.id, []).append(category.name)
    labels = {id: labels_in(found) for id, found in names.items()}
    notes = list(checked(_Annotation, document["annotations"], "annotation", file))

    # CVAT and others mark every mask as a crowd. A file of nothing but crowds means the same.
    from_cvat = any(note.attributes is not None for note in notes)
    masks_are_crowds = not from_cvat and not all(note.iscrowd for note in notes)
    rows = []
    for note in notes:
        found = images.get(note.image_id, [])
        if len({image.reference for image in found}) == 1:
            row = replace(found[0], labels=_label(note, labels, masks_are_crowds), box=note.box)
            rows.append(in_track(row, note.track))
        else:
            why = f"{len(found)} images have the id {quoted(note.image_id)} of an annotation."
            rows.append(LabelRow(f"{file.name}#{note.image_id}", SkipReason("bad_row", why)))
    annotated = {note.image_id for note in notes}
    # CVAT lists the images that nobody has looked at too.
    nothing = UNLABELLED if from_cvat else ()
    rows += [replace(same[0], labels=nothing) for id, same in images.items() if id not in annotated]
    column = column or (TRACK if any(row.group for row in rows) else None)
    parents = {clean_label(c.name): clean_label(c.supercategory) for c in categories}
    # CVAT leaves out the shapes that COCO lacks, and with them whole classes.
    declared = {name for found in labels.values() if isinstance(found, tuple) for name in found}
    return Reading(
        rows, group_column=column, declared=declared if from_cvat else set(), parents=parents
    )


def _told_apart(categories: list[_Category]) -> list[_Category]:
    """`Other` under two supercategories is two classes. Roboflow calls the top of all `none`."""
    pairs = {(c.name, c.supercategory) for c in categories if c.supercategory not in ("", "none")}
    counts = Counter(name for name, _ in pairs)
    return [
        c.model_copy(update={"name": f"{c.supercategory}/{c.name}"}) if counts[c.name] > 1 else c
        for c in categories
    ]


def _images(records: Any, file: LabelFile) -> tuple[dict[str, list[LabelRow]], str | None]:
    """By id. Ids restart in each file, and one that a file uses twice cannot be trusted."""
    parsed = list(checked(_Image, records, "image", file))
    table = from_records(file.name, records)
    at = group_column(table, file.spec.group_column, ())
    images: dict[str, list[LabelRow]] = {}
    for image, (_, cells) in zip(parsed, table.rows(), strict=True):
        group = None if at is None else group_of(cells[at])
        row = LabelRow(image.file_name, (), frame=(image.width, image.height), group=group)
        images.setdefault(image.id, []).append(row)
    return images, None if at is None else table.columns[at]


def _label(note: _Annotation, labels: dict[str, Labels], masks_are_crowds: bool) -> Labels:
    own = labels.get(note.category_id, ())
    if isinstance(own, SkipReason):
        return own
    if len(own) != 1:
        return SkipReason(
            "bad_row", f"{len(own)} categories have the id {quoted(note.category_id)}."
        )
    if note.iscrowd and (masks_are_crowds or not isinstance(note.segmentation, dict)):
        return SkipReason("crowd", "The box holds a crowd, not one example.", own)
    if (note.bbox or note.segmentation) and not note.box:
        return SkipReason("bad_box", "The box is not four numbers.", own)
    return replace(NO_AREA, labels=own) if note.keypoints and not note.box else own


LAYOUT = OneFile("coco", recognises, read)
