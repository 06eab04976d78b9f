"""A folder, an archive or a bucket, seen as a list of named files."""

import posixpath
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import IO, Generic, TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import over_limit
from maxgrad.datasets.paths import is_clutter
from maxgrad.datasets.signatures import HEAD_BYTES, has_image_suffix, image_format
from maxgrad.datasets.text import as_typed, quoted
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

Handle = TypeVar("Handle")

# A listing may be longer than `max_images`: an image can have a caption, a mask and a box list.
_FILES_PER_IMAGE = 4
_SPARE_FILES = 10_000
CHUNK_BYTES = 1 << 20


class Tree(ABC, Generic[Handle]):
    """Names are relative, in NFC, with `/` between their parts, and without clutter."""

    remote = False

    def __init__(self, shown: str, work: Workspace) -> None:
        self.shown = shown
        self.work = work
        self.folders: set[str] = set()
        """The folders that the listing named, empty ones among them."""
        self._handles: dict[str, Handle] = {}
        self._seen = 0

    @abstractmethod
    def fetch(self, name: str) -> Path: ...

    @abstractmethod
    def _list(self) -> None:
        """Call `_add` for each file and `_add_folder` for each folder."""

    @cached_property
    def files(self) -> dict[str, Handle]:
        self._list()
        return self._handles

    @cached_property
    def images(self) -> list[str]:
        """The files that are images by their suffix or, failing that, by their content."""
        names = sorted(self.files)
        unsure = [name for name in names if not has_image_suffix(name)]
        threads = CONNECTIONS_PER_HOST if self.remote else 1
        heads = self.work.map(self.head, unsure, threads, counted=False)
        others = {name for name, head in zip(unsure, heads, strict=True) if not image_format(head)}
        return [name for name in names if name not in others]

    def has(self, name: str) -> bool:
        return name in self.files

    def uri(self, name: str) -> str:
        return f"{self.shown.rstrip('/')}/{name}"

    def name_at(self, path: str) -> str | None:
        """The name of the file at this absolute path, if it lies in the tree."""
        return None

    def head(self, name: str) -> bytes:
        try:
            with self.fetch(name).open("rb") as file:
                return file.read(HEAD_BYTES)
        except (OSError, UnreadableImage):
            return b""

    def _add(self, raw_name: str, handle: Handle) -> None:
        if (name := self._admit(raw_name)) is None:
            return
        if name in self._handles:
            self.work.skip_log.skip(
                name, "duplicate_name", "Two files have this name; one is used."
            )
        self._handles[name] = handle

    def _add_folder(self, raw_name: str) -> None:
        if name := self._admit(raw_name):
            self.folders.add(name)

    def _add_links(self, links: dict[str, str]) -> None:
        """An archive's links, by name and target. Only a file of the same archive can be meant."""
        for name, target in links.items():
            target = as_typed(posixpath.normpath(target))
            if target in self._handles:
                self._add(name, self._handles[target])
            elif self._admit(name):
                self.work.skip_log.skip(
                    name, "outside_dataset", "It links to no file of the archive."
                )

    def _admit(self, raw_name: str) -> str | None:
        """The name in its normal form, or None if it is clutter or leads out of the tree."""
        self.work.progress.check()
        self._seen += 1
        settings = self.work.settings
        if self._seen > _FILES_PER_IMAGE * settings.max_images + _SPARE_FILES:
            raise over_limit("The dataset has too many images", "max_images", settings)
        folder, _, base = as_typed(raw_name).rpartition("/")
        if folder in self.folders and base and not is_clutter(base):
            return f"{folder}/{base}"  # Nearly every file: its folder has passed these checks.
        parts = [part for part in as_typed(raw_name).split("/") if part not in ("", ".")]
        if ".." in parts:
            self.work.skip_log.skip(
                raw_name, "outside_dataset", "The name leads out of the dataset."
            )
            return None
        return None if not parts or any(map(is_clutter, parts)) else "/".join(parts)


class NoFiles(Tree[None]):
    """What lies beside a label file that was uploaded or downloaded alone."""

    def fetch(self, name: str) -> Path:
        raise UnreadableImage("missing", "No images came with the label file.")

    def _list(self) -> None:
        pass


class EmbeddedImage:
    """A source of one image, already written to scratch space."""

    __slots__ = ("_path", "_uri")
    remote = False

    def __init__(self, path: Path, uri: str) -> None:
        self._path = path
        self._uri = uri

    def fetch(self, name: str) -> Path:
        return self._path

    def uri(self, name: str) -> str:
        return self._uri


def copy_out(member: IO[bytes], size: int, work: Workspace) -> Path:
    """Write at most `size` bytes to a scratch file."""
    path = work.new_file()
    with path.open("wb") as file:
        while size > 0 and (chunk := member.read(min(size, CHUNK_BYTES))):
            file.write(chunk)
            size -= len(chunk)
            work.progress.check()
    return path


def damaged(shown: str) -> MaxgradError:
    return MaxgradError(
        Code.BAD_ARCHIVE,
        f"The archive {quoted(shown)} is damaged or cut short, or is not a ZIP or TAR. "
        "Download or pack it again.",
    )
