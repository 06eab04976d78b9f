"""A network in training, and the pictures that it sees. The loss is its student's to define."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from maxgrad.features.devices import on_device
from maxgrad.features.engines import Engine
from maxgrad.features.networks import Network
from maxgrad.features.preprocessing import Pixels, Preprocessing, stacked
from maxgrad.features.threads import decode_and_run, torch_threads
from maxgrad.support.progress import Progress

Outcome = TypeVar("Outcome")

KEPT_PIXEL_BYTES = 2**30
"""About 7,000 decoded pool images. The rest are decoded again in each round."""
LESSON_PICTURE_SIDE = 448
SMALLEST_CROP = 0.5
"""A share of the area. Smaller crops often miss what tells the classes apart."""
WIDEST_CROP = 4 / 3
_PIECE = {"cpu": 2, "cuda": 32}
"""Images in one forward and backward pass."""


@dataclass(frozen=True)
class Trainee:
    """Work is cut into fixed pieces of one thread each, so the number of cores changes nothing."""

    network: Network
    """An unfolded float32 copy of the job's own, since it is trained in place."""
    preprocessing: Preprocessing
    device: torch.device
    snapshot: Callable[[Network], Engine]
    """Copies the network as it now is into the fastest form for a pass over the pool."""
    pool_picture: Callable[[int], Image.Image]
    """A row's RGB picture. Called from several threads."""
    held_out_picture: Callable[[int], Image.Image]
    max_passes: int
    """The operator's limit on pool images × rounds."""
    threads: int = 1
    _lesson_pictures: dict[int, Image.Image] = field(default_factory=dict, init=False)
    _pool_pixels: dict[int, Pixels] = field(default_factory=dict, init=False)

    def on_device(self, work: Callable[[], Outcome]) -> Outcome:
        """Anything that touches the network's tensors goes through here, or `training_pass`."""
        return on_device(self.device, work)

    def training_pass(
        self,
        rows: Sequence[int],
        view_seed: str | None,
        backward: Callable[[list[int], Tensor], Outcome],
        progress: Progress,
    ) -> Iterator[Outcome]:
        """Yield `backward(some pool rows, their outputs)` for a few rows at a time, in order.

        With a `view_seed`, the network sees a random crop and flip of each picture.
        """

        def view(row: int) -> tuple[int, Pixels]:
            if view_seed is None:
                return row, self._pool_crop(row)
            chance = Random(f"view {view_seed} {row}")
            return row, _random_view(self._lesson_picture(row), self.preprocessing, chance)

        def run(piece: list[tuple[int, Pixels]]) -> Outcome:
            some_rows, views = zip(*piece, strict=True)
            crops, prepare = stacked(views), self.preprocessing.normalise
            return self.on_device(
                lambda: backward(list(some_rows), self.network(prepare(crops.to(self.device))))
            )

        size = _PIECE[self.device.type]
        return decode_and_run(view, run, rows, lambda: size, self.threads, progress)

    def pool_outputs(self, rows: Sequence[int], progress: Progress) -> Tensor:
        """[len(rows), D], on the CPU."""
        return self._outputs(rows, self._pool_crop, progress)

    def held_out_outputs(self, rows: Sequence[int], progress: Progress) -> Tensor:
        return self._outputs(
            rows, lambda row: self.preprocessing.pixels(self.held_out_picture(row)), progress
        )

    def _outputs(
        self, rows: Sequence[int], crop: Callable[[int], Pixels], progress: Progress
    ) -> Tensor:
        with torch_threads(1):
            engine = self.snapshot(self.network)

        def embed(crops: list[Pixels]) -> Tensor:
            return engine.layers(stacked(crops))[-1]

        outputs = decode_and_run(crop, embed, rows, lambda: engine.batch, self.threads, progress)
        return torch.cat(list(outputs))

    def _lesson_picture(self, row: int) -> Image.Image:
        if row not in self._lesson_pictures:
            picture = self.pool_picture(row)
            size = min(picture.width, LESSON_PICTURE_SIDE), min(picture.height, LESSON_PICTURE_SIDE)
            self._lesson_pictures[row] = picture.resize(size)
        return self._lesson_pictures[row]

    def _pool_crop(self, row: int) -> Pixels:
        pixels = self._pool_pixels.get(row)
        if pixels is None:
            pixels = self.preprocessing.pixels(self.pool_picture(row))
            if len(self._pool_pixels) * pixels.nbytes < KEPT_PIXEL_BYTES:
                self._pool_pixels[row] = pixels
        return pixels


def _random_view(picture: Image.Image, preprocessing: Preprocessing, chance: Random) -> Pixels:
    """A random resized crop and flip. torchvision's own would draw on the global generator."""
    area, aspect = chance.uniform(SMALLEST_CROP, 1), WIDEST_CROP ** chance.uniform(-1, 1)
    across, down = min(1, math.sqrt(area * aspect)), min(1, math.sqrt(area / aspect))
    left, top = chance.uniform(0, 1 - across), chance.uniform(0, 1 - down)
    width, height = picture.size
    box = (left * width, top * height, min(1, left + across) * width, min(1, top + down) * height)
    view = np.asarray(picture.resize((preprocessing.crop,) * 2, preprocessing.resample, box))
    return view[:, ::-1] if chance.random() < 0.5 else view
