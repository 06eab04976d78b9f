"""From `uri` and `labels` to the files that they name, each known by its content."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.label_file import LabelFile, label_files_in
from maxgrad.datasets.paths import base_of, folder_of
from maxgrad.datasets.signatures import HEAD_BYTES, image_format
from maxgrad.datasets.sources.access import path_in, scheme_of, shown
from maxgrad.datasets.sources.folder import Folder
from maxgrad.datasets.sources.label_studio_project import ProjectImages
from maxgrad.datasets.sources.s3 import S3Prefix
from maxgrad.datasets.sources.tar_archive import (
    TarArchive,
    is_one_compressed_file,
    is_tar,
    with_shards_opened,
)
from maxgrad.datasets.sources.tree import NoFiles, Tree
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.sources.zip_archive import ZipArchive, open_zip
from maxgrad.datasets.text import as_typed
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing.label_studio import is_project
from maxgrad.support.redaction import redact

_ZIP_MARKS = (b"PK\3\4", b"PK\5\6", b"PK\7\x08", b"PK00")
_SPREADSHEET_PARTS = {"xl/workbook.xml", "META-INF/manifest.xml"}  # .xlsx and .ods are ZIPs too
_UNSUPPORTED = {
    b"7z\xbc\xaf": "a 7z archive. Pack it as ZIP or TAR",
    b"Rar!\x1a": "a RAR archive. Pack it as ZIP or TAR",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard. Pack it as ZIP, or as TAR with gz, bz2 or xz",
    b"%PDF-": "a PDF. Give a folder, an archive or a label file",
}


@dataclass(frozen=True)
class Opened:
    tree: Tree[Any]
    """Where the images lie."""
    labels: list[LabelFile]
    """The label files that the request named. Without any, they are looked for in the tree."""
    lone_file: str | None = None
    """The URI of a label file given alone. The dataset is then only what its rows name."""


def open_dataset(uri: str, labels: str | None, uri_source: UriSource, work: Workspace) -> Opened:
    if is_project(uri) and not labels:
        images = ProjectImages(uri, uri_source, work)
        return Opened(images, [images.read_tasks()])
    found = _open(uri, uri_source, work)
    if isinstance(found, LabelFile):
        if labels:
            raise MaxgradError(
                Code.UNKNOWN_FORMAT,
                f"{shown(uri)} is not a folder or an archive. "
                "With 'labels', give the images as 'uri'.",
            )
        return Opened(_beside(uri, found, uri_source, work), [found], uri)
    found = with_shards_opened(found)
    if not labels:
        return Opened(found, [])
    given = _open(labels, uri_source, work)
    if not isinstance(given, LabelFile):
        # An export that was downloaded without its images is still a ZIP.
        if files := label_files_in(given, apart=True):
            return Opened(found, files)
        raise MaxgradError(
            Code.NO_LABELS, f"{shown(labels)} holds no label file. Give one as 'labels'."
        )
    if scheme_of(labels) == "file" and (name := found.name_at(str(given.path))):
        given = LabelFile(name, given.uri, lambda: found.fetch(name), work, folder_of(name))
    return Opened(found, [given])


def _open(uri: str, uri_source: UriSource, work: Workspace) -> Tree[Any] | LabelFile:
    scheme = scheme_of(uri)
    if scheme == "demo":
        from maxgrad.datasets.demo import DEMOS

        folder = work.new_folder()
        DEMOS[uri](folder)
        return Folder(folder, uri, work)
    if scheme == "s3" and uri_source.s3.is_prefix(key := work.access.s3_key(uri)):
        return S3Prefix(uri_source.s3, key, work)
    path = uri_source.local_copy(uri)
    visible = as_typed(redact(uri))
    if path.is_dir():
        return Folder(path, visible, work)
    head = _head(path, uri)
    if head.startswith(_ZIP_MARKS):
        archive = open_zip(path, visible, work)
        if not _SPREADSHEET_PARTS & archive.NameToInfo.keys():
            return ZipArchive(archive, visible, work)
    elif is_tar(head):
        return TarArchive(path, visible, work)
    return LabelFile(base_of(visible), visible, lambda: path, work)


def _head(path: Path, uri: str) -> bytes:
    try:
        if not path.is_file():
            raise MaxgradError(Code.UNREADABLE_DATASET, f"{shown(uri)} is not a file or a folder.")
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError as error:
        detail = f"{shown(uri)} cannot be read: {error.strerror}."
        raise MaxgradError(Code.UNREADABLE_DATASET, detail) from None
    what = next((what for mark, what in _UNSUPPORTED.items() if head.startswith(mark)), None)
    if image_format(head):
        what = "a single image. Give a folder or an archive of images, or a label file"
    elif is_one_compressed_file(path):
        what = "one compressed file, not a TAR archive. Unpack it, and give what it holds"
    if what:
        raise MaxgradError(Code.UNKNOWN_FORMAT, f"{shown(uri)} is {what}.")
    return head


def _beside(uri: str, file: LabelFile, uri_source: UriSource, work: Workspace) -> Tree[Any]:
    """The folder of a label file that was given alone, as far as the caller may see it."""
    try:
        if scheme_of(uri) == "file":
            # The folder of a link, not of its target: Hugging Face's cache links every file.
            folder = str(Path(path_in(uri, expand_home=False)).parent)
            real = work.access.local_path(folder)
            return Folder(
                real if (real / file.name).exists() else file.path.parent, as_typed(folder), work
            )
        if scheme_of(uri) == "s3":
            return S3Prefix(uri_source.s3, work.access.s3_key(folder_of(uri)), work)
    except MaxgradError:
        pass  # The file alone is a data root.
    return NoFiles(file.uri, work)
