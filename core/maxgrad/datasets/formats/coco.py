"""COCO: each box is a crop. A file with no boxes at all labels whole images."""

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
from maxgrad.datasets.formats.records import Record, checked
from maxgrad.datasets.images.boxes import box_of
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.names import quoted


class _Image(Record):
    id: str
    file_name: str
    width: float = 0
    height: float = 0


class _Category(Record):
    id: str
    name: str


class _Annotation(Record):
    image_id: str
    category_id: str
    bbox: tuple[float, ...] = ()
    iscrowd: bool = False


def recognises(file: LabelFile) -> bool:
    document = file.json if file.kind == "json" else None
    return (
        isinstance(document, dict)
        and "images" in document
        and bool({"annotations", "categories"} & set(document))
    )


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    document = file.json if recognises(file) else {}
    if not document.get("annotations") or not document.get("categories"):
        raise NotLabels(
            f"{quoted(file.name)} is not a COCO file with 'annotations' and 'categories'."
        )
    # Ids restart in each file. One that a file uses twice cannot be trusted.
    images: dict[str, list[_Image]] = {}
    for image in checked(_Image, document["images"], "image", file):
        images.setdefault(image.id, []).append(image)
    names: dict[str, list[str]] = {}
    for category in checked(_Category, document["categories"], "category", file):
        names.setdefault(category.id, []).append(category.name)
    labels = {id: one_label(found) for id, found in names.items()}

    rows, bare = [], dict.fromkeys(images)
    for note in checked(_Annotation, document["annotations"], "annotation", file):
        bare.pop(note.image_id, None)
        rows.append(_row(note, images.get(note.image_id, []), labels, file))
    rows += [LabelRow(images[id][0].file_name, UNLABELLED) for id in bare]
    if any(row.box for row in rows):
        no_box = SkipReason("bad_box", "The annotation has no box.")
        rows = [
            LabelRow(c.reference, no_box) if c.box is None and isinstance(c.label, str) else c
            for c in rows
        ]
    return ParsedLabels(rows)


def _row(
    note: _Annotation, images: list[_Image], labels: dict[str, str | SkipReason], file: LabelFile
) -> LabelRow:
    if len({image.file_name for image in images}) != 1:
        why = f"{len(images)} images have the id {quoted(note.image_id)} that an annotation names."
        return LabelRow(f"{file.name}#{note.image_id}", SkipReason("bad_row", why))
    image, box = images[0], box_of(note.bbox)
    label = labels.get(note.category_id)
    if label is None:
        label = SkipReason("bad_row", f"No category has the id {quoted(note.category_id)}.")
    elif note.iscrowd:
        label = SkipReason("crowd", "The box holds a crowd, not one example.")
    elif note.bbox and not box:
        label = SkipReason("bad_box", "The box is not four numbers.")
    return LabelRow(image.file_name, label, box=box, frame=(image.width, image.height))
