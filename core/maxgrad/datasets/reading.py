"""From a request's `dataset` to its items: open, find the labels, sample, hash, de-duplicate."""

from collections.abc import Sequence
from pathlib import Path

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.tasks import Task
from maxgrad.datasets.detection import detect
from maxgrad.datasets.entries import Labelled
from maxgrad.datasets.filtering.classes import name_classes
from maxgrad.datasets.filtering.item_set import ItemSet
from maxgrad.datasets.filtering.sampling import describe_sample, draw_other_classes, draw_sample
from maxgrad.datasets.filtering.variants import warn_of_augmentation
from maxgrad.datasets.items import Dataset
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.report import teachable, warn_of_lost_classes
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.sources.inline_items import read_inline_items
from maxgrad.datasets.sources.opening import open_dataset
from maxgrad.datasets.sources.references import check_dataset
from maxgrad.datasets.sources.upload_names import UploadNames
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace
from maxgrad.support.progress import Progress


def read_dataset(
    spec: DatasetSpec,
    access: Access,
    scratch: Path,
    progress: Progress,
    *,
    required: Sequence[str] = (),
    seed: int = 0,
    is_revision: bool = False,
    task: Task = "name",
) -> Dataset:
    """The usable images, each once. Downloads and unpacked files go under `scratch`.

    `seed` draws the samples, and `spec.sample` always holds the `required` ids that exist. In a
    revision, a correction of an image that is gone is a warning and not an error.
    """
    check_dataset(spec, access)
    uploads = UploadNames(access)
    try:
        with Workspace(access, scratch, progress, spec.encoding) as work:
            labelled = _find_labels(spec, work)
            dataset = _make_items(labelled, spec, required, seed, is_revision, work)
        return uploads.in_dataset(teachable(dataset))
    except MaxgradError as error:
        uploads.rename_in(error)
        raise


def _find_labels(spec: DatasetSpec, work: Workspace) -> Labelled:
    """`detect` parses the label files, chooses among them, and matches their rows to files."""
    uri_source = UriSource(work, spec)
    if spec.uri is None:
        labelled = read_inline_items(spec.items or [], uri_source, work)
    else:
        opened = open_dataset(spec.uri, spec.labels, uri_source, work)
        labelled = detect(opened, spec, uri_source, work)
    uri_source.expect_images(entry.name for entry in labelled.entries if entry.source is uri_source)
    return labelled


def _make_items(
    labelled: Labelled,
    spec: DatasetSpec,
    required: Sequence[str],
    seed: int,
    is_revision: bool,
    work: Workspace,
) -> Dataset:
    entries, classes = name_classes(labelled, spec, work)
    check_image_count(sum(entry.label in classes.used for entry in entries), work.settings)
    warn_of_augmentation(entries, work.skip_log)

    images = ItemSet(entries, classes, spec, required, is_revision, work)
    if spec.sample is None:
        images.open(images.unopened(classes.used))
    else:
        draw_sample(images, classes.used, spec.sample, seed)
    items, records = images.finish()

    sample = describe_sample(images, records, classes.used, spec.sample, work.skip_log)
    warn_of_lost_classes(classes.used - {item.label for item in items}, work.skip_log)
    return Dataset(
        format=labelled.format,
        items=items,
        skipped=work.skip_log.skipped(),
        warnings=tuple(work.skip_log.warnings),
        origin=labelled.origin,
        sample=sample,
        other_items=draw_other_classes(images, classes.others, items, seed),
        all_labels=records,
    )
