"""Pictures through one backbone, decoded and embedded in threads."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import UnreadableImage
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.features.models import Models
from maxgrad.features.threads import run_in_threads
from maxgrad.support.progress import SILENT, Progress


@dataclass(frozen=True)
class Batch:
    rows: list[int]
    vectors: Tensor
    """[len(rows), D] float16: the layers side by side."""
    faults: Mapping[int, UnreadableImage]


def extract_batches(
    picture: Callable[[int], Image.Image],
    rows: Sequence[int],
    name: str,
    models: Models,
    progress: Progress,
) -> Generator[Batch, None, None]:
    """Embed `picture(row)` for each of `rows`. Batches come in the order in which they end."""
    if not rows:
        return
    backbone = BACKBONES[name]
    engine = models.engine(name)

    def embed(some_rows: Sequence[int]) -> Batch:
        crops, faults = {}, {}
        for row in some_rows:
            try:
                crops[row] = backbone.preprocessing.pixels(picture(row))
            except UnreadableImage as fault:
                # A copy, since the original's traceback holds the half-decoded picture.
                faults[row] = UnreadableImage(fault.code, fault.detail)
        if not crops:
            return Batch([], torch.empty(0, sum(backbone.widths), dtype=torch.float16), faults)
        layers = engine.layers(torch.from_numpy(np.stack(list(crops.values()))))
        return Batch(list(crops), _rounded(torch.cat(layers, dim=1), name), faults)

    size = engine.batch
    batches = [rows[start : start + size] for start in range(0, len(rows), size)]
    yield from run_in_threads(embed, batches, models.threads, progress)


def extract(
    pictures: Sequence[Callable[[], Image.Image]],
    name: str,
    models: Models,
    progress: Progress = SILENT,
) -> BackboneFeatures:
    """The features of RGB pictures that belong to no dataset, without the cache."""
    widths = BACKBONES[name].widths
    vectors = torch.empty(len(pictures), sum(widths), dtype=torch.float16)
    done = 0

    rows = range(len(pictures))
    for batch in extract_batches(lambda row: pictures[row](), rows, name, models, progress):
        for fault in batch.faults.values():
            raise fault
        vectors[batch.rows] = batch.vectors
        done += len(batch.rows)
        progress.update("embedding", done, len(pictures))
    return BackboneFeatures(name, tuple(vectors.split(list(widths), dim=1)))


def _rounded(vectors: Tensor, name: str) -> Tensor:
    rounded = vectors.half()
    if not rounded.isfinite().all():
        detail = (
            f"{name} gave features that are not finite. Check the file that MAXGRAD_WEIGHTS "
            "names, if any, or set MAXGRAD_PRECISION=float32."
        )
        raise MaxgradError(Code.BAD_WEIGHTS, detail)
    return rounded
