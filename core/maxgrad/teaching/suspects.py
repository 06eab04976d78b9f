"""Wrong labels: images that a classifier, fitted to all the other images, puts in another class."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import one_hot, pad

from maxgrad.support.progress import SILENT, Progress
from maxgrad.teaching.classes import balanced_weights, class_sizes
from maxgrad.teaching.records import Examples, SuspectRow
from maxgrad.teaching.space import CHUNK, UnitSpace

RIDGE = 1.0
SCREENED_LAYERS = 2
"""Two layers err less together than either alone."""
SMALLEST_SCREENED_CLASS = 20
"""Below this, a class's images are too few to vouch for one another."""
LISTED_LEAD = 0.35
"""A suspect with a smaller lead is far more often a hard image than a wrong label."""
MAX_LISTED = 100


@dataclass(frozen=True)
class Doubts:
    """For each of N images, the other class that it most resembles."""

    resembles: Tensor
    lead: Tensor
    """How far that class leads the given label, in units of a typical image's margin."""
    suspect: Tensor


class _Fit:
    """Class-balanced ridge regression of one layer, and a constant, onto one-hot − 1/C."""

    def __init__(self, features: Tensor, pool: Examples, progress: Progress) -> None:
        self._space, self._pool = UnitSpace.of(features), pool
        self._weights = (balanced_weights(pool.labels) * len(pool)).float()[:, None]
        width = features.shape[1] + 1
        gram = RIDGE * torch.eye(width, dtype=torch.float64)
        moments = torch.zeros(width, pool.class_count, dtype=torch.float64)
        for rows in _chunks(pool):
            inputs = self._inputs(features[rows])
            weighted = inputs * self._weights[rows]
            gram += weighted.T @ inputs
            moments.T.index_add_(0, pool.labels[rows], weighted.double())
            progress.check()
        moments -= moments.mean(1, keepdim=True)
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(gram))
        self._inverse, self._rule = inverse.float(), (inverse @ moments).float()

    def outputs(self, features: Tensor, pool_rows: slice | None) -> Tensor:
        """[R, C]. For rows of the pool: what a fit without that row would give."""
        inputs, classes = self._inputs(features), self._pool.class_count
        outputs = inputs @ self._rule
        if pool_rows is None:
            return outputs
        targets = one_hot(self._pool.labels[pool_rows], classes) - 1 / classes
        leverage = (inputs @ self._inverse * inputs).sum(1, keepdim=True) * self._weights[pool_rows]
        left_out: Tensor = (outputs - leverage * targets) / (1 - leverage).clamp(min=1e-6)
        return left_out

    def _inputs(self, features: Tensor) -> Tensor:
        return pad(self._space(features), (0, 1), value=1.0)


class Screen:
    """Judges labels by the mean of several fits to a pool."""

    def __init__(self, pool: Examples, progress: Progress) -> None:
        self._progress = progress
        self._fits = [_Fit(layer, pool, progress) for layer in _layers(pool)]
        resembles, lead = self._rivals(pool, is_pool=True)
        self._typical_margin = lead.abs().median().clamp(min=1e-6)
        sizes = class_sizes(pool)
        lost = torch.bincount(pool.labels[lead > 0], minlength=pool.class_count)
        # Where most of a class would go, the fault is in the features and not in the labels.
        self._screened = (sizes >= SMALLEST_SCREENED_CLASS) & (2 * lost <= sizes)
        self.pool_doubts = self._doubts(pool, resembles, lead)

    def doubts(self, unseen: Examples) -> Doubts:
        return self._doubts(unseen, *self._rivals(unseen, is_pool=False))

    def _doubts(self, examples: Examples, resembles: Tensor, lead: Tensor) -> Doubts:
        suspect = (lead > 0) & self._screened[examples.labels]
        return Doubts(resembles, lead / self._typical_margin, suspect)

    def _rivals(self, examples: Examples, is_pool: bool) -> tuple[Tensor, Tensor]:
        resembles, lead = torch.empty_like(examples.labels), torch.empty(len(examples))
        for rows in _chunks(examples):
            labels = examples.labels[rows, None]
            outputs = torch.zeros(len(labels), examples.class_count)
            for fit, layer in zip(self._fits, _layers(examples), strict=True):
                outputs += fit.outputs(layer[rows], rows if is_pool else None) / len(self._fits)
                self._progress.check()
            best, resembles[rows] = outputs.scatter(1, labels, -torch.inf).max(1)
            lead[rows] = best - outputs.gather(1, labels)[:, 0]
        return resembles, lead


def _layers(examples: Examples) -> list[Tensor]:
    return [layer for seen in examples.features for layer in seen.layers[-SCREENED_LAYERS:]]


def _chunks(examples: Examples) -> list[slice]:
    return [slice(start, start + CHUNK) for start in range(0, len(examples), CHUNK)]


def find_suspects(
    pool: Examples, held_out: Examples | None = None, progress: Progress = SILENT
) -> list[SuspectRow]:
    """Every image too doubtful to teach or to ask about, likeliest wrong first."""
    screen = Screen(pool, progress)
    suspects = []
    sides = [screen.pool_doubts, *([screen.doubts(held_out)] if held_out else [])]
    for is_held_out, doubts in zip((False, True), sides, strict=False):
        rows = doubts.suspect.nonzero()[:, 0]
        found = zip(
            rows.tolist(), doubts.resembles[rows].tolist(), doubts.lead[rows].tolist(), strict=True
        )
        suspects += [SuspectRow(is_held_out, row, rival, lead) for row, rival, lead in found]
    return sorted(suspects, key=lambda suspect: -suspect.score)


def pool_rows(suspects: Sequence[SuspectRow]) -> list[int]:
    return [suspect.index for suspect in suspects if not suspect.held_out]


def likeliest(suspects: Sequence[SuspectRow]) -> list[SuspectRow]:
    """Those worth a person's second look."""
    return [suspect for suspect in suspects[:MAX_LISTED] if suspect.score > LISTED_LEAD]
