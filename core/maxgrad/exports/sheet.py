"""`sheet`: the teaching set on one numbered contact sheet, under the guide."""

import math
import textwrap
import unicodedata
from typing import IO

from PIL import Image, ImageDraw

from maxgrad.bundle import Bundle
from maxgrad.contract.guide import Guide
from maxgrad.contract.result import TeachingItem, TeachResult
from maxgrad.exports.lettering import draw_line, runs_leftwards
from maxgrad.exports.pictures import Boxes, boxes_by_text, draw_boxes, read_picture

PAPER, MOUNT, RULE, INK, ACCENT = "#ffffff", "#f1efe9", "#dedbd2", "#1d211f", "#0f6b5c"
LARGEST_TILE, SMALLEST_TILE = 256, 64
WIDEST_ROW = 4000  # a long lesson gets smaller tiles, not a sheet too large to open
GUIDE_TYPE, GUIDE_LINE = 16, 24  # pixels
MOST_GUIDE_LINES = 100


def write(bundle: Bundle, file: IO[bytes]) -> None:
    items = bundle.result.teaching_set
    columns = len(items) if len(items) <= 5 else math.ceil(math.sqrt(len(items) * 1.25))
    columns = max(columns, 1)
    side = max(SMALLEST_TILE, min(LARGEST_TILE, WIDEST_ROW // columns))
    gap, type_size = side // 12, max(11, side // 13)
    across, down = side + gap, side + 2 * type_size + gap
    rows = math.ceil(len(items) / columns)

    width = columns * across + gap
    lines = _guide_lines(bundle.result, width - 2 * gap)
    top = gap + (GUIDE_LINE * len(lines) + gap if lines else 0)

    sheet = Image.new("RGB", (width, top + rows * down), PAPER)
    draw = ImageDraw.Draw(sheet)
    # The whole guide keeps to one side, that of most of its text, so a note stays under its name.
    flush_right = sum(len(line) * (1 if runs_leftwards(line) else -1) for line, _ in lines) > 0
    for number, (line, colour) in enumerate(lines):
        origin = (gap, gap + GUIDE_TYPE + number * GUIDE_LINE)
        draw_line(draw, origin, line, GUIDE_TYPE, width - 2 * gap, colour, flush_right)
    for place, item in enumerate(items):
        row, column = divmod(place, columns)
        image = read_picture(bundle, item.image_url).decode("RGB", side)
        tile = _tile(item, image, _boxes(bundle.result, item), side, type_size)
        sheet.paste(tile, (gap + column * across, top + row * down))
    sheet.save(file, "PNG", compress_level=3)


def _boxes(result: TeachResult, item: TeachingItem) -> Boxes:
    return boxes_by_text(item.objects or [], (result.guide or Guide()).marks.get(item.id, []))


def _guide_lines(result: TeachResult, width: int) -> list[tuple[str, str]]:
    """Each line of the guide with its colour. A note on an image goes by the image's number."""
    guide = result.guide or Guide()
    named = [(name, guide.classes.get(name)) for name in result.dataset.classes]
    for item in result.teaching_set:
        boxes = enumerate(_boxes(result, item), 1)
        numbered = "  ".join(f"[{number}] {text}" for number, text in boxes if text)
        named += [(f"Image {item.rank}", note) for note in (guide.images.get(item.id), numbered)]
    texts = [guide.introduction or "", *(_noted(name, note) for name, note in named if note)]
    lines = [(line, ACCENT) for line in _wrapped(guide.title or "", width)]
    lines += [(line, INK) for text in texts for line in _wrapped(text, width)]
    if len(lines) > MOST_GUIDE_LINES:
        lines[MOST_GUIDE_LINES - 1 :] = [("The other exports have the rest.", ACCENT)]
    return lines


def _noted(name: str, note: str) -> str:
    """On one line, a name and a note that run opposite ways would be jumbled."""
    return f"{name}: {note}" if runs_leftwards(name) == runs_leftwards(note) else f"{name}:\n{note}"


def _wrapped(text: str, width: int) -> list[str]:
    has_wide_letters = any(unicodedata.east_asian_width(letter) == "W" for letter in text)
    letter_width = GUIDE_TYPE * (1 if has_wide_letters else 0.6)
    letters = min(110, int(width / letter_width))
    return [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, letters)]


def _tile(
    item: TeachingItem, image: Image.Image, boxes: Boxes, side: int, type_size: int
) -> Image.Image:
    tile = Image.new("RGB", (side, side + 2 * type_size), PAPER)
    tile.paste(MOUNT, (0, 0, side, side))
    scale = side / max(image.size)
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    fitted = image.resize(size, Image.Resampling.LANCZOS)
    draw_boxes(fitted, boxes)
    tile.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))

    draw = ImageDraw.Draw(tile)
    draw.rectangle((0, 0, side - 1, side - 1), outline=RULE)
    number, baseline = str(item.rank), side + 1.35 * type_size
    indent = type_size * (0.6 * len(number) + 0.5)
    draw_line(draw, (0, baseline), number, type_size, indent, ACCENT)
    draw_line(draw, (indent, baseline), item.label, type_size, side - indent, INK)
    return tile
