"""What the moths rest on."""

from functools import cache

import numpy as np
from PIL import Image

from maxgrad.datasets.demo.paint import Palette, blend, colour, noise, to_grey

SHEET = (560, 560)
PALETTES: tuple[Palette, ...] = (
    ((22, 32, 22), (66, 88, 56), (140, 158, 108)),  # moss
    ((28, 22, 18), (82, 66, 52), (150, 130, 106)),  # bark
    ((26, 32, 38), (74, 86, 94), (146, 156, 160)),  # slate
    ((28, 36, 34), (82, 100, 90), (160, 174, 154)),  # lichen
)


def background(rng: np.random.Generator, side: int) -> Image.Image:
    sheet = _sheets()[rng.integers(len(_sheets()))]
    left, top = (int(each) for each in rng.integers(SHEET[0] - side, size=2))
    return colour(sheet.crop((left, top, left + side, top + side)), blend(rng, PALETTES))


@cache
def _sheets() -> tuple[Image.Image, ...]:
    """Bark, weathered wood and stone, in grey. Each picture shows a part of one."""
    rng = np.random.default_rng(0)
    furrows = np.sqrt(np.abs(noise(rng, SHEET, (34, 190), (14, 50), (5, 12))) + 0.05)
    grain = noise(rng, SHEET, (9, 400), (3, 120), (1.5, 30))
    stone = noise(rng, SHEET, (70, 70), (26, 26), (9, 9), (3, 3))
    grit, light = noise(rng, SHEET, (2, 2), (6, 6)), noise(rng, SHEET, (220, 220), (60, 60))
    return tuple(
        to_grey(0.5 + 0.06 * light + 0.022 * grit + depth * heights + lit * np.gradient(heights)[1])
        for heights, depth, lit in (
            (furrows - 0.9, 0.16, 0.3),
            (grain, 0.04, 0.02),
            (stone, 0.04, 0.2),
        )
    )
