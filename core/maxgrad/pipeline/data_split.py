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
    """Each item's index in `DataSplit.classes`. Of several, the rarest; of none, one past them."""
    indices: list[int]
    """Each item's index in the dataset as it was read, and so in its embedding."""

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
    """`faults` and `twins` name items by their indices in the dataset."""
    usable = drop_unreadable(dataset, faults)
    readable = [index for index in range(len(dataset.items)) if index not in faults]
    twin_indices = [[bisect_left(readable, index) for index in twin] for twin in twins]
    partition = draw_partition(request, usable, twin_indices)
    report = describe(usable)
    numbers = {name: number for number, name in enumerate(report.classes)}

    def label_of(item: Item) -> int:
        rarest = min(item.classes, key=report.classes.__getitem__, default=None)
        return len(numbers) if rarest is None else numbers[rarest]

    def side(indices: list[int]) -> SplitPart:
        items = [usable.items[index] for index in indices]
        return SplitPart(items, list(map(label_of, items)), [readable[index] for index in indices])

    return DataSplit(
        pool=side(partition.pool),
        held_out=side(partition.held_out),
        required=[bisect_left(partition.pool, index) for index in partition.required],
        classes=list(report.classes),
        report=report,
        warnings=(*usable.warnings, *partition.warnings),
    )
