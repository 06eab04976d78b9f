"""A folder on this machine."""

import os
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.paths import is_clutter
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.text import quoted
from maxgrad.datasets.workspace import Workspace

_OUTSIDE = "The link leads outside the data roots."


class Folder(Tree[str]):
    """A handle is the file's name as the disk spells it."""

    def __init__(self, root: Path, shown: str, work: Workspace) -> None:
        super().__init__(shown, work)
        self._root = root

    def has(self, name: str) -> bool:
        if "files" in vars(self):
            return name in self.files
        # A label file may lie in a huge folder, so an exact name is checked without a listing.
        path = f"{self._root}/{name}"
        if os.path.isfile(path):  # noqa: PTH113 - never raises
            return True
        # Behind a link out of the data roots, a caller must not learn which files exist.
        try:
            return not self.work.access.allows(os.path.realpath(path))
        except ValueError:
            return False

    def fetch(self, name: str) -> Path:
        if name in self._handles:
            return self._root / self._handles[name]
        real = os.path.realpath(f"{self._root}/{name}")
        if not self.work.access.allows(real):
            raise UnreadableImage("outside_data_roots", _OUTSIDE)
        return Path(real)

    def name_at(self, path: str) -> str | None:
        for root in (str(self._root), self.shown):
            name = path.removeprefix(root.rstrip("/") + "/")
            if name != path and self.has(name):
                return name
        return None

    def _list(self) -> None:
        root = os.path.realpath(self._root)
        pending, linked, visited = [("", root)], list[tuple[str, str]](), set[str]()
        # Real folders come first, so that a link to one of them never takes its place.
        while pending or linked:
            prefix, real = (pending or linked).pop()
            if real in visited:
                self.work.skip_log.skip(prefix, "duplicate", "It links to a folder already read.")
                continue
            visited.add(real)
            self._add_folder(prefix)
            for entry in self._entries(prefix, real):
                name = prefix + entry.name
                if entry.is_symlink():
                    self._follow(name, os.path.realpath(entry.path), root, linked)
                elif entry.is_dir():
                    pending.append((name + "/", entry.path))
                elif entry.is_file():
                    self._add(name, name)

    def _follow(self, name: str, real: str, root: str, linked: list[tuple[str, str]]) -> None:
        if not self.work.access.allows(real):
            self.work.skip_log.skip(name, "outside_data_roots", _OUTSIDE)
        elif os.path.isfile(real):  # noqa: PTH113 - never raises
            self._add(name, name)
        elif not os.path.isdir(real):  # noqa: PTH112
            self.work.skip_log.skip(name, "missing", "The link leads to no file.")
        elif Path(root).is_relative_to(real):
            self.work.skip_log.skip(
                name, "duplicate", "It links to a folder that holds the dataset."
            )
        else:
            linked.append((name + "/", real))

    def _entries(self, prefix: str, real: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(real) as scan:
                entries = [entry for entry in scan if not is_clutter(entry.name)]
        except OSError as error:
            detail = f"The folder {quoted(prefix or self.shown)} cannot be read: {error.strerror}."
            if not prefix:
                raise MaxgradError(Code.UNREADABLE_DATASET, detail) from None
            self.work.skip_log.skip(prefix, "unreadable", detail)
            return []
        return sorted(entries, key=lambda entry: entry.name)
