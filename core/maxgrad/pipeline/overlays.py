"""Heat maps as transparent pictures, whose opacity is the heat."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from torch import Tensor

from maxgrad.bundle import add_image
from maxgrad.datasets import UnreadableImage
from maxgrad.datasets.images.display import box_in_copy
from maxgrad.datasets.images.loading import Corners
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.models import Models
from maxgrad.features.preprocessing import Pixels, stacked
from maxgrad.features.threads import decode_and_run, torch_threads
from maxgrad.pipeline.selection import SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.explanations import Explanation
from maxgrad.teaching.heatmaps import Contrast

LONGER_SIDE = 256
FAINTEST_HEAT = 0.25
"""Heat up to this is left clear. From there, opacity rises evenly to `PEAK_OPACITY`."""
PEAK_OPACITY = 160
"""Of 255, so that the mark still shows where a program simply lays the map over the picture."""


@dataclass(frozen=True)
class _Decoded:
    why: Explanation
    size: tuple[int, int]
    """Of what the display copy shows."""
    box: Corners
    """The part of that which the model sees."""
    crop: Pixels


def save_overlays(
    features: SplitFeatures,
    explanations: Sequence[Explanation],
    out: Path,
    models: Models,
    progress: Progress,
) -> dict[int, str]:
    """Write heat maps into the bundle at `out`, and return their URLs by pool row.

    A row has no map if the map is doubtful, or if its image can no longer be read.
    """
    pool = features.split.pool
    with torch_threads(1):
        contrast = Contrast(features.pool)
    engine = models.engine(contrast.backbone)
    preprocessing = BACKBONES[contrast.backbone].preprocessing

    def decode(why: Explanation) -> _Decoded | None:
        try:
            picture = pool.picture(why.row, models.settings, preprocessing.resize)
            size, box = picture.size, (0, 0, *picture.size)
            if pool.items[why.row].box:
                size, box = box_in_copy(pool.items[why.row], models.settings)
        except UnreadableImage:
            return None  # It has no display copy either, and the result warns of that.
        return _Decoded(why, size, box, preprocessing.pixels(picture))

    def draw(batch: list[_Decoded | None]) -> dict[int, bytes]:
        if not (images := [image for image in batch if image]):
            return {}
        crops = stacked(view for it in images for view in (it.crop, it.crop[::-1, ::-1]))
        views = list(zip(*engine.activation_maps(crops), strict=True))
        drawn = {}
        for image, upright, turned in zip(images, views[::2], views[1::2], strict=True):
            row, rival = image.why.row, image.why.confused_with
            heat = contrast.heat(upright, turned, pool.labels[row], rival)
            if heat is not None:
                drawn[row] = _png(heat, image.size, image.box, preprocessing.rim)
        return drawn

    batches = decode_and_run(
        decode, draw, explanations, lambda: max(1, engine.batch // 2), models.threads, progress
    )
    return {row: add_image(out, png, ".png") for drawn in batches for row, png in drawn.items()}


def _png(heat: Tensor, size: tuple[int, int], box: Corners, rim: float) -> bytes:
    """White, in the shape of `size`. It is clear outside `box`, and on the `rim` of that."""
    width, height = (max(1, round(LONGER_SIDE * side / max(size))) for side in size)
    left, across = _span(box[0] / size[0], box[2] / size[0], rim, width)
    top, down = _span(box[1] / size[1], box[3] / size[1], rim, height)
    seen = (across, down)
    inner = np.asarray(Image.fromarray(heat.numpy()).resize(seen, Image.Resampling.BICUBIC))
    opacity = np.interp(inner / max(inner.max(), 1e-6), (FAINTEST_HEAT, 1), (0, PEAK_OPACITY))
    pixels = np.full((height, width, 4), 255, dtype=np.uint8)
    pixels[..., 3] = 0
    pixels[top : top + down, left : left + across, 3] = opacity.round()

    content = BytesIO()
    Image.fromarray(pixels).save(content, "PNG", compress_level=3)
    return content.getvalue()


def _span(start: float, end: float, rim: float, pixels: int) -> tuple[int, int]:
    """The first pixel and the length of what lies between two fractions, less the rim."""
    cut = rim * (end - start)
    first = min(round((start + cut) * pixels), pixels - 1)
    return first, max(1, round((end - cut) * pixels) - first)
