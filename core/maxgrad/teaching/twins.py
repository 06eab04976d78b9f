"""Near-identical pictures of one class: a photo saved twice, or frames of one burst.

Distance alone cannot tell them, since two people's handwriting may be closer than a photo and its
small copy. So a pair must also be much closer to each other than to their other neighbours.
"""

from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Tensor

from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import spread
from maxgrad.teaching.space import CHUNK, Blend

NEIGHBOUR = 8
RATIO = 0.67
"""Twins are closer than this share of the distance to their `NEIGHBOUR`th neighbours."""
NEAR, VERY_NEAR = 0.65, 0.3
"""Unrelated images lie about 1.3 apart. Twins are `NEAR`. In a burst of more than `NEIGHBOUR`
frames no pair stands out, so being `VERY_NEAR` is enough."""
BLOCK = 2048
"""The most images that are compared with one another at once."""
OVERLAP = 0.55
"""A larger class is cut into two parts of this share, so that few twins are cut apart."""


def find_twins(
    layers: Sequence[Tensor], classes: Sequence[Tensor], progress: Progress
) -> list[list[int]]:
    """Sets of rows that show one picture, each ascending. `classes` holds each class's rows."""
    blend, found = Blend(layers), []
    for members in classes:
        blocks = _blocks(blend, members, progress)
        sets = joined(twins for rows in blocks for twins in _twins_in(blend, rows, progress))
        # If most of a class looks the same, that is how the class looks.
        found += [rows for rows in sets if 2 * len(rows) <= len(members)]
    return found


def joined(overlapping: Iterable[list[int]]) -> list[list[int]]:
    """Sets that share a row become one."""
    sets: dict[int, set[int]] = {}
    for row, *twins in overlapping:
        _join(sets, row, twins)
    return [sorted(rows) for rows in {id(rows): rows for rows in sets.values()}.values()]


def _twins_in(blend: Blend, rows: Tensor, progress: Progress) -> Iterator[list[int]]:
    """Each row that has twins among the later rows, with those."""
    if len(rows) < 2:
        return
    unit = blend[rows]
    squares = (unit @ unit.T).mul_(-2).add_(2).clamp_(min=0)  # squared distances
    near = (squares < NEAR**2).triu_(1)
    involved = (near.any(0) | near.any(1)).nonzero()[:, 0]
    rows, squares = rows[involved], squares[involved]
    reach = squares.kthvalue(min(NEIGHBOUR + 1, len(unit)), dim=1).values.sqrt()
    limit = (RATIO**2 * reach[:, None] * reach).clamp_(VERY_NEAR**2, NEAR**2)
    is_twin = (squares[:, involved] < limit).triu_(1)
    for at in is_twin.any(1).nonzero()[:, 0].tolist():
        yield [int(rows[at]), *rows[is_twin[at]].tolist()]
        progress.check()


def _join(sets: dict[int, set[int]], row: int, twins: list[int]) -> None:
    ours = sets.setdefault(row, {row})
    for twin in set(twins) - ours:
        if twin not in ours:
            smaller, ours = sorted((sets.setdefault(twin, {twin}), ours), key=len)
            ours |= smaller
            sets.update(dict.fromkeys(smaller, ours))


def _blocks(blend: Blend, rows: Tensor, progress: Progress) -> Iterator[Tensor]:
    """Overlapping parts of at most `BLOCK` rows, cut across the way in which they vary most."""
    progress.check()
    if len(rows) <= BLOCK:
        yield rows
        return
    sample = blend[spread(rows, 256)]
    sample -= sample.mean(0)
    direction = torch.linalg.eigh(sample @ sample.T).eigenvectors[:, -1] @ sample
    heights = []
    for chunk in rows.split(CHUNK):
        heights.append(blend[chunk] @ direction)
        progress.check()
    ordered, size = rows[torch.cat(heights).argsort(stable=True)], round(OVERLAP * len(rows))
    for part in (ordered[:size], ordered[-size:]):
        yield from _blocks(blend, part.sort().values, progress)
