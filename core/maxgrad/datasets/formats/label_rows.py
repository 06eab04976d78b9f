"""What a label file says, before its names have been matched to files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.items import Box, Split
from maxgrad.datasets.names import clean_label, listed, means_unlabelled
from maxgrad.datasets.sources.embedded import EmbeddedImage


@dataclass(frozen=True, slots=True)
class SkipReason:
    """Why an image has no label that can be used."""

    code: str
    detail: str


UNLABELLED = SkipReason("unlabelled", "The label file gives it no label.")


@dataclass(frozen=True, slots=True)
class LabelRow:
    reference: str
    """The image, as the file writes it."""
    label: str | SkipReason
    split: Split | None = None
    box: Box | None = None
    frame: tuple[float, float] | None = None
    """The width and height of the picture on which the box was drawn."""
    subfolder: str | None = None
    """The folder that the tool puts the image in, to tell apart two files of one name."""
    content: EmbeddedImage | None = None
    """The image itself, where the file holds it. Then `reference` is only its id."""


@dataclass(frozen=True)
class ParsedLabels:
    rows: list[LabelRow]
    certain: bool = True
    """False if these were taken for labels only because nothing else in the file could be."""
    warnings: Sequence[Notice] = ()
    column: str | None = None
    """The `heading_key` of the label column, if there is just one."""
    other_columns: frozenset[str] = frozenset()
    reread_whole: "Callable[[], ParsedLabels] | None" = None
    """Set if each line's last number was taken for an index. Reads it as part of the label."""


class NotLabels(MaxgradError):
    """The file is well formed, and does not label these images."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.NO_LABELS, detail)


class Unrelated(NotLabels):
    """The file names no images at all."""


class Ambiguous(MaxgradError):
    """There is more than one way to read the dataset. The detail says what settles it."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.AMBIGUOUS_DATASET, detail)


def one_label(labels: list[str]) -> str | SkipReason:
    cleaned = dict.fromkeys(map(clean_label, labels))
    distinct = [label for label in cleaned if label and not means_unlabelled(label)]
    if len(distinct) > 1:
        return SkipReason("several_labels", f"It has several labels: {listed(distinct, 5)}.")
    return distinct[0] if distinct else UNLABELLED
