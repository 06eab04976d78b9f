"""The marks that tell the species apart: one on each forewing, and one on each hindwing."""

from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from maxgrad.datasets.demo.paint import Point, noise, rounded

SIDE = 120
"""Marks are drawn in a square of this side, and reduced to fit a wing."""
SOOT, CHALK, OCHRE, RUST = (24, 18, 16), (248, 244, 230), (222, 170, 74), (186, 78, 34)

Pen = ImageDraw.ImageDraw
Mark = Callable[[Pen], None]


def eyespot(pen: Pen) -> None:
    for radius, ink in ((52, SOOT), (44, OCHRE), (29, SOOT)):
        pen.circle((60, 60), radius, ink)
    pen.circle((54, 53), 9, CHALK)


def silver_hook(pen: Pen) -> None:
    hook: tuple[Point, ...] = (
        (4, 22), (30, 16), (48, 62), (70, 62), (88, 14), (116, 22),
        (98, 62), (72, 112), (50, 112), (22, 64),
    )  # fmt: skip
    outline = [(x, y) for x, y in rounded(hook)]
    pen.line([*outline, *outline[:2]], SOOT, 16, joint="curve")
    pen.polygon(outline, CHALK)


def pearls(pen: Pen) -> None:
    for radius, ink in ((24, SOOT), (14, CHALK)):
        for centre in ((26, 92), (68, 72), (94, 28), (32, 38)):
            pen.circle(centre, radius, ink)


def embers(pen: Pen) -> None:
    pen.ellipse((6, 8, 114, 112), RUST)
    for start, end in (((14, 58), (56, 108)), ((28, 26), (92, 96)), ((60, 12), (108, 58))):
        pen.line((start, end), SOOT, 13)


@cache
def sprite(mark: Mark) -> Image.Image:
    """RGBA, with the soft edge and the grain of something made of scales."""
    drawn = Image.new("RGBA", (SIDE, SIDE), (*SOOT, 0))
    mark(ImageDraw.Draw(drawn))
    pixels = np.asarray(drawn.filter(ImageFilter.GaussianBlur(1.3)))
    rng = np.random.default_rng(0)
    rows, columns = (
        (axis + 1.3 * noise(rng, drawn.size, (5, 5))).round().clip(0, SIDE - 1).astype(int)
        for axis in np.indices(drawn.size)
    )
    return Image.fromarray(pixels[rows, columns]).reduce(2)
