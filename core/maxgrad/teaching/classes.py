"""Rows by class: which class comes next, and class-balanced samples."""

from collections.abc import Sequence

import torch
from torch import Tensor

from maxgrad.teaching.records import Examples


def class_sizes(examples: Examples) -> Tensor:
    return torch.bincount(examples.labels, minlength=examples.class_count)


def rows_by_class(examples: Examples) -> tuple[Tensor, ...]:
    """Each class's rows, ascending."""
    order = torch.argsort(examples.labels, stable=True)
    return torch.split(order, class_sizes(examples).tolist())


def rows_showing(examples: Examples) -> Sequence[Tensor]:
    """For each class, the rows that show it. A photo may show several."""
    if examples.present is None:
        return rows_by_class(examples)
    return [column.nonzero()[:, 0] for column in examples.present.T]


def row_mask(examples: Examples, rows: Sequence[int]) -> Tensor:
    """[N], bool: true at these rows."""
    mask = torch.zeros(len(examples), dtype=torch.bool)
    mask[list(rows)] = True
    return mask


def open_rows(
    pool: Examples, taught: Sequence[int], balance: bool, preferences: Sequence[Tensor] = ()
) -> Tensor:
    """[N], bool: the rows that may be taught next.

    Each [N] mask of `preferences` narrows them in turn, unless it would leave none. An augmented
    copy waits while its class has a plain photo. Then, under `balance`, only the rows that show
    what has been shown least stay: a class, or with several labels also a class's absence.
    """
    rows = torch.tensor(taught, dtype=torch.int64)
    is_open = torch.ones(len(pool), dtype=torch.bool).index_fill_(0, rows, False)
    for preferred in preferences:
        if (narrowed := is_open & preferred).any():
            is_open = narrowed
    if pool.is_augmented is not None:
        has_plain = torch.isin(pool.labels, pool.labels[is_open & ~pool.is_augmented])
        is_open &= ~(pool.is_augmented & has_plain)
    if not balance:
        return is_open
    if pool.present is not None:
        return _showing_the_least_shown(pool.present, rows, is_open)
    counts = torch.bincount(pool.labels[rows], minlength=pool.class_count)[pool.labels]
    return is_open & (counts == counts.masked_fill(~is_open, len(pool)).min())


def _showing_the_least_shown(present: Tensor, taught: Tensor, is_open: Tensor) -> Tensor:
    sides = torch.cat([present, ~present], 1)
    counts = sides[taught].sum(0).masked_fill(~sides[is_open].any(0), len(present))
    return is_open & sides[:, counts == counts.min()].any(1)


def spread(rows: Tensor, limit: int) -> Tensor:
    """At most `limit` of the rows, evenly spaced. Rows lie in hash order, so this is a sample."""
    return rows if len(rows) <= limit else rows[torch.arange(limit) * len(rows) // limit]


def balanced_sample(groups: Sequence[Tensor], limit: int) -> Tensor:
    """About `limit` rows, ascending: small groups whole, and equal shares of the others."""
    sample = []
    for done, rows in enumerate(sorted(groups, key=len)):
        sample.append(spread(rows, max(1, limit // (len(groups) - done))))
        limit -= len(sample[-1])
    return torch.cat(sample).sort().values


def balanced_weights(labels: Tensor) -> Tensor:
    """[N], float64, summing to 1: each class that is present weighs the same."""
    weights = 1 / torch.bincount(labels)[labels].double()
    return weights / weights.sum()


def presence_weights(present: Tensor) -> Tensor:
    """[N, C], summing to 1: each class weighs the same, half where present and half where absent.

    A class that is always or never present weighs nothing.
    """
    counts = present.sum(0)
    has_both = (counts > 0) & (counts < len(present))
    weights = has_both / torch.where(present, counts, len(present) - counts)
    return weights / max(2 * int(has_both.sum()), 1)
