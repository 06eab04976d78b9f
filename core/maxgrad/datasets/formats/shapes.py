"""What annotation tools have in common: tags on a whole image, and shapes drawn on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from maxgrad.contract.base import Notice
from maxgrad.datasets.formats.label_rows import (
    UNLABELLED,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
    offer,
    one_label,
)
from maxgrad.datasets.images.boxes import box_of
from maxgrad.datasets.items import Box, LabelOrigin
from maxgrad.datasets.text import quoted

# The values of `label_column` that choose between the two.
TAG, BOX = "tag", "box"
NO_AREA = SkipReason("unsupported_shape", "It is a point, a line or another shape with no area.")
_NO_NUMBERS = SkipReason("bad_box", "The shape's corners are not numbers.")

Shape = tuple[str | SkipReason, Box | None]


@dataclass(frozen=True, slots=True)
class Annotated:
    image: LabelRow
    """With the label that its tags give."""
    shapes: Sequence[Shape] = ()

    def crops(self) -> list[LabelRow]:
        crops = [replace(self.image, label=label, box=box) for label, box in self.shapes]
        return crops or [replace(self.image, label=UNLABELLED)]


def shape(label: str, box: Box | None) -> Shape:
    return one_label([label]) if box else _NO_NUMBERS, box


def box_around(points: Sequence[float]) -> Box | None:
    """The upright box around x1, y1, x2, y2 and so on."""
    xs, ys = points[0::2], points[1::2]
    return box_of([min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]) if ys else None


def turned(box: Box | None, degrees: float, ellipse: bool = False) -> Box | None:
    """The upright box around a box, or the ellipse in it, that is turned about its centre."""
    if not (box and degrees and math.isfinite(degrees)):
        return box
    x, y, width, height = box
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    across, down = (width * cos, height * sin), (width * sin, height * cos)
    wide, high = (math.hypot(*across), math.hypot(*down)) if ellipse else (sum(across), sum(down))
    return x + (width - wide) / 2, y + (height - high) / 2, wide, high


def tags_or_shapes(images: Sequence[Annotated], wanted: str | None, name: str) -> ParsedLabels:
    """Tags win if they give two classes: a lone tag such as `blurry` does not hide the shapes."""
    tags = [each.image for each in images]
    crops = [crop for each in images for crop in each.crops()]
    tagged, drawn = (any(row.label is not UNLABELLED for row in rows) for rows in (tags, crops))
    tags_suffice = len({row.label for row in tags if isinstance(row.label, str)}) > 1
    if tagged and wanted != BOX and (wanted or tags_suffice or not drawn):
        rows, used, unused = tags, TAG, BOX if drawn else None
    elif drawn and wanted != TAG:
        rows, used, unused = crops, BOX, TAG if tagged else None
    else:
        what = f"nothing for the 'label_column' {quoted(wanted)}" if wanted else "no tag or box"
        raise NotLabels(f"{quoted(name)} has {what} on any image.")
    if unused is None:
        return ParsedLabels(rows)
    plural = {TAG: "tags", BOX: "boxes"}
    detail = (
        f"The {plural[used]} were read, and the {plural[unused]} were not. "
        f"For those, set 'dataset.label_column' to {unused!r}."
    )
    warnings = [] if wanted else [Notice(code=f"{plural[unused]}_ignored", detail=detail)]
    other = offer(f"The {plural[unused]}", label_column=unused)
    return ParsedLabels(rows, warnings=warnings, origin=LabelOrigin((), used, None, (other,)))
