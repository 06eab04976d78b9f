"""A local dataset as one file to upload."""

import logging
import re
import tarfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from maxgrad.client.errors import RequestRefused
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.detection.choice import detect
from maxgrad.datasets.matching.finder import climbs, path_of
from maxgrad.datasets.signatures import HEAD_BYTES, image_format
from maxgrad.datasets.sources.access import Access, scheme_of
from maxgrad.datasets.sources.opening import open_dataset
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress

log = logging.getLogger(__name__)

_TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".xml"}
_WAY_OUT = re.compile(r"^(?:\.\./|/)+")

Member = tuple[str, Path]
"""A name in the archive, and the file or folder that it stands for."""


def is_label_file(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in _TABLE_SUFFIXES


@contextmanager
def packed(members: Iterable[Member]) -> Iterator[Path]:
    """A TAR, since images do not compress and a TAR holds any file name."""
    with TemporaryDirectory(prefix="maxgrad-") as scratch:
        archive = Path(scratch, "dataset.tar")
        with tarfile.open(archive, "w", dereference=True) as tar:
            for name, path in members:
                _add(tar, name, path)
        yield archive


def files_in(
    folder: Path, prefix: str = "", above: frozenset[Path] = frozenset()
) -> Iterator[Member]:
    """All but the hidden ones."""
    above |= {folder.resolve()}
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        name = prefix + path.name
        try:
            if path.is_file():
                yield name, path
            elif path.is_dir() and path.resolve() not in above:  # a symlink may lead in a circle
                yield name, path
                yield from files_in(path, f"{name}/", above)
        except OSError as error:
            log.warning("%s is not sent: %s.", path, error.strerror)


def files_named_by(spec: DatasetSpec, label_file: Path) -> dict[str, Path]:
    """Only these are sent: the rest of the label file's folder may be anything.

    One outside that folder loses its leading `../` or `/`; the server matches names by their ends.
    """
    files: dict[str, Path] = {}
    for id, path in _local_files(spec, label_file):
        name = _WAY_OUT.sub("", id)
        if files.setdefault(name, path) != path and not files[name].samefile(path):
            detail = (
                f"{files[name]} and {path} would both be sent as '{name}'. Move the label file to "
                "a folder that holds both, and give their paths from there."
            )
            raise RequestRefused(Code.AMBIGUOUS_DATASET, detail)
    return files


def _local_files(spec: DatasetSpec, label_file: Path) -> Iterator[Member]:
    """By id. No image is fetched: a URL is the server's to download."""
    with TemporaryDirectory(prefix="maxgrad-") as scratch:
        work = Workspace(Access(load_settings(), False), Path(scratch), Progress())
        with work.resources:
            uri_source = UriSource(work)
            opened = open_dataset(str(label_file), None, uri_source, work)
            if opened.lone_file is None:  # an archive, whatever its suffix
                return
            for entry in detect(opened, spec, uri_source, work).entries:
                if entry.source is opened.tree:
                    yield entry.id, opened.tree.fetch(entry.name)
                elif entry.source is uri_source and _is_local_image(entry.name):
                    yield entry.id, Path(entry.name)
            for skipped in work.skip_log.skipped().items:  # they too show which column names images
                if not climbs(path_of(skipped.id)) and opened.tree.has(skipped.id):
                    yield skipped.id, opened.tree.fetch(skipped.id)


def _is_local_image(uri: str) -> bool:
    """Someone else's label file must not make us send any file that we can read."""
    with suppress(OSError):
        if scheme_of(uri) == "file" and Path(uri).is_file():
            with Path(uri).open("rb") as file:
                return bool(image_format(file.read(HEAD_BYTES)))
    return False


def _add(tar: tarfile.TarFile, name: str, path: Path) -> None:
    with ExitStack() as cleanup:
        try:
            member = tar.gettarinfo(path, name)
            content = cleanup.enter_context(path.open("rb")) if member.isfile() else None
        except OSError as error:
            log.warning("%s is not sent: %s.", path, error.strerror)
            member, content = tarfile.TarInfo(name), None  # empty, so the job lists it as skipped
        tar.addfile(member, content)
