"""Masks, trimaps and previews: pictures that are made from a photo, and are no example.

Names decide where they can. `with_mask/1.jpg` beside `no_mask/1.jpg` may be a face, so there the
pixels of a few files decide for all that are named alike.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

from maxgrad.datasets.matching.flat_pictures import (
    FLATTER_BY,
    LOSSLESS,
    NO_DIGITS,
    PHOTO_WORDS,
    Pair,
    few,
    flat_kinds,
    flatness_of,
    flatter_than_photos,
    most,
    unnamed_masks,
)
from maxgrad.datasets.paths import base_of, folder_of, shared_folder, stem_of, suffix_of, words_in
from maxgrad.datasets.sources.tree import Tree

_PREVIEW_WORDS = {"preview", "visualization", "visualisation", "viz", "vis", "overlay"}
_PREVIEW_WORDS |= {"thumb", "thumbnail", "annotated", "superpixel", "bbox"}
_MASK_WORDS = {"mask", "trimap", "segmentation", "seg", "label", "annotation", "gt", "matte"}
_MASK_WORDS |= {"groundtruth", "truth", "segmented"}
_WORDS = {word + plural for word in _MASK_WORDS | _PREVIEW_WORDS for plural in ("", "s")}
# These could name a class, such as `masked/`. They mark a preview only right beside its photo.
_EDITED_WORDS = {"masked", "cutout", "outline", "contour", "labeled", "labelled", "boxes", "depth"}
_EDITED_WORDS |= {"pred", "prediction", "predicted", "detection", "heatmap", "gradcam", "saliency"}
_MADE_WORDS = _PREVIEW_WORDS - {"vis", "thumb"} | {"outline", "contour", "heatmap", "cutout"}
_MADE_WORDS |= {"silhouette", "trimap", "segmentation", "gradcam", "saliency", "prediction", "plot"}
# These may stand beside such a word, as in `SegmentationClass` and `ground_truth`.
_FILLERS = {"class", "object", "instance", "semantic", "binary", "ground", "png"}
_ANY_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_MARKED = re.compile(rf"(?:^|[\s._-]+|(?<=\d))({_ANY_WORD})(?![a-z])", re.IGNORECASE)
_LAST_PART = re.compile(r"(.+)[\s._-]([^\s._-]+)")
_FLAT_SHARE_IF_NAMED = 0.5  # less is asked of a picture that is called a mask


def find_masks(tree: Tree[Any], images: list[str]) -> set[str]:
    by_stem: dict[str, list[str]] = {}
    by_folder: dict[str, list[str]] = {}
    for name in images:
        by_stem.setdefault(stem_of(name), []).append(name)
        by_folder.setdefault(folder_of(name), []).append(name)
    masks = set(MaskFolders(tree, by_stem, by_folder).masks())
    for folder, names in by_folder.items():  # `cat/outlines/`, among the photos of `cat/`
        is_in_class = folder_of(folder) and len(by_folder.get(folder_of(folder), ())) >= len(names)
        masks.update(names if is_in_class and is_made_from_photos(base_of(folder)) else ())
    masks = masks.union(marked_files(tree, by_stem, masks))
    return masks.union(unnamed_masks(tree, by_stem, by_folder, masks))


def is_made_from_photos(folder: str) -> bool:
    """As `outlines` and `cat_overlays` may be. `masked` and `no_mask` are often classes."""
    words = {word.removesuffix("s") for word in words_in(folder)}
    return not _MADE_WORDS.isdisjoint(words) or folder.lower() in ("edges", "thumbs", "icons")


def _are_as_named(tree: Tree[Any], mark: str, names: Sequence[str]) -> bool:
    """A JPEG called `mask`, `label` or `GT` may be a photo of one, so its pixels must agree."""
    return _says_preview(mark) or most(
        [
            name.lower().endswith(LOSSLESS) or flatness_of(tree, name) >= _FLAT_SHARE_IF_NAMED
            for name in few(names)
        ]
    )


def _says_preview(text: str) -> bool:
    return any(word.removesuffix("s") in _PREVIEW_WORDS for word in words_in(text))


class MaskFolders:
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
            if PHOTO_WORDS.intersection(words := words_in(base_of(path)))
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
        return flatter_than_photos(self._tree, pairs)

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


def marked_files(tree: Tree[Any], by_stem: dict[str, list[str]], known: set[str]) -> Iterator[str]:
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
            if _is_edited_copy(folder, stem, parted, places):
                yield name
            elif is_beside and (stem.startswith(unmarked[0]) or _says_preview(ending)):
                marked.setdefault(ending.translate(NO_DIGITS), []).append(name)
            elif photo := next((by_stem[key][0] for key in unmarked if key in by_stem), None):
                doubtful.setdefault(folder, []).append((name, photo))
            elif not name.lower().endswith(LOSSLESS):
                continue
            elif parted and (photo := places.get((folder, parted[1]))):
                doubtful.setdefault(f"/{parted[2].rstrip('0123456789')}", []).append((name, photo))
            elif (photo := places[folder, stem]) != name:
                doubtful.setdefault(f"//{suffix_of(name)}", []).append((name, photo))
    for ending, names in marked.items():
        if _are_as_named(tree, ending, names):
            yield from names
    yield from flat_kinds(tree, doubtful.values(), FLATTER_BY)


def _is_edited_copy(
    folder: str, stem: str, parted: re.Match[str] | None, places: Container[tuple[str, str]]
) -> bool:
    """As `7_masked.jpg` and `outlines/7.jpg` are, beside `7.jpg`."""
    if parted and _says_edited(parted[2]) and (folder, parted[1]) in places:
        return True
    return _says_edited(base_of(folder)) and (folder_of(folder), stem) in places


def _says_edited(word: str) -> bool:
    return not _EDITED_WORDS.isdisjoint((word.lower(), word.lower().removesuffix("s")))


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
    return tuple(w for w in words if not (w in _WORDS or w in _FILLERS or w in PHOTO_WORDS))
