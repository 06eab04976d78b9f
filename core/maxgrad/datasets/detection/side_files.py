"""Files that give no labels, but say which split or group each image is in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats import coco, parquet
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import Ambiguous, LabelRow, Unrelated
from maxgrad.datasets.formats.tables import columns
from maxgrad.datasets.formats.tables.nested import with_nested_columns
from maxgrad.datasets.formats.tables.rows import Table, text_of
from maxgrad.datasets.formats.text_list import path_and_words
from maxgrad.datasets.items import Split
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.matcher import Matcher
from maxgrad.datasets.paths import (
    base_of,
    folder_of,
    split_mentioned,
    split_named,
    stem_of,
    suffix_of,
    words_in,
)
from maxgrad.datasets.signatures import has_image_suffix

# A larger JSON file holds annotations, and is not worth parsing a second time.
_LARGEST_JSON_BYTES = 10**8
_LINES_LOOKED_AT = 20
LIST_WORDS = {"list", "set", "ids", "images", "files", "data"}
_TRAIN_FLAG: dict[str, Split] = {"1": "train", "0": "test"}


@dataclass
class SideFile:
    name: str
    splits: dict[str, Split] = field(default_factory=dict)
    """By the image's id, as are the groups."""
    groups: dict[str, str] = field(default_factory=dict)
    group_column: str | None = None
    names_images: bool = False


def split_of_list(name: str) -> Split | None:
    """By the file's own name, or its folder's in `test/list.txt`. `trainval.txt` is training."""
    stem = stem_of(name)
    if LIST_WORDS.issuperset(words_in(stem)):
        return split_named(base_of(folder_of(name)))
    return "train" if re.search(r"train[\W_]?val", stem, re.I) else split_mentioned(stem)


class SideFiles:
    def __init__(self, files: list[LabelFile], spec: DatasetSpec, matcher: Matcher) -> None:
        self._files, self._spec, self._matcher = files, spec, matcher

    def read(self, file: LabelFile) -> SideFile | None:
        """None for a tool's own export, such as COCO's captions: it holds no split or group."""
        found = SideFile(file.name)
        if file.kind == "json" and file.size > _LARGEST_JSON_BYTES:
            return None
        if coco.recognises(file) or parquet.recognises(file):
            return None
        rows = self._table_rows(file, found)
        if not rows and file.kind == "json":
            rows = list(_strings_in(file.json, split_of_list(file.name)))
        elif not rows and file.kind == "text":
            rows = list(self._line_rows(file))
            if all(row.reference.isdecimal() for row in rows) and 2 * len(set(rows)) <= len(rows):
                rows = []  # Numbers that keep repeating are classes, and no ids.
        check_image_count(len(rows) // 2, file.work.settings)
        # The matcher would give rows without a split the one that the file's folder names.
        matched = self._matcher.match(rows, file)
        found.names_images = bool(matched.entries)
        has_splits = any(row.split for row in rows)
        for entry in matched.entries:
            if entry.split and has_splits:
                found.splits[entry.id] = entry.split
            if entry.group:
                found.groups[entry.id] = entry.group
        return found

    def _table_rows(self, file: LabelFile, found: SideFile) -> list[LabelRow]:
        """None from text whose lines start with the image, unless it has splits or groups."""
        for table in map(with_nested_columns, file.tables):
            if len(table.columns) < 2 or (image := self._image_column(table, file)) is None:
                continue
            split = columns.split_column(table, [image])
            group = columns.group_column(table, self._spec.group_column, [image, split])
            own_split = split_of_list(file.name)
            if (
                split is None
                and group is None
                and not (own_split and (image or file.kind != "text"))
            ):
                continue
            found.group_column = None if group is None else table.columns[group]
            return [
                LabelRow(
                    text_of(row[image]),
                    "",
                    own_split if split is None else columns.split_in(table, row, split),
                    group=None if group is None else columns.group_of(row[group]),
                )
                for _, row in table.rows()
            ]
        return []

    def _image_column(self, table: Table, file: LabelFile) -> int | None:
        try:
            return columns.image_column(table, None, file, self._matcher.finder)
        except (Unrelated, Ambiguous):
            return None

    def _line_rows(self, file: LabelFile) -> Iterator[LabelRow]:
        """`path` in `train.txt`; or `path train`; or `id 1` in `train_test_split.txt`."""
        own_split = split_of_list(file.name)
        has_flags = {"train", "test"} <= set(words_in(stem_of(file.name)))
        lines = filter(None, map(str.strip, file.lines()))
        is_list = own_split or has_flags or "split" in file.name.lower()
        for line in lines if is_list else islice(lines, _LINES_LOOKED_AT):
            path, words = path_and_words(re.sub("[,;]", " ", line))
            # A name without its suffix may hold spaces.
            if words and self._matcher.finder.find(line, file.folder).names:
                path, words = line, []
            last = words[-1] if words else ""
            split = own_split or split_named(last) or (_TRAIN_FLAG.get(last) if has_flags else None)
            yield LabelRow(self._paths_by_id.get(path, path), "", split)

    @cached_property
    def _paths_by_id(self) -> dict[str, str]:
        """From a file of `id path` lines, where other files name the images by those ids."""
        for file in (file for file in self._files if suffix_of(file.name) == ".txt"):
            first = file.start.partition("\n")[0].strip().split(maxsplit=1)
            if (
                len(first) == 2
                and has_image_suffix(first[1])
                and re.fullmatch(r"[\da-f-]+", first[0])
            ):
                pairs = (line.strip().split(maxsplit=1) for line in file.lines())
                paths = {pair[0]: pair[1] for pair in pairs if len(pair) == 2}
                if self._matcher.finder.find(first[1], file.folder).names:
                    return paths
        return {}


def _strings_in(value: object, split: Split | None, depth: int = 3) -> Iterator[LabelRow]:
    """`["a/1"]` or `{"a": ["a/1"]}` in `train.json`, or `{"train": ["a/1"]}` in any file."""
    if isinstance(value, str) and split:
        yield LabelRow(value, "", split)
    elif isinstance(value, list) and depth:
        for part in value:
            yield from _strings_in(part, split, 0)
    elif isinstance(value, dict) and depth:
        for key, part in value.items():
            if isinstance(part, str) and (own := split_named(part)):
                yield LabelRow(key, "", own)
            elif not isinstance(part, str):
                yield from _strings_in(part, split or split_named(key), depth - 1)
