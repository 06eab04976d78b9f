"""The kinds of layout. Each module in the table of `formats` has one of these as its `LAYOUT`."""

from collections.abc import Callable
from dataclasses import dataclass

from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.matching.finder import Finder


@dataclass(frozen=True)
class OneFile:
    """A file that labels many images. It belongs to the first layout that recognises it."""

    name: str
    recognises: Callable[[LabelFile], bool]
    read: Callable[[LabelFile], Reading]
    has_columns: bool = False
    is_generic: bool = False
    """A table or a list may be about anything. A tool's own format holds only labels."""


@dataclass(frozen=True)
class FilePerImage:
    name: str
    suffixes: tuple[str, ...]
    recognises: Callable[[LabelFile], bool]
    read: Callable[[FileSet], Reading]
    names_its_image: bool = False
    """If not, a file counts only in a folder where files are named as images are."""


@dataclass(frozen=True)
class InPaths:
    """The images' own paths give the labels. `read` gets the format that was asked for, if any."""

    name: str
    read: Callable[[Finder, str | None], Reading]
    other_names: tuple[str, ...] = ()
    is_last_resort: bool = False
