"""The marks that tell the species apart. Rival marks share their colours, and differ in shape."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from maxgrad.datasets.demo.paint import Point, noise, rounded

SIDE = 160
"""Marks are drawn in a square of this side, and reduced to fit a wing."""
SOOT, CHALK, OCHRE, RUST = (30, 22, 20), (246, 240, 222), (220, 168, 84), (150, 76, 40)

Pen = ImageDraw.ImageDraw
Mark = Callable[[Pen], None]


def eyespot(pen: Pen) -> None:
    for radius, ink in ((62, SOOT), (53, OCHRE), (41, RUST), (35, SOOT)):
        pen.ellipse((80 - radius, 80 - 0.94 * radius, 80 + radius, 80 + 0.94 * radius), ink)
    pen.circle((74, 75), 10, CHALK)


def darts(pen: Pen) -> None:
    for x, y in ((28, 40), (14, 80), (20, 120)):
        dart = ((x - 10, y + 10), (x - 10, y + 10), (x + 128, y - 34), (x + 112, y + 16))
        pen.polygon([(x, y) for x, y in rounded(dart)], SOOT)
        pen.line(((x + 14, y + 4), (x + 104, y - 8)), OCHRE, 11)


def pearls(pen: Pen) -> None:
    for radius, ink in ((24, SOOT), (13, CHALK)):
        for along in np.linspace(0, 1, 4):
            pen.circle(_on_margin(along), radius, ink)


def zigzag(pen: Pen) -> None:
    points = [_on_margin(step / 6, 14 * (-1) ** step) for step in range(7)]
    for end in (points[0], points[-1]):
        pen.circle(end, 15, SOOT)
    for width, ink in ((32, SOOT), (11, CHALK)):
        pen.line(points, ink, width, joint="curve")


@cache
def sprite(mark: Mark) -> Image.Image:
    """RGBA, with the soft, ragged edges of something made of scales."""
    drawn = Image.new("RGBA", (SIDE, SIDE), (*SOOT, 0))
    mark(ImageDraw.Draw(drawn))
    halo = drawn.getchannel("A").filter(ImageFilter.GaussianBlur(4))
    drawn.putalpha(halo.point(lambda level: min(255, 1.5 * level)))
    pixels = np.asarray(drawn.filter(ImageFilter.GaussianBlur(1.2)))
    rng = np.random.default_rng(0)
    rows, columns = (
        (axis + 1.4 * noise(rng, drawn.size, (30, 30), (4, 4))).clip(0, SIDE - 1).astype(int)
        for axis in np.indices(drawn.size)
    )
    return Image.fromarray(pixels[rows, columns]).reduce(2)


def _on_margin(along: float, outwards: float = 0) -> Point:
    """A point on an arc that follows the hindwing's outer edge, from 0 to 1."""
    angle, radius = math.radians(22 + 57 * along), 158 + outwards
    return radius * math.cos(angle) - 16, radius * math.sin(angle) - 26
