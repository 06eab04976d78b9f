"""A dataset's usable images, as numbered rows of a pool and of a held-out set."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from maxgrad.contract.base import Notice
from maxgrad.contract.dataset import DatasetReport
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import (
    Dataset,
    Item,
    UnreadableImage,
    describe,
    drop_unreadable,
    load_image,
)
from maxgrad.pipeline.partition import draw_partition
from maxgrad.settings import Settings


@dataclass(frozen=True)
class SplitPart:
    items: list[Item]
    labels: list[int]
    """Each item's place in `DataSplit.classes`."""
    places: list[int]
    """Each item's place in the dataset as it was read, and so in its embedding."""

    def picture(self, row: int, settings: Settings, min_side: int) -> Image.Image:
        return load_image(self.items[row], settings, min_side)


@dataclass(frozen=True)
class DataSplit:
    pool: SplitPart
    held_out: SplitPart
    required: list[int]
    """The pool rows that `teacher.include` names, in its order."""
    classes: list[str]
    report: DatasetReport
    warnings: tuple[Notice, ...]


def split_data(
    request: TeachRequest,
    dataset: Dataset,
    faults: Mapping[int, UnreadableImage],
    twins: Sequence[Sequence[int]] = (),
) -> DataSplit:
    """`faults` and `twins` name items by their places in the dataset."""
    usable = drop_unreadable(dataset, faults)
    places = [place for place in range(len(dataset.items)) if place not in faults]
    twin_indices = [[bisect_left(places, place) for place in twin] for twin in twins]
    partition = draw_partition(request, usable, twin_indices)
    report = describe(usable)
    numbers = {name: number for number, name in enumerate(report.classes)}

    def side(indices: list[int]) -> SplitPart:
        items = [usable.items[index] for index in indices]
        labels = [numbers[item.label] for item in items]
        return SplitPart(items, labels, [places[index] for index in indices])

    return DataSplit(
        pool=side(partition.pool),
        held_out=side(partition.held_out),
        required=[bisect_left(partition.pool, index) for index in partition.required],
        classes=list(report.classes),
        report=report,
        warnings=(*usable.warnings, *partition.warnings),
    )
