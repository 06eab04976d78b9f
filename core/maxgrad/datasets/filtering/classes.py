"""Apply `dataset.class_names` and `dataset.classes`: what classes are called, and which to use."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.limits import over_limit
from maxgrad.datasets.names import clean_label, listed, natural_key, quoted
from maxgrad.datasets.workspace import Workspace

_LONGEST_NAME = 500  # characters; a longer label is a caption or a broken row
_SPACING = re.compile(r"\s|(?<=\w)[_-](?=\w)|\.$|(?<=\d)(?:\.0+|,0)$")


def choose_classes(
    labelled: Labelled, spec: DatasetSpec, work: Workspace
) -> tuple[list[Entry], set[str]]:
    """The entries to teach, under the names that a learner sees, and those names.

    `spec.classes` takes codes and names alike.
    """
    entries = labelled.entries
    codes = labelled.classes | {entry.label for entry in entries}
    given = {clean_label(code): clean_label(name) for code, name in spec.class_names.items()}
    # A caller who names the codes may number the classes otherwise than the folders suggest.
    own = {} if given.keys() & codes else labelled.names
    known = {code: own.get(code, code) for code in codes}
    names = {code: given.get(name) or name for code, name in known.items()}
    spoken_of = set(known.values())
    if unused := [code for code in given if code not in spoken_of]:
        work.skip_log.warn(
            "unknown_class_name",
            f"'dataset.class_names' names {listed(unused)}, which no image has as its label. "
            f"The labels are {_in_order(spoken_of)}.",
        )
    if spec.classes is not None and codes:
        wanted = set(map(clean_label, spec.classes))
        if unknown := wanted - codes - spoken_of - set(names.values()):
            raise MaxgradError(
                Code.UNKNOWN_CLASS,
                f"'dataset.classes' names {_in_order(unknown)}, which the dataset does not have. "
                f"Its classes are {_in_order(set(names.values()))}.",
            )
        by_code = wanted - set(names.values())
        names = {c: name for c, name in names.items() if name in wanted or by_code & {c, known[c]}}
        if not names:
            raise MaxgradError(
                Code.NO_IMAGES, "'dataset.classes' is empty. List two or more, or leave it out."
            )

    classes = set(names.values())
    if len(classes) > work.settings.max_classes:
        raise over_limit(f"The dataset has {len(classes):,} classes", "max_classes", work.settings)
    _warn_of_lookalikes(classes, work)
    chosen = []
    for entry in entries:
        if len(name := names.get(entry.label, "")) > _LONGEST_NAME:
            work.skip_log.skip(
                entry.id, "bad_row", f"The label {quoted(name)} is too long for a class."
            )
        elif name:
            chosen.append(entry if name == entry.label else replace(entry, label=name))
    return chosen, classes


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
