"""A ZIP archive. Only the members that are used get unpacked."""

import bz2
import codecs
import copy
import lzma
import posixpath
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import UnreadableImage
from maxgrad.datasets.limits import check_expansion
from maxgrad.datasets.paths import folder_of
from maxgrad.datasets.signatures import HEAD_BYTES
from maxgrad.datasets.sources.charsets import ZIP_PAGES, legacy_encoding
from maxgrad.datasets.sources.tree import Tree, copy_out, damaged
from maxgrad.datasets.text import quoted
from maxgrad.datasets.workspace import Workspace, is_disk_full

_DECODER_FAULTS = (zlib.error, lzma.LZMAError, struct.error, EOFError, OSError)
_FAULTS = (zipfile.BadZipFile, ValueError, OverflowError, RuntimeError, *_DECODER_FAULTS)

_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
_METHODS = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA}
_METHOD_FAULTS = {9: "uses Deflate64, as Windows Explorer does for large archives"}
_LARGEST_LZMA_WINDOW = 1 << 28  # the decoder allocates whatever size a member claims
_NAMES_TO_GUESS_FROM = 1000


def open_zip(path: Path, shown: str, work: Workspace) -> zipfile.ZipFile:
    """An archive whose declared sizes are within the limits. No member is read past its own."""
    # If ZipFile opened the file, it would count its readers, which is not thread-safe.
    file = work.resources.enter_context(path.open("rb"))
    archive = _directory(file, shown)
    size = sum(member.file_size for member in archive.infolist())
    work.unpacked.check(size)
    check_expansion(path.stat().st_size, size)
    return archive


def _directory(file: IO[bytes], shown: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except _FAULTS:
        raise damaged(shown) from None


class ZipArchive(Tree[zipfile.ZipInfo]):
    def __init__(self, archive: zipfile.ZipFile, shown: str, work: Workspace) -> None:
        super().__init__(shown + "!", work)
        self._zip = archive
        for member in archive.infolist():
            if member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
                what = _METHOD_FAULTS.get(member.compress_type, "uses a rare method")
                if member.flag_bits & _ENCRYPTED:
                    what = "has a password"
                raise MaxgradError(
                    Code.BAD_ARCHIVE,
                    f"The archive {quoted(shown)} {what}. Unpack it, and give the folder or pack "
                    "it again as a TAR or as a plain ZIP (Deflate, no password).",
                )

    def fetch(self, name: str) -> Path:
        member = self.files[name]
        self.work.unpacked.spend(member.file_size)
        with self._open(member) as content:
            return copy_out(content, member.file_size, self.work)

    def head(self, name: str) -> bytes:
        return self._head(self.files[name])

    def _head(self, member: zipfile.ZipInfo) -> bytes:
        try:
            with self._open(member) as content:
                return content.read(HEAD_BYTES)
        except UnreadableImage:
            return b""

    @contextmanager
    def _open(self, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        try:
            if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                with self._zip.open(member) as content:
                    yield content
            else:
                with self._zip.open(_as_stored(member)) as packed:
                    yield _bounded_reader(packed, member.compress_type)
        except _FAULTS as error:
            if is_disk_full(error):
                raise
            raise UnreadableImage("unreadable", "The archive is damaged at this file.") from None

    def _list(self) -> None:
        links = {}
        for member, name in zip(self._zip.infolist(), self._names(), strict=True):
            name = name.replace("\\", "/")
            if name.endswith("/"):
                self._add_folder(name)
            elif stat.S_ISLNK(member.external_attr >> 16):
                target = self._head(member).decode(errors="replace")
                links[name] = posixpath.join(folder_of(name), target)
            else:
                self._add(name, member)
        self._add_links(links)

    def _names(self) -> list[str]:
        """macOS writes UTF-8 without saying so, and Windows writes its DOS code page."""
        names = [_name_of(member) for member in self._zip.infolist()]
        unknown = [name for name in names if isinstance(name, bytes)]
        if not unknown:
            return cast(list[str], names)
        parts = dict.fromkeys(part for name in unknown for part in name.split(b"/"))
        # These names are not UTF-8, and none is UTF-16: such an encoding is for the label file.
        if (encoding := self.work.encoding) and not codecs.lookup(encoding).name.startswith("utf"):
            return [_decoded(name, encoding) for name in names]
        page = legacy_encoding(b"\n".join(list(parts)[:_NAMES_TO_GUESS_FROM]), ZIP_PAGES)
        self.work.skip_log.warn(
            "encoding_guessed",
            f"The archive does not say how its names are encoded; {page} gives "
            f"{quoted(unknown[0].decode(page, 'replace'))}. If that is wrong, set "
            "'dataset.encoding', or pack it with a tool that writes UTF-8.",
        )
        return [_decoded(name, page) for name in names]


def _decoded(name: str | bytes, encoding: str) -> str:
    return name.decode(encoding, "replace") if isinstance(name, bytes) else name


def _name_of(member: zipfile.ZipInfo) -> str | bytes:
    if member.flag_bits & _NAMED_IN_UTF8 or member.filename.isascii():
        return member.filename
    raw, extra = member.orig_filename.encode("cp437"), member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        if kind == _UNICODE_PATH_FIELD and extra[5:9] == struct.pack("<I", zlib.crc32(raw)):
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


def _as_stored(member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del stored.CRC
    return stored


def _bounded_reader(packed: IO[bytes], method: int) -> IO[bytes]:
    """zipfile inflates a whole block of these two methods at once, which can be gigabytes."""
    if method == zipfile.ZIP_BZIP2:
        return cast(IO[bytes], bz2.BZ2File(packed))
    properties, window = struct.unpack("<4xBI", packed.read(9))
    options = {"lc": properties % 9, "lp": properties // 9 % 5, "pb": properties // 45}
    filters = [{"id": lzma.FILTER_LZMA1, "dict_size": min(window, _LARGEST_LZMA_WINDOW), **options}]
    return cast(IO[bytes], lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=filters))
