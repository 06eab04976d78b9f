"""Add splits and groups from beside the labels, and name the files that go unused."""

import copy
import re
from collections import Counter
from dataclasses import replace

from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.detection.candidates import concerns_one_file
from maxgrad.datasets.detection.side_files import LIST_WORDS, SideFile, SideFiles, split_of_list
from maxgrad.datasets.entries import Entry, Labelled
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.items import Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import base_of, folder_of, split_named, stem_of, suffix_of, words_in
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.text import listed, quoted

_SAYS_SPLIT = re.compile(r"split|partition|setid", re.IGNORECASE)
_SAYS_LABELS = re.compile(r"label|anno|ground.?truth", re.IGNORECASE)
_UNREADABLE_SUFFIXES = (".mat", ".pkl", ".pickle", ".npy", ".npz", ".h5", ".hdf5", ".rds", ".arff")
# A dataset may have a list for each class and split. The shortest names are read first.
_MOST_FILES = 100


def with_extras(
    labelled: Labelled, unused: list[LabelFile], spec: DatasetSpec, matcher: Matcher, log: SkipLog
) -> Labelled:
    """`unused`: the files that could hold labels, and gave none."""
    reader, sides = SideFiles(unused, spec, matcher), []
    for file in sorted(unused, key=lambda file: len(base_of(file.name)))[:_MOST_FILES]:
        try:
            if side := reader.read(copy.copy(file)):
                sides.append(side)
        except MaxgradError as error:
            if not concerns_one_file(error):
                raise
    entries = _with_splits(labelled.entries, sides, log)
    labelled = _with_groups(replace(labelled, entries=entries), sides, spec)
    if not (spec.format or spec.label_files or spec.labels):
        _warn_of_the_rest(sides, labelled.entries, matcher, log)
    return labelled


def _with_splits(entries: list[Entry], sides: list[SideFile], log: SkipLog) -> list[Entry]:
    """Lists go in sets, such as `train1.txt` with `test1.txt`. The one that covers most is used."""
    sets: dict[tuple[str, ...], list[SideFile]] = {}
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


def _splits_by(lists: list[SideFile]) -> dict[str, Split]:
    """`val.txt` overrules `trainval.txt`, and `train.txt` overrules both."""

    def order(side: SideFile) -> tuple[bool, bool]:
        is_train = split_of_list(side.name) == "train"
        return not (is_train and "val" in stem_of(side.name).lower()), is_train

    return {id: split for side in sorted(lists, key=order) for id, split in side.splits.items()}


def _with_groups(labelled: Labelled, sides: list[SideFile], spec: DatasetSpec) -> Labelled:
    entries, column = labelled.entries, labelled.origin.group_column
    if not column and (tables := [side for side in sides if side.groups]):
        column = tables[0].group_column
        groups = {id: g for t in tables if t.group_column == column for id, g in t.groups.items()}
        entries = [replace(entry, group=groups.get(entry.id)) for entry in entries]
    if spec.group_column and not column:
        raise MaxgradError(
            Code.INVALID_REQUEST,
            f"'dataset.group_column' is {quoted(spec.group_column)}, and no table of these images "
            "has such a column. Check its spelling, or leave it out.",
        )
    if column and not spec.group_column and _are_too_few(entries):
        entries, column = [replace(entry, group=None) for entry in entries], None
    return replace(labelled, entries=entries, origin=replace(labelled.origin, group_column=column))


def _are_too_few(entries: list[Entry]) -> bool:
    """With no more groups than classes, no split could keep each group whole."""
    groups = Counter(entry.group for entry in entries)
    return groups.pop(None, 0) + len(groups) <= len({entry.label for entry in entries})


def _warn_of_the_rest(
    sides: list[SideFile], entries: list[Entry], matcher: Matcher, log: SkipLog
) -> None:
    """Files whose names promise labels or a split, and of which no warning speaks yet."""
    ids = {entry.id for entry in entries} if sides else set()
    names = [side.name for side in sides if _promises_more(side, ids)]
    names += [
        name
        for name in matcher.finder.tree.files
        if (name.endswith(_UNREADABLE_SUFFIXES) and (_says_split(name) or _says_labels(name)))
        or (name.endswith((".yaml", ".yml")) and _SAYS_SPLIT.search(base_of(name)))
    ]
    warned = " ".join(notice.detail for notice in log.warnings)
    if names := [name for name in names if quoted(name) not in warned]:
        log.warn(
            "label_file_ignored",
            f"{listed(names, 5)} may hold labels or a split, but not in a form that was used. If "
            "that matters, give a table of image, label and split as 'dataset.labels'.",
        )


def warn_of_unread_label_folders(files: list[LabelFile], finder: Finder, log: SkipLog) -> None:
    """Such as KITTI's `label_2/`: a file for each image, in a format that is not read."""
    promising = [file.name for file in files if _SAYS_LABELS.search(folder_of(file.name))]
    stems = set(map(stem_of, finder.images)) if promising else set()
    paired = [name for name in promising if {stem_of(name), stem_of(stem_of(name))} & stems]
    is_said = any(notice.code == "label_file_ignored" for notice in log.warnings)
    if len(paired) > len(stems) / 2 and not is_said:
        log.warn(
            "label_file_ignored",
            f"Files such as {quoted(paired[0])} may hold each image's labels, but they were not "
            "used. If they do, export them as YOLO, VOC or COCO, or give a table of labels.",
        )


def _promises_more(side: SideFile, labelled: set[str]) -> bool:
    if side.splits or side.groups:
        # Test images often have no labels. Validation images have them somewhere.
        return set(side.splits.values()) == {"validation"} and labelled.isdisjoint(side.splits)
    # A `labels.txt` that names no image is a list of the classes.
    is_text = suffix_of(side.name) in (".txt", ".csv", ".tsv")
    return _says_split(side.name) or (
        _says_labels(side.name)
        and (side.names_images or not is_text or bool(split_of_list(side.name)))
    )


def _says_split(name: str) -> bool:
    """As `val_list.txt` does, and `test_log.txt` does not."""
    words = [word for word in words_in(stem_of(name)) if word not in LIST_WORDS and word.isalpha()]
    return bool(_SAYS_SPLIT.search(base_of(name)) or (words and all(map(split_named, words))))


def _says_labels(name: str) -> bool:
    return bool(_SAYS_LABELS.search(base_of(name)))
