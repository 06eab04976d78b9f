"""From a request's `dataset` to its items."""

import csv
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.access import Access, check_references, scheme_of
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.hashing import hash_entries
from maxgrad.datasets.items import Dataset
from maxgrad.datasets.layouts import class_folders
from maxgrad.datasets.names import split_named
from maxgrad.datasets.sources.folder import Folder
from maxgrad.datasets.sources.tar_archive import TarArchive
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.sources.zip_archive import ZipArchive
from maxgrad.datasets.summary import teachable
from maxgrad.datasets.workspace import Workspace
from maxgrad.progress import Report


def read_dataset(spec: DatasetSpec, access: Access, scratch: Path, report: Report) -> Dataset:
    check_references(spec, access)
    work = Workspace(access, scratch, report)
    entries = [
        entry
        for entry in _entries(spec, work)
        if entry.id not in spec.exclude and (not spec.classes or entry.label in spec.classes)
    ]
    unique = {item.digest: item for item in hash_entries(entries, work)}
    items = tuple(unique[digest] for digest in sorted(unique))
    format = "items" if spec.items else "table" if spec.labels else "folders"
    return teachable(Dataset(format, items, work.ledger.skipped(), tuple(work.ledger.warnings)))


def _entries(spec: DatasetSpec, work: Workspace) -> Iterator[Entry]:
    if spec.uri is None:
        disk = Folder(Path("/"), "/", work)
        for item in spec.items or ():
            name = str(work.access.local_path(item.uri))[1:]
            yield Entry(item.id or item.uri, item.label, disk, name, split_named(item.split or ""))
        return
    tree, labels = _open(spec.uri, work), spec.labels
    if spec.uri.endswith(".csv"):
        labels = spec.uri
    if labels is None:
        yield from class_folders.read(tree)
        return
    with work.access.local_path(labels).open(newline="") as file:
        for row in csv.DictReader(file):
            split = split_named(row.get("split", ""))
            yield Entry(row["image"], row["label"], tree, row["image"], split)


def _open(uri: str, work: Workspace) -> Tree[Any]:
    if scheme_of(uri) == "demo":
        path = work.new_folder()
        import_module("maxgrad.datasets.demo").draw_moths(path)
    elif scheme_of(uri) == "upload" and work.access.fetch_upload:
        path = work.access.fetch_upload(uri[len("upload:") :], work.new_folder())
    else:
        path = work.access.local_path(uri)
    if path.is_dir():
        return Folder(path, uri, work)
    if uri.endswith(".csv"):
        return Folder(path.parent, str(Path(uri).parent), work)
    return (ZipArchive if zipfile.is_zipfile(path) else TarArchive)(path, uri, work)
