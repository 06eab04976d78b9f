"""How much a pool's images look like one another, and like each class."""

from collections.abc import Iterator

import torch
from torch import Tensor

from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import class_sizes
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import CHUNK, UnitSpace


class Likeness:
    """A pool as its first backbone sees it."""

    def __init__(self, pool: Examples, progress: Progress) -> None:
        self._pool, self._progress = pool, progress
        self._space = UnitSpace.of(pool.pooled)
        sums = torch.zeros(pool.class_count, pool.pooled.shape[1])
        for rows, unit in self.chunks(torch.arange(len(pool))):
            sums.index_add_(0, pool.labels[rows], unit)
        self.class_means = sums / class_sizes(pool).clamp(min=1)[:, None]

    def chunks(self, rows: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
        """Some of the rows at a time, with their centred features [n, D] of length 1."""
        for chunk in rows.split(CHUNK):
            yield chunk, self._space(self._pool.pooled[chunk])
            self._progress.check()

    def typicality(self, rows: Tensor) -> Tensor:
        """Minus each image's distance from the mean of its class."""
        return -torch.cat(
            [
                (unit - self.class_means[self._pool.labels[chunk]]).norm(dim=1)
                for chunk, unit in self.chunks(rows)
            ]
        )

    def clarity(self, rows: Tensor) -> Tensor:
        """How much more each image resembles its own class's mean than any other's."""
        margins = []
        for chunk, unit in self.chunks(rows):
            resemblance, own = unit @ self.class_means.T, self._pool.labels[chunk, None]
            rival = resemblance.scatter(1, own, -torch.inf).amax(dim=1)
            margins.append(resemblance.gather(1, own)[:, 0] - rival)
        return torch.cat(margins)

    def nearest(self, rows: Tensor, among: Tensor) -> Tensor:
        """For each of `rows`, the row of `among` that looks most like it."""
        found = []
        for _, wanted in self.chunks(rows):
            offers = [(chunk, (wanted @ unit.T).max(dim=1)) for chunk, unit in self.chunks(among)]
            offered = torch.stack([chunk[best.indices] for chunk, best in offers])
            winners = torch.stack([best.values for _, best in offers]).argmax(dim=0, keepdim=True)
            found.append(offered.gather(0, winners)[0])
        return torch.cat(found)
