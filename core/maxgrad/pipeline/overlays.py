"""Heat maps as transparent pictures to lay over a lesson's images."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from maxgrad.bundle import add_image
from maxgrad.datasets import UnreadableImage
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.models import Models
from maxgrad.features.preprocessing import stacked
from maxgrad.features.threads import run_in_threads, torch_threads
from maxgrad.pipeline.selection import SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.explanations import Explanation
from maxgrad.teaching.heatmaps import Contrast

LONGER_SIDE = 256
FADE = 0.03
"""The share of the crop over which heat fades out at its border, beyond which nothing is known."""

# Heat, then red, green, blue and opacity. The usual reds and yellows would pass for a wing's
# colour or a leaf's disease, and even the peak must let the mark beneath show through.
_STOPS = np.array(
    [
        (0.0, 30, 60, 255, 0),
        (0.25, 30, 60, 255, 0),
        (0.45, 20, 90, 255, 90),
        (0.7, 0, 200, 255, 115),
        (1.0, 90, 255, 255, 130),
    ]
)
_RAMP = np.stack(
    [np.interp(np.linspace(0, 1, 256), _STOPS[:, 0], channel) for channel in _STOPS.T[1:]], axis=1
).astype(np.uint8)


def save_overlays(
    features: SplitFeatures,
    explanations: Sequence[Explanation],
    out: Path,
    models: Models,
    progress: Progress,
) -> dict[int, str]:
    """Write each explained image's heat map into the bundle at `out`. Returns URLs by pool row."""
    side = features.split.pool
    with torch_threads(1):
        contrast = Contrast(features.pool)
    engine = models.engine(contrast.backbone)
    preprocessing = BACKBONES[contrast.backbone].preprocessing

    def draw(batch: Sequence[Explanation]) -> list[tuple[int, bytes]]:
        sizes, crops, pairs = {}, [], []
        for why in batch:
            try:
                picture = side.picture(why.row, models.settings, preprocessing.resize)
            except UnreadableImage:
                continue  # It has no display copy either, and the gallery says so.
            sizes[why.row] = picture.size
            crops.append(preprocessing.pixels(picture))
            pairs.append((side.labels[why.row], why.confused_with))
        maps = zip(*engine.activation_maps(stacked(crops)), strict=True) if crops else ()
        heats = [contrast.heat(one, *pair).numpy() for one, pair in zip(maps, pairs, strict=True)]
        return [
            (row, _overlay(heat, size, (preprocessing.rim,) * 2 + (1 - preprocessing.rim,) * 2))
            for (row, size), heat in zip(sizes.items(), heats, strict=True)
        ]

    starts = range(0, len(explanations), engine.batch)
    batches = [explanations[start : start + engine.batch] for start in starts]
    return {
        row: add_image(out, content, ".png")
        for drawn in run_in_threads(draw, batches, models.threads, progress)
        for row, content in drawn
    }


def _overlay(
    heat: NDArray[np.float32], size: tuple[int, int], window: tuple[float, float, float, float]
) -> bytes:
    """A PNG in the shape of a picture of `size`, with `heat` over the `window` of it."""
    width, height = (max(1, round(LONGER_SIDE * side / max(size))) for side in size)
    left, top, right, bottom = window
    left, top = round(left * width), round(top * height)
    inner = max(1, round(right * width) - left), max(1, round(bottom * height) - top)

    middles = (np.arange(len(heat)) + 0.5) / len(heat)
    fade = (np.minimum(middles, 1 - middles) / FADE).clip(max=1)
    levels = Image.fromarray((255 * heat * np.outer(fade, fade)).astype(np.uint8))
    canvas = Image.new("L", (width, height))
    canvas.paste(levels.resize(inner, Image.Resampling.BICUBIC), (left, top))

    content = BytesIO()
    Image.fromarray(_RAMP[np.asarray(canvas)]).save(content, "PNG", compress_level=3)
    return content.getvalue()
