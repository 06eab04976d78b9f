"""S3 prefixes and objects, read through fsspec with the worker's own credentials."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.names import suffix_of
from maxgrad.datasets.signatures import HEAD_BYTES
from maxgrad.datasets.sources.access import shown
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

R = TypeVar("R")

# Reading an object's first bytes costs a request, so these are taken to be no images.
_TEXT_SUFFIXES = {".txt", ".xml", ".json", ".jsonl", ".csv", ".tsv", ".md", ".yaml"}


class S3:
    """Keys are `bucket/key`. Thread-safe."""

    def __init__(self, work: Workspace) -> None:
        try:
            import s3fs
        except ImportError:
            raise MaxgradError(
                Code.MISSING_EXTRA, "Reading s3:// needs the s3 extra: pip install '.[s3]'."
            ) from None
        seconds = work.settings.fetch_timeout_seconds
        config = {
            "connect_timeout": seconds,
            "read_timeout": seconds,
            "max_pool_connections": CONNECTIONS_PER_HOST,
        }
        self._work = work
        # A worker lives long, and must see a bucket as it is now.
        self._store = s3fs.S3FileSystem(use_listings_cache=False, config_kwargs=config)

    def size(self, key: str) -> int | None:
        """An object's size, or None for a prefix."""
        if "/" not in key:
            return None
        found = self._ask(key, lambda: self._store.info(key))
        return int(found["size"]) if found["type"] == "file" else None

    def sizes_under(self, key: str) -> dict[str, int]:
        found: dict[str, Any] = self._ask(key, lambda: self._store.find(key, detail=True))
        return {name: int(about["size"]) for name, about in found.items()}

    def head(self, key: str) -> bytes:
        return self._ask(key, lambda: bytes(self._store.cat_file(key, start=0, end=HEAD_BYTES)))

    def download(self, key: str, size: int) -> Path:
        self._work.downloaded.spend(size)
        path = self._work.new_file()
        self._ask(key, lambda: self._store.get_file(key, str(path)))
        return path

    def _ask(self, key: str, request: Callable[[], R]) -> R:
        uri = shown(f"s3://{key}")
        try:
            return request()
        except FileNotFoundError:
            detail = f"{uri} does not exist. Check its spelling."
            raise MaxgradError(Code.PATH_NOT_FOUND, detail) from None
        except Exception as error:  # botocore's own text may quote endpoints and key ids
            raise MaxgradError(
                Code.DOWNLOAD_FAILED,
                f"{uri} could not be read ({type(error).__name__}). "
                "Check the worker's AWS credentials, region and endpoint.",
            ) from error


class S3Prefix(Tree[tuple[str, int]]):
    """A handle is an object's key and size."""

    remote = True

    def __init__(self, s3: S3, key: str, work: Workspace) -> None:
        super().__init__(f"s3://{key}", work)
        self._s3 = s3
        self._key = key

    def fetch(self, name: str) -> Path:
        try:
            return self._s3.download(*self.files[name])
        except MaxgradError as error:
            raise UnreadableImage.unless_fatal(error) from None

    def head(self, name: str) -> bytes:
        key, size = self.files[name]
        try:
            return self._s3.head(key) if size and suffix_of(name) not in _TEXT_SUFFIXES else b""
        except MaxgradError:
            return b""

    def _list(self) -> None:
        # Listing a prefix also shows its neighbours' names, so it must itself be allowed.
        self.work.access.s3_key(self.shown)
        for key, size in self._s3.sizes_under(self._key).items():
            name = key.removeprefix(self._key + "/")
            if name.endswith("/"):
                self._add_folder(name)
            elif name != key:
                self._add(name, (key, size))
