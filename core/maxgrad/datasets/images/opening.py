"""From a file to an image whose header has been checked, by the decoder that its content names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from PIL import ExifTags, Image

from maxgrad.datasets.images.dicom import dicom_raster
from maxgrad.datasets.images.rasters import Raster
from maxgrad.datasets.images.sixteen_bits import is_deep_png, pgm_raster, png_raster
from maxgrad.datasets.items import UnreadableImage, View
from maxgrad.datasets.limits import check_pixels
from maxgrad.datasets.signatures import HEAD_BYTES, image_format, why_no_image
from maxgrad.settings import Settings

_ENDINGS = {"JPEG": b"\xff\xd9", "PNG": b"IEND\xaeB`\x82"}
# Their headers state the file's length, so opening one already shows that it was cut short.
_SELF_CHECKING = ("WEBP", "AVIF", "HEIF")


@contextmanager
def open_image(path: Path, settings: Settings, view: View | None = None) -> Iterator[Image.Image]:
    """An 8-bit image, as it is stored. Any fault inside is `UnreadableImage`."""
    view = view or View()
    with open_file(path, settings, view.bands) as opened:
        yield opened.picture(dict(view.scale)) if isinstance(opened, Raster) else opened


@contextmanager
def open_file(
    path: Path, settings: Settings, bands: Sequence[int] = ()
) -> Iterator[Image.Image | Raster]:
    """Nothing is decoded yet. Any fault inside is `UnreadableImage`."""
    with faults_as_unreadable(), path.open("rb") as file:
        yield _opened(file, settings, bands)


@contextmanager
def faults_as_unreadable() -> Iterator[None]:
    try:
        yield
    except UnreadableImage:
        raise
    except FileNotFoundError:
        raise UnreadableImage("missing", "The file is gone.") from None
    except (MemoryError, Image.DecompressionBombError):
        raise UnreadableImage("too_many_pixels", "The image is too large to decode.") from None
    except Exception as error:  # Decoders raise nearly every type on damaged bytes.
        detail = "The image is damaged or cut short. Copy or export it again."
        raise UnreadableImage("unreadable", detail) from error


def may_be_raster(head: bytes) -> bool:
    name = image_format(head)
    return name in ("DICOM", "TIFF", "PPM") or (name == "PNG" and is_deep_png(head))


def stored_sample(path: Path, settings: Settings, side: int) -> bytes:
    """`side` × `side` pixels with the file's own values, which a scale would merge."""
    with open_file(path, settings) as opened:
        image = Image.fromarray(opened.read()[..., 0]) if isinstance(opened, Raster) else opened
        return image.resize((side, side), Image.Resampling.NEAREST).tobytes()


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


def stored_shape(image: Image.Image) -> tuple[tuple[int, int], int]:
    """The size as stored, and the EXIF orientation that makes it upright."""
    orientation = orientation_of(image)
    # Pillow reports a TIFF's size as it will be once turned.
    turned = image.format == "TIFF" and orientation >= 5
    return image.size[::-1] if turned else image.size, orientation


def orientation_of(image: Image.Image) -> int:
    """The EXIF orientation, 1 to 8. A damaged tag does not spoil a good picture."""
    try:
        value = image.getexif().get(ExifTags.Base.Orientation)
    except Exception:
        return 1
    return int(value) if value and value in range(1, 9) else 1


def _opened(file: BinaryIO, settings: Settings, bands: Sequence[int]) -> Image.Image | Raster:
    head = file.read(HEAD_BYTES)
    file.seek(0)
    if (name := image_format(head)) is None:
        raise UnreadableImage("unreadable", why_no_image(head))
    if name == "DICOM":
        return dicom_raster(file, settings)
    if name == "TIFF":
        return _tiff(file, settings, bands)
    image = _by_pillow(file, name)
    check_pixels(image.width, image.height, settings)
    if name == "PNG" and is_deep_png(head):
        # Pillow would decode the whole file to look for EXIF data after its pixels.
        return png_raster(file, head, image, orientation_of(image) if "exif" in image.info else 1)
    if name == "PPM" and image.mode == "I":
        return pgm_raster(image)
    return image


def _tiff(file: BinaryIO, settings: Settings, bands: Sequence[int]) -> Image.Image | Raster:
    from maxgrad.datasets.images.tiff import Tiff

    if not (tiff := Tiff(file)).is_photo(bands):
        return tiff.raster(bands, settings)
    file.seek(0)
    try:
        image = _by_pillow(file, "TIFF")
    except SyntaxError:
        raise tiff.unread() from None
    check_pixels(image.width, image.height, settings)
    image.info["left_out"] = tiff.left_out(())
    return image


def _by_pillow(file: BinaryIO, name: str) -> Image.Image:
    """`Image.open` would apply Pillow's pixel limit, which is global and below a phone's photo."""
    if name == "HEIF":
        heif: Image.Image = import_module("pillow_heif").HeifImageFile(file)
        return heif
    if name not in Image.OPEN:
        Image.init()
    return Image.OPEN[name][0](file, "")
