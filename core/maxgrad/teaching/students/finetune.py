"""The paper's student: a whole network that goes on training as the lesson grows."""

import copy
import math
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import Training
from maxgrad.features.networks import Network
from maxgrad.features.preprocessing import Pixels, Preprocessing
from maxgrad.teaching.records import Examples
from maxgrad.teaching.risk import log_losses, log_scores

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
    scoring_dtype: torch.dtype
    """The precision of passes over the pool. Training is always in float32."""
    pool_picture: Callable[[int], Image.Image]
    """A row's RGB picture. Called from several threads."""
    held_out_picture: Callable[[int], Image.Image]
    max_passes: int
    """The operator's limit on pool images × rounds."""


class FinetunedStudent:
    """f(x) is the network's pooled output, and the codewords are the rows of a linear head.

    `pulse` is called after every small batch, and may raise to stop the work.
    """

    def __init__(
        self,
        pool: Examples,
        trainee: Trainee,
        training: Training,
        seed: int,
        pulse: Callable[[], None],
    ) -> None:
        self._labels = pool.labels
        self._trainee = trainee
        self._training = training
        self._pulse = pulse
        self._random = random.Random(seed)
        # Evaluation mode throughout: a few images are too few to estimate batch-norm statistics.
        self._network = trainee.network.to(trainee.device).eval().requires_grad_()
        self._network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        # Zeros, so that the untrained student favours no class.
        shape = (pool.class_count, pool.pooled.shape[1])
        self._codewords = nn.Parameter(torch.zeros(shape, device=trainee.device))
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
        # On a CPU, larger batches are no faster, and would keep `pulse` waiting.
        on_cpu = trainee.device.type == "cpu"
        self._training_batch, self._scoring_batch = (4, 8) if on_cpu else (32, 128)

    def learn(self, taught: Sequence[int]) -> None:
        """Take one step an epoch, down the gradient of the whole lesson's mean loss."""
        parameters = [*self._network.parameters(), self._codewords]
        for _ in range(self._training.epochs):
            for rows in torch.tensor(taught).split(self._training_batch):
                self._pulse()
                self._add_gradient(rows, weight=1 / len(taught))
            _require_finite(nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT_NORM))
            self._optimiser.step()
            self._optimiser.zero_grad()

    def log_scores(self, rows: Tensor) -> Tensor:
        codewords = self._codewords.detach().cpu().double()
        batches = self._outputs(rows, self._pixels_of_pool_row)
        return torch.cat(
            [log_scores(outputs, codewords, self._labels[batch]) for batch, outputs in batches]
        )

    def class_scores(self, held_out: Examples) -> Tensor:
        trainee = self._trainee
        codewords = self._codewords.detach().cpu().double()
        batches = self._outputs(
            torch.arange(len(held_out)),
            lambda row: trainee.preprocessing.pixels(trainee.held_out_picture(row)),
        )
        return torch.cat([outputs @ codewords.T for _, outputs in batches])

    def _add_gradient(self, rows: Tensor, weight: float) -> None:
        images = self._normalised([self._training_view(row) for row in rows.tolist()])
        labels = self._labels[rows].to(images.device)
        logs = log_losses(self._network(images), self._codewords, labels)
        # ∇w = w ∇log w, which lets w be capped without losing its direction.
        logs.backward(logs.detach().clamp_max(MAX_LOG_LOSS).exp() * weight)

    def _training_view(self, row: int) -> Pixels:
        if not self._training.augment:
            return self._pixels_of_pool_row(row)
        if row not in self._lesson_pictures:
            picture = self._trainee.pool_picture(row)
            size = min(picture.width, LESSON_PICTURE_SIDE), min(picture.height, LESSON_PICTURE_SIDE)
            self._lesson_pictures[row] = picture.resize(size)
        return _random_view(self._lesson_pictures[row], self._trainee.preprocessing, self._random)

    def _pixels_of_pool_row(self, row: int) -> Pixels:
        pixels = self._pool_pixels.get(row)
        if pixels is None:
            pixels = self._trainee.preprocessing.pixels(self._trainee.pool_picture(row))
            if len(self._pool_pixels) * pixels.nbytes < KEPT_PIXEL_BYTES:
                self._pool_pixels[row] = pixels
        return pixels

    def _outputs(
        self, rows: Tensor, pixels_of: Callable[[int], Pixels]
    ) -> Iterator[tuple[Tensor, Tensor]]:
        """Batches of rows with their f(x), from a folded copy of the network as it now is."""
        dtype = self._trainee.scoring_dtype
        folded = copy.deepcopy(self._network).fold()
        folded.to(dtype=dtype, memory_format=torch.channels_last)  # type: ignore[call-overload]
        batches = rows.split(self._scoring_batch)
        with ThreadPoolExecutor(torch.get_num_threads()) as decoders:
            coming = decoders.map(pixels_of, batches[0].tolist())
            for batch, following in zip(batches, [*batches[1:], rows[:0]], strict=True):
                pixels = []
                for each in coming:
                    self._pulse()
                    pixels.append(each)
                coming = decoders.map(pixels_of, following.tolist())
                with torch.inference_mode():
                    outputs = folded(self._normalised(pixels).to(dtype)).cpu().double()
                _require_finite(outputs)
                yield batch, outputs

    def _normalised(self, pixels: list[Pixels]) -> Tensor:
        batch = torch.from_numpy(np.stack(pixels)).to(self._trainee.device)
        return self._trainee.preprocessing.normalise(batch)


def _random_view(picture: Image.Image, preprocessing: Preprocessing, rng: random.Random) -> Pixels:
    """A random resized crop and flip. torchvision's own would draw on the global generator."""
    area, aspect = rng.uniform(SMALLEST_CROP, 1), WIDEST_CROP ** rng.uniform(-1, 1)
    across, down = min(1, math.sqrt(area * aspect)), min(1, math.sqrt(area / aspect))
    left, top = rng.uniform(0, 1 - across), rng.uniform(0, 1 - down)
    width, height = picture.size
    box = (left * width, top * height, min(1, left + across) * width, min(1, top + down) * height)
    view = np.asarray(picture.resize((preprocessing.crop,) * 2, preprocessing.resample, box))
    return view[:, ::-1] if rng.random() < 0.5 else view


def _require_finite(values: Tensor) -> None:
    if not values.isfinite().all():
        raise MaxgradError(
            "training_diverged",
            "The fine-tuned student's numbers overflowed. Lower teacher.training.learning_rate "
            "and head_learning_rate, or set teacher.student to 'frozen'.",
        )
