"""From a request's `dataset` to its items."""

import errno
from collections.abc import Sequence
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec, InlineItem
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.classes import choose_classes
from maxgrad.datasets.detection.choice import detect
from maxgrad.datasets.duplicates import distinct_items
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.formats.table import unknown_splits
from maxgrad.datasets.hashing import hash_entries
from maxgrad.datasets.items import Dataset
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.names import as_typed, clean_label, quoted, split_mentioned
from maxgrad.datasets.references import check_dataset, check_items
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.sources.opening import open_dataset
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.summary import teachable, warn_of_lost_classes
from maxgrad.datasets.workspace import Workspace
from maxgrad.support.progress import Progress
from maxgrad.support.redaction import redact


def read_dataset(spec: DatasetSpec, access: Access, scratch: Path, progress: Progress) -> Dataset:
    """The usable images, each once. Downloads and unpacked files go under `scratch`."""
    work = Workspace(access, scratch, progress)
    work.encoding = spec.encoding
    try:
        with work.resources:
            return _read(spec, work)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        detail = "The disk filled up while reading the dataset. Free space under MAXGRAD_HOME."
        raise MaxgradError(Code.DISK_FULL, detail) from None


def _read(spec: DatasetSpec, work: Workspace) -> Dataset:
    work.progress.check()
    check_dataset(spec, work.access)
    uri_source = UriSource(work)
    if spec.uri is None:
        labelled = _inline(spec.items or [], uri_source, work)
    else:
        labelled = detect(
            open_dataset(spec.uri, spec.labels, uri_source, work), spec, uri_source, work
        )
    entries, classes = choose_classes(labelled, spec, work)
    check_image_count(len(entries), work.settings)
    items = distinct_items(hash_entries(entries, work), spec.exclude, work)
    warn_of_lost_classes(classes - {item.label for item in items}, work.skip_log)
    skip_log = work.skip_log
    skipped, warnings = skip_log.skipped(), tuple(skip_log.warnings)
    return teachable(Dataset(labelled.format, items, skipped, warnings, labelled.origin))


def _inline(items: Sequence[InlineItem], uri_source: UriSource, work: Workspace) -> Labelled:
    check_image_count(len(items), work.settings)
    check_items(items, work.access)
    entries = []
    uris: dict[str, str] = {}
    for item in items:
        if item.id and uris.setdefault(item.id, item.uri) != item.uri:
            detail = f"Two items have the id {quoted(item.id)}. Give each image an id of its own."
            raise MaxgradError(Code.DUPLICATE_ID, detail)
        id = item.id or as_typed(redact(item.uri))
        if label := clean_label(item.label):
            entries.append(
                Entry(id, label, uri_source, item.uri, split_mentioned(item.split or ""))
            )
        else:
            work.skip_log.skip(id, "unlabelled", "Its label is blank.")
    work.skip_log.warnings += unknown_splits([item.split for item in items if item.split])
    return Labelled("items", entries)
