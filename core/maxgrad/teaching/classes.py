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


def row_mask(examples: Examples, rows: Sequence[int]) -> Tensor:
    """[N], bool: true at these rows."""
    mask = torch.zeros(len(examples), dtype=torch.bool)
    mask[list(rows)] = True
    return mask


def open_rows(
    pool: Examples, taught: Sequence[int], balance: bool, preferences: Sequence[Tensor] = ()
) -> Tensor:
    """[N], bool: the rows that may be taught next.

    Each [N] mask of `preferences` narrows them in turn, unless it would leave none. Then, under
    `balance`, only the classes taught least so far stay.
    """
    rows = torch.tensor(taught, dtype=torch.int64)
    is_open = torch.ones(len(pool), dtype=torch.bool).index_fill_(0, rows, False)
    for preferred in preferences:
        if (narrowed := is_open & preferred).any():
            is_open = narrowed
    if not balance:
        return is_open
    counts = torch.bincount(pool.labels[rows], minlength=pool.class_count)[pool.labels]
    return is_open & (counts == counts.masked_fill(~is_open, len(pool)).min())


def spread(rows: Tensor, limit: int) -> Tensor:
    """At most `limit` of the rows, evenly spaced. Rows lie in hash order, so this is a sample."""
    return rows if len(rows) <= limit else rows[torch.arange(limit) * len(rows) // limit]


def balanced_sample(groups: Sequence[Tensor], limit: int) -> Tensor:
    """About `limit` rows, ascending: small groups whole, and equal shares of the others."""
    sample = []
    for place, rows in enumerate(sorted(groups, key=len)):
        sample.append(spread(rows, max(1, limit // (len(groups) - place))))
        limit -= len(sample[-1])
    return torch.cat(sample).sort().values


def balanced_weights(labels: Tensor) -> Tensor:
    """[N], float64, summing to 1: each class that is present weighs the same."""
    weights = 1 / torch.bincount(labels)[labels].double()
    return weights / weights.sum()
