"""Which files a name in a label file could mean."""

import posixpath
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.matching.masks import find_masks
from maxgrad.datasets.paths import base_of, folder_of, shared_folder, suffix_of
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.text import as_typed

_LABEL_STUDIO_FILE = re.compile(r".*/data/local-files/?\?d=([^&]*).*", re.DOTALL)
_URL = re.compile(r"[a-z][a-z0-9+.-]+://([^?#]*)", re.IGNORECASE)
_UPLOAD_PREFIX = re.compile(r"([0-9a-f]{8})(?:-|__)(.+)")
_NUMBER = re.compile(r"0*(\d+)(?:\.0+)?")  # A spreadsheet drops zeros, and pandas adds `.0`.
# Only so many files of one name are compared, so that a million of them cost no more time.
_MOST_CANDIDATES = 64


@dataclass(frozen=True, slots=True)
class NameMatch:
    """The files whose names end as a reference does."""

    names: tuple[str, ...] = ()
    unmatched_start: str = ""
    """`C:/me`, when `C:/me/cat/1.jpg` matches `cat/1.jpg`."""
    parts: int = 0
    """How many parts of the path matched, counted from its end."""
    exact: bool = False
    """Do the files lie just where the label file says?"""
    upload_hash: str = ""
    """What was taken for the hash that Label Studio puts before an upload's name."""
    is_renumbered: bool = False
    """Do the names differ from the reference in their leading zeros?"""


class Finder:
    """Indexes are built on first need: a label file whose names are right needs none."""

    def __init__(self, tree: Tree[Any], spec: DatasetSpec) -> None:
        self.tree, self.spec = tree, spec
        self.within = f"{path_of(spec.image_folder or '.').strip('/')}/".removeprefix("./")
        """`dataset.image_folder`, with its last `/`; or the empty string."""
        self._by_ending: dict[int, dict[str, list[str]]] = {}

    @cached_property
    def masks(self) -> set[str]:
        return find_masks(self.tree, self._within)

    @cached_property
    def images(self) -> list[str]:
        """The images that may be taught."""
        return [name for name in self._within if name not in self.masks]

    @cached_property
    def _within(self) -> list[str]:
        return [name for name in self.tree.images if name.startswith(self.within)]

    @cached_property
    def shared_folder(self) -> str:
        return shared_folder(self.images)

    @cached_property
    def folder_names(self) -> set[str]:
        return {part for name in self.images for part in name.split("/")[:-1]}

    def exactly(self, reference: str, folder: str) -> str | None:
        """The file at just this path, from the folder of its label file."""
        return self._at(path_of(reference), folder)

    def _at(self, path: str, folder: str) -> str | None:
        if path.startswith("/"):
            return self.tree.name_at(path)
        name = posixpath.normpath(f"{folder}/{path}") if folder else path
        return name if not climbs(name) and self.tree.has(name) else None

    def find(self, reference: str, folder: str) -> NameMatch:
        path = path_of(reference)
        match = self._by_end(path, folder)
        if match.exact and not match.names:
            return NameMatch()
        if not match.names and "%" in path:
            path = as_typed(unquote(path))
            match = self._by_end(path, folder)
        if not match.names and (upload := _UPLOAD_PREFIX.fullmatch(base_of(path))):
            names = self._by_upload_name.get(_upload_name(upload[2]), ())
            return NameMatch(tuple(names), parts=1, upload_hash=upload[1])
        if not match.names and (number := _NUMBER.fullmatch(_stem(base := base_of(path)))):
            start, end = path.removesuffix(base), base.removeprefix(number[0])
            spellings = self._by_number.get(number[1], set()) - {number[0]}
            found = [self._by_end(start + stem + end, folder) for stem in sorted(spellings)]
            fits = tuple(name for each in found for name in each.names)
            return replace(found[0], names=fits, is_renumbered=True) if fits else match
        return match

    def _by_end(self, path: str, folder: str) -> NameMatch:
        if name := self._at(path, folder):
            return NameMatch((name,) if name.startswith(self.within) else (), exact=True)
        parts = path.split("/")
        if folder and (names := self._ending_in([*folder.split("/"), *parts], whole=True)):
            return NameMatch(names, exact=True)
        for shared in range(min(len(parts), self._depth), 0, -1):
            if names := self._ending_in(parts[-shared:]):
                if shared == len(parts):
                    if whole := tuple(name for name in names if name.count("/") < shared):
                        return NameMatch(whole, parts=shared, exact=not folder)
                    # `train/annotations/x.json` describes `train/data/`, and not `val/data/`.
                    for near in filter(None, (folder, folder_of(folder))):
                        names = tuple(n for n in names if n.startswith(near + "/")) or names
                return NameMatch(names, "/".join(parts[:-shared]), shared)
        return NameMatch()

    def _ending_in(self, parts: list[str], whole: bool = False) -> tuple[str, ...]:
        """Letter case may differ, as on Windows and macOS, and the suffix may be left off."""
        if len(parts) > self._depth:
            return ()
        ending = "/".join(parts)
        names = self._index(len(parts)).get(_key(ending), [])
        if len(names) > _MOST_CANDIDATES:
            return () if whole else tuple(names[:_MOST_CANDIDATES])
        if has_image_suffix(ending):
            names = [name for name in names if suffix_of(name) == suffix_of(ending)]
        if whole:
            names = [name for name in names if name.count("/") < len(parts)]
        if len(names) > 1:
            spelt_alike = [name for name in names if _stem(name).endswith(_stem(ending))]
            names = spelt_alike or names
            # Scans often come both as DICOM and as JPEG.
            names = [name for name in names if suffix_of(name) not in (".dcm", ".dicom")] or names
        return tuple(names)

    def _index(self, parts: int) -> dict[str, list[str]]:
        if parts not in self._by_ending:
            index: dict[str, list[str]] = {}
            for name in self.images:
                ending = name.split("/")[-parts:]
                if len(ending) == parts:
                    index.setdefault(_key("/".join(ending)), []).append(name)
            self._by_ending[parts] = index
        return self._by_ending[parts]

    @cached_property
    def _by_number(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for stem in filter(str.isdecimal, map(_stem, map(base_of, self.images))):
            index.setdefault(stem.lstrip("0") or "0", set()).add(stem)
        return index

    @cached_property
    def _depth(self) -> int:
        return max((name.count("/") + 1 for name in self.images), default=0)

    @cached_property
    def _by_upload_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name in self.images:
            names = index.setdefault(_upload_name(base_of(name)), [])
            if len(names) < _MOST_CANDIDATES:
                names.append(name)
        return index


def path_of(reference: str) -> str:
    """The path in a reference, with `/` between its parts."""
    if "?d=" in reference and (served := _LABEL_STUDIO_FILE.fullmatch(reference)):
        reference = unquote(served[1])
    elif url := _URL.match(reference):
        reference = "/" + unquote(url[1]).lstrip("/")
    return posixpath.normpath(as_typed(reference).replace("\\", "/"))


def climbs(path: str) -> bool:
    """Does the path lead out of the folder that it starts from?"""
    return path == ".." or path.startswith(("../", "/"))


def _stem(name: str) -> str:
    return name.rpartition(".")[0] if has_image_suffix(name) else name


def _key(name: str) -> str:
    return _stem(name).casefold()


def _upload_name(name: str) -> str:
    """A file's name as Label Studio stores it: spaces become `_`, and other signs go."""
    return re.sub(r"[^-\w.]", "", name.strip().replace(" ", "_")).casefold()
