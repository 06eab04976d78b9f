"""A student who remembers images, and lets each vote for its class by exp(10 · cosine)."""

import torch
from torch import Tensor

from maxgrad.teaching.classes import balanced_weights
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import Blend
from maxgrad.teaching.students.simulated import EXEMPLAR_SHARPNESS

PRIOR_VOTE = 1.0
"""Every class starts with the vote of one unrelated image."""
KEPT_ROWS = 8192
"""Their votes take 64 MB."""


class ExemplarStudent:
    """The risk is the class-balanced −log of the right class's share of the `sample`'s votes."""

    def __init__(self, blend: Blend, pool: Examples, sample: Tensor) -> None:
        self._blend, self._labels, self._sample = blend, pool.labels, sample
        self._seen = blend[sample]
        self._answers = pool.labels[sample]
        self._known: dict[int, Tensor] = {}
        self._weights = balanced_weights(self._answers).float()
        self._right = torch.full((len(sample),), PRIOR_VOTE)
        self._total = self._right * pool.class_count

    def gains(self, rows: Tensor) -> Tensor:
        votes = self._votes(rows)
        right = votes * (self._labels[rows, None] == self._answers)
        change = right.div_(self._right).log1p_().sub_(votes.div_(self._total).log1p_())
        return change.mul_(self._weights).sum(1)

    def learn(self, row: int) -> None:
        (votes,) = self._votes(torch.tensor([row]))
        self._right += votes * (self._labels[row] == self._answers)
        self._total += votes

    def _votes(self, rows: Tensor) -> Tensor:
        """[R, S]: each row's vote on each image of the sample. Shortlists share most rows."""
        if len(self._known) > KEPT_ROWS:
            self._known.clear()
        if missing := [row for row in rows.tolist() if row not in self._known]:
            new = torch.tensor(missing)
            votes = (EXEMPLAR_SHARPNESS * self._blend[new] @ self._seen.T).exp_()
            votes *= new[:, None] != self._sample  # knowing a taught image again is not learning
            self._known.update(zip(missing, votes, strict=True))
        return torch.stack([self._known[row] for row in rows.tolist()])
