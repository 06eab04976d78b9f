"""The dataset progress, with every image decoded and no model run."""

import os

from maxgrad.contract.dataset import DatasetSpec, Inspection
from maxgrad.datasets.images.loading import load_image
from maxgrad.datasets.items import Item, UnreadableImage
from maxgrad.datasets.reading import read_dataset
from maxgrad.datasets.sources.access import Access
from maxgrad.datasets.summary import describe, drop_unreadable
from maxgrad.datasets.workspace import Workspace
from maxgrad.support.progress import Progress
from maxgrad.support.scratch import temporary_folder


def inspect_dataset(spec: DatasetSpec, access: Access, progress: Progress) -> Inspection:
    def fault_of(item: Item) -> UnreadableImage | None:
        try:
            load_image(item, access.settings, min_side=32)
        except UnreadableImage as fault:
            return UnreadableImage(fault.code, fault.detail)  # without the frames, and their pixels
        return None

    with temporary_folder(access.settings.home) as scratch:
        dataset = read_dataset(spec, access, scratch, progress)
        work = Workspace(access, scratch, progress)
        faults = work.map(fault_of, dataset.items, threads=min(8, os.cpu_count() or 1))
        dataset = drop_unreadable(dataset, {at: fault for at, fault in enumerate(faults) if fault})
    return Inspection(**dict(describe(dataset)), warnings=list(dataset.warnings))
