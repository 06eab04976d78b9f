"""What the folders of a label file's images add to it, or say against it."""

import re
from collections.abc import Collection
from dataclasses import replace

from maxgrad.datasets.detection.label_conflicts import Reading
from maxgrad.datasets.entries import Entry
from maxgrad.datasets.formats.class_folders import HOLDERS, Folders
from maxgrad.datasets.formats.label_rows import Ambiguous
from maxgrad.datasets.formats.tables.headings import LABEL_HEADINGS
from maxgrad.datasets.names import (
    base_of,
    clean_label,
    folder_of,
    listed,
    quoted,
    shared_folder,
    split_mentioned,
    split_of_file,
)
from maxgrad.datasets.workspace import Workspace

# Every other format is a tool's own, which holds nothing but labels.
_GENERAL_FORMATS = ("table", "list")


def outranks(reading: Reading, folders: Folders, work: Workspace) -> bool:
    """Are a label file's labels to be used, and not the class folders that it was found among?"""
    if reading.format not in _GENERAL_FORMATS:
        return True
    by_folder = {entry.name: entry.label for entry in folders.entries}
    both = [(e, by_folder[e.name]) for e in reading.matched.entries if e.name in by_folder]
    pairs = {(entry.label, label) for entry, label in both}
    few = 2 * len(both) < len(by_folder)
    clashes = []
    if reading.classes & folders.classes:
        clashes = [
            (e, label) for e, label in both if e.label != label and e.label in folders.classes
        ]
    elif not _one_to_one(pairs):
        # Under other names, the folders may be batches, or the file may be about something else.
        names = {label for _, label in pairs}
        batches = _are_batches(names)
        if few or not (reading.sure and (batches or len(names) == 1 or _says_labels(reading))):
            clashes = both
        elif not batches:
            work.skip_log.warn(
                "folders_ignored",
                f"The labels were taken from {listed(reading.files, 3)}, and not from the folders "
                f"{listed(sorted(folders.classes), 5)}. If those are the classes, set "
                "'dataset.format' to 'folders'.",
            )
    if clashes:
        entry, label = clashes[0]
        raise Ambiguous(
            f"{listed(reading.files, 3)} and the folders disagree: {quoted(entry.id)} is "
            f"{quoted(entry.label)} by one and {quoted(label)} by the other. "
            f"Set 'dataset.format' to {reading.format!r} or to 'folders'."
        )
    if few:
        work.skip_log.warn(
            "label_file_ignored",
            f"{listed(reading.files, 3)} labels under half of the class folders' images, so the "
            f"folders were read instead. To use it, set 'dataset.format' to {reading.format!r}.",
        )
    return not few


def names_of_codes(reading: Reading, work: Workspace) -> dict[str, str]:
    """Where classes are numbered and each has a folder to itself, the folders name them."""
    if reading.format not in _GENERAL_FORMATS or not all(map(str.isdecimal, reading.classes)):
        return {}
    places = {(e.label, base_of(folder_of(e.id))) for e in reading.matched.entries}
    pairs = {(code, clean_label(folder)) for code, folder in places}
    names = {name for _, name in pairs}
    worded = all(name and not name.isdecimal() for name in names)
    return dict(pairs) if worded and _one_to_one(pairs) and not _are_batches(names) else {}


def with_splits(entries: list[Entry], work: Workspace) -> list[Entry]:
    """Where the label files set no splits apart, and every image lies in a split's folder."""
    if len({entry.split for entry in entries}) > 1:
        return entries
    start = len(shared_folder(entry.id for entry in entries))

    def folder(entry: Entry) -> str:
        return folder_of(entry.id[start:]).partition("/")[0]

    splits = {name: split_mentioned(name) for name in set(map(folder, entries))}
    found = set(splits.values())
    if None in found or len(found) < 2 or any(entry.label in splits for entry in entries):
        return entries
    return [replace(entry, split=splits[folder(entry)]) for entry in entries]


def _one_to_one(pairs: Collection[tuple[str, str]]) -> bool:
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


def _are_batches(names: Collection[str]) -> bool:
    """As `part1` and `part2` are, or `train` and `images`. `class1` and `class2` are not."""
    if all(split_mentioned(name) or name.lower() in HOLDERS for name in names):
        return True
    stems = {re.sub(r"[\W\d_]+", "", name.lower()) for name in names}
    return len(stems) == 1 < len(names) and not stems & {"", *LABEL_HEADINGS}


def _says_labels(reading: Reading) -> bool:
    """Side tables have a `type` or a `category` too, but seldom a `label`."""
    if reading.column is None or reading.column.startswith(("label", "class", "target")):
        return True
    return any(split_of_file(name) or "label" in base_of(name).lower() for name in reading.files)
