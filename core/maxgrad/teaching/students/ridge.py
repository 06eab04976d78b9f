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
MOST_EXACT_CLASSES = 20
"""With more, an image moves the other classes' logits so little that first order is enough."""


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
        """Teaching row r adds steps[r, c] · reach[r, s] to the logit of class c on sample image s.

        The loss is log Σ exp(logits) less the right logit. That sum is multiplied by `growth`.
        """
        directions, steps = self._updates(rows)
        reach, chances = SHARPNESS * directions @ self._sample.T, self._logits.softmax(0)
        if self._pool.class_count <= MOST_EXACT_CLASSES:
            growth = _exact_growth(steps, reach, chances)
        else:
            growth = _nearly_exact_growth(self._pool.labels[rows], steps, reach, chances)
        return (steps[:, self._answers] * reach - growth.log_()).mul_(self._weights).sum(1)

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


def _exact_growth(steps: Tensor, reach: Tensor, chances: Tensor) -> Tensor:
    """[R, S], from `steps` [R, C], `reach` [R, S] and the present probabilities [C, S]."""
    growth = torch.zeros_like(reach)
    for step, chance in zip(steps.T, chances, strict=True):
        growth.addcmul_((step[:, None] * reach).exp_(), chance)
    return growth


def _nearly_exact_growth(labels: Tensor, steps: Tensor, reach: Tensor, chances: Tensor) -> Tensor:
    """Exact in each row's own class, and of first order in the others."""
    own = chances[labels] * (steps.gather(1, labels[:, None]) * reach).expm1_()
    others = steps.scatter(1, labels[:, None], 0) @ chances * reach
    return (1 + own + others).clamp_(min=1e-3)
