"""Masks that are known by their pixels: a few colours fill them, and do not fill their photos."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from maxgrad.datasets.images.opening import stored_sample
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.paths import base_of, folder_of, shared_folder, split_mentioned, words_in
from maxgrad.datasets.sources.tree import Tree

LOSSLESS = (".png", ".tif", ".tiff", ".bmp", ".gif", ".pgm")
# A picture is a mask if its 8 commonest colours fill 80% of it, and a tenth more than its photo's.
_COLOURS, _FLAT_SHARE, FLATTER_BY = 8, 0.8, 0.1
_SAMPLE_SIDE = 64
_FILES_LOOKED_AT = 3
_ENDINGS_LOOKED_AT = 10

Pair = tuple[str, str]
"""A possible mask, and its photo."""
PHOTO_WORDS = {"images", "image", "imgs", "img", "jpeg", "jpegimages", "photos", "data", "dataset"}
NO_DIGITS = str.maketrans("", "", "0123456789")
_FIRST_NUMBER = re.compile(r"\D*\d+")
# Under this share of the names, pairs come about by chance.
_LEAST_SERIES = 0.02
_FLATTER_BY_IF_UNNAMED = 0.3  # more is asked of a picture whose name says nothing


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
        pixels = stored_sample(tree.fetch(name), tree.work.settings, _SAMPLE_SIDE)
    except UnreadableImage:
        return 0
    step = max(1, len(pixels) // _SAMPLE_SIDE**2)
    colours = Counter(pixels[at : at + step] for at in range(0, len(pixels), step))
    return sum(count for _, count in colours.most_common(_COLOURS)) / colours.total()


def few(names: Sequence[str]) -> Sequence[str]:
    return names[:: max(1, len(names) // _FILES_LOOKED_AT)][:_FILES_LOOKED_AT]


def most(votes: Sequence[bool]) -> bool:
    return sum(votes) > len(votes) / 2


def unnamed_masks(
    tree: Tree[Any], by_stem: dict[str, list[str]], by_folder: dict[str, list[str]], known: set[str]
) -> Iterator[str]:
    """Under names that say nothing, a series of flat pictures that each go with a photo."""
    top = shared_folder(f"{folder}/" for folder in by_folder)
    homes = {folder: _class_folder(folder, top) for folder in by_folder}
    by_class: dict[str, list[str]] = {}
    for folder, names in by_folder.items():
        by_class.setdefault(homes[folder], []).extend(n for n in names if n not in known)
    # With a single outer folder, the folders inside it are the classes.
    has_classes = len(by_class.keys() - {top}) > 1
    kinds: dict[str, list[Pair]] = {}
    for home, names in by_class.items():
        for kind, pair in _pairs_within(home, names, has_classes):
            kinds.setdefault(kind, []).append(pair)
    for kind, pair in _pairs_across(by_stem, homes, by_class, known):
        kinds.setdefault(f"/{kind}", []).append(pair)
    least = max(2, _LEAST_SERIES * len(by_stem))
    series = (pairs for pairs in kinds.values() if len(pairs) >= least)
    return flat_kinds(tree, series, _FLATTER_BY_IF_UNNAMED)


def _pairs_within(home: str, names: list[str], in_subfolders: bool) -> Iterator[tuple[str, Pair]]:
    """In one class: `7_roads.png` with `7_sat.jpg`, or `roi/7.png` with `7.jpg`."""
    if len(set("\n".join(names).translate(NO_DIGITS).split("\n"))) < 2:
        return  # The usual case, found at a tenth of the cost: the names differ only in numbers.
    for together in _by_first_number(names):
        photo = min(together, key=_unlike_a_photo)
        for name in together:
            kind, photo_kind = (each[len(home) :].translate(NO_DIGITS) for each in (name, photo))
            if kind != photo_kind and (in_subfolders or folder_of(name) == folder_of(photo)):
                yield kind.replace(base_of(home[:-1]), ""), (name, photo)


def _pairs_across(
    by_stem: dict[str, list[str]],
    homes: dict[str, str],
    by_class: dict[str, list[str]],
    known: set[str],
) -> Iterator[tuple[str, Pair]]:
    """`alpha/`, with a namesake for the photos of several classes; or `cat_roi/` beside `cat/`."""
    by_home: dict[str, list[Pair]] = {}
    for names in (names for names in by_stem.values() if len(names) == 2):
        for name, photo in (names, names[::-1]) if known.isdisjoint(names) else ():
            by_home.setdefault(homes[folder_of(name)], []).append((name, photo))
    for home, pairs in by_home.items():
        others = {homes[folder_of(photo)] for _, photo in pairs}
        if home in others or len(pairs) <= len(by_class[home]) / 2:
            continue
        if len(others) > 1:
            yield from ((home, pair) for pair in pairs)
        elif len(by_class) > 2 and home.startswith(start := others.pop()[:-1]):
            yield from ((home[len(start) :], pair) for pair in pairs)


def _unlike_a_photo(name: str) -> tuple[bool, bool, int]:
    """Sorts a JPEG first, then the one in `images/`, then the shortest name."""
    in_images = not PHOTO_WORDS.isdisjoint(words_in(base_of(folder_of(name))))
    return name.lower().endswith(LOSSLESS), not in_images, len(base_of(name))


def _class_folder(folder: str, top: str) -> str:
    """The outermost folder below `top` that is no split and no `images/`, with its last `/`."""
    for part in filter(None, f"{folder}/"[len(top) :].split("/")):
        top += f"{part}/"
        if not (split_mentioned(part) or PHOTO_WORDS.intersection(words_in(part))):
            break
    return top


def _by_first_number(names: Iterable[str]) -> list[list[str]]:
    """The names that are the same up to the end of their first number."""
    found: dict[str, list[str]] = {}
    for name in names:
        if start := _FIRST_NUMBER.match(name, name.rfind("/") + 1):
            found.setdefault(start[0], []).append(name)
    return [together for together in found.values() if len(together) > 1]
