"""Masks, trimaps and previews: pictures that are made from a photo, and are no example themselves.

Names decide where they can. `with_mask/1.jpg` beside `no_mask/1.jpg` may be a face, so there the
pixels of a few files decide for all that are named alike.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from PIL import Image

from maxgrad.datasets.images.loading import open_image
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.names import (
    base_of,
    folder_of,
    shared_folder,
    split_mentioned,
    stem_of,
    suffix_of,
    words_in,
)
from maxgrad.datasets.sources.tree import Tree

_PREVIEW_WORDS = {"preview", "visualization", "visualisation", "viz", "vis", "overlay"}
_PREVIEW_WORDS |= {"thumb", "thumbnail", "annotated", "superpixel", "bbox"}
_MASK_WORDS = {"mask", "trimap", "segmentation", "seg", "label", "annotation", "gt", "matte"}
_MASK_WORDS |= {"groundtruth", "truth", "segmented"}
_WORDS = {word + plural for word in _MASK_WORDS | _PREVIEW_WORDS for plural in ("", "s")}
# These may stand beside such a word, as in `SegmentationClass` and `ground_truth`.
_FILLERS = {"class", "object", "instance", "semantic", "binary", "ground", "png"}
_PHOTO_WORDS = {"images", "image", "imgs", "img", "jpeg", "jpegimages", "photos", "data", "dataset"}
_ANY_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_MARKED = re.compile(rf"(?:^|[\s._-]+|(?<=\d))({_ANY_WORD})(?![a-z])", re.IGNORECASE)
_LAST_PART = re.compile(r"(.+)[\s._-]([^\s._-]+)")
_FIRST_NUMBER = re.compile(r"\D*\d+")
_NO_DIGITS = str.maketrans("", "", "0123456789")
_LOSSLESS = (".png", ".tif", ".tiff", ".bmp", ".gif", ".pgm")

# A picture is a mask if its 8 commonest colours fill 80% of it, and a tenth more than its photo's.
_COLOURS, _FLAT_SHARE, _FLATTER_BY = 8, 0.8, 0.1
# Less is asked of a picture that is called a mask, and more of one whose name says nothing.
_FLAT_SHARE_IF_NAMED, _FLATTER_BY_IF_UNNAMED = 0.5, 0.3
_SAMPLE_SIDE = 64
_FILES_LOOKED_AT = 3
_ENDINGS_LOOKED_AT = 10
# Under this share of the names, pairs come about by chance.
_LEAST_SERIES = 0.02

Pair = tuple[str, str]
"""A possible mask, and its photo."""


def find_masks(tree: Tree[Any], images: list[str]) -> set[str]:
    by_stem: dict[str, list[str]] = {}
    by_folder: dict[str, list[str]] = {}
    for name in images:
        by_stem.setdefault(stem_of(name), []).append(name)
        by_folder.setdefault(folder_of(name), []).append(name)
    masks = set(_MaskFolders(tree, by_stem, by_folder).masks())
    masks = masks.union(_marked_files(tree, by_stem, masks))
    return masks.union(_unnamed_masks(tree, by_stem, by_folder, masks))


def look_like_masks(tree: Tree[Any], names: Sequence[str]) -> bool:
    return _most([_flatness(tree, name) >= _FLAT_SHARE for name in _few(names)])


def _are_as_named(tree: Tree[Any], mark: str, names: Sequence[str]) -> bool:
    """A JPEG called `mask`, `label` or `GT` may be a photo of one, so its pixels must agree."""
    return _says_preview(mark) or _most(
        [
            name.lower().endswith(_LOSSLESS) or _flatness(tree, name) >= _FLAT_SHARE_IF_NAMED
            for name in _few(names)
        ]
    )


def _says_preview(text: str) -> bool:
    return any(word.removesuffix("s") in _PREVIEW_WORDS for word in words_in(text))


class _MaskFolders:
    """Folders such as `masks/`, `annotations/trimaps/` and `AnnotationsVisualization/`."""

    def __init__(
        self, tree: Tree[Any], by_stem: dict[str, list[str]], by_folder: dict[str, list[str]]
    ) -> None:
        self._tree, self._by_stem, self._by_folder = tree, by_stem, by_folder
        self._top = shared_folder(f"{folder}/" for folder in by_folder).rstrip("/")
        self._suspect = {folder: _suspect_part(folder) for folder in by_folder}
        # For each folder that holds one such as `train_images/`: the rest of that name, `train`.
        self._photo_folders = {
            (folder_of(path), _own_words(path))
            for folder in by_folder
            for path in _with_parents(folder)
            if _PHOTO_WORDS.intersection(words := words_in(base_of(path)))
            and _WORDS.isdisjoint(words)
        }

    def masks(self) -> Iterator[str]:
        inside: dict[str, list[str]] = {}
        for folder, suspect in self._suspect.items():
            if suspect:
                inside.setdefault(suspect, []).extend(self._by_folder[folder])
        for suspect, names in inside.items():
            if self._holds_masks(suspect, names):
                yield from names

    def _holds_masks(self, folder: str, names: list[str]) -> bool:
        own_words, parent = _own_words(folder), folder_of(folder)
        while parent and _WORDS.issuperset(words_in(base_of(parent))) and parent != self._top:
            parent = folder_of(parent)
        beside_images = any(
            (at, own_words) in self._photo_folders for at in (parent, folder_of(folder))
        )
        among_photos = len(self._by_folder.get(folder_of(folder), ())) >= len(names) / 2
        if not own_words and (beside_images or (among_photos and folder_of(folder) != self._top)):
            return _are_as_named(self._tree, base_of(folder), names)
        photos = {name: self._photos_of(name, folder) for name in names}
        pairs = [(name, found[0]) for name, found in photos.items() if found]
        if len(pairs) <= len(names) / 2:
            return False
        # One folder of previews for all classes.
        is_preview = _says_preview(base_of(folder))
        one_each = all(len(found) < 2 for found in photos.values())
        spans_classes = one_each and len({folder_of(photo) for _, photo in pairs}) > 1
        by_name = beside_images or among_photos or (is_preview and spans_classes)
        if by_name:
            return _are_as_named(self._tree, base_of(folder), names)
        return _flatter_than_photos(self._tree, pairs)

    def _photos_of(self, name: str, folder: str) -> list[str]:
        """Up to two images of that name, outside this folder and others like it."""
        stem = stem_of(name)
        namesakes = (n for key in (stem, *_unmarked(stem)) for n in self._by_stem.get(key, ()))
        found = []
        for other in namesakes:
            suspect = self._suspect[folder_of(other)]
            if not suspect or folder.startswith(f"{suspect}/"):
                found.append(other)
                if len(found) == 2:
                    break
        return found


def _marked_files(tree: Tree[Any], by_stem: dict[str, list[str]], known: set[str]) -> Iterator[str]:
    """`1_mask.png` beside `1.jpg`; and, if their pixels agree, `1_lesion.png` and `1.png` too."""
    places = {(folder_of(n), stem): n for stem, names in by_stem.items() for n in reversed(names)}
    marked: dict[str, list[str]] = {}
    doubtful: dict[str, list[Pair]] = {}
    all_stems = " ".join(by_stem).lower()
    any_marked = any(word in all_stems for word in _MASK_WORDS | _PREVIEW_WORDS)
    for stem, names in by_stem.items():
        unmarked = _unmarked(stem) if any_marked else []
        parted = _LAST_PART.fullmatch(stem)
        if not (unmarked or len(names) > 1 or (parted and parted[1] in by_stem)):
            continue
        for name in (name for name in names if name not in known):
            folder = folder_of(name)
            ending = base_of(name).replace(unmarked[0], "", 1) if unmarked else ""
            is_beside = ending and (folder, unmarked[0]) in places
            if is_beside and (stem.startswith(unmarked[0]) or _says_preview(ending)):
                marked.setdefault(ending.translate(_NO_DIGITS), []).append(name)
            elif photo := next((by_stem[key][0] for key in unmarked if key in by_stem), None):
                doubtful.setdefault(folder, []).append((name, photo))
            elif not name.lower().endswith(_LOSSLESS):
                continue
            elif parted and (photo := places.get((folder, parted[1]))):
                doubtful.setdefault(f"/{parted[2].rstrip('0123456789')}", []).append((name, photo))
            elif (photo := places[folder, stem]) != name:
                doubtful.setdefault(f"//{suffix_of(name)}", []).append((name, photo))
    for ending, names in marked.items():
        if _are_as_named(tree, ending, names):
            yield from names
    yield from _flat_kinds(tree, doubtful.values(), _FLATTER_BY)


def _unnamed_masks(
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
    return _flat_kinds(tree, series, _FLATTER_BY_IF_UNNAMED)


def _pairs_within(home: str, names: list[str], in_subfolders: bool) -> Iterator[tuple[str, Pair]]:
    """In one class: `7_roads.png` with `7_sat.jpg`, or `roi/7.png` with `7.jpg`."""
    if len(set("\n".join(names).translate(_NO_DIGITS).split("\n"))) < 2:
        return  # The usual case, found at a tenth of the cost: the names differ only in numbers.
    for together in _by_first_number(names):
        photo = min(together, key=_unlike_a_photo)
        for name in together:
            kind, photo_kind = (each[len(home) :].translate(_NO_DIGITS) for each in (name, photo))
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
    in_images = not _PHOTO_WORDS.isdisjoint(words_in(base_of(folder_of(name))))
    return name.lower().endswith(_LOSSLESS), not in_images, len(base_of(name))


def _class_folder(folder: str, top: str) -> str:
    """The outermost folder below `top` that is no split and no `images/`, with its last `/`."""
    for part in filter(None, f"{folder}/"[len(top) :].split("/")):
        top += f"{part}/"
        if not (split_mentioned(part) or _PHOTO_WORDS.intersection(words_in(part))):
            break
    return top


def _by_first_number(names: Iterable[str]) -> list[list[str]]:
    """The names that are the same up to the end of their first number."""
    found: dict[str, list[str]] = {}
    for name in names:
        if start := _FIRST_NUMBER.match(name, name.rfind("/") + 1):
            found.setdefault(start[0], []).append(name)
    return [together for together in found.values() if len(together) > 1]


def _unmarked(stem: str) -> list[str]:
    """What the photo of `7_mask_2` or of `mask_7` could be called: `7`, `image_7` and so on."""
    if not (mark := _MARKED.search(stem)):
        return []
    before, after = stem[: mark.start(1)], stem[mark.end() :]
    bare = stem[: mark.start()] or after.lstrip(" ._-")
    return [bare, *(f"{before}{word}{after}" for word in ("image", "img"))]


def _with_parents(folder: str) -> Iterator[str]:
    while folder:
        yield folder
        folder = folder_of(folder)


def _suspect_part(folder: str) -> str:
    """The innermost folder of this path whose name has a word for masks, if there is one."""
    return next((p for p in _with_parents(folder) if _WORDS.intersection(words_in(base_of(p)))), "")


def _own_words(folder: str) -> tuple[str, ...]:
    """`train_masks` and `train_images` both give `train`."""
    words = words_in(base_of(folder))
    return tuple(w for w in words if not (w in _WORDS or w in _FILLERS or w in _PHOTO_WORDS))


def _flat_kinds(tree: Tree[Any], kinds: Iterable[list[Pair]], by: float) -> Iterator[str]:
    for pairs in sorted(kinds, key=len, reverse=True)[:_ENDINGS_LOOKED_AT]:
        if _flatter_than_photos(tree, pairs, by):
            yield from (name for name, _ in pairs)


def _flatter_than_photos(tree: Tree[Any], pairs: Sequence[Pair], by: float = _FLATTER_BY) -> bool:
    photo_of = dict(pairs)

    def is_flatter(name: str) -> bool:
        flatness = _flatness(tree, name)
        return flatness >= _FLAT_SHARE and flatness >= _flatness(tree, photo_of[name]) + by

    return _most([is_flatter(name) for name in _few(list(photo_of))])


def _flatness(tree: Tree[Any], name: str) -> float:
    """The share of the picture that its commonest colours fill."""
    try:
        with open_image(tree.fetch(name), tree.work.settings) as image:
            pixels = image.resize((_SAMPLE_SIDE,) * 2, Image.Resampling.NEAREST).tobytes()
    except UnreadableImage:
        return 0
    step = max(1, len(pixels) // _SAMPLE_SIDE**2)
    colours = Counter(pixels[at : at + step] for at in range(0, len(pixels), step))
    return sum(count for _, count in colours.most_common(_COLOURS)) / colours.total()


def _few(names: Sequence[str]) -> Sequence[str]:
    return names[:: max(1, len(names) // _FILES_LOOKED_AT)][:_FILES_LOOKED_AT]


def _most(votes: Sequence[bool]) -> bool:
    return sum(votes) > len(votes) / 2
