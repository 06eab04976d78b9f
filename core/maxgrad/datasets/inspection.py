"""Look at a dataset without running the model."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from maxgrad.contract.dataset import DatasetSpec, Inspection
from maxgrad.datasets.detection import detect
from maxgrad.datasets.images.loading import load_image
from maxgrad.datasets.items import Item, UnreadableImage
from maxgrad.datasets.matching.finder import climbs, path_of
from maxgrad.datasets.reading import read_dataset
from maxgrad.datasets.report import describe, drop_unreadable
from maxgrad.datasets.signatures import HEAD_BYTES, image_format
from maxgrad.datasets.sources.access import Access, scheme_of
from maxgrad.datasets.sources.opening import open_dataset
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace, local_threads
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from maxgrad.support.scratch import temporary_folder

# Damage shows at any size, and a JPEG decodes much faster at a small one.
_TRIAL_SIDE = 32


def inspect_dataset(spec: DatasetSpec, access: Access, progress: Progress) -> Inspection:
    """The report that a job would give. Every image is decoded, to find the damaged ones."""

    def fault_of(item: Item) -> UnreadableImage | None:
        try:
            load_image(item, access.settings, min_side=_TRIAL_SIDE)
        except UnreadableImage as fault:
            return UnreadableImage(fault.code, fault.detail)  # its traceback holds the pixels
        return None

    with temporary_folder(access.settings.home) as scratch:
        dataset = read_dataset(spec, access, scratch, progress)
        faults = Workspace(access, scratch, progress).map(fault_of, dataset.items, local_threads())
        dataset = drop_unreadable(dataset, {at: fault for at, fault in enumerate(faults) if fault})
    return Inspection(**dict(describe(dataset)), warnings=list(dataset.warnings))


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
        for entry in detect(opened, spec, uri_source, work).entries:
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
