"""Each class's next-best images, for an expert to swap into a lesson."""

from collections.abc import Sequence

import torch

from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import row_mask, rows_showing, spread
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import Blend

CLASS_SAMPLE = 1024


def next_best(
    pool: Examples, taught: Sequence[int], barred: Sequence[int], count: int, progress: Progress
) -> list[list[int]]:
    """For each class, up to `count` rows that are not `barred` and show no picture twice.

    Each brings the mean of the class's images so far nearest to the whole class's mean, as the
    default teacher's prototype student would choose.
    """
    blend = Blend(pool.features[0].layers)
    is_taught, is_barred = row_mask(pool, taught), row_mask(pool, barred)
    pictures = torch.arange(len(pool)) if pool.twins is None else pool.twins
    found: list[list[int]] = []
    for members in rows_showing(pool):
        shown, rows = (
            members[is_taught[members]],
            spread(members[~is_barred[members]], CLASS_SAMPLE),
        )
        unit, is_used = blend[rows], torch.isin(pictures[rows], pictures[shown])
        mean = unit.mean(0)
        shortfall = len(shown) * mean - blend[shown].sum(0)
        found.append([])
        while len(found[-1]) < count and not is_used.all():
            shortfall += mean
            best = (unit @ shortfall).masked_fill_(is_used, -torch.inf).argmax()
            shortfall -= unit[best]
            is_used |= pictures[rows] == pictures[rows[best]]
            found[-1].append(int(rows[best]))
        progress.check()
    return found
