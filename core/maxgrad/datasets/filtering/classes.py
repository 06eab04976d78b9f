"""What classes are called, which of them to use, and which entries the task can use."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.reading import UNLABELLED, Reading
from maxgrad.datasets.items import Entry
from maxgrad.datasets.limits import over_limit
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import clean_label, listed, natural_key, quoted
from maxgrad.datasets.workspace import Workspace

_LONGEST_NAME = 500  # characters; a longer label is a caption or a broken row
_SPACING = re.compile(r"\s|(?<=\w)[_-](?=\w)|\.$|(?<=\d)(?:\.0+|,0)$")


@dataclass(frozen=True)
class Classes:
    """By the names that a learner sees."""

    used: set[str]
    others: set[str]
    """Those that `dataset.classes` leaves out."""
    by_code: Mapping[str, str]

    def named(self, label: str, id: str) -> str:
        """The class that `dataset.relabel` gives to `id`, by its name or its code."""
        label = clean_label(label)
        if label in self.used or label in self.others:
            return label
        if label not in self.by_code:
            raise MaxgradError(
                Code.UNKNOWN_CLASS,
                f"'dataset.relabel' gives {quoted(id)} the class {quoted(label)}, which the "
                f"dataset does not have. Its classes are {_in_order(self.used | self.others)}.",
            )
        return self.by_code[label]


def name_classes(
    reading: Reading, spec: DatasetSpec, work: Workspace
) -> tuple[list[Entry], Classes]:
    """All the entries, under the names that a learner sees.

    A class has a code (`3`), may have a name in the dataset (`rust`), and may get one from
    `spec.class_names` (`Bean rust`). A request may use any of them.
    """
    codes = reading.declared | ({entry.label for entry in reading.entries} - {""})
    given = {clean_label(code): clean_label(name) for code, name in spec.class_names.items()}
    # A caller who names the codes may number the classes otherwise than the folders suggest.
    own = {} if given.keys() & codes else reading.names
    own_names = {code: own.get(code, code) for code in codes}
    names = {code: given.get(name) or name for code, name in own_names.items()}
    if unused := given.keys() - set(own_names.values()):
        work.skip_log.warn(
            "unknown_class_name",
            f"'dataset.class_names' names {_in_order(unused)}, which no image has as its label. "
            f"The labels are {_in_order(set(own_names.values()))}.",
        )
    by_code = {own_names[code]: name for code, name in names.items()} | names
    used_codes = _wanted(spec.classes, names, own_names)
    used = {names[code] for code in used_codes}
    if len(used) > work.settings.max_classes:
        raise over_limit(f"The dataset has {len(used):,} classes", "max_classes", work.settings)
    _warn_of_lookalikes(used, work)

    entries = []
    for entry in reading.entries:
        name = names.get(entry.label, "")
        if entry.label in used_codes and len(name) > _LONGEST_NAME:
            detail = f"The label {quoted(name)} is too long for a class."
            work.skip_log.skip(entry.id, "bad_row", detail)
        elif entry.label in used_codes or name not in used:
            entries.append(entry if name == entry.label else replace(entry, label=name))
    return entries, Classes(used, set(names.values()) - used, by_code)


def _wanted(
    asked: list[str] | None, names: Mapping[str, str], own_names: Mapping[str, str]
) -> set[str]:
    """The codes that `dataset.classes` asks for."""
    if asked is None or not names:
        return set(names)
    wanted, shown = set(map(clean_label, asked)), set(names.values())
    if unknown := wanted - shown - names.keys() - set(own_names.values()):
        raise MaxgradError(
            Code.UNKNOWN_CLASS,
            f"'dataset.classes' names {_in_order(unknown)}, which the dataset does not have. "
            f"Its classes are {_in_order(shown)}.",
        )
    if not wanted:
        detail = "'dataset.classes' is empty. List two or more, or leave it out."
        raise MaxgradError(Code.NO_IMAGES, detail)
    as_codes = wanted - shown
    return {c for c, name in names.items() if name in wanted or as_codes & {c, own_names[c]}}


def _warn_of_lookalikes(classes: set[str], work: Workspace) -> None:
    spellings: dict[str, list[str]] = {}
    for name in sorted(classes):
        plain = unicodedata.normalize("NFKC", name).casefold()
        spellings.setdefault(_SPACING.sub("", plain), []).append(name)
    for names in spellings.values():
        if len(names) > 1:
            work.skip_log.warn(
                "similar_classes",
                f"The classes {listed(names)} differ only in case, spacing or a final '.0', and "
                "are taught apart. To join them, map them to one name in 'dataset.class_names'.",
            )


def _in_order(names: Iterable[str]) -> str:
    return listed(sorted(names, key=natural_key), 30)


def one_label_each(entries: list[Entry], spec: DatasetSpec, log: SkipLog) -> list[Entry]:
    """For `name`: without the images and boxes that have several labels, or none."""
    labels: dict[Hashable, dict[str, Entry]] = {}
    for entry in entries:
        labels.setdefault((entry.file, entry.box), {}).setdefault(entry.label, entry)
    kept = []
    for own in labels.values():
        entry, *others = [entry for entry in own.values() if entry.label] or own.values()
        if others and entry.id not in spec.relabel:
            log.skip(
                entry.id,
                "several_labels",
                f"It has several labels: {listed(filter(None, own), 5)}.",
            )
        elif entry.label:
            kept.append(entry)
        else:
            log.skip(entry.id, UNLABELLED.code, UNLABELLED.detail)
    return kept
