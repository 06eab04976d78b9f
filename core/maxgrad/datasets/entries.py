"""What a label file or a folder says of an image, before the image has been fetched."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from maxgrad.datasets.items import Box, LabelOrigin, Split


class Source(Protocol):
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


@dataclass(frozen=True)
class Labelled:
    format: str
    entries: list[Entry]
    classes: set[str] = field(default_factory=set)
    """Classes that the dataset declares, whether or not they have images."""
    names: dict[str, str] = field(default_factory=dict)
    """The dataset's own names for classes that are labelled by number."""
    origin: LabelOrigin = field(default_factory=LabelOrigin)
