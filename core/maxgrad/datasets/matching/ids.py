"""The ids in an export of labels, read back: `photo.jpg#8,8,40,30` is a crop of `photo.jpg`."""

import re

from maxgrad.datasets.images.boxes import FRACTIONS, UPRIGHT_PIXELS, Size, box_of, numbers_in
from maxgrad.datasets.items import Box

_CROP = re.compile(r"(.+)#((?:-?\d+(?:\.\d+)?,){3}-?\d+(?:\.\d+)?)", re.DOTALL)


def image_of(id: str) -> str:
    """The id without its crop."""
    return crop[1] if "#" in id and (crop := _CROP.fullmatch(id)) else id


def crop_of(id: str) -> tuple[Box | None, Size | None]:
    """The box and its frame. Whole numbers are pixels, and decimals are shares of the picture."""
    if "#" not in id or not (crop := _CROP.fullmatch(id)):
        return None, None
    return box_of(numbers_in(crop[2].split(","))), FRACTIONS if "." in crop[2] else UPRIGHT_PIXELS
