"""The few images that introduce a class: typical ones, which together show its usual looks."""

import numpy as np
from numpy.typing import NDArray

TYPICAL_SHARE = 0.3
"""Examples come from this share of a class: the images that are most typical, and clearest."""
COVERED_SHARE = 0.75
"""They stand for this share. The rest has odd photos, which often look like one another."""


def typical_images(
    vectors: NDArray[np.float32],
    is_member: NDArray[np.bool_],
    rivals: NDArray[np.float32],
    offered: NDArray[np.intp],
    count: int,
) -> list[int]:
    """`count` of the `offered` rows of `vectors` [N, D]. `rivals` has the other classes' means.

    Give vectors that are not centred. Centred, a photo of something else entirely is so unlike the
    other classes that it passes for typical of its own.
    """
    members = vectors[is_member]
    mean = members.mean(0)
    typicality = vectors[offered] @ mean
    clarity = typicality - (vectors[offered] @ rivals.T).max(1, initial=-1)
    ranks = np.maximum(_ranks(typicality), _ranks(clarity))
    typical = offered[ranks.argsort(kind="stable")[: max(int(TYPICAL_SHARE * len(offered)), count)]]

    usual = members[_ranks(members @ mean) < COVERED_SHARE * len(members)]
    alike, covered, chosen = vectors[typical] @ usual.T, np.full(len(usual), -1.0), list[int]()
    for _ in range(count):  # each is the one that brings the class nearest to some example
        gains = np.maximum(alike, covered).sum(1)
        gains[chosen] = -np.inf
        chosen.append(int(gains.argmax()))
        covered = np.maximum(alike[chosen[-1]], covered)
    return [int(row) for row in typical[chosen]]


def _ranks(values: NDArray[np.float32]) -> NDArray[np.intp]:
    """0 for the largest."""
    return (-values).argsort(kind="stable").argsort()
