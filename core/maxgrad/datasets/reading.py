"""From a request's `dataset` to its items: open, find the labels, filter, de-duplicate."""

from pathlib import Path

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.detection import detect
from maxgrad.datasets.entries import Labelled
from maxgrad.datasets.filtering.classes import choose_classes
from maxgrad.datasets.filtering.duplicates import distinct_items
from maxgrad.datasets.filtering.hashing import hash_entries
from maxgrad.datasets.items import Dataset
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.report import teachable, warn_of_lost_classes
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.sources.inline_items import read_inline_items
from maxgrad.datasets.sources.opening import open_dataset
from maxgrad.datasets.sources.references import check_dataset
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace
from maxgrad.support.progress import Progress


def read_dataset(spec: DatasetSpec, access: Access, scratch: Path, progress: Progress) -> Dataset:
    """The usable images, each once. Downloads and unpacked files go under `scratch`."""
    check_dataset(spec, access)
    with Workspace(access, scratch, progress, spec.encoding) as work:
        labelled = _find_labels(spec, work)
        entries, classes = choose_classes(labelled, spec, work)
        check_image_count(len(entries), work.settings)
        items = distinct_items(hash_entries(entries, work), spec.exclude, work)
        warn_of_lost_classes(classes - {item.label for item in items}, work.skip_log)
        skipped, warnings = work.skip_log.skipped(), tuple(work.skip_log.warnings)
        return teachable(Dataset(labelled.format, items, skipped, warnings, labelled.origin))


def _find_labels(spec: DatasetSpec, work: Workspace) -> Labelled:
    """`detect` parses the label files, chooses among them, and matches their rows to files."""
    uri_source = UriSource(work)
    if spec.uri is None:
        return read_inline_items(spec.items or [], uri_source, work)
    opened = open_dataset(spec.uri, spec.labels, uri_source, work)
    return detect(opened, spec, uri_source, work)
