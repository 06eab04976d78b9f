"""What a reader proposes: one way to label a dataset's images."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from pydantic import JsonValue

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.datasets.items import Box, Entry, Source, Split
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import clean_label, listed, means_unlabelled, natural_key

MOST_CHOICES = 30  # more answers than this help nobody to choose


class Confidence(IntEnum):
    """How sure a reader is that it has found the labels."""

    RULED_OUT = 0  # a placeholder, notes, or a single class: used only if there is nothing else
    LAST_RESORT = 1  # file names, or folders that look like batches
    DOUBTFUL = 2  # folders that can be read in two ways
    POSSIBLE = 3  # class folders, or the only column that could hold classes
    LIKELY = 4  # a column such as `type`, or any column of `labels.csv`
    STATED = 5  # a column such as `label`, a list, or a label file for each image
    SIGNATURE = 6  # a tool's own export


@dataclass(frozen=True, slots=True)
class SkipReason:
    """Why a row gives no label that can be used."""

    code: str
    detail: str
    labels: tuple[str, ...] = ()
    """What the row still says is in the photo, as a crowd or a point does."""


Labels = tuple[str, ...] | SkipReason
"""No labels at all mark an image as empty, which is not the same as `UNLABELLED`."""

UNLABELLED = SkipReason("unlabelled", "The label file gives it no label.")


@dataclass(frozen=True, slots=True)
class LabelRow:
    """What a label file says of an image or a box, before the image has been found."""

    reference: str
    """The image, as the file writes it."""
    labels: Labels
    split: Split | None = None
    box: Box | None = None
    frame: tuple[float, float] | None = None
    group: str | None = None
    subfolder: str | None = None
    """The folder that the tool puts the image in, to tell apart two files of one name."""
    content: Source | None = None
    """The image itself, where the file holds it. Then `reference` is only its id."""


@dataclass(eq=False)
class Reading:
    rows: Sequence[LabelRow] = ()
    confidence: Confidence = Confidence.SIGNATURE
    doubt: str | None = None
    """Why it should not be used unless the request asks for it."""
    column: str | None = None
    """The `label_column` that asks for these labels."""
    group_column: str | None = None
    choices: list[Choice] = field(default_factory=list)
    """Other ways to read the same files or folders."""
    declared: set[str] = field(default_factory=set)
    """Classes that it lists, so that one without images is named in a warning."""
    names: dict[str, str] = field(default_factory=dict)
    """Its own names for classes that are labelled by number."""
    parents: dict[str, str] = field(default_factory=dict)
    """The group of each class. `Moth/Luna` in the group `Moth` may be shortened to `Luna`."""
    series: str = ""
    """Files of different series are different datasets, and never add up."""
    log: SkipLog = field(default_factory=SkipLog)

    # A reader of label files leaves the rest to `detection.proposing`.
    format: str = ""
    files: list[str] = field(default_factory=list)
    fields: dict[str, JsonValue] = field(default_factory=dict)
    """The fields of the request's `dataset` that ask for it."""
    is_asked: bool = False
    entries: list[Entry] = field(default_factory=list)
    named: set[str] = field(default_factory=set)
    """The dataset's own images that it speaks of, with a usable label or without."""
    fault: MaxgradError | None = None
    """Why it has no entries: an error, or a question."""

    @cached_property
    def classes(self) -> set[str]:
        return {entry.label for entry in self.entries} - {""}

    @cached_property
    def has_boxes(self) -> bool:
        return any(entry.box for entry in self.entries)

    @property
    def has_codes(self) -> bool:
        return all(map(str.isdecimal, self.classes))

    @property
    def kind(self) -> str:
        return "file names" if self.format == "file-names" else "folders"

    @property
    def title(self) -> str:
        return listed([self.series] if self.series else self.files, 3) or f"the {self.kind}"

    @property
    def choice(self) -> Choice:
        title = self.title if self.files else self.title.capitalize()
        return offer(f"{title}: {listed(sorted(self.classes, key=natural_key), 3)}", **self.fields)


class NotLabels(MaxgradError):
    """The file is well formed, and does not label these images. It may hold `unlabelled` ones."""

    def __init__(self, detail: str, unlabelled: Sequence[str] = ()) -> None:
        super().__init__(Code.NO_LABELS, detail)
        self.unlabelled = unlabelled


class Unrelated(NotLabels):
    """The file is about something else, so that its error would explain nothing."""


class Ambiguous(MaxgradError):
    """There is more than one way to read the dataset. Each choice settles it."""

    def __init__(self, detail: str, choices: Sequence[Choice]) -> None:
        super().__init__(Code.AMBIGUOUS_DATASET, detail, choices=choices[:MOST_CHOICES])


def offer(label: str, **fields: JsonValue) -> Choice:
    """A choice that sets these fields of the request's `dataset`."""
    return Choice(label=label, fields={"dataset": fields})


def labels_in(texts: Iterable[str]) -> Labels:
    cleaned = dict.fromkeys(map(clean_label, texts))
    return tuple(label for label in cleaned if label and not means_unlabelled(label)) or UNLABELLED
