"""S3 prefixes and objects, read through fsspec with the worker's own credentials."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.paths import suffix_of
from maxgrad.datasets.signatures import HEAD_BYTES
from maxgrad.datasets.sources.access import shown
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing.session import CONNECTIONS_PER_HOST

R = TypeVar("R")

# Reading an object's first bytes costs a request, so these are taken to be no images.
_TEXT_SUFFIXES = {".txt", ".xml", ".json", ".jsonl", ".csv", ".tsv", ".md", ".yaml", ".cls"}


class S3Object(NamedTuple):
    key: str
    size: int
    version: str
    """Its ETag, so that an object that was replaced is downloaded again."""


def _object(key: str, about: dict[str, Any]) -> S3Object:
    return S3Object(key, int(about["size"]), str(about.get("ETag")))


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

    def find(self, key: str) -> S3Object | None:
        """The object at this key, or None for a prefix."""
        if "/" not in key:
            return None
        found = self._ask(key, lambda: self._store.info(key))
        return _object(key, found) if found["type"] == "file" else None

    def is_prefix(self, key: str) -> bool:
        try:
            return self.find(key) is None
        except MaxgradError as error:
            # Credentials for `photos/*` may list `photos/`, but not ask about `photos` itself.
            if isinstance(error.__cause__, PermissionError):
                return True
            raise

    def objects_under(self, key: str) -> list[S3Object]:
        found: dict[str, Any] = self._ask(key, lambda: self._store.find(key, detail=True))
        return [_object(name, about) for name, about in found.items()]

    def head(self, key: str) -> bytes:
        return self._ask(key, lambda: bytes(self._store.cat_file(key, start=0, end=HEAD_BYTES)))

    def download(self, found: S3Object) -> Path:
        def save_to(path: Path) -> None:
            self._work.downloaded.spend(found.size)
            self._ask(found.key, lambda: self._store.get_file(found.key, str(path)))

        return self._work.download(f"s3://{found.key}?{found.version}", save_to)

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


class S3Prefix(Tree[S3Object]):
    remote = True

    def __init__(self, s3: S3, key: str, work: Workspace) -> None:
        super().__init__(f"s3://{key}", work)
        self._s3 = s3
        self._key = key

    def fetch(self, name: str) -> Path:
        try:
            return self._s3.download(self.files[name])
        except MaxgradError as error:
            raise UnreadableImage.unless_fatal(error) from None

    def head(self, name: str) -> bytes:
        key, size, _ = self.files[name]
        try:
            return self._s3.head(key) if size and suffix_of(name) not in _TEXT_SUFFIXES else b""
        except MaxgradError:
            return b""

    def _list(self) -> None:
        # Listing a prefix also shows its neighbours' names, so it must itself be allowed.
        self.work.access.s3_key(self.shown)
        for found in self._s3.objects_under(self._key):
            name = found.key.removeprefix(self._key + "/")
            if name.endswith("/"):
                self._add_folder(name)
            elif name != found.key:
                self._add(name, found)
