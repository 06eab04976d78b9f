"""The paper's student: a whole network that goes on training as the lesson grows."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import Training
from maxgrad.features.engines import Engine
from maxgrad.features.networks import Network
from maxgrad.features.preprocessing import Pixels, Preprocessing
from maxgrad.features.threads import run_in_threads, torch_threads
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Examples
from maxgrad.teaching.risk import log_losses, log_scores

Outcome = TypeVar("Outcome")

KEPT_PIXEL_BYTES = 2**30
"""About 7,000 decoded pool images. The rest are decoded again in each round."""
LESSON_PICTURE_SIDE = 448
SMALLEST_CROP = 0.5
"""A share of the area. Smaller crops often miss what tells the classes apart."""
WIDEST_CROP = 4 / 3
MAX_GRADIENT_NORM = 1.0
MAX_LOG_LOSS = 20.0
"""Far beyond where gradients are clipped, and far below where float32 overflows."""


@dataclass(frozen=True)
class Trainee:
    """What fine-tuning needs beside the pool's labels."""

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


class FinetunedStudent:
    """f(x) is the network's pooled output, and the codewords are the rows of a linear head.

    Work is cut into fixed pieces of one thread each, so the number of cores changes no result.
    """

    def __init__(
        self,
        pool: Examples,
        trainee: Trainee,
        training: Training,
        seed: int,
        progress: Progress,
    ) -> None:
        self._labels = pool.labels
        self._trainee = trainee
        self._training = training
        self._progress = progress
        self._seed, self._steps = seed, 0
        # Evaluation mode throughout: a few images are too few to estimate batch-norm statistics.
        self._network = trainee.network.to(trainee.device).eval().requires_grad_()
        self._network.to(memory_format=torch.channels_last)
        # As nn.Linear starts, but from the seed. From zeros, the classes not yet taught would keep
        # one codeword between them, which lowers their scores and leaves them untaught.
        width, generator = pool.pooled.shape[1], torch.Generator().manual_seed(seed)
        start = (2 * torch.rand(pool.class_count, width, generator=generator) - 1) / width**0.5
        self._codewords = nn.Parameter(start.to(trainee.device))
        self._parameters = [*self._network.parameters(), self._codewords]
        # One optimiser for all rounds: ten steps are too few to build up momentum afresh.
        self._optimiser = torch.optim.SGD(
            [
                {"params": self._network.parameters(), "lr": training.learning_rate},
                {"params": [self._codewords], "lr": training.head_learning_rate},
            ],
            momentum=training.momentum,
            weight_decay=training.weight_decay,
        )
        self._lesson_pictures: dict[int, Image.Image] = {}
        self._pool_pixels: dict[int, Pixels] = {}

    def learn(self, taught: Sequence[int]) -> None:
        """Take one step an epoch, down the gradient of the whole lesson's mean loss."""
        trainee = self._trainee
        size, threads = (32, 1) if trainee.device.type == "cuda" else (2, trainee.threads)
        pieces = torch.tensor(taught).split(size)
        gradients_of = partial(self._gradients, weight=1 / len(taught))
        for _ in range(self._training.epochs):
            for gradients in self._in_order(gradients_of, pieces, threads):
                for parameter, gradient in zip(self._parameters, gradients, strict=True):
                    total = parameter.grad
                    parameter.grad = gradient if total is None else total.add_(gradient)
            _require_finite(nn.utils.clip_grad_norm_(self._parameters, MAX_GRADIENT_NORM))
            self._optimiser.step()
            self._optimiser.zero_grad()
            self._steps += 1

    def log_scores(self, rows: Tensor) -> Tensor:
        outputs = self._outputs(rows, self._pixels_of_pool_row)
        return log_scores(outputs, self._codewords.detach().cpu().double(), self._labels[rows])

    def class_scores(self, held_out: Examples) -> Tensor:
        trainee = self._trainee
        outputs = self._outputs(
            torch.arange(len(held_out)),
            lambda row: trainee.preprocessing.pixels(trainee.held_out_picture(row)),
        )
        return outputs @ self._codewords.detach().cpu().double().T

    def _gradients(self, rows: Tensor, weight: float) -> tuple[Tensor, ...]:
        device = self._trainee.device
        views = torch.from_numpy(np.stack([self._training_view(row) for row in rows.tolist()]))
        outputs = self._network(self._trainee.preprocessing.normalise(views.to(device)))
        logs = log_losses(outputs, self._codewords, self._labels[rows].to(device))
        # ∇w = w ∇log w, which lets w be capped without losing its direction.
        losses = logs.detach().clamp_max(MAX_LOG_LOSS).exp()
        return torch.autograd.grad(logs, self._parameters, losses * weight, materialize_grads=True)

    def _training_view(self, row: int) -> Pixels:
        if not self._training.augment:
            return self._pixels_of_pool_row(row)
        if row not in self._lesson_pictures:
            picture = self._trainee.pool_picture(row)
            size = min(picture.width, LESSON_PICTURE_SIDE), min(picture.height, LESSON_PICTURE_SIDE)
            self._lesson_pictures[row] = picture.resize(size)
        chance = Random(f"view {self._seed} {self._steps} {row}")
        return _random_view(self._lesson_pictures[row], self._trainee.preprocessing, chance)

    def _pixels_of_pool_row(self, row: int) -> Pixels:
        pixels = self._pool_pixels.get(row)
        if pixels is None:
            pixels = self._trainee.preprocessing.pixels(self._trainee.pool_picture(row))
            if len(self._pool_pixels) * pixels.nbytes < KEPT_PIXEL_BYTES:
                self._pool_pixels[row] = pixels
        return pixels

    def _outputs(self, rows: Tensor, pixels_of: Callable[[int], Pixels]) -> Tensor:
        """[len(rows), D]: f(x), under the test transform."""
        trainee = self._trainee
        with torch_threads(1):
            engine = trainee.snapshot(self._network)

        def embed(batch: Tensor) -> Tensor:
            crops = np.stack([pixels_of(row) for row in batch.tolist()])
            return engine.layers(torch.from_numpy(crops))[-1]

        outputs = torch.cat(list(self._in_order(embed, rows.split(engine.batch), trainee.threads)))
        _require_finite(outputs)
        return outputs.double()

    def _in_order(
        self, work: Callable[[Tensor], Outcome], pieces: Sequence[Tensor], threads: int
    ) -> Iterator[Outcome]:
        early: dict[int, Outcome] = {}
        due = 0
        for place, outcome in run_in_threads(
            lambda place: (place, work(pieces[place])), range(len(pieces)), threads, self._progress
        ):
            early[place] = outcome
            while due in early:
                yield early.pop(due)
                due += 1


def _random_view(picture: Image.Image, preprocessing: Preprocessing, chance: Random) -> Pixels:
    """A random resized crop and flip. torchvision's own would draw on the global generator."""
    area, aspect = chance.uniform(SMALLEST_CROP, 1), WIDEST_CROP ** chance.uniform(-1, 1)
    across, down = min(1, math.sqrt(area * aspect)), min(1, math.sqrt(area / aspect))
    left, top = chance.uniform(0, 1 - across), chance.uniform(0, 1 - down)
    width, height = picture.size
    box = (left * width, top * height, min(1, left + across) * width, min(1, top + down) * height)
    view = np.asarray(picture.resize((preprocessing.crop,) * 2, preprocessing.resample, box))
    return view[:, ::-1] if chance.random() < 0.5 else view


def _require_finite(values: Tensor) -> None:
    if not values.isfinite().all():
        raise MaxgradError(
            Code.TRAINING_DIVERGED,
            "The fine-tuned student's numbers overflowed. Lower teacher.training.learning_rate "
            "and head_learning_rate, or set teacher.student to 'frozen'.",
        )
