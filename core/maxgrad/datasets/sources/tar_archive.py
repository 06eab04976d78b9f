"""TAR archives. A member is copied out when it is used, or all at once if they are compressed."""

import bz2
import gzip
import lzma
import posixpath
import re
import tarfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from maxgrad.datasets.limits import check_expansion
from maxgrad.datasets.paths import folder_of
from maxgrad.datasets.signatures import HEAD_BYTES
from maxgrad.datasets.sources.tree import CHUNK_BYTES, Tree, copy_out, damaged
from maxgrad.datasets.workspace import Workspace

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
_DECODER_FAULTS = (OSError, EOFError, MemoryError, zlib.error, lzma.LZMAError)
_END_OF_ARCHIVE = bytes(tarfile.BLOCKSIZE)
# tarfile reads a long name or an extended header whole, whatever size it claims.
_LARGEST_READ = 16 * CHUNK_BYTES
_SHARD = re.compile(r"(.+)\.(tar|tar\.gz|tgz)", re.IGNORECASE)


def is_tar(head: bytes) -> bool:
    if head.startswith(tuple(_COMPRESSIONS)) or head == _END_OF_ARCHIVE:
        return True
    try:
        tarfile.TarInfo.frombuf(head, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def is_one_compressed_file(path: Path) -> bool:
    """True for `labels.csv.gz`. False for a damaged file, which is then reported as such."""
    try:
        with path.open("rb") as file:
            plain = _decompressed(file)
            head = b"" if plain is file else plain.read(tarfile.BLOCKSIZE)
    except _DECODER_FAULTS:
        return False
    return bool(head) and not is_tar(head) and b"ustar" not in head


def _decompressed(file: IO[bytes]) -> IO[bytes]:
    head = file.read(8)
    file.seek(0)
    opener = next((o for mark, o in _COMPRESSIONS.items() if head.startswith(mark)), None)
    return cast(IO[bytes], opener(file)) if opener else file


class _Span(NamedTuple):
    """Where a member's bytes lie in a plain archive."""

    start: int
    size: int


class TarArchive(Tree[Path | _Span]):
    def __init__(self, path: Path, shown: str, work: Workspace) -> None:
        super().__init__(shown + "!", work)
        self._path = path

    def fetch(self, name: str) -> Path:
        if isinstance(member := self.files[name], Path):
            return member
        with self._path.open("rb") as file:
            file.seek(member.start)
            return copy_out(file, member.size, self.work)

    def head(self, name: str) -> bytes:
        if isinstance(member := self.files[name], Path):
            return super().head(name)
        with self._path.open("rb") as file:
            file.seek(member.start)
            return file.read(min(member.size, HEAD_BYTES))

    def _list(self) -> None:
        with self._path.open("rb") as file:
            stream = _MeteredStream(file, self.work)
            try:
                with tarfile.TarFile(fileobj=cast(IO[bytes], stream), encoding="utf-8") as archive:
                    self._add_members(archive, stream.is_plain)
                stream.finish()
            except (tarfile.TarError, ValueError, IndexError, OverflowError, RecursionError):
                raise damaged(self.shown[:-1]) from None

    def _add_members(self, archive: tarfile.TarFile, is_plain: bool) -> None:
        links, declared, packed = {}, 0, self._path.stat().st_size
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep a million headers
            if member.size < 0:
                raise tarfile.ReadError
            declared += member.size
            self.work.unpacked.spend(member.size)
            check_expansion(packed, declared)
            if member.isfile() and is_plain and not member.issparse():
                self._add(member.name, _Span(member.offset_data, member.size))
            elif member.isfile() and (content := archive.extractfile(member)):
                self._add(member.name, copy_out(content, member.size, self.work))
            elif member.issym() or member.islnk():
                start = folder_of(member.name) if member.issym() else ""
                links[member.name] = posixpath.join(start, member.linkname)
            elif member.isdir():
                self._add_folder(member.name)
        self._add_links(links)


class _MeteredStream:
    """The decompressed bytes, read forwards only. It refuses an archive that expands too far."""

    def __init__(self, file: IO[bytes], work: Workspace) -> None:
        self._file = file
        self._plain = _decompressed(file)
        self.is_plain = self._plain is file
        self._work = work
        self._position = 0
        self._last_read = b""

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _LARGEST_READ:
            raise tarfile.ReadError
        try:
            self._last_read = self._plain.read(size)
        except _DECODER_FAULTS:
            raise tarfile.ReadError from None
        self._position += len(self._last_read)
        check_expansion(self._file.tell(), self._position)
        self._work.progress.check()
        return self._last_read

    def seek(self, position: int) -> None:
        if position < self._position:
            raise tarfile.ReadError
        if self.is_plain:
            self._position = self._file.seek(position)
        while position > self._position:
            if not self.read(min(position - self._position, CHUNK_BYTES)):
                raise tarfile.ReadError

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return True

    def finish(self) -> None:
        """tarfile takes a damaged header for the end, and the checksum comes after the end."""
        if self._last_read != _END_OF_ARCHIVE:
            raise tarfile.ReadError
        while self.read(CHUNK_BYTES):
            pass


def with_shards_opened(tree: Tree[Any]) -> Tree[Any]:
    """An archive that lies beside images is left shut: it is most often their download."""
    if tree.images:
        return tree
    shards = {name: match[1] for name in sorted(tree.files) if (match := _SHARD.fullmatch(name))}
    return _Shards(tree, shards) if shards else tree


class _Shards(Tree[tuple[Tree[Any], str]]):
    def __init__(self, outer: Tree[Any], shards: dict[str, str]) -> None:
        """`shards` gives each archive's name as a folder."""
        super().__init__(outer.shown, outer.work)
        self._outer, self._shards = outer, shards

    def fetch(self, name: str) -> Path:
        tree, own_name = self.files[name]
        return tree.fetch(own_name)

    def head(self, name: str) -> bytes:
        tree, own_name = self.files[name]
        return tree.head(own_name)

    def uri(self, name: str) -> str:
        tree, own_name = self.files[name]
        return tree.uri(own_name)

    def _list(self) -> None:
        outer = self._outer
        # `00000.parquet` beside `00000.tar` lists the URLs that the images came from.
        url_lists = {f"{name}.parquet" for name in self._shards.values() if name[-5:].isdecimal()}
        for name in outer.files:
            if name not in self._shards and name not in url_lists:
                self._add(name, (outer, name))
        for name, folder in self._shards.items():
            shard = TarArchive(outer.fetch(name), outer.uri(name), self.work)
            for member in shard.files:
                self._add(f"{folder}/{member}", (shard, member))
