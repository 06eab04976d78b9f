"""From a request's `dataset` to its items."""

import errno
from collections.abc import Sequence
from pathlib import Path

from maxgrad.contract.dataset import DatasetSpec, InlineItem
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.access import Access
from maxgrad.datasets.classes import choose_classes
from maxgrad.datasets.detection import detect
from maxgrad.datasets.duplicates import distinct_items
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.hashing import hash_entries
from maxgrad.datasets.items import Dataset
from maxgrad.datasets.layouts.table import unknown_splits
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.names import as_typed, clean_label, quoted, split_mentioned
from maxgrad.datasets.references import check_dataset, check_items
from maxgrad.datasets.sources.anywhere import Anywhere
from maxgrad.datasets.sources.opening import open_dataset
from maxgrad.datasets.summary import teachable, warn_of_lost_classes
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing import redact
from maxgrad.progress import Report


def read_dataset(spec: DatasetSpec, access: Access, scratch: Path, report: Report) -> Dataset:
    """The usable images, each once. Downloads and unpacked files go under `scratch`."""
    work = Workspace(access, scratch, report)
    try:
        with work.resources:
            return _read(spec, work)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        detail = "The disk filled up while reading the dataset. Free space under MAXGRAD_HOME."
        raise MaxgradError("disk_full", detail, 507) from None


def _read(spec: DatasetSpec, work: Workspace) -> Dataset:
    work.pulse()
    check_dataset(spec, work.access)
    anywhere = Anywhere(work)
    if spec.uri is None:
        labelled = _inline(spec.items or [], anywhere, work)
    else:
        labelled = detect(open_dataset(spec.uri, spec.labels, anywhere, work), spec, anywhere, work)
    entries, classes = choose_classes(labelled, spec, work)
    check_image_count(len(entries), work.settings)
    items = distinct_items(hash_entries(entries, work), spec.exclude, work)
    warn_of_lost_classes(classes - {item.label for item in items}, work.ledger)
    ledger = work.ledger
    return teachable(Dataset(labelled.format, items, ledger.skipped(), tuple(ledger.warnings)))


def _inline(items: Sequence[InlineItem], anywhere: Anywhere, work: Workspace) -> Labelled:
    check_image_count(len(items), work.settings)
    check_items(work.each(items), work.access)
    entries = []
    uris: dict[str, str] = {}
    for item in work.each(items):
        if item.id and uris.setdefault(item.id, item.uri) != item.uri:
            detail = f"Two items have the id {quoted(item.id)}. Give each image an id of its own."
            raise MaxgradError("duplicate_id", detail)
        id = item.id or as_typed(redact(item.uri))
        if label := clean_label(item.label):
            entries.append(Entry(id, label, anywhere, item.uri, split_mentioned(item.split or "")))
        else:
            work.ledger.skip(id, "unlabelled", "Its label is blank.")
    work.ledger.warnings += unknown_splits([item.split for item in items if item.split])
    return Labelled("items", entries)
