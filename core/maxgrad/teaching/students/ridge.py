"""A student who learns a linear rule: ridge regression onto T = one-hot − 1/C.

With W the rule [D, C] and P = (I + XᵀX / λ)⁻¹ [D, D] for the lesson X, teaching x adds exactly
Px ⊗ (T − xW) / (xᵀPx + λ) to W, so that no candidate needs a refit.
"""

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from maxgrad.teaching.classes import balanced_weights
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import UnitSpace

RIDGE = 1.0
SHARPNESS = 12.0
"""Turns outputs into logits."""
BATCH_CELLS = 2**18
"""Logits for this many (candidate, class, image) triples stay in the processor's cache."""


class RidgeStudent:
    """The risk is the class-balanced cross-entropy on the `sample` rows."""

    def __init__(self, features: Tensor, pool: Examples, sample: Tensor) -> None:
        self._features, self._pool = features, pool
        self._space = UnitSpace.of(features)
        self._sample = self._space(features[sample])  # [S, D]
        self._answers = pool.labels[sample]
        self._weights = balanced_weights(self._answers).float()
        self._uncertainty = torch.eye(features.shape[1])  # P
        self._rule = torch.zeros(features.shape[1], pool.class_count)  # W
        self._logits = torch.zeros(pool.class_count, len(sample))

    def gains(self, rows: Tensor) -> Tensor:
        directions, steps = self._updates(rows)
        reach = SHARPNESS * directions @ self._sample.T  # [R, S]
        batch = max(1, BATCH_CELLS // self._logits.numel())
        risks = [
            self._risk(torch.addcmul(self._logits, step[:, :, None], change[:, None]))
            for step, change in zip(steps.split(batch), reach.split(batch), strict=True)
        ]
        return self._risk(self._logits[None]) - torch.cat(risks)

    def learn(self, row: int) -> None:
        (direction,), (step,) = self._updates(torch.tensor([row]))
        variance = float(self._space(self._features[row]) @ direction)
        self._rule.addr_(direction, step)
        self._logits.addr_(step, self._sample @ direction, alpha=SHARPNESS)
        self._uncertainty.addr_(direction, direction, alpha=-1 / (variance + RIDGE))

    def _updates(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """[R, D] and [R, C]: teaching a row adds their outer product to the rule."""
        inputs, classes = self._space(self._features[rows]), self._pool.class_count
        directions = inputs @ self._uncertainty
        errors = one_hot(self._pool.labels[rows], classes) - 1 / classes - inputs @ self._rule
        return directions, errors / ((inputs * directions).sum(1, keepdim=True) + RIDGE)

    def _risk(self, logits: Tensor) -> Tensor:
        """[R, C, S] to [R]."""
        right = logits.gather(1, self._answers.expand(len(logits), 1, -1))[:, 0]
        return ((logits.logsumexp(1) - right) * self._weights).sum(1)
