"""What a label file says, before its names have been matched to files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets.items import Box, LabelOrigin, Split
from maxgrad.datasets.sources.embedded import EmbeddedImage
from maxgrad.datasets.text import clean_label, listed, means_unlabelled

# More answers than this help nobody to choose.
MOST_CHOICES = 30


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
    group: str | None = None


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
    origin: LabelOrigin = field(default_factory=LabelOrigin)
    """The columns that were used, and those that could be. Its `files` are filled in later."""
    classes: frozenset[str] = frozenset()
    """The classes that the file declares, so that one without images is named in a warning."""


class NotLabels(MaxgradError):
    """The file is well formed, and does not label these images."""

    def __init__(self, detail: str) -> None:
        super().__init__(Code.NO_LABELS, detail)


class Unrelated(NotLabels):
    """The file names no images at all."""


class Ambiguous(MaxgradError):
    """There is more than one way to read the dataset. Each choice settles it."""

    def __init__(self, detail: str, choices: Sequence[Choice]) -> None:
        super().__init__(Code.AMBIGUOUS_DATASET, detail, choices=choices[:MOST_CHOICES])


def offer(label: str, **fields: JsonValue) -> Choice:
    """A choice that sets these fields of the request's `dataset`."""
    return Choice(label=label, fields={"dataset": fields})


def one_label(labels: list[str]) -> str | SkipReason:
    cleaned = dict.fromkeys(map(clean_label, labels))
    distinct = [label for label in cleaned if label and not means_unlabelled(label)]
    if len(distinct) > 1:
        return SkipReason("several_labels", f"It has several labels: {listed(distinct, 5)}.")
    return distinct[0] if distinct else UNLABELLED
