"""The one record that every dataset layout comes down to."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import Skipped
from maxgrad.contract.errors import MaxgradError

Split = Literal["train", "validation", "test"]
Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Item:
    id: str
    label: str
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


@dataclass(frozen=True)
class Dataset:
    format: str
    items: tuple[Item, ...]
    """Without duplicates, ordered by digest. That order breaks every tie."""
    skipped: Skipped
    warnings: tuple[Notice, ...]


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
