"""The one upright sRGB picture that both the model and the learner see."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image

from maxgrad.datasets.images.colours import profile_of, to_srgb, with_plain_bands
from maxgrad.datasets.images.opening import faults_as_unreadable, open_image, orientation_of
from maxgrad.datasets.items import Item, UnreadableImage
from maxgrad.settings import Settings

Corners = tuple[int, int, int, int]
Resize = Callable[[Image.Image], Image.Image]

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Photo:
    """A whole file, upright and in true proportions, with its colours as they are stored."""

    image: Image.Image
    profile: bytes | None
    box: Corners | None
    """The item's box in `image`: left, top, right and bottom."""

    @faults_as_unreadable()
    def picture(self, part: Corners | None, resize: Resize | None = None) -> Image.Image:
        """Colours are converted last, on the fewest pixels."""
        image = self.image.crop(part) if part and part != (0, 0, *self.image.size) else self.image
        if resize and image.has_transparency_data:  # what it is laid on depends on every pixel
            picture = resize(to_srgb(image, self.profile))
        else:
            picture = to_srgb(resize(image) if resize else image, self.profile)
        picture.info = {}
        return picture


def load_image(
    item: Item, settings: Settings, min_side: int | None = None, resize: Resize | None = None
) -> Image.Image:
    """The item's picture. With `min_side`, a JPEG may come smaller, but no side under that."""

    def spare(size: Sequence[float]) -> float:
        return min(item.box[2:] if item.box else size) / min_side if min_side else 1

    photo = load_photo(item, settings, spare)
    return photo.picture(photo.box, resize)


def load_photo(item: Item, settings: Settings, spare: Callable[[Sequence[float]], float]) -> Photo:
    """`spare` says how many times larger than needed a photo of some size is."""
    with open_image(item.path, settings, item.view) as opened:
        stored_width, shrink = opened.width, spare(opened.size)
        if shrink >= 2 and opened.format in ("JPEG", "MPO"):
            opened.draft(
                None, (math.ceil(opened.width / shrink), math.ceil(opened.height / shrink))
            )
        across = down = opened.width / stored_width
        opened.load()
        image = with_plain_bands(opened)
        # Read after loading: the TIFF decoder turns the picture itself, and then drops the tag.
        if (turn := _TURNS.get(orientation_of(opened))) is not None:
            image = image.transpose(turn)
        if (height := opened.info.get("pixel_height", 1)) != 1:
            across, down = _stretch(height, settings.max_image_pixels / math.prod(image.size))
            size = (math.ceil(image.width * across), math.ceil(image.height * down))
            image = image.resize(size, Image.Resampling.BICUBIC)
        box = _corners(item.box, across, down, image.size) if item.box else None
        return Photo(image, profile_of(opened), box)


def _stretch(pixel_height: float, room: float) -> tuple[float, float]:
    """What makes pixels square: the coarser side grows, while there is `room` for more pixels."""
    across, down = max(1, 1 / pixel_height), max(1, pixel_height)
    fit = min(1, math.sqrt(room / (across * down)))
    return across * fit, down * fit


def _corners(box: Sequence[float], across: float, down: float, size: tuple[int, int]) -> Corners:
    x, y, width, height = box
    left, right = max(0, round(x * across)), min(size[0], math.ceil((x + width) * across))
    top, bottom = max(0, round(y * down)), min(size[1], math.ceil((y + height) * down))
    if x * across >= size[0] or y * down >= size[1] or right <= 0 or bottom <= 0:
        raise UnreadableImage("bad_box", "The box lies outside its image.")
    return min(left, right - 1), min(top, bottom - 1), right, bottom
