"""A label file for each image, read as one: `labels/val/7.txt` is about `images/val/7.jpg`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.annotations import Annotated, tags_or_shapes
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import UNLABELLED, LabelRow, Reading, SkipReason
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import Finder, path_of
from maxgrad.datasets.paths import (
    base_of,
    folder_of,
    shared_folder,
    split_of_file,
    stem_of,
    suffix_of,
    words_in,
)
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

T = TypeVar("T")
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


class FileSet:
    def __init__(self, files: list[LabelFile], pairing: Pairing) -> None:
        self.files, self._pairing = files, pairing
        self.finder, self.spec = (finder := files[0].finder), finder.spec
        self.tree = files[0].tree or finder.tree
        """Where the label files lie."""
        name = f"{shared_folder(file.name for file in files)}*{suffix_of(files[0].name)}"
        self.whole = LabelFile(name, files[0].uri, files[0].fetch, self.tree.work).about(finder)
        """Stands for them all, under a name such as `labels/*.txt`."""
        self.broken: list[LabelRow] = []
        """A row for each file that could not be read."""
        self._with_images = pairing.folders_with_images(file.name for file in files)

    def row(self, file: LabelFile, stated: str = "") -> LabelRow:
        """The file's image, as yet without a label. `stated`: what the file calls it."""
        folder = folder_of(file.name)
        reference = self._pairing.reference(file.name, stated, folder in self._with_images)
        # A folder that also holds the images may be a class called `test`.
        split = None if folder == folder_of(reference) else split_of_file(f"{folder}/")
        return LabelRow(reference, UNLABELLED, split)

    def parse(self, parse_one: Callable[[LabelFile], T], suffix: str = "") -> list[T]:
        """One broken file costs only its own image."""

        def attempt(file: LabelFile) -> T | LabelRow:
            file = file.about(self.finder)
            try:
                parsed = parse_one(file)
            except MaxgradError as error:
                if error.code != Code.BAD_LABEL_FILE and not isinstance(error, UnreadableImage):
                    raise
                return replace(self.row(file), labels=SkipReason("bad_label_file", error.detail))
            self.whole.encoding_warning = self.whole.encoding_warning or file.encoding_warning
            return parsed

        files = [file for file in self.files if file.name.lower().endswith(suffix)]
        check_image_count(len(files), self.tree.work.settings)
        threads = CONNECTIONS_PER_HOST if self.tree.remote else 1
        results = list(self.tree.work.map(attempt, files, threads, counted=False))
        self.broken += (result for result in results if isinstance(result, LabelRow))
        parsed = [result for result in results if not isinstance(result, LabelRow)]
        if not parsed and isinstance(reason := self.broken[0].labels, SkipReason):
            raise MaxgradError(Code.BAD_LABEL_FILE, reason.detail)
        return parsed

    def read(self, parse_one: Callable[[LabelFile], Annotated]) -> Reading:
        reading = tags_or_shapes(self.parse(parse_one), self.whole)
        return replace(reading, rows=[*reading.rows, *self.broken])


def _stem(name: str) -> str:
    """`7.txt` and `7.jpg.json` are both about `7`."""
    stem = stem_of(name)
    return (stem_of(stem) if has_image_suffix(stem) else stem).casefold()


def _place(name: str) -> Place:
    return _telling_words(folder_of(name)), _stem(name)


@lru_cache(maxsize=4096)
def _telling_words(folder: str) -> tuple[str, ...]:
    return tuple(word for word in words_in(folder) if word not in _STORAGE_WORDS)
