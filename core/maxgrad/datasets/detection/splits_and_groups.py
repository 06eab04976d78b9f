"""Add splits and groups from beside the labels, and name the files that go unused."""

import re
from dataclasses import replace
from typing import NamedTuple

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection import side_files
from maxgrad.datasets.detection.label_files import SAYS_LABELS
from maxgrad.datasets.detection.proposing import concerns_one_file
from maxgrad.datasets.formats.annotations import TRACK
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.items import Entry, Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import base_of, split_named, stem_of, suffix_of, words_in
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, quoted

_SAYS_SPLIT = re.compile(r"split|partition|setid", re.IGNORECASE)
_UNREADABLE_SUFFIXES = (".mat", ".pkl", ".pickle", ".npy", ".npz", ".h5", ".hdf5", ".rds", ".arff")
# A dataset may have a list for each class and split. The shortest names are read first.
_MOST_FILES = 100


class _Side(NamedTuple):
    name: str
    splits: dict[str, Split]
    """By the image's id."""
    reading: Reading


def add_splits_and_groups(reading: Reading, unused: list[LabelFile], matcher: Matcher) -> None:
    finder, sides = matcher.finder, []
    files = sorted(unused, key=lambda file: len(base_of(file.name)))[:_MOST_FILES]
    paths = side_files.paths_by_id(files)
    for file in files:
        try:
            side = side_files.read_side_file(file.about(finder), paths)
            # The matcher would give rows without a split the one that the file's folder names.
            has_splits, side = any(row.split for row in side.rows), matcher.match(side, file)
        except MaxgradError as error:
            if not concerns_one_file(error):
                raise
            continue
        splits = {entry.id: entry.split for entry in side.entries if entry.split and has_splits}
        sides.append(_Side(file.name, splits, side))
    reading.entries = _with_splits(reading.entries, sides, finder.tree.work.skip_log)
    _add_groups(reading, [side.reading for side in sides], finder.spec)
    if not (finder.spec.format or finder.spec.label_files or finder.spec.labels):
        _warn_of_the_rest(sides, reading.entries, finder)


def _with_splits(entries: list[Entry], sides: list[_Side], log: SkipLog) -> list[Entry]:
    """Lists go in sets, such as `train1.txt` with `test1.txt`. The one that covers most is used."""
    sets: dict[tuple[str, ...], list[_Side]] = {}
    for side in (side for side in sides if side.splits):
        words = (w for w in words_in(stem_of(side.name)) if not split_named(w) and w != "trainval")
        folder = "/".join(part for part in side.name.split("/")[:-1] if not split_named(part))
        sets.setdefault((folder, suffix_of(side.name), *words), []).append(side)
    if not sets:
        return entries
    splits = [_splits_by(together) for together in sets.values()]
    # A `test.csv` that labels every image sets nothing apart.
    if {entry.split for entry in entries} in ({None}, {"test"}, {"validation"}):
        best = max(splits, key=lambda found: sum(entry.id in found for entry in entries))
        if any(best.get(entry.id, "train") == "train" for entry in entries):
            entries = [replace(entry, split=best.get(entry.id)) for entry in entries]
    differing = [
        side.name
        for together, found in zip(sets.values(), splits, strict=True)
        if any(found.get(entry.id, entry.split) != entry.split for entry in entries)
        for side in together
    ]
    if differing:
        log.warn(
            "split_file_ignored",
            f"The split in {listed(differing, 5)} was not used: the dataset has another, or it "
            "leaves nothing to teach from.",
        )
    return entries


def _splits_by(lists: list[_Side]) -> dict[str, Split]:
    """`val.txt` overrules `trainval.txt`, and `train.txt` overrules both."""

    def order(side: _Side) -> tuple[bool, bool]:
        is_train = side_files.split_of_list(side.name) == "train"
        return not (is_train and "val" in stem_of(side.name).lower()), is_train

    return {id: split for side in sorted(lists, key=order) for id, split in side.splits.items()}


def _add_groups(reading: Reading, tables: list[Reading], spec: DatasetSpec) -> None:
    entries, column = reading.entries, reading.group_column
    if (
        column in (None, TRACK)
        and spec.group_column != TRACK
        and (tables := [t for t in tables if any(entry.group for entry in t.entries)])
    ):
        column = tables[0].group_column
        groups = {e.id: e.group for t in tables if t.group_column == column for e in t.entries}
        entries = [replace(entry, group=groups.get(entry.id)) for entry in entries]
    if spec.group_column == "" or (column == TRACK and spec.group_column not in (None, TRACK)):
        entries, column = [replace(entry, group=None) for entry in entries], None
    if spec.group_column and not column:
        raise MaxgradError(
            Code.INVALID_REQUEST,
            f"'dataset.group_column' is {quoted(spec.group_column)}, and no table of these images "
            "has such a column. Check its spelling, or leave it out.",
        )
    # With no more groups than classes, no split could keep each group whole.
    count = len({entry.group or entry.id for entry in entries}) if column else 0
    if column not in (None, TRACK) and not spec.group_column and count <= len(reading.classes):
        entries, column = [replace(entry, group=None) for entry in entries], None
    reading.entries, reading.group_column = entries, column


def _warn_of_the_rest(sides: list[_Side], entries: list[Entry], finder: Finder) -> None:
    """Files whose names promise labels or a split, and of which no warning speaks yet."""
    ids = {entry.id for entry in entries} if sides else set()
    names = [side.name for side in sides if _promises_more(side, ids)]
    names += [
        name
        for name in finder.tree.files
        if (name.endswith(_UNREADABLE_SUFFIXES) and (_says_split(name) or _says_labels(name)))
        or (name.endswith((".yaml", ".yml")) and _SAYS_SPLIT.search(base_of(name)))
    ]
    log = finder.tree.work.skip_log
    warned = " ".join(notice.detail for notice in log.warnings)
    if names := [name for name in names if quoted(name) not in warned]:
        log.warn(
            "label_file_ignored",
            f"{listed(names, 5)} may hold labels or a split, but not in a form that was used. If "
            "that matters, give a table of image, label and split as 'dataset.labels'.",
        )


def _promises_more(side: _Side, labelled: set[str]) -> bool:
    if side.splits or side.reading.group_column:
        # Test images often have no labels. The others have them somewhere.
        splits = set(side.splits.values())
        return bool(splits) and "test" not in splits and labelled.isdisjoint(side.splits)
    # A `labels.txt` that names no image is a list of the classes.
    is_text = suffix_of(side.name) in (".txt", ".csv", ".tsv")
    return _says_split(side.name) or (
        _says_labels(side.name)
        and (bool(side.reading.entries or not is_text or side_files.split_of_list(side.name)))
    )


def _says_split(name: str) -> bool:
    """As `val_list.txt` does, and `test_log.txt` does not."""
    words = [
        word
        for word in words_in(stem_of(name))
        if word not in side_files.LIST_WORDS and word.isalpha()
    ]
    return bool(_SAYS_SPLIT.search(base_of(name)) or (words and all(map(split_named, words))))


def _says_labels(name: str) -> bool:
    return bool(SAYS_LABELS.search(base_of(name)))
