"""Why this image: the class that it would be mistaken for, and an image to compare it with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import normalize

from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import class_sizes, row_mask, rows_by_class
from maxgrad.teaching.likeness import Likeness
from maxgrad.teaching.records import Examples

LOOK_ALIKE_SHARE = 0.5
"""An image resembles a look-alike class at least this much, against its own class."""


@dataclass(frozen=True)
class Explanation:
    row: int
    """The pool row that is explained."""
    confused_with: int
    counter_example: int
    """A pool row of the class `confused_with`."""


def explain(
    pool: Examples, taught: Sequence[int], suspects: Sequence[int], tick: Callable[[], None]
) -> list[Explanation]:
    """One for each taught row, in order; none unless each image has one of several classes.

    An explanation depends only on the lesson before it, so a smaller budget gives a prefix.
    `tick` is called between chunks of work, and may raise to stop it.
    """
    if pool.present is not None or class_sizes(pool).count_nonzero() < 2:
        return []
    progress = Progress(lambda *_: tick())
    likeness, rows = Likeness(pool, progress), torch.tensor(taught)
    rivals = _confusions(pool, rows, likeness, progress)

    doubted = row_mask(pool, suspects)
    members, counter_examples = rows_by_class(pool), torch.empty_like(rows)
    for rival in rivals.unique().tolist():
        # The screen never doubts more than half of a class, so some image is always left.
        trusted = members[rival][~doubted[members[rival]]]
        clarity = likeness.clarity(trusted)
        clear = trusted[clarity >= clarity.median()]
        counter_examples[rivals == rival] = likeness.nearest(rows[rivals == rival], among=clear)
    return list(map(Explanation, taught, rivals.tolist(), counter_examples.tolist()))


def look_alikes(
    pool: Examples, explanations: Sequence[Explanation], progress: Progress
) -> set[int]:
    """The explained rows that really resemble `confused_with`: the best rival may be a poor one."""
    if not explanations:
        return set()
    likeness, found = Likeness(pool, progress), set()
    rivals = {why.row: why.confused_with for why in explanations}
    for rows, unit in likeness.chunks(torch.tensor(list(rivals), dtype=torch.int64)):
        for row, image in zip(rows.tolist(), unit, strict=True):
            own, rival = likeness.class_means[[int(pool.labels[row]), rivals[row]]] @ image
            if rival > max(0, LOOK_ALIKE_SHARE * own):
                found.add(row)
    return found


def _confusions(pool: Examples, taught: Tensor, likeness: Likeness, progress: Progress) -> Tensor:
    """Each image's likeliest wrong answer, for a student who has seen only the images before it.

    The student remembers the mean of each class's images so far. Where none of those resembles the
    image, as at the start, the answer is the class that resembles it most in the whole pool.
    """
    sums, remembered = torch.zeros(2, *likeness.class_means.shape)
    whole_pool, absent = normalize(likeness.class_means), class_sizes(pool) == 0
    rivals = []
    for rows, unit in likeness.chunks(taught):
        for label, image in zip(pool.labels[rows].tolist(), unit, strict=True):
            ruled_out = absent.index_fill(0, torch.tensor(label), True)
            resemblance = (remembered @ image).masked_fill(ruled_out, -torch.inf)
            if resemblance.max() <= 0:
                resemblance = (whole_pool @ image).masked_fill(ruled_out, -torch.inf)
            rivals.append(resemblance.argmax())
            sums[label] += image
            remembered[label] = normalize(sums[label], dim=0)
            progress.check()
    return torch.stack(rivals)
