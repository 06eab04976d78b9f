"""The one upright RGB picture that both the model and the learner see."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image

from maxgrad.datasets.images.colours import has_deep_colour, to_rgb
from maxgrad.datasets.images.dicom import read_dicom
from maxgrad.datasets.items import Box, Item, UnreadableImage
from maxgrad.datasets.limits import check_pixels
from maxgrad.datasets.signatures import HEAD_BYTES, image_format, why_no_image
from maxgrad.settings import Settings

DISPLAY_SIDE = 1024
# A copy may be this much smaller than asked: a quarter of a 12-megapixel photo is just under
# DISPLAY_SIDE, and decodes much faster than a half.
_LEAST_SHARE_OF_SIDE = 15 / 16
_LOSSLESS_PIXELS = 256 * 256  # smaller pictures are shown enlarged, and JPEG's artefacts with them

_ENDINGS = {"JPEG": b"\xff\xd9", "PNG": b"IEND\xaeB`\x82"}
# Their headers state the file's length, so opening one already shows that it was cut short.
_SELF_CHECKING = ("WEBP", "AVIF", "HEIF")

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def load_image(item: Item, settings: Settings, min_side: int | None = None) -> Image.Image:
    """The item's picture. With `min_side`, a JPEG may come smaller, but no side under that."""
    return _load(item, settings, lambda size: min(size) / min_side if min_side else 1)


def _load(item: Item, settings: Settings, spare: Callable[[Sequence[float]], float]) -> Image.Image:
    """`spare` says how many times larger than needed a picture of some size is."""
    with open_image(item.path, settings) as image:
        stored_width = image.width
        shrink = spare(item.box[2:] if item.box else image.size)
        if shrink >= 2 and image.format in ("JPEG", "MPO"):
            image.draft(None, (math.ceil(image.width / shrink), math.ceil(image.height / shrink)))
        scale = image.width / stored_width
        deep_colour = has_deep_colour(image)
        image.load()
        # Read after loading: the TIFF decoder turns the picture itself, and then drops the tag.
        turn = _TURNS.get(_orientation(image))
        picture = to_rgb(image, deep_colour)
        if turn is not None:
            picture = picture.transpose(turn)
        if item.box:
            picture = _cropped(picture, item.box, scale)
        picture.info = {}
        return picture


def display_copy(item: Item, settings: Settings, side: int = DISPLAY_SIDE) -> tuple[bytes, str]:
    """The content and suffix of a copy for learners, made of pixels alone."""
    picture = _load(item, settings, lambda size: max(size) / (_LEAST_SHARE_OF_SIDE * side))
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    content = BytesIO()
    if picture.width * picture.height <= _LOSSLESS_PIXELS:
        picture.save(content, "PNG", compress_level=2)
        return content.getvalue(), ".png"
    picture.save(content, "JPEG", quality=88, subsampling=0)
    return content.getvalue(), ".jpg"


def check_for_damage(path: Path, settings: Settings) -> None:
    """Raise for a faulty header or a file that was cut short. Damage in the middle may pass.

    Decoding is most of the cost of an image, so a file that ends as it should is not decoded.
    """
    with open_image(path, settings) as image, path.open("rb") as file:
        if ending := _ENDINGS.get(str(image.format)):
            file.seek(-len(ending), os.SEEK_END)
        if not (image.format in _SELF_CHECKING or (ending and file.read() == ending)):
            image.draft(None, (1, 1))
            image.load()


@contextmanager
def open_image(path: Path, settings: Settings) -> Iterator[Image.Image]:
    """An image whose header has been read and checked. Any fault inside is `UnreadableImage`."""
    try:
        with path.open("rb") as file:
            image = _opened(file, settings)
            check_pixels(image.width, image.height, settings)
            yield image
    except UnreadableImage:
        raise
    except FileNotFoundError:
        raise UnreadableImage("missing", "The file is gone.") from None
    except (MemoryError, Image.DecompressionBombError):
        raise UnreadableImage("too_many_pixels", "The image is too large to decode.") from None
    except Exception as error:  # Decoders raise nearly every type on damaged bytes.
        detail = "The image is damaged or cut short. Copy or export it again."
        raise UnreadableImage("unreadable", detail) from error


def stored_shape(image: Image.Image) -> tuple[tuple[int, int], int]:
    """The size as stored, and the EXIF orientation that makes it upright."""
    orientation = _orientation(image)
    # Pillow reports a TIFF's size as it will be once turned.
    turned = image.format == "TIFF" and orientation >= 5
    return image.size[::-1] if turned else image.size, orientation


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation, 1 to 8. A damaged tag does not spoil a good picture."""
    try:
        value = image.getexif().get(ExifTags.Base.Orientation)
    except Exception:
        return 1
    return int(value) if value in _TURNS else 1


def _opened(file: BinaryIO, settings: Settings) -> Image.Image:
    """Only the decoder that the content names sees the file.

    `Image.open` would apply Pillow's own pixel limit, which is global and below a phone's photo.
    """
    head = file.read(HEAD_BYTES)
    file.seek(0)
    name = image_format(head)
    if name is None:
        raise UnreadableImage("unreadable", why_no_image(head))
    if name == "DICOM":
        return read_dicom(file, settings)
    if name == "HEIF":
        heif: Image.Image = import_module("pillow_heif").HeifImageFile(file)
        return heif
    if name not in Image.OPEN:
        Image.init()
    return Image.OPEN[name][0](file, "")


def _cropped(picture: Image.Image, box: Box, scale: float) -> Image.Image:
    x, y, width, height = (side * scale for side in box)
    left, top = max(0, round(x)), max(0, round(y))
    right, bottom = min(picture.width, round(x + width)), min(picture.height, round(y + height))
    if right <= left or bottom <= top:
        raise UnreadableImage("bad_box", "The box lies outside its image.")
    return picture.crop((left, top, right, bottom))
