"""Telling a mask from a photo by its pixels: a few colours fill it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from PIL import Image

from maxgrad.datasets.images.loading import open_image
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.sources.tree import Tree

LOSSLESS = (".png", ".tif", ".tiff", ".bmp", ".gif", ".pgm")
# A picture is a mask if its 8 commonest colours fill 80% of it, and a tenth more than its photo's.
_COLOURS, _FLAT_SHARE, FLATTER_BY = 8, 0.8, 0.1
_SAMPLE_SIDE = 64
_FILES_LOOKED_AT = 3
_ENDINGS_LOOKED_AT = 10

Pair = tuple[str, str]
"""A possible mask, and its photo."""


def look_like_masks(tree: Tree[Any], names: Sequence[str]) -> bool:
    return most([flatness_of(tree, name) >= _FLAT_SHARE for name in few(names)])


def flat_kinds(tree: Tree[Any], kinds: Iterable[list[Pair]], by: float) -> Iterator[str]:
    for pairs in sorted(kinds, key=len, reverse=True)[:_ENDINGS_LOOKED_AT]:
        if flatter_than_photos(tree, pairs, by):
            yield from (name for name, _ in pairs)


def flatter_than_photos(tree: Tree[Any], pairs: Sequence[Pair], by: float = FLATTER_BY) -> bool:
    photo_of = dict(pairs)

    def is_flatter(name: str) -> bool:
        flatness = flatness_of(tree, name)
        return flatness >= _FLAT_SHARE and flatness >= flatness_of(tree, photo_of[name]) + by

    return most([is_flatter(name) for name in few(list(photo_of))])


def flatness_of(tree: Tree[Any], name: str) -> float:
    """The share of the picture that its commonest colours fill."""
    try:
        with open_image(tree.fetch(name), tree.work.settings) as image:
            pixels = image.resize((_SAMPLE_SIDE,) * 2, Image.Resampling.NEAREST).tobytes()
    except UnreadableImage:
        return 0
    step = max(1, len(pixels) // _SAMPLE_SIDE**2)
    colours = Counter(pixels[at : at + step] for at in range(0, len(pixels), step))
    return sum(count for _, count in colours.most_common(_COLOURS)) / colours.total()


def few(names: Sequence[str]) -> Sequence[str]:
    return names[:: max(1, len(names) // _FILES_LOOKED_AT)][:_FILES_LOOKED_AT]


def most(votes: Sequence[bool]) -> bool:
    return sum(votes) > len(votes) / 2
