"""From a request's `dataset` to its items: open, find the labels, sample, hash, de-duplicate."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from maxgrad.contract.dataset import DatasetSpec, Inspection
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.tasks import Task
from maxgrad.datasets.detection import detect
from maxgrad.datasets.filtering.classes import name_classes, own_class_names
from maxgrad.datasets.filtering.item_set import ItemSet
from maxgrad.datasets.filtering.sampling import describe_sample, draw_other_classes, draw_sample
from maxgrad.datasets.filtering.tasks import one_label_each, whole_photos
from maxgrad.datasets.filtering.variants import with_variants_marked
from maxgrad.datasets.formats.label_file import label_files_in
from maxgrad.datasets.formats.reading import MOST_CHOICES, NotLabels, Reading
from maxgrad.datasets.images.loading import load_image
from maxgrad.datasets.images.survey import survey_pictures
from maxgrad.datasets.items import Dataset, Item, LabelOrigin, UnreadableImage
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import climbs, path_of
from maxgrad.datasets.report import describe, drop_unreadable, teachable, warn_of_lost_classes
from maxgrad.datasets.signatures import HEAD_BYTES, image_format
from maxgrad.datasets.sources.access import Access, scheme_of
from maxgrad.datasets.sources.opening import Opened, open_dataset
from maxgrad.datasets.sources.references import check_dataset, read_inline_items
from maxgrad.datasets.sources.tree import NoFiles
from maxgrad.datasets.sources.upload_names import UploadNames
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace, local_threads
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from maxgrad.support.scratch import temporary_folder

# Damage shows at any size, and a JPEG decodes much faster at a small one.
_TRIAL_SIDE = 32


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
        with Workspace(access, scratch, progress, spec.encoding, task) as work:
            reading = _find_labels(spec, work)
            dataset = _make_items(reading, spec, required, seed, is_revision, work)
        return uploads.in_dataset(teachable(dataset))
    except MaxgradError as error:
        uploads.rename_in(error)
        raise


def _find_labels(spec: DatasetSpec, work: Workspace) -> Reading:
    """`detect` parses the label files, chooses among them, and matches their rows to files."""
    uri_source = UriSource(work, spec)
    if spec.uri is None:
        reading = read_inline_items(spec.items or [], uri_source, work)
    else:
        opened = open_dataset(spec.uri, spec.labels, uri_source, work)
        reading = detect(opened, spec, uri_source)
    uri_source.expect_images(entry.name for entry in reading.entries if entry.source is uri_source)
    return reading


def _make_items(
    reading: Reading,
    spec: DatasetSpec,
    required: Sequence[str],
    seed: int,
    is_revision: bool,
    work: Workspace,
) -> Dataset:
    entries, classes = name_classes(reading, spec, work)
    if work.task == "name":
        entries = one_label_each(entries, spec.relabel, work.skip_log)
    else:  # "" files the photos that are marked as empty.
        entries = whole_photos(entries, classes.used, work.task == "find", work.skip_log)
        classes = replace(classes, used=classes.used | {""})
    check_image_count(sum(entry.label in classes.used for entry in entries), work.settings)
    entries = with_variants_marked(entries, work.skip_log)

    images = ItemSet(entries, classes, spec, required, is_revision, work)
    if spec.sample is None:
        images.open(images.unopened(classes.used))
    else:
        draw_sample(images, classes.used, spec.sample, seed)
    items, records = images.finish()

    sample = describe_sample(images, records, classes.used, spec.sample, work.skip_log)
    present = {name for item in items for name in item.classes}
    warn_of_lost_classes(classes.used - present - {""}, work.skip_log)
    if work.task != "name":
        items = tuple(replace(item, label=", ".join(item.classes)) for item in items)
        records = tuple(record._replace(label=", ".join(record.labels or ())) for record in records)
    choices = tuple(reading.choices[:MOST_CHOICES])
    return Dataset(
        format=reading.format,
        items=items,
        skipped=work.skip_log.skipped(),
        warnings=tuple(work.skip_log.warnings),
        origin=LabelOrigin(
            tuple(reading.files), reading.column, reading.group_column, choices, reading.fields
        ),
        sample=sample,
        other_items=draw_other_classes(images, classes.others, items, seed),
        all_labels=records,
        class_groups=classes.groups,
    )


def inspect_dataset(
    spec: DatasetSpec, access: Access, progress: Progress, task: Task = "name"
) -> Inspection:
    """The report that a job would give. Every image is decoded, to find the damaged ones."""

    def fault_of(item: Item) -> UnreadableImage | None:
        try:
            load_image(item, access.settings, min_side=_TRIAL_SIDE)
        except UnreadableImage as fault:
            return UnreadableImage(fault.code, fault.detail)  # its traceback holds the pixels
        return None

    with temporary_folder(access.settings.home) as scratch:
        dataset = read_dataset(spec, access, scratch, progress, task=task)
        dataset = survey_pictures(dataset, spec, access.settings, progress)
        faults = Workspace(access, scratch, progress).map(fault_of, dataset.items, local_threads())
        dataset = drop_unreadable(dataset, {at: fault for at, fault in enumerate(faults) if fault})
    return Inspection(**dict(describe(dataset)), warnings=list(dataset.warnings))


def labels_given(
    spec: DatasetSpec, access: Access, scratch: Path, known_ids: Iterable[str]
) -> dict[str, tuple[str, ...]]:
    """What the label file or export in `spec.uri` says of images that are known only by id."""
    check_dataset(spec, access)
    with Workspace(access, scratch, Progress(), spec.encoding) as work:
        uri_source = UriSource(work, spec)
        opened = open_dataset(spec.uri or "", None, uri_source, work)
        if not (files := opened.labels or label_files_in(opened.tree, apart=True)):
            raise NotLabels("The archive holds no label file. Export the labels as COCO or CSV.")
        known = NoFiles(opened.tree.shown, work)
        known.files = dict.fromkeys(known_ids)
        known.images = list(known.files)
        reading = detect(Opened(known, files), spec, uri_source)
    names = own_class_names(reading, reading.classes)
    found: dict[str, dict[str, None]] = {}
    for entry in (entry for entry in reading.entries if entry.source is known and entry.label):
        found.setdefault(entry.id, {})[names[entry.label]] = None
    return {id: tuple(labels) for id, labels in found.items()}


def local_images(
    spec: DatasetSpec, label_file: Path, settings: Settings
) -> Iterator[tuple[str, Path]]:
    """The id and path of each image on this machine that the label file names. Nothing is
    downloaded. An archive names none."""
    access = Access(settings, confined=False)
    with (
        TemporaryDirectory(prefix="maxgrad-") as scratch,
        Workspace(access, Path(scratch), Progress(), spec.encoding) as work,
    ):
        uri_source = UriSource(work, spec)
        opened = open_dataset(str(label_file), None, uri_source, work)
        if opened.lone_file is None:
            return
        for entry in detect(opened, spec, uri_source).entries:
            if entry.source is opened.tree:
                yield entry.id, opened.tree.fetch(entry.name)
            elif entry.source is uri_source and _is_local_image(entry.name):
                yield entry.id, Path(entry.name)
        # Unlabelled rows too: a server finds the column of images by the files that it matches.
        for skipped in work.skip_log.skipped().items:
            if not climbs(path_of(skipped.id)) and opened.tree.has(skipped.id):
                yield skipped.id, opened.tree.fetch(skipped.id)


def _is_local_image(uri: str) -> bool:
    """Someone else's label file must not make a client upload a private document."""
    with suppress(OSError):
        if scheme_of(uri) == "file" and Path(uri).is_file():
            with Path(uri).open("rb") as file:
                return bool(image_format(file.read(HEAD_BYTES)))
    return False
