"""Noise, colour ramps and smooth outlines: what wings and backgrounds are painted with."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.Image import Resampling

Field = NDArray[np.float32]
Point = tuple[float, float]
Colour = tuple[int, int, int]
Palette = tuple[Colour, Colour, Colour]
"""Dark, middle and light."""

OVERSAMPLING = 3
"""Pillow draws jagged edges, so shapes are drawn this much larger and reduced."""


def noise(rng: np.random.Generator, size: tuple[int, int], *cells: Point) -> Field:
    """[height, width], of unit variance: a layer of smooth blotches for each cell size."""
    total = np.zeros(size[::-1], np.float32)
    for layer, (across, down) in enumerate(cells):
        grid = rng.standard_normal((int(size[1] / down) + 2, int(size[0] / across) + 2), np.float32)
        total += 0.62**layer * np.asarray(Image.fromarray(grid).resize(size, Resampling.BICUBIC))
    total /= total.std()
    return total


def to_grey(tones: Field) -> Image.Image:
    """From tones between 0 and 1."""
    return Image.fromarray((tones.clip(0, 1) * 255).astype(np.uint8))


def colour(grey: Image.Image, palette: NDArray[np.float64]) -> Image.Image:
    """Map black, middle grey and white to the three rows of `palette`."""
    ramp = [np.interp(np.arange(256), (0, 128, 255), channel) for channel in palette.T]
    indexed = grey.copy()
    indexed.putpalette(np.stack(ramp, axis=1).clip(0, 255).astype(np.uint8).tobytes())
    return indexed.convert("RGB")


def blend(rng: np.random.Generator, palettes: tuple[Palette, ...]) -> NDArray[np.float64]:
    """[3, 3]: mostly one of the palettes, with a little of another, in stronger or weaker light."""
    main, other = np.array(palettes, float)[rng.integers(len(palettes), size=2)]
    mixed: NDArray[np.float64] = main + rng.uniform(0, 0.4) * (other - main)
    return mixed * rng.uniform(0.9, 1.08)


def rounded(corners: tuple[Point, ...]) -> NDArray[np.float64]:
    """[n, 2]: a closed outline, smoothed by Chaikin's corner cutting."""
    points = np.array(corners, float)
    for _ in range(4):
        following = np.roll(points, -1, axis=0)
        cuts = (0.75 * points + 0.25 * following, 0.25 * points + 0.75 * following)
        points = np.stack(cuts, axis=1).reshape(-1, 2)
    return points
