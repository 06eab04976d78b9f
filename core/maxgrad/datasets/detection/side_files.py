"""Files that give no labels, but say which split or group each image is in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import Ambiguous, LabelRow, Reading, Unrelated
from maxgrad.datasets.formats.tables import columns
from maxgrad.datasets.formats.tables.label_columns import LabelColumns
from maxgrad.datasets.formats.tables.nested import with_nested_columns
from maxgrad.datasets.formats.tables.plan import Plan
from maxgrad.datasets.formats.tables.rows import text_of
from maxgrad.datasets.formats.text_list import path_and_words
from maxgrad.datasets.items import Split
from maxgrad.datasets.paths import split_mentioned, split_named, stem_of, words_in
from maxgrad.datasets.signatures import has_image_suffix

LIST_WORDS = {"list", "set", "ids", "images", "files", "data"}
_LARGEST_JSON_BYTES = 10**8  # a larger file holds annotations, and is not worth a second parsing
_LINES_LOOKED_AT = 20
_TRAIN_FLAG: dict[str, Split] = {"1": "train", "0": "test"}


def split_of_list(name: str) -> Split | None:
    """By the file's own name, or its folder's in `test/list.txt`. `trainval.txt` is training."""
    if LIST_WORDS.issuperset(words_in(stem := stem_of(name))):
        return split_named(f"/{name}".split("/")[-2])
    return "train" if re.search(r"train[\W_]?val", stem, re.I) else split_mentioned(stem)


def read_side_file(file: LabelFile, paths: dict[str, str]) -> Reading:
    """Rows without labels. `paths` gives the image for each id that stands for one."""
    own_split = split_of_list(file.name)
    if file.kind == "json" and file.size > _LARGEST_JSON_BYTES:
        return Reading()
    for table in (with_nested_columns(t) for t in file.tables if t.columns[1:] and not t.embedded):
        try:
            image = columns.image_column(table, file, None)
        except (Unrelated, Ambiguous):
            continue
        split = columns.split_column(table, [image])
        group = columns.group_column(table, file.spec.group_column, [image, split])
        # Text whose lines start with the image is read line by line below.
        if (split, group) != (None, None) or (own_split and (image or file.kind != "text")):
            plan = Plan(table, image, LabelColumns([]), split, group)
            rows = [plan.row(text_of(row[image]), n, row, ()) for n, row in table.rows()]
            rows = [replace(row, split=own_split) for row in rows] if split is None else rows
            return Reading(rows, group_column=plan.group_column)
    if file.kind == "json":
        return Reading(list(_strings_in(file.json, own_split)))
    rows = list(_lines_in(file, own_split, paths)) if file.kind == "text" else []
    # Numbers that keep repeating are classes, and no ids.
    are_codes = all(row.reference.isdecimal() for row in rows) and 2 * len(set(rows)) <= len(rows)
    return Reading([] if are_codes else rows)


def _lines_in(file: LabelFile, split: Split | None, paths: dict[str, str]) -> Iterator[LabelRow]:
    """`path` in `train.txt`; or `path train`; or `id 1` in `train_test_split.txt`."""
    flags = _TRAIN_FLAG if {"train", "test"} <= set(words_in(stem_of(file.name))) else {}
    is_list = split or flags or "split" in file.name.lower()
    lines = filter(None, (re.sub(r"^[\s,;]+", "", line).rstrip() for line in file.lines()))
    for line in islice(lines, file.work.settings.max_images if is_list else _LINES_LOOKED_AT):
        path, words = path_and_words(re.sub("[,;]", " ", line))
        if words and file.find(line):  # A name without its suffix may hold spaces.
            path, words = line, []
        last = words[-1] if words else ""
        yield LabelRow(paths.get(path, path), (), split or split_named(last) or flags.get(last))


def paths_by_id(files: list[LabelFile]) -> dict[str, str]:
    """From a file of `id path` lines, where other files name the images by those ids."""
    for file in (file for file in files if file.is_plain_text):
        first = re.match(r"[\da-f-]+[ \t]+(.*\S)", file.start)
        if first and has_image_suffix(first[1]) and file.find(first[1]):
            pairs = (line.strip().split(maxsplit=1) for line in file.lines())
            return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}
    return {}


def _strings_in(value: object, split: Split | None, depth: int = 3) -> Iterator[LabelRow]:
    """`["a/1"]` or `{"a": ["a/1"]}` in `train.json`, or `{"train": ["a/1"]}` in any file."""
    if isinstance(value, list) and depth and split:
        yield from (LabelRow(part, (), split) for part in value if isinstance(part, str))
    for key, part in value.items() if isinstance(value, dict) and depth else ():
        if not isinstance(part, str):
            yield from _strings_in(part, split or split_named(key), depth - 1)
        elif own := split_named(part):
            yield LabelRow(key, (), own)
