"""Files that the API and the workers share, in a folder or behind an fsspec URL."""

import logging
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

import fsspec
from fsspec.implementations.local import LocalFileSystem

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.support.disk import disk_full, is_nearly_full, no_space, usable_bytes

log = logging.getLogger(__name__)

CHUNK_BYTES = 1 << 20
_STREAM_BYTES = 1 << 16  # what each slow reader of a stream keeps in memory


class Stream(NamedTuple):
    size: int
    chunks: Iterator[bytes]


class Store:
    """A file appears whole or not at all. Reading a missing one raises FileNotFoundError."""

    def __init__(self, url: str) -> None:
        try:
            self._files, self._root = fsspec.core.url_to_fs(url, use_listings_cache=False)
        except (ImportError, ValueError) as error:
            detail = f"MAXGRAD_STORE cannot be opened: {error}. For s3://, install the 's3' extra."
            raise MaxgradError(Code.BAD_SETTING, detail) from error
        self._is_local = isinstance(self._files, LocalFileSystem)

    @property
    def folder(self) -> Path | None:
        """None unless the store is on a disk."""
        return Path(self._root) if self._is_local else None

    def read(self, name: str) -> bytes:
        with _explained():
            return bytes(self._files.cat_file(self._path(name)))

    def stream(self, name: str) -> Stream:
        """Opens the file now, and reads it a little at a time."""
        with _explained():
            file = self._files.open(self._path(name), "rb", block_size=4 * CHUNK_BYTES)
            return Stream(file.size, _chunks_of(file))

    def exists(self, name: str) -> bool:
        with _explained():
            return bool(self._files.exists(self._path(name)))

    def local_file(self, name: str, scratch: Path) -> Path:
        """The file itself where the store is a folder, else a copy in `scratch`."""
        with _explained():
            if self._is_local:
                return Path(self._path(name)).resolve(strict=True)
            copy = scratch / secrets.token_hex(8)
            self._files.get_file(self._path(name), str(copy))
            return copy

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        with _explained():
            if self._is_local:
                _write_durably(Path(self._path(name)), chunks)
                return
            if isinstance(chunks, list):  # all here already: one request instead of three
                self._files.pipe_file(self._path(name), b"".join(chunks))
                return
            file = self._files.open(self._path(name), "wb", autocommit=False)
            try:
                with file:
                    for chunk in chunks:
                        file.write(chunk)
            except BaseException:
                with suppress(Exception):  # the first fault is the one to report
                    file.discard()
                raise
            file.commit()

    def put(self, name: str, source: Path) -> None:
        if source.stat().st_size <= CHUNK_BYTES:
            self.write(name, [source.read_bytes()])
            return
        with source.open("rb") as file:
            self.write(name, iter(lambda: file.read(CHUNK_BYTES), b""))

    def put_folder(self, name: str, source: Path) -> None:
        files = (str(path.relative_to(source)) for path in source.rglob("*") if path.is_file())
        _in_parallel(lambda file: self.put(f"{name}/{file}", source / file), files)

    def copy(self, source: str, target: str, files: Iterable[str]) -> None:
        """Some files of one folder of the store, to another."""
        _in_parallel(lambda it: self.write(f"{target}/{it}", [self.read(f"{source}/{it}")]), files)

    def remove_folder(self, name: str) -> None:
        with _explained(), suppress(FileNotFoundError):
            if self._is_local:
                _remove_tree(self._path(name))
            elif found := self._files.find(self._path(name)):
                self._files.rm(found)

    def subfolders(self, name: str) -> list[str]:
        with _explained(), suppress(FileNotFoundError):
            paths = self._files.ls(self._path(name), detail=False)
            return [f"{name}/{Path(path).name}" for path in paths]
        return []

    def folder_size(self, name: str) -> int:
        with _explained(), suppress(FileNotFoundError):
            found = self._files.find(self._path(name), detail=True)
            return sum(file["size"] for file in found.values())
        return 0

    def has_changed_since(self, folder: str, moment: float) -> bool:
        """Whether a file in it was written after that time. An empty folder goes by its own."""
        with _explained(), suppress(FileNotFoundError):
            paths = self._files.find(self._path(folder)) or [self._path(folder)]
            return any(self._files.modified(path).timestamp() > moment for path in paths)
        return True  # something is removing it right now

    def free_bytes(self) -> int | None:
        """None where the store has no known size, as on S3."""
        return usable_bytes(self.folder) if self.folder else None

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}"


def _in_parallel(write: Callable[[str], None], files: Iterable[str]) -> None:
    with ThreadPoolExecutor(8) as threads:  # each write mostly waits, for a disk or for S3
        list(threads.map(write, files))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (MaxgradError, FileNotFoundError):
        raise
    except Exception as error:  # each fsspec backend has exceptions of its own
        log.warning("the store failed: %r", error)
        detail = "The file store is not answering. Retry; if it lasts, check MAXGRAD_STORE."
        raise disk_full(error) or MaxgradError(Code.STORE_UNAVAILABLE, detail) from error


def _remove_tree(path: str) -> None:
    """A worker that is being stopped may still write there for a moment."""
    for _ in range(10):
        shutil.rmtree(path, ignore_errors=True)
        if not os.path.lexists(path):
            return
        time.sleep(0.1)
    shutil.rmtree(path)


def _chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(_STREAM_BYTES):
            yield chunk


def _write_durably(path: Path, chunks: Iterable[bytes]) -> None:
    _make_folder(path.parent)
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("wb") as file:
            for chunk in chunks:
                if is_nearly_full(path.parent):
                    raise no_space()
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    """Make the folder's entries survive a power cut, before a record in Redis names them."""
    with suppress(OSError):  # some network file systems cannot, and need not
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
