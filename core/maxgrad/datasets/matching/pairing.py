"""Which image a label file of its own is about: `labels/val/7.txt` is about `images/val/7.jpg`."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from maxgrad.datasets.matching.finder import Finder, path_of
from maxgrad.datasets.paths import base_of, folder_of, stem_of, words_in
from maxgrad.datasets.signatures import has_image_suffix

# The words by which a folder of labels differs from its folder of images.
_STORAGE_WORDS = {
    *("images", "image", "imgs", "img", "jpeg", "jpegimages", "photos"),
    *("labels", "label", "annotations", "annotation", "annots", "anns", "ann"),
    *("xml", "xmls", "txt", "json", "jsons", "yolo", "voc"),
}

Place = tuple[tuple[str, ...], str]
"""The words of a file's folders that are not about storage, and its stem."""


class Pairing:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder

    def has_namesake(self, file: str) -> bool:
        return _stem(file) in self._stems

    def folders_with_images(self, files: Iterable[str]) -> set[str]:
        """The folders of these label files that have a folder of images to match."""
        return {folder_of(file) for file in files if _place(file) in self._by_place}

    def reference(self, file: str, stated: str, has_own_images: bool) -> str:
        """The image's full name if that is plain; else what the matcher should look for.

        The file's own name beats the one that it states, which renaming leaves out of date.
        `has_own_images`: its folder has one of images, so a namesake elsewhere is another image.
        """
        path, stem = path_of(stated), _stem(file)
        names = self._by_place.get(_place(file), [])
        if len(names) > 1:
            names = [name for name in names if folder_of(name) == folder_of(file)] or names
            names = [name for name in names if base_of(name) == base_of(path)] or names
        if len(names) == 1:
            return names[0]
        if stated and (name := self._finder.exactly(stated, folder_of(file))):
            return name
        wanted = (
            base_of(path) if stated and (stem == _stem(path) or stem not in self._stems) else ""
        )
        wanted = wanted or base_of(file).rpartition(".")[0]
        if names or (has_own_images and stem in self._stems):
            return f"{folder_of(names[0] if names else file)}/{wanted}".lstrip("/")
        found = self._finder.find(wanted, "").names
        return found[0] if len(found) == 1 else wanted

    @cached_property
    def _stems(self) -> set[str]:
        return {stem for _, stem in self._by_place}

    @cached_property
    def _by_place(self) -> dict[Place, list[str]]:
        index: dict[Place, list[str]] = {}
        for name in self._finder.images:
            index.setdefault(_place(name), []).append(name)
        return index


def _stem(name: str) -> str:
    """`7.txt` and `7.jpg.json` are both about `7`."""
    stem = stem_of(name)
    return (stem_of(stem) if has_image_suffix(stem) else stem).casefold()


def _place(name: str) -> Place:
    return _telling_words(folder_of(name)), _stem(name)


@lru_cache(maxsize=4096)
def _telling_words(folder: str) -> tuple[str, ...]:
    return tuple(word for word in words_in(folder) if word not in _STORAGE_WORDS)
