"""The paper's student: a whole network that goes on training as the lesson grows."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import Training
from maxgrad.features.training import Trainee
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Examples
from maxgrad.teaching.risk import log_losses, log_scores

MAX_GRADIENT_NORM = 1.0
MAX_LOG_LOSS = 20.0
"""Far beyond where gradients are clipped, and far below where float32 overflows."""


class FinetunedStudent:
    """f(x) is the network's pooled output, and the codewords are the rows of a linear head."""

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
        network = trainee.network.eval().requires_grad_()
        trainee.on_device(lambda: network.to(trainee.device, memory_format=torch.channels_last))  # type: ignore[call-overload]
        # Random, as in nn.Linear. If they started at zero, all classes not yet taught would share
        # one codeword, which lowers their scores and leaves them untaught.
        width, generator = pool.pooled.shape[1], torch.Generator().manual_seed(seed)
        start = (2 * torch.rand(pool.class_count, width, generator=generator) - 1) / width**0.5
        self._codewords = nn.Parameter(trainee.on_device(lambda: start.to(trainee.device)))
        self._parameters = [*network.parameters(), self._codewords]
        # One optimiser for all rounds: ten steps are too few to build up momentum afresh.
        self._optimiser = torch.optim.SGD(
            [
                {"params": network.parameters(), "lr": training.learning_rate},
                {"params": [self._codewords], "lr": training.head_learning_rate},
            ],
            momentum=training.momentum,
            weight_decay=training.weight_decay,
        )

    def learn(self, taught: Sequence[int]) -> None:
        """Take one step an epoch, down the gradient of the whole lesson's mean loss."""
        backward = partial(self._gradients, weight=1 / len(taught))
        for _ in range(self._training.epochs):
            seed = f"{self._seed} {self._steps}" if self._training.augment else None
            for gradients in self._trainee.training_pass(taught, seed, backward, self._progress):
                self._trainee.on_device(partial(self._accumulate, gradients))
            self._trainee.on_device(self._step)

    def log_scores(self, rows: Tensor) -> Tensor:
        outputs = _finite(self._trainee.pool_outputs(rows.tolist(), self._progress))
        return log_scores(outputs.double(), self._head(), self._labels[rows])

    def class_scores(self, held_out: Examples) -> Tensor:
        outputs = _finite(self._trainee.held_out_outputs(range(len(held_out)), self._progress))
        return outputs.double() @ self._head().T

    def _gradients(self, rows: list[int], outputs: Tensor, weight: float) -> tuple[Tensor, ...]:
        logs = log_losses(outputs, self._codewords, self._labels[rows].to(outputs.device))
        # ∇w = w ∇log w, which lets w be capped without losing its direction.
        losses = logs.detach().clamp_max(MAX_LOG_LOSS).exp()
        return torch.autograd.grad(logs, self._parameters, losses * weight, materialize_grads=True)

    def _accumulate(self, gradients: Sequence[Tensor]) -> None:
        for parameter, gradient in zip(self._parameters, gradients, strict=True):
            parameter.grad = gradient if parameter.grad is None else parameter.grad.add_(gradient)

    def _step(self) -> None:
        _finite(nn.utils.clip_grad_norm_(self._parameters, MAX_GRADIENT_NORM))
        self._optimiser.step()
        self._optimiser.zero_grad()
        self._steps += 1

    def _head(self) -> Tensor:
        return self._trainee.on_device(self._codewords.detach().cpu).double()


def _finite(values: Tensor) -> Tensor:
    if not values.isfinite().all():
        raise MaxgradError(
            Code.TRAINING_DIVERGED,
            "The fine-tuned student's numbers overflowed. Lower teacher.training.learning_rate "
            "and head_learning_rate, or set teacher.student to 'frozen'.",
        )
    return values
