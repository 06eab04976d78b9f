"""The records that every layout comes down to. An `Entry` becomes an `Item` once it is opened."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from pydantic import JsonValue

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import Sample, Skipped
from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.contract.pictures import PictureReport
from maxgrad.contract.tasks import FoundObject
from maxgrad.datasets.text import natural_key

Split = Literal["train", "validation", "test"]
Box = tuple[float, float, float, float]


class View(NamedTuple):
    """How the dataset shows a file of deep values or many bands."""

    bands: tuple[int, ...] = ()
    scale: tuple[tuple[str, tuple[float, float]], ...] = ()
    """Black and white, for each kind of values in the file."""


class Source(Hashable, Protocol):
    """Gives files by name."""

    @property
    def remote(self) -> bool:
        """Does fetching wait on a network?"""

    def fetch(self, name: str) -> Path:
        """A local file with these bytes, or `UnreadableImage`. Thread-safe."""

    def uri(self, name: str) -> str:
        """Where the file lies, fit to show a caller."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One label of an image or a box. The label "" marks the image as empty."""

    id: str
    label: str
    source: Source
    name: str
    split: Split | None = None
    box: Box | None = None
    frame: tuple[float, float] | None = None
    """The width and height of the picture on which the box was drawn."""
    group: str | None = None
    """Related images, such as views of one lesion, share it."""
    photo: str | None = None
    is_augmented: bool = False
    parts: "tuple[Entry, ...] | None" = None
    """Under `all` and `find`: this is a whole photo, and these are its labels."""

    @property
    def labels(self) -> tuple[str, ...] | None:
        names = {part.label for part in self.parts or ()}
        return None if self.parts is None else tuple(sorted(names, key=natural_key))

    @property
    def file(self) -> tuple[Source, str]:
        return self.source, self.name


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    label: str
    """Under `all` and `find`: a caption, which is `labels` joined by commas."""
    uri: str
    """Where the original lies, fit to show a caller."""
    path: Path
    """A local file with the image's bytes. It lasts as long as the job's scratch folder."""
    digest: str
    """SHA-256, in hex, of the bytes and the box: the same for the same picture under any name."""
    split: Split | None = None
    box: Box | None = None
    """x, y, width and height of a crop, in the upright picture."""
    group: str | None = None
    """Items of one group stay on the same side of the split."""
    photo: str | None = None
    """Items of one group and one photo are its crops or variants. One variant of it is used."""
    confirmed: bool = False
    """The request confirms or corrects its label, so it is never a suspect."""
    stamp: str | None = None
    """The file's size, times and inode when it was hashed. While they hold, so does the digest."""
    labels: tuple[str, ...] | None = None
    """Under `all` and `find`, an item is a whole photo, and these are the classes in it."""
    objects: tuple[FoundObject, ...] = ()
    view: View | None = None
    is_augmented: bool = False
    """Its name shows that it may be a flipped, recoloured or pieced-together copy of a photo."""

    @property
    def classes(self) -> tuple[str, ...]:
        """Every class in it, under any task."""
        return (self.label,) if self.labels is None else self.labels


class LabelRecord(NamedTuple):
    """One row of the corrected labels. The image may not have been opened."""

    id: str
    """As `Item.id`."""
    image: str
    """The id without its crop, as a label file would name the image."""
    label: str
    split: Split | None = None
    group: str | None = None
    box: Box | None = None
    labels: tuple[str, ...] | None = None


@dataclass(frozen=True)
class LabelOrigin:
    """Where the labels were taken from, for the report."""

    files: tuple[str, ...] = ()
    label_column: str | None = None
    group_column: str | None = None
    choices: tuple[Choice, ...] = ()
    """The other readings, each with the fields that ask for it."""
    fields: dict[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Dataset:
    format: str
    items: tuple[Item, ...]
    """Without duplicates, ordered by digest. That order breaks every tie."""
    skipped: Skipped
    warnings: tuple[Notice, ...]
    origin: LabelOrigin = field(default_factory=LabelOrigin)
    sample: Sample | None = None
    other_items: tuple[Item, ...] = ()
    """A sample of the classes that `dataset.classes` leaves out, to screen the labels against."""
    all_labels: tuple[LabelRecord, ...] = ()
    """Every labelled image with its corrected label, sampled or not, in the dataset's order."""
    class_groups: dict[str, list[str]] = field(default_factory=dict)
    pictures: PictureReport = field(default_factory=PictureReport)


@dataclass(frozen=True)
class Partition:
    """Indices into `Dataset.items`. Further variants of a photo are on neither side."""

    pool: list[int]
    held_out: list[int]
    required: list[int]
    """In the caller's order, and all in the pool."""
    warnings: tuple[Notice, ...] = ()


class UnreadableImage(MaxgradError):
    """One image cannot be used. It is skipped and named; the job goes on."""

    @classmethod
    def unless_fatal(cls, error: MaxgradError) -> MaxgradError:
        """A fault in fetching one image, as a reason to skip it. A limit stops the whole job."""
        if error.code in (Code.LIMIT_EXCEEDED, Code.MISSING_EXTRA, Code.BAD_SETTING):
            return error
        return cls("missing" if error.code == Code.PATH_NOT_FOUND else error.code, error.detail)
