"""Copies that were flipped, or turned by quarters, which a network sees as different pictures."""

import math
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from maxgrad.support.progress import Progress

NEAR = 0.12
"""Between thumbnails of mean 0 and length 1. Unrelated pictures lie about 1.4 apart."""
RATIO = 1 / 3
"""Turning must bring a copy this much closer, since any two round things match at any turn."""
NEIGHBOURS = 8
WINDOW = 2048


def find_turned_copies(
    thumbnails: Tensor, classes: Sequence[Tensor], progress: Progress
) -> Iterator[list[int]]:
    """Pairs of rows of one class. `thumbnails` is [N, side²], and `classes` has each one's rows."""
    for members in classes:
        keys = torch.cat([_invariants(_unit(thumbnails[it])) for it in members.split(WINDOW)])
        order = keys[:, 1].argsort(stable=True)  # copies now lie near one another
        for start in range(0, max(1, len(order) - WINDOW // 2), WINDOW // 2):
            window = order[start : start + WINDOW]
            distances = torch.cdist(keys[window], keys[window]).fill_diagonal_(math.inf)
            nearest = distances.topk(min(NEIGHBOURS, len(window)), largest=False)
            ours, rank = (nearest.values < NEAR).nonzero().T
            pairs = members[window[torch.stack([ours, nearest.indices[ours, rank]], 1)]]
            yield from pairs[_are_copies(*(_unit(thumbnails[it]) for it in pairs.T))].tolist()
            progress.check()


def _unit(thumbnails: Tensor) -> Tensor:
    """[N, side, side], whatever the brightness and the contrast."""
    greys, side = thumbnails.float(), math.isqrt(thumbnails.shape[1])
    return normalize(greys - greys.mean(1, keepdim=True), eps=1e-3).view(-1, side, side)


def _invariants(pictures: Tensor) -> Tensor:
    """[N, 64], the same at every turn: a flip changes only the signs of cosine coefficients."""
    side = pictures.shape[1]
    waves = normalize(
        torch.outer(torch.arange(8), (torch.arange(side) + 0.5) * math.pi / side).cos()
    )
    sizes = (waves @ pictures @ waves.T).abs()
    return ((sizes + sizes.mT) / 2).flatten(1)


def _are_copies(ours: Tensor, theirs: Tensor) -> Tensor:
    turns = (it.rot90(quarters, (1, 2)) for it in (theirs, theirs.mT) for quarters in range(4))
    as_it_is, *turned = ((ours - turn).flatten(1).norm(dim=1) for turn in turns)
    return torch.stack(turned).amin(0).lt((RATIO * as_it_is).clamp(max=NEAR))
