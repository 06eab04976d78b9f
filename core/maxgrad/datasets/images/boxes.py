"""Boxes as label files state them, moved into the upright picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from maxgrad.datasets.items import Box, UnreadableImage

SMALLEST_SIDE = 8  # pixels; a smaller crop shows nothing to learn from
_FARTHEST = 1e9  # pixels; a larger coordinate is an error in the label file
_SLACK = 0.02  # tools round sizes, and let a box stick out a little

Size = tuple[float, float]

# In place of a stated size, for boxes that are known to be on the upright picture.
FRACTIONS: Size = (1.0, 1.0)
UPRIGHT_PIXELS: Size = (-1.0, -1.0)


def numbers_in(texts: Sequence[str]) -> list[float]:
    """All of them, or none."""
    try:
        numbers = [float(text) for text in texts]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []


def box_of(numbers: Sequence[float]) -> Box | None:
    if len(numbers) != 4 or not all(abs(number) < _FARTHEST for number in numbers):
        return None
    return numbers[0], numbers[1], numbers[2], numbers[3]


def box_between(corners: Sequence[str]) -> Box | None:
    box = box_of(numbers_in(corners))
    return box and (box[0], box[1], box[2] - box[0], box[3] - box[1])


@dataclass(frozen=True)
class Canvas:
    """The picture on which one file's boxes were drawn."""

    stated: Size
    size: Size
    """The file's own size, the same way up as `stated`."""
    turn: int
    """The EXIF orientation that still has to be applied to the boxes."""
    doubtful: bool = False

    def upright(self, box: Box) -> Box:
        """Whole pixels, cut at the picture's edges."""
        width, height = self.size
        left, right = _span(box[0], box[2], width, self.stated[0])
        top, bottom = _span(box[1], box[3], height, self.stated[1])
        if min(right - left, bottom - top) < SMALLEST_SIDE:
            detail = (
                f"Less than {SMALLEST_SIDE} pixels of the box's width or height are in the image."
            )
            raise UnreadableImage("tiny_box", detail)
        if self.turn in (2, 3, 7, 8):
            left, right = width - right, width - left
        if self.turn in (3, 4, 6, 7):
            top, bottom = height - bottom, height - top
        if self.turn >= 5:
            return top, left, bottom - top, right - left
        return left, top, right - left, bottom - top


def canvas_for(boxes: Sequence[Box], stated: Size | None, stored: Size, orientation: int) -> Canvas:
    """Tools differ on whether sizes and boxes come before or after the EXIF rotation."""
    upright = stored[::-1] if orientation >= 5 else stored
    if stated in (FRACTIONS, UPRIGHT_PIXELS):
        return Canvas(FRACTIONS if stated == FRACTIONS else upright, upright, 1)
    if not stated or not all(1 <= side < _FARTHEST for side in stated):
        return Canvas(upright, upright, 1, doubtful=orientation != 1)
    if _same_shape(stated, upright):
        return Canvas(stated, upright, 1, doubtful=orientation != 1 and _same_shape(stated, stored))
    if not _same_shape(stated, stored):
        raise UnreadableImage(
            "bad_box",
            f"Its boxes were drawn on a picture of {stated[0]:g} × {stated[1]:g}, "
            f"and this one is {upright[0]:g} × {upright[1]:g}.",
        )
    # Some tools state the stored size and still draw on the upright picture.
    fits_stored, fits_upright = _fit(boxes, stated), _fit(boxes, stated[::-1])
    if fits_upright and not fits_stored:
        return Canvas(stated[::-1], upright, 1)
    return Canvas(stated, stored, orientation, doubtful=fits_stored == fits_upright)


def _span(start: float, length: float, size: float, stated: float) -> tuple[float, float]:
    scale = size / stated
    return max(0, round(start * scale)), min(size, round((start + length) * scale))


def _same_shape(one: Size, other: Size) -> bool:
    return math.isclose(one[0] * other[1], one[1] * other[0], rel_tol=_SLACK)


def _fit(boxes: Sequence[Box], size: Size) -> bool:
    width, height = (side * (1 + _SLACK) for side in size)
    return all(x + wide <= width and y + high <= height for x, y, wide, high in boxes)
