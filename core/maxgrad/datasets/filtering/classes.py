"""What classes are called, which of them to use, and which entries the task can use."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.tasks import Task
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.items import Entry
from maxgrad.datasets.limits import over_limit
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
    groups: dict[str, list[str]]

    def named(self, text: str, id: str, task: Task) -> tuple[str, ...]:
        """The classes that `dataset.relabel` gives to `id`. Under `all`, commas part them."""
        is_one = task == "name" or clean_label(text) in self.used - {""}
        names = {
            self._one(part, id)
            for part in ([text] if is_one else text.split(","))
            if is_one or part.strip()
        }
        return tuple(sorted(names if is_one else names & self.used, key=natural_key))

    def _one(self, label: str, id: str) -> str:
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
    own_names = own_class_names(reading, codes, use_numbers=bool(given.keys() & codes))
    names = {code: given.get(name) or given.get(code) or name for code, name in own_names.items()}
    if unused := given.keys() - set(own_names.values()) - codes:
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
    return entries, Classes(
        used, set(names.values()) - used, by_code, _groups(reading, spec, names, by_code)
    )


def own_class_names(reading: Reading, codes: set[str], use_numbers: bool = False) -> dict[str, str]:
    """`Moth/Luna` is called `Luna`, unless another path ends so too."""
    ends = {code: code.removeprefix(f"{reading.parents.get(code)}/") for code in codes}
    counts = Counter(ends.values())
    named = {} if use_numbers else reading.names
    return {
        code: clean_label(named.get(code, "")) or (end if counts[end] == 1 else code)
        for code, end in ends.items()
    }


def _groups(
    reading: Reading, spec: DatasetSpec, names: Mapping[str, str], by_code: Mapping[str, str]
) -> dict[str, list[str]]:
    """Those of the request, or else the dataset's own if they really divide the classes."""
    group_of, known = dict[str, str](), {**by_code, **{name: name for name in names.values()}}
    for group, members in spec.class_groups.items():
        if unknown := set(map(clean_label, members)) - known.keys():
            raise _unknown("class_groups", unknown, names.values())
        for name in (known[clean_label(member)] for member in members):
            if group_of.setdefault(name, group) != group or not clean_label(group):
                detail = f"In 'dataset.class_groups', give {quoted(name)} one group, with a name."
                raise MaxgradError(Code.INVALID_REQUEST, detail)
    if not spec.class_groups:
        own = {names[c]: reading.parents[c] for c in sorted(names) if reading.parents.get(c)}
        order = sorted(own, key=lambda name: (natural_key(own[name]), natural_key(name)))
        group_of = (
            {name: own[name] for name in order} if 1 < len(set(own.values())) < len(own) else {}
        )
    groups: dict[str, list[str]] = {}
    for name, group in group_of.items():
        groups.setdefault(clean_label(group), []).append(name)
    return groups


def _unknown(field: str, unknown: Iterable[str], known: Iterable[str]) -> MaxgradError:
    return MaxgradError(
        Code.UNKNOWN_CLASS,
        f"'dataset.{field}' names {_in_order(unknown)}, which the dataset does not have. "
        f"Its classes are {_in_order(set(known))}.",
    )


def _wanted(
    asked: list[str] | None, names: Mapping[str, str], own_names: Mapping[str, str]
) -> set[str]:
    """The codes that `dataset.classes` asks for."""
    if asked is None or not names:
        return set(names)
    wanted, shown = set(map(clean_label, asked)), set(names.values())
    if unknown := wanted - shown - names.keys() - set(own_names.values()):
        raise _unknown("classes", unknown, shown)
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
