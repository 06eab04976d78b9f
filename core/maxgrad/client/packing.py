"""A local dataset as one file to upload."""

import os
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import Access, read_dataset
from maxgrad.progress import report_nothing
from maxgrad.settings import load_settings

_TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".xml"}


def is_label_file(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in _TABLE_SUFFIXES


@contextmanager
def packed(folder: Path, only: list[Path] | None = None) -> Iterator[Path]:
    """A TAR, since images do not compress and a TAR holds any file name."""
    with TemporaryDirectory(prefix="maxgrad-") as scratch:
        archive = Path(scratch, "dataset.tar")
        with tarfile.open(archive, "w", dereference=True) as tar:
            for path in _visible(folder) if only is None else only:
                tar.add(path, str(path.relative_to(folder)), recursive=False)
        yield archive


def files_named_by(spec: DatasetSpec, label_file: Path) -> list[Path]:
    """Only these are sent: the rest of the label file's folder may be anything."""
    folder = label_file.parent
    whole = spec.model_copy(update={"uri": str(label_file), "classes": None, "exclude": []})
    with TemporaryDirectory(prefix="maxgrad-") as scratch:
        dataset = read_dataset(whole, Access(load_settings(), False), Path(scratch), report_nothing)
    paths = {item.path for item in dataset.items}
    paths |= {folder / each.id for each in (*dataset.items, *dataset.skipped.items)}
    inside = {Path(os.path.normpath(path)) for path in paths}
    return sorted(path for path in inside if path.is_relative_to(folder) and path.is_file())


def _visible(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    above |= {folder.resolve()}
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in above:  # a symlink may lead in a circle
            yield path
            yield from _visible(path, above)
