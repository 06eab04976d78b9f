"""A student who remembers images, and lets each vote for its class by exp(10 · cosine)."""

import torch
from torch import Tensor

from maxgrad.teaching.classes import balanced_weights
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import Blend
from maxgrad.teaching.students.simulated import EXEMPLAR_SHARPNESS

PRIOR_VOTE = 1.0
"""Every class starts with the vote of one unrelated image."""


class ExemplarStudent:
    """The risk is the class-balanced −log of the right class's share of the `sample`'s votes."""

    def __init__(self, blend: Blend, pool: Examples, sample: Tensor) -> None:
        self._blend, self._labels, self._sample = blend, pool.labels, sample
        self._seen = blend[sample]
        self._weights = balanced_weights(pool.labels[sample]).float()
        self._right = torch.full((len(sample),), PRIOR_VOTE)
        self._total = self._right * pool.class_count

    def gains(self, rows: Tensor) -> Tensor:
        right, total = self._votes(rows)
        change = (right / self._right).log1p() - (total / self._total).log1p()
        return (change * self._weights).sum(1)

    def learn(self, row: int) -> None:
        (right,), (total,) = self._votes(torch.tensor([row]))
        self._right += right
        self._total += total

    def _votes(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """[R, S] twice: each row's votes for the right class, and all its votes."""
        votes = (EXEMPLAR_SHARPNESS * self._blend[rows] @ self._seen.T).exp()
        votes *= rows[:, None] != self._sample  # knowing a taught image again is not learning
        return votes * (self._labels[rows, None] == self._labels[self._sample]), votes
