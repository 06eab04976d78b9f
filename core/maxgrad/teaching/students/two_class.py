"""Students for photos with several labels: for each class, one who says whether it is there.

With y = +1 where the class is present and −1 where it is absent, a student with the output f has
the paper's two-class loss exp(−y·f). The risk is its mean over the classes, in which presence and
absence weigh the same.
"""

import torch
from torch import Tensor
from torch.nn.functional import pad

from maxgrad.teaching.classes import presence_weights
from maxgrad.teaching.space import Blend, UnitSpace

RIDGE = 1.0
SHARPNESS = 3.0
"""Turns a regression's output, which is about ±1, into f."""


class RuleStudents:
    """Ridge regression onto y. All see the same photos, so they share P, as in `RidgeStudent`."""

    def __init__(self, features: Tensor, present: Tensor, sample: Tensor) -> None:
        self._features, self._space, self._present = features, UnitSpace.of(features), present
        self._sample = self._inputs(sample)  # [S, D]
        self._signs = self._signs_of(sample)  # [S, C]
        self._weights = presence_weights(present[sample])
        self._uncertainty = torch.eye(self._sample.shape[1])
        self._rule = torch.zeros(self._sample.shape[1], present.shape[1])

    def log_losses(self, rows: Tensor) -> Tensor:
        """[len(rows), C]: −y·f."""
        return -SHARPNESS * self._signs_of(rows) * (self._inputs(rows) @ self._rule)

    def gains(self, rows: Tensor) -> Tensor:
        """Teaching row r adds steps[r, c] · reach[r, s] to student c's output on sample photo s."""
        directions, steps = self._updates(rows)
        reach = SHARPNESS * directions @ self._sample.T
        losses = self._weights * (-SHARPNESS * self._signs * (self._sample @ self._rule)).exp()
        after = torch.zeros(len(rows))
        for step, signs, loss in zip(steps.T, self._signs.T, losses.T, strict=True):
            after += (reach * signs).mul_(-step[:, None]).exp_() @ loss
        return losses.sum() - after

    def learn(self, row: int) -> None:
        rows = torch.tensor([row])
        (direction,), (step,) = self._updates(rows)
        variance = float(self._inputs(rows)[0] @ direction)
        self._rule.addr_(direction, step)
        self._uncertainty.addr_(direction, direction, alpha=-1 / (variance + RIDGE))

    def _updates(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """[R, D] and [R, C]: teaching a row adds their outer product to the rule."""
        inputs = self._inputs(rows)
        directions, errors = inputs @ self._uncertainty, self._signs_of(rows) - inputs @ self._rule
        return directions, errors / ((inputs * directions).sum(1, keepdim=True) + RIDGE)

    def _inputs(self, rows: Tensor) -> Tensor:
        return pad(self._space(self._features[rows]), (0, 1), value=1.0)  # the intercept

    def _signs_of(self, rows: Tensor) -> Tensor:
        return 2 * self._present[rows].float() - 1


class ImpressionStudents:
    """Each keeps the mean of the taught photos with its class, and of those without it.

    The risk is how far those lie from the pool's own means, as for `PrototypeStudent`.
    """

    def __init__(self, blend: Blend, present: Tensor, sample: Tensor) -> None:
        self._blend, self._present = blend, present
        sides = self._sides(sample)  # [S, 2C]
        self._means = sides.T @ blend[sample] / sides.sum(0).clamp(min=1)[:, None]
        self._sums, self._counts = torch.zeros_like(self._means), torch.zeros(len(self._means))

    def gains(self, rows: Tensor) -> Tensor:
        counts, means = self._counts[:, None], self._means
        before = (self._sums / counts.clamp(min=1) - means).square().sum(1) + (self._counts == 0)
        ideal = (counts + 1) * means - self._sums
        after = 1 - 2 * self._blend[rows] @ ideal.T + ideal.square().sum(1)
        falls = before - after / (self._counts + 1) ** 2
        return (falls * self._sides(rows)).mean(1)

    def learn(self, row: int) -> None:
        rows = torch.tensor([row])
        self._sums += self._sides(rows).T @ self._blend[rows]
        self._counts += self._sides(rows)[0]

    def _sides(self, rows: Tensor) -> Tensor:
        return torch.cat([self._present[rows], ~self._present[rows]], 1).float()
