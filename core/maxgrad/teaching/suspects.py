"""Wrong labels: images that a ridge fit to all the other images puts in another class."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import one_hot, pad

from maxgrad.progress import Report, report_nothing
from maxgrad.teaching.classes import balanced_weights, class_sizes
from maxgrad.teaching.records import Examples, SuspectRow
from maxgrad.teaching.space import CHUNK, UnitSpace

RIDGE = 1.0
SMALLEST_SCREENED_CLASS = 20
"""Below this, a class's images are too few to vouch for one another."""
MAX_LISTED = 100
"""How many suspects a result lists."""


@dataclass(frozen=True)
class Doubts:
    """For each of N images, the other class that it most resembles."""

    resembles: Tensor
    lead: Tensor
    """How far that class leads the given label. Negative where the label wins."""
    suspect: Tensor


class Screen:
    """A class-balanced ridge fit to a pool. `tick` is called after each chunk of work."""

    def __init__(self, pool: Examples, tick: Callable[[], None]) -> None:
        self._pool, self._tick = pool, tick
        self._space = UnitSpace.of(pool.pooled)
        self._weights = (balanced_weights(pool.labels) * len(pool)).float()
        width = pool.pooled.shape[1] + 1
        gram = RIDGE * torch.eye(width, dtype=torch.float64)
        moments = torch.zeros(width, pool.class_count, dtype=torch.float64)
        for rows in torch.arange(len(pool)).split(CHUNK):
            inputs, targets = self._inputs_and_targets(pool, rows)
            weighted = inputs * self._weights[rows, None]
            gram += weighted.T @ inputs
            moments += weighted.T @ targets
            tick()
        inverse = torch.linalg.inv(gram)
        self._inverse, self._map = inverse.float(), (inverse @ moments).float()

        resembles, lead = self._rivals(pool, leave_out=True)
        sizes = class_sizes(pool)
        lost = torch.bincount(pool.labels[lead > 0], minlength=pool.class_count)
        self._screened = (sizes >= SMALLEST_SCREENED_CLASS) & (2 * lost <= sizes)
        self.pool_doubts = Doubts(resembles, lead, (lead > 0) & self._screened[pool.labels])

    def doubts(self, unseen: Examples) -> Doubts:
        resembles, lead = self._rivals(unseen, leave_out=False)
        return Doubts(resembles, lead, (lead > 0) & self._screened[unseen.labels])

    def _inputs_and_targets(self, examples: Examples, rows: Tensor) -> tuple[Tensor, Tensor]:
        inputs = pad(self._space(examples.pooled[rows]), (0, 1), value=1.0)
        targets = one_hot(examples.labels[rows], examples.class_count) - 1 / examples.class_count
        return inputs, targets

    def _rivals(self, examples: Examples, leave_out: bool) -> tuple[Tensor, Tensor]:
        resembles, lead = torch.empty_like(examples.labels), torch.empty(len(examples))
        for rows in torch.arange(len(examples)).split(CHUNK):
            inputs, targets = self._inputs_and_targets(examples, rows)
            outputs = inputs @ self._map
            if leave_out:
                leverage = ((inputs @ self._inverse * inputs).sum(1) * self._weights[rows])[:, None]
                outputs = (outputs - leverage * targets) / (1 - leverage).clamp(min=1e-6)
            labels = examples.labels[rows, None]
            best, resembles[rows] = outputs.scatter(1, labels, -torch.inf).max(1)
            lead[rows] = best - outputs.gather(1, labels)[:, 0]
            self._tick()
        return resembles, lead


def find_suspects(
    pool: Examples, held_out: Examples, report: Report = report_nothing
) -> list[SuspectRow]:
    """Every suspect, likeliest first. A result lists the first `MAX_LISTED`."""
    screen = Screen(pool, lambda: report("evaluating", 0, 0))
    suspects = []
    for is_held_out, doubts in ((False, screen.pool_doubts), (True, screen.doubts(held_out))):
        rows = doubts.suspect.nonzero()[:, 0]
        found = zip(
            rows.tolist(), doubts.resembles[rows].tolist(), doubts.lead[rows].tolist(), strict=True
        )
        suspects += [SuspectRow(is_held_out, row, rival, lead) for row, rival, lead in found]
    return sorted(suspects, key=lambda suspect: -suspect.score)
