"""A bundle's pictures, in the forms that exports need."""

import base64
import hashlib
import io
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from maxgrad.bundle import Bundle
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.guide import Mark
from maxgrad.contract.tasks import FoundObject

SMALL_SIDE = 512  # of a picture in feedback or in the guide: sharp at twice the size shown
_SUFFIXES = {"JPEG": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif"}
_DAMAGED = "A picture in this bundle is damaged. Copy the whole folder, or run the job again."
# For each opacity of a heat map: how dark the veil is, and whether it lies inside the outline.
# player/spotlight.js draws the same.
_VEIL = [round(90 * (1 - heat / 255) ** 4) for heat in range(256)]
_INSIDE = [255 * (heat > 55) for heat in range(256)]
_TOUCHED = [0] + [255] * 255
_OUTLINE = "#ffd400"  # edged in black, it shows on any picture

Boxes = dict[str, list[list[float]]]
"""By what they show. Each is x, y, width and height, in fractions of the picture."""


@dataclass(frozen=True)
class Picture:
    digest: str
    format: str
    """Pillow's name for it, judged by the content: a bundle's names are not trusted."""
    read: Callable[[], bytes] = field(compare=False)
    """The bytes are read when they are needed, so that a lesson's pictures are never all held."""

    @property
    def suffix(self) -> str:
        return _SUFFIXES[self.format]

    @property
    def name(self) -> str:
        """Gives no answer away, and is shared with no other picture."""
        return f"maxgrad-{self.digest}.{self.suffix}"

    def base64(self) -> str:
        return base64.b64encode(self.read()).decode()

    def data_uri(self) -> str:
        return f"data:image/{self.format.lower()};base64,{self.base64()}"

    def decode(self, mode: str, side: int) -> Image.Image:
        """The picture, made smaller if it is larger than `side`."""
        try:
            image = Image.open(io.BytesIO(self.read()))
            scale = side / max(image.size)
            image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
            converted = image.convert(mode)
        except OSError as error:
            raise MaxgradError(Code.BAD_BUNDLE, _DAMAGED) from error
        converted.thumbnail((side, side))
        return converted


def read_picture(bundle: Bundle, url: str | None) -> Picture:
    if url is None:
        detail = "This result has no pictures. Run the job again with 'maxgrad teach --out DIR'."
        raise MaxgradError(Code.BAD_BUNDLE, detail)
    content = bundle.read_image(url)
    try:
        found = Image.open(io.BytesIO(content), formats=list(_SUFFIXES)).format
    except (OSError, Image.DecompressionBombError) as error:
        raise MaxgradError(Code.BAD_BUNDLE, _DAMAGED) from error
    format = found if found in _SUFFIXES else "JPEG"  # MPO is a kind of JPEG
    return Picture(_digest(content), format, lambda: bundle.read_image(url))


def small_copy(picture: Picture, side: int = SMALL_SIDE) -> Picture:
    return _as_jpeg(picture.decode("RGB", side))


def with_spotlight(picture: Picture, heatmap: Picture) -> Picture:
    """A small copy with the heat outlined, in its true colours, and the rest dimmed."""
    image = _canvas(picture)
    heat = heatmap.decode("RGBA", SMALL_SIDE).getchannel("A")
    heat = heat.resize(image.size, Image.Resampling.BILINEAR)
    image.paste("black", mask=heat.point(_VEIL))
    edge = heat.point(_INSIDE).filter(ImageFilter.FIND_EDGES)
    for colour, reach in (("black", 3), (_OUTLINE, 1)):  # a blur widens far faster than MaxFilter
        image.paste(colour, mask=edge.filter(ImageFilter.BoxBlur(reach)).point(_TOUCHED))
    return _as_jpeg(image)


def boxes_by_text(objects: Iterable[FoundObject], marks: Iterable[Mark]) -> Boxes:
    boxes: Boxes = defaultdict(list)
    for it in objects:
        boxes[it.label].append([it.x, it.y, it.width, it.height])
    for mark in marks:
        boxes[mark.text].append(mark.box)
    return boxes


def with_boxes(picture: Picture, boxes: Boxes) -> Picture:
    image = _canvas(picture)
    draw_boxes(image, boxes)
    return _as_jpeg(image)


def draw_boxes(image: Image.Image, boxes: Boxes) -> None:
    """Each bears the number of its text, from 1."""
    draw, line = ImageDraw.Draw(image), max(1, max(image.size) // 200)
    size, numbers = 13 * line, []
    for number, alike in enumerate(boxes.values(), 1):
        for x, y, width, height in alike:
            left, right = x * image.width, (x + width) * image.width
            top, bottom = y * image.height, (y + height) * image.height
            for colour, reach, wide in (("black", 3 * line, 3 * line), (_OUTLINE, 2 * line, line)):
                around = (left - reach, top - reach, right + reach, bottom + reach)
                draw.rectangle(around, outline=colour, width=wide)
            numbers.append(((min(left, image.width - size), max(0, top - size - 4 * line)), number))
    for (x, y), number in numbers:  # over all the boxes
        tag = (x, y, x + size * (0.4 + 0.6 * len(str(number))), y + size + 2 * line)
        draw.rectangle(tag, _OUTLINE, "black")
        draw.text((x + size / 5, y), str(number), "black", font_size=size)


def _canvas(picture: Picture) -> Image.Image:
    """A small picture is enlarged, so that lines and numbers do not cover it."""
    return ImageOps.contain(picture.decode("RGB", SMALL_SIDE), (SMALL_SIDE, SMALL_SIDE))


def _as_jpeg(image: Image.Image) -> Picture:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=85)
    return Picture(_digest(file.getvalue()), "JPEG", file.getvalue)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
