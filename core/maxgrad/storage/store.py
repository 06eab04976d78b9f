"""Files that the API and the workers share, in a folder or behind an fsspec URL."""

import logging
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import fsspec
from fsspec.implementations.local import LocalFileSystem

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.support.disk import disk_full, is_nearly_full, no_space

log = logging.getLogger(__name__)

CHUNK_BYTES = 1 << 20


class Store:
    """A file appears whole or not at all. Reading a missing one raises FileNotFoundError."""

    def __init__(self, url: str) -> None:
        try:
            self._files, self._root = fsspec.core.url_to_fs(url, use_listings_cache=False)
        except (ImportError, ValueError) as error:
            detail = f"MAXGRAD_STORE cannot be opened: {error}. For s3://, install the 's3' extra."
            raise MaxgradError(Code.BAD_SETTING, detail) from error
        self._is_local = isinstance(self._files, LocalFileSystem)

    def read(self, name: str) -> bytes:
        with _explained():
            return bytes(self._files.cat_file(self._path(name)))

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

    def remove_folder(self, name: str) -> None:
        with _explained(), suppress(FileNotFoundError):
            if self._is_local:
                shutil.rmtree(self._path(name))
            elif found := self._files.find(self._path(name)):
                self._files.rm(found)

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}"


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
