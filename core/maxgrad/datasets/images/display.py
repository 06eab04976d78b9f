"""Copies for learners, made of pixels alone. A box is outlined in its photo."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw
from PIL.JpegImagePlugin import JpegImageFile

from maxgrad.contract.request import DISPLAY_SIZE
from maxgrad.datasets.images.colours import profile_of, srgb_transform
from maxgrad.datasets.images.loading import Corners, Photo, load_photo
from maxgrad.datasets.images.opening import open_file, orientation_of
from maxgrad.datasets.images.plain_jpeg import without_metadata
from maxgrad.datasets.items import Item
from maxgrad.settings import Settings

# A copy may be this much smaller than asked: a quarter of a 12-megapixel photo is just under
# DISPLAY_SIZE, and decodes much faster than a half.
_LEAST_SHARE_OF_SIDE = 15 / 16
_LOSSLESS_PIXELS = 256 * 256  # smaller pictures are shown enlarged, and JPEG's artefacts with them
_MOST_BYTES_A_PIXEL = 1  # a heavier JPEG would load slowly, for no visible gain

_MARGIN = 0.6
"""Of the box's longer side, all around it."""
_LEAST_CONTEXT = 160
"""Pixels of the file, each way."""
_YELLOW, _BLACK = (255, 221, 0), (0, 0, 0)  # one of the two shows on any ground


def display_copy(item: Item, settings: Settings, side: int = DISPLAY_SIZE) -> tuple[bytes, str]:
    """The content and the suffix. A box comes with enough around it to judge it."""
    if not item.box and (plain := _as_it_is(item, settings, side)):
        return plain, ".jpg"
    photo, part = _with_context(item, settings, side)
    return _encoded(_outlined(photo, part, side))


def photo_copy(item: Item, settings: Settings, side: int = DISPLAY_SIZE) -> tuple[bytes, str]:
    """The same for the whole photo that holds the item's box."""
    photo = load_photo(item, settings, lambda size: max(size) / (_LEAST_SHARE_OF_SIDE * side))
    return _encoded(_outlined(photo, (0, 0, *photo.image.size), side))


def box_in_copy(item: Item, settings: Settings) -> tuple[tuple[int, int], Corners]:
    """The size of what a display copy shows, and where the item lies in that, to one scale."""
    photo, (left, top, right, bottom) = _with_context(item, settings, DISPLAY_SIZE)
    box = photo.box or (left, top, right, bottom)
    return (right - left, bottom - top), (box[0] - left, box[1] - top, box[2] - left, box[3] - top)


def _as_it_is(item: Item, settings: Settings, side: int) -> bytes | None:
    """A JPEG that is upright, in sRGB and small enough keeps its own pixels."""
    with open_file(item.path, settings, item.view.bands if item.view else ()) as image:
        if not isinstance(image, JpegImageFile) or max(image.size) > side:
            return None
        is_ycbcr = [layer[0] for layer in image.layer] == [1, 2, 3]
        if not is_ycbcr or image.info.get("adobe_transform", 1) != 1 or orientation_of(image) != 1:
            return None
        if (profile := profile_of(image)) and srgb_transform(profile, image.mode):
            return None
        content = without_metadata(item.path.read_bytes())
        most = _MOST_BYTES_A_PIXEL * image.width * image.height
        return content if content and len(content) <= most else None


def _with_context(item: Item, settings: Settings, side: int) -> tuple[Photo, Corners]:
    longer = max(item.box[2:]) if item.box else 0
    margin = max(_MARGIN * longer, (_LEAST_CONTEXT - longer) / 2)

    def spare(size: Sequence[float]) -> float:
        shown = min(longer + 2 * margin, *size) if item.box else max(size)
        return max(shown, longer) / (_LEAST_SHARE_OF_SIDE * side)

    photo = load_photo(item, settings, spare)
    if not photo.box:
        return photo, (0, 0, *photo.image.size)
    left, top, right, bottom = photo.box
    margin *= max(right - left, bottom - top) / longer
    left, right = _widened(left, right, round(margin), photo.image.width)
    top, bottom = _widened(top, bottom, round(margin), photo.image.height)
    return photo, (left, top, right, bottom)


def _widened(start: int, end: int, margin: int, limit: int) -> tuple[int, int]:
    """At the photo's edge, the other side gets the room."""
    length = min(end - start + 2 * margin, limit)
    start = min(max(start - margin, 0), limit - length)
    return start, start + length


def _outlined(photo: Photo, part: Corners, side: int) -> Image.Image:
    def fit(image: Image.Image) -> Image.Image:
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        return image

    picture = photo.picture(part, fit)
    if photo.box:
        scale, line = picture.width / (part[2] - part[0]), max(1, round(max(picture.size) / 200))
        left, top, right, bottom = (
            round((at - origin) * scale) for at, origin in zip(photo.box, part[:2] * 2, strict=True)
        )
        pen = ImageDraw.Draw(picture)
        for out, colour in ((2 * line, _BLACK), (line, _YELLOW)):  # outside, so it hides nothing
            corners = (
                max(left - out, 0),
                max(top - out, 0),
                min(right + out, picture.width) - 1,
                min(bottom + out, picture.height) - 1,
            )
            pen.rectangle(corners, outline=colour, width=line)
    return picture


def _encoded(picture: Image.Image) -> tuple[bytes, str]:
    content = BytesIO()
    if picture.width * picture.height <= _LOSSLESS_PIXELS:
        picture.save(content, "PNG", compress_level=2)
        return content.getvalue(), ".png"
    picture.save(content, "JPEG", quality=88, subsampling=0)
    return content.getvalue(), ".jpg"
