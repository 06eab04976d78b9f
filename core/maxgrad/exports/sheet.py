"""`sheet`: the teaching set on one numbered contact sheet."""

import io
import math

from PIL import Image, ImageDraw

from maxgrad.bundle import Bundle
from maxgrad.contract.result import TeachingItem
from maxgrad.exports.lettering import draw_line
from maxgrad.exports.pictures import read_picture

PAPER, MOUNT, RULE, INK, ACCENT = "#ffffff", "#f1efe9", "#dedbd2", "#1d211f", "#0f6b5c"
LARGEST_TILE, SMALLEST_TILE = 256, 64
WIDEST_ROW = 4000  # a long lesson gets smaller tiles, not a sheet too large to open


def write(bundle: Bundle) -> bytes:
    items = bundle.result.teaching_set
    columns = len(items) if len(items) <= 5 else math.ceil(math.sqrt(len(items) * 1.25))
    columns = max(columns, 1)
    side = max(SMALLEST_TILE, min(LARGEST_TILE, WIDEST_ROW // columns))
    gap, type_size = side // 12, max(11, side // 13)
    across, down = side + gap, side + 2 * type_size + gap
    rows = math.ceil(len(items) / columns)

    sheet = Image.new("RGB", (columns * across + gap, rows * down + gap), PAPER)
    for place, item in enumerate(items):
        row, column = divmod(place, columns)
        tile = _tile(item, read_picture(bundle, item.image_url).decode("RGB"), side, type_size)
        sheet.paste(tile, (gap + column * across, gap + row * down))
    content = io.BytesIO()
    sheet.save(content, "PNG")
    return content.getvalue()


def _tile(item: TeachingItem, image: Image.Image, side: int, type_size: int) -> Image.Image:
    tile = Image.new("RGB", (side, side + 2 * type_size), PAPER)
    tile.paste(MOUNT, (0, 0, side, side))
    scale = side / max(image.size)
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    fitted = image.resize(size, Image.Resampling.LANCZOS)
    tile.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2))

    draw = ImageDraw.Draw(tile)
    draw.rectangle((0, 0, side - 1, side - 1), outline=RULE)
    number, baseline = str(item.rank), side + 1.35 * type_size
    indent = type_size * (0.6 * len(number) + 0.5)
    draw_line(draw, (0, baseline), number, type_size, indent, ACCENT)
    draw_line(draw, (indent, baseline), item.label, type_size, side - indent, INK)
    return tile
