"""Wrong labels: images that a classifier, fitted to all the other images, puts in another class."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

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
SMALLEST_SCREENED_CLASS = 4
"""In the pool. With fewer, the other images say too little about what the class looks like."""
LISTED_LEAD = 0.35
"""A suspect with a smaller lead is far more often a hard image than a wrong label."""
MAX_LISTED = 100


@dataclass(frozen=True)
class Screening:
    suspects: list[SuspectRow]
    """Every image too doubtful to teach or to ask about, likeliest wrong first."""
    too_small: list[int]
    """Classes that were not checked, for want of images."""
    too_alike: list[int]
    """Classes that were not checked, because over half of their images look like another class."""


class _Fit:
    """Class-balanced ridge regression of one layer, and a constant, onto one-hot − 1/C."""

    def __init__(self, features: Tensor, pool: Examples, weight: float, progress: Progress) -> None:
        """`weight` is that of all the rows together."""
        self._space, self._pool = UnitSpace.of(features), pool
        self._weights = (balanced_weights(pool.labels) * weight).float()[:, None]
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


def screen_labels(
    pool: Examples,
    held_out: Examples | None = None,
    others: Examples | None = None,
    confirmed: Collection[tuple[bool, int]] = (),
    progress: Progress = SILENT,
) -> Screening:
    """Judge each label by the mean of several fits to the pool.

    `others` are images of further classes, numbered on from the pool's. They are rivals only.
    `confirmed` holds the (held_out, index) of images that are never suspects.
    """
    known = pool if others is None else _joined(pool, others)
    weight = len(pool) * known.class_count / pool.class_count  # others take none from the pool
    fits = [_Fit(layer, known, weight, progress) for layer in _layers(known)]
    sides = [pool, held_out] if held_out else [pool]
    rivals = [_rivals(fits, side, side is pool, progress) for side in sides]
    typical_margin = rivals[0][1].abs().median().clamp(min=1e-6)
    for is_held_out, row in confirmed:
        rivals[is_held_out][1][row] = 0

    sizes = class_sizes(pool)
    too_small = sizes < SMALLEST_SCREENED_CLASS
    doubted = torch.bincount(pool.labels[rivals[0][1] > 0], minlength=pool.class_count)
    # Where most of a class would go, the fault is in the features and not in the labels.
    too_alike = ~too_small & (2 * doubted > sizes)
    suspects = []
    for side, (resembles, lead) in zip(sides, rivals, strict=True):
        rows = ((lead > 0) & ~(too_small | too_alike)[side.labels]).nonzero()[:, 0]
        scores = lead[rows] / typical_margin
        found = zip(rows.tolist(), resembles[rows].tolist(), scores.tolist(), strict=True)
        suspects += [SuspectRow(side is not pool, *suspect) for suspect in found]
    suspects.sort(key=lambda suspect: -suspect.score)
    return Screening(
        suspects, too_small.nonzero()[:, 0].tolist(), too_alike.nonzero()[:, 0].tolist()
    )


def find_suspects(
    pool: Examples, held_out: Examples | None = None, progress: Progress = SILENT
) -> list[SuspectRow]:
    return screen_labels(pool, held_out, progress=progress).suspects


def likely_wrong(suspects: Sequence[SuspectRow]) -> list[SuspectRow]:
    """Those worth a person's second look."""
    return [suspect for suspect in suspects if suspect.score > LISTED_LEAD]


def likeliest(suspects: Sequence[SuspectRow]) -> list[SuspectRow]:
    """Those that a result lists."""
    return likely_wrong(suspects)[:MAX_LISTED]


def pool_rows(suspects: Sequence[SuspectRow]) -> list[int]:
    return [suspect.index for suspect in suspects if not suspect.held_out]


def _rivals(
    fits: Sequence[_Fit], examples: Examples, is_pool: bool, progress: Progress
) -> tuple[Tensor, Tensor]:
    """[N] twice: the other class that each image most resembles, and its lead over the label."""
    resembles, lead = torch.empty_like(examples.labels), torch.empty(len(examples))
    for rows in _chunks(examples):
        labels, outputs = examples.labels[rows, None], torch.zeros(())
        for fit, layer in zip(fits, _layers(examples), strict=True):
            outputs = outputs + fit.outputs(layer[rows], rows if is_pool else None) / len(fits)
            progress.check()
        best, resembles[rows] = outputs.scatter(1, labels, -torch.inf).max(1)
        lead[rows] = best - outputs.gather(1, labels)[:, 0]
    return resembles, lead


def _joined(pool: Examples, others: Examples) -> Examples:
    features = tuple(
        replace(ours, layers=tuple(map(torch.cat, zip(ours.layers, theirs.layers, strict=True))))
        for ours, theirs in zip(pool.features, others.features, strict=True)
    )
    return Examples(features, torch.cat([pool.labels, others.labels]), others.class_count)


def _layers(examples: Examples) -> list[Tensor]:
    return [layer for seen in examples.features for layer in seen.layers[-SCREENED_LAYERS:]]


def _chunks(examples: Examples) -> list[slice]:
    count = len(examples)
    return [slice(start, min(start + CHUNK, count)) for start in range(0, count, CHUNK)]
