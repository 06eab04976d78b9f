"""A local dataset as one file to upload."""

import logging
import re
import tarfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from maxgrad.client.errors import RequestRefused
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import local_images
from maxgrad.settings import load_settings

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
    """Every file and folder below `folder`, except hidden ones."""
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
    """The images that the label file names. Nothing else in its folder is uploaded.

    `../photos/1.jpg` is sent as `photos/1.jpg`, which the server matches by its end.
    """
    files: dict[str, Path] = {}
    for id, path in local_images(spec, label_file, load_settings()):
        name = _WAY_OUT.sub("", id)
        if files.setdefault(name, path) != path and not files[name].samefile(path):
            detail = (
                f"{files[name]} and {path} would both be sent as '{name}'. Move the label file to "
                "a folder that holds both, and give their paths from there."
            )
            raise RequestRefused(Code.AMBIGUOUS_DATASET, detail)
    return files


def _add(tar: tarfile.TarFile, name: str, path: Path) -> None:
    with ExitStack() as cleanup:
        try:
            member = tar.gettarinfo(path, name)
            content = cleanup.enter_context(path.open("rb")) if member.isfile() else None
        except OSError as error:
            log.warning("%s is not sent: %s.", path, error.strerror)
            member, content = tarfile.TarInfo(name), None  # empty, so the job lists it as skipped
        tar.addfile(member, content)
