"""The file that names numbered classes: `data.yaml`, `obj.names`, `classes.txt` and their kin."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import yaml

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.file_set import FileSet
from maxgrad.datasets.formats.label_file import LabelFile, label_file
from maxgrad.datasets.formats.reading import (
    Ambiguous,
    Labels,
    Reading,
    SkipReason,
    labels_in,
    offer,
)
from maxgrad.datasets.formats.tables.rows import bad_file, numbered
from maxgrad.datasets.paths import base_of, folder_of
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.datasets.text import clean_label, listed, quoted

_YAML = (".yaml", ".yml")
_LIST_NAME = re.compile(
    r".*\.(ya?ml|names|labels)|(class(es)?_?(names?|list)?|labels|names)\.txt", re.I
)
# These count only where no file has one of the usual names.
_LOOSER_NAME = re.compile(
    r"([\w.-]*[._-])?(classes|categories|names|labels?[_-]?(list|map|names)?)\.txt", re.I
)
_NUMBERED_LINE = re.compile(r"(\d+)[\s:,]+(.+)")
_LARGEST_BYTES = 2 * 10**6  # ImageNet's 21,000 names take half as much


@dataclass(frozen=True)
class ClassList:
    file: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    """By number."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Everything in a YAML file."""

    def check_numbering(self, codes: set[str]) -> None:
        """Labels that count from 1 would each take the next class's name."""
        names = list(self.names.values())
        if "0" in codes or "0" not in self.names or codes - self.names.keys() != {str(len(names))}:
            return
        if all(name.startswith(f"{number} ") for number, name in enumerate(names, 1)):
            names = [name.partition(" ")[2] for name in names]
        raise Ambiguous(
            f"{quoted(self.file)} names the classes 0 to {len(names) - 1}, but the labels use "
            f"{len(names)} and never 0. Say what each number means in 'dataset.class_names'.",
            [
                offer(
                    f"{first} is {quoted(names[0])}, and so on", class_names=numbered(names, first)
                )
                for first in (1, 0)
            ],
        )


class ClassLists:
    """A folder of labels uses the nearest list above it, or else the only one in the dataset."""

    def __init__(self, files: FileSet) -> None:
        self._tree, self._given = files.tree, files.spec.class_names
        self._used: list[ClassList] = []
        self._codes: set[str] = set()
        self._why_none = "No data.yaml, classes.txt or .names file names the classes."
        self.of = cache(self._nearest)

    def label(self, codes: Sequence[str], folder: str) -> Labels:
        self._codes.update(codes)
        found = self.of(folder)
        if found.names and (unknown := set(codes).difference(found.names, self._given)):
            return SkipReason("bad_row", f"{quoted(found.file)} has no class {listed(unknown)}.")
        return labels_in(c if c in self._given else found.names.get(c, c) for c in codes)

    def added_to(self, reading: Reading) -> Reading:
        """With the classes that the lists declare, or a warning that they stay numbers."""
        self.check_numbering()
        # Names from the request replace the list, which may count from another number.
        for found in (c for c in self._used if self._given.keys() <= c.names.keys()):
            names = labels_in(c if c in self._given else n for c, n in found.names.items())
            reading.declared.update(names if isinstance(names, tuple) else ())
        if not (self._used or self._given):
            advice = "To name their numbers, set 'dataset.class_names'."
            reading.log.warn("unnamed_classes", f"{self._why_none} {advice}")
        return reading

    def check_numbering(self) -> None:
        """Labels that count from 1 would each take the next class's name."""
        for found in () if self._given else self._used:
            found.check_numbering(self._codes)

    def _nearest(self, folder: str) -> ClassList:
        def rank(found: ClassList) -> tuple[int, bool]:
            own = folder_of(found.file)
            is_above = not own or f"{folder}/".startswith(f"{own}/")
            return len(own) if is_above else -1, found.file.lower().endswith(_YAML)

        best = max(map(rank, self._all), default=None)
        nearest = [found for found in self._all if rank(found) == best]
        differ = any(found.names != nearest[0].names for found in nearest)
        if differ and not self._given:
            raise _which_list(nearest)
        if differ or not nearest:
            return ClassList()
        if nearest[0] not in self._used:
            self._used.append(nearest[0])
        return nearest[0]

    @cached_property
    def _all(self) -> list[ClassList]:
        return self._named(_LIST_NAME) or [
            found for found in self._named(_LOOSER_NAME) if not _is_about_images(found)
        ]

    def _named(self, pattern: re.Pattern[str]) -> list[ClassList]:
        found = []
        for name in sorted(n for n in self._tree.files if pattern.fullmatch(base_of(n))):
            try:
                found.append(read_class_list(label_file(self._tree, name)))
            except MaxgradError as error:
                self._why_none = error.detail
        return [each for each in found if each.names]


def read_class_list(file: LabelFile) -> ClassList:
    if not file.start or file.size > _LARGEST_BYTES:
        return ClassList()
    if not file.name.lower().endswith(_YAML):
        lines = [clean_label(line) for line in file.text().strip().splitlines()]
        lines = list(filter(None, lines))
        if len(lines) == 1:
            lines = lines[0].split(",")
        own = [match for line in lines if (match := _NUMBERED_LINE.fullmatch(line))]
        # `0 daisy` gives its own number. `10 euro` is a name.
        if [match[1] for match in own] == list(map(str, range(len(lines)))):
            lines = [match[2] for match in own]
        return ClassList(file.name, numbered(lines))
    if "names" not in (text := file.text()):
        return ClassList()
    try:
        # This loader builds only text, lists and maps, so a class called `no` stays a word.
        settings = yaml.BaseLoader(text).get_single_data()
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise bad_file(file.name, f"it is not valid YAML{where}") from None
    names = settings.get("names") if isinstance(settings, dict) else None
    return ClassList(file.name, numbered(names), settings) if names else ClassList()


def _is_about_images(found: ClassList) -> bool:
    return any(has_image_suffix(word) for word in found.names.get("0", "").split())


def _which_list(lists: list[ClassList]) -> Ambiguous:
    return Ambiguous(
        f"{listed(found.file for found in lists)} name the classes differently. "
        "Remove the wrong ones, or set 'dataset.class_names'.",
        [
            offer(f"{quoted(c.file)}: {listed(c.names.values(), 3)}", class_names=dict(c.names))
            for c in lists
        ],
    )
