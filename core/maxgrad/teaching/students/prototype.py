"""A student who keeps one impression of each class: the mean of its taught images.

Bringing that mean close to the whole class's is kernel herding (Chen, Welling and Smola, UAI 2010).
Accidents of pose and background then cancel out, whatever features a learner attends to.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import rows_by_class
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import CHUNK, Blend

KEPT_ROWS = 16_384
"""A pool up to this size is widened once, into 60 MB."""
WEIGHT = 3.0
"""Puts a squared distance on the scale of the other students' log losses."""


class PrototypeStudent:
    """The risk is the mean over the classes of ‖impression − class mean‖², times `WEIGHT`.

    An untaught class counts as if its impression were an unrelated image. A pick changes only its
    own class's gains, so they are kept for the whole pool and cost nothing to ask for.
    """

    def __init__(self, blend: Blend, pool: Examples, progress: Progress) -> None:
        self._blend, self._pool, self._progress = blend, pool, progress
        self._members = rows_by_class(pool)
        self._kept: dict[int, list[Tensor]] = {}
        self._means = torch.stack([self._mean(label) for label in range(pool.class_count)])
        self._sums = torch.zeros_like(self._means)
        self._counts = [0] * pool.class_count
        self._gains = torch.empty(len(pool))
        for label in range(pool.class_count):
            self._refresh(label)

    def gains(self, rows: Tensor) -> Tensor:
        return self._gains[rows]

    def learn(self, row: int) -> None:
        label = int(self._pool.labels[row])
        self._sums[label] += self._blend[torch.tensor([row])][0]
        self._counts[label] += 1
        self._refresh(label)

    def _mean(self, label: int) -> Tensor:
        sums = [unit.sum(0) for unit in self._chunks(label)]
        return torch.stack(sums).sum(0) / max(1, len(self._members[label]))

    def _refresh(self, label: int) -> None:
        mean, total, count = self._means[label], self._sums[label], self._counts[label]
        before = (total / count - mean).square().sum() if count else 1 + mean.square().sum()
        ideal = (count + 1) * mean - total  # the image that would make the impression exact
        along = torch.cat([unit @ ideal for unit in self._chunks(label)])
        after = (1 - 2 * along + ideal @ ideal) / (count + 1) ** 2  # an image has length 1
        self._gains[self._members[label]] = WEIGHT * (before - after) / self._pool.class_count

    def _chunks(self, label: int) -> Iterable[Tensor]:
        """The class's images as the blend sees them, some at a time."""
        if label in self._kept:
            return self._kept[label]
        chunks = map(self._widen, self._members[label].split(CHUNK))
        return chunks if len(self._pool) > KEPT_ROWS else self._kept.setdefault(label, [*chunks])

    def _widen(self, rows: Tensor) -> Tensor:
        self._progress.check()
        return self._blend[rows]
