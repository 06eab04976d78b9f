"""One row an image, with a column of labels or one 0/1 column a class."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from maxgrad.contract.base import Notice
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import Choice
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import (
    UNLABELLED,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
    Unrelated,
    one_label,
)
from maxgrad.datasets.formats.tables import columns
from maxgrad.datasets.formats.tables.columns import flag_of
from maxgrad.datasets.formats.tables.headings import (
    CORNER_HEADINGS,
    IMAGE_HEADINGS,
    SPLIT_FLAGS,
    heading_key,
)
from maxgrad.datasets.formats.tables.label_columns import (
    ONE_HOT,
    LabelColumns,
    find_labels,
    other_choices,
)
from maxgrad.datasets.formats.tables.nested import class_map, metadata_column, with_nested_columns
from maxgrad.datasets.formats.tables.rows import Row, Table, text_of
from maxgrad.datasets.images.boxes import box_between, numbers_in
from maxgrad.datasets.items import LabelOrigin
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.matching.ids import crop_of, image_of
from maxgrad.datasets.paths import split_mentioned
from maxgrad.datasets.text import listed, quoted

# `width` and `height` are the box's own size if they match it in this share of the rows.
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class TablePlan:
    """What each column of a table is for."""

    table: Table
    image: int
    labels: LabelColumns
    split: int | None = None
    group: int | None = None
    corners: Sequence[int] = ()
    frame: Sequence[int] = ()
    """The width and height of the picture on which the boxes were drawn."""
    choices: Sequence[Choice] = ()
    """The other columns that could hold the labels."""

    def label_rows(self, file: LabelFile) -> Iterator[LabelRow]:
        for number, row in self.table.rows():
            yield self.label_row(text_of(row[self.image]), number, row, file)

    def label_row(self, id: str, number: int, row: Row, file: LabelFile) -> LabelRow:
        if not id:
            why = "The row names no image."
            return LabelRow(f"{file.name}#{number}", SkipReason("bad_row", why))
        if any(map(text_of, row[len(self.table.columns) :])):
            why = f"Line {number} has more cells than the header. Quote any separator in a cell."
            return LabelRow(id, SkipReason("bad_row", why))
        label, (box, frame) = self._label(row), crop_of(id)
        if self.corners and isinstance(label, str):
            box = box_between([text_of(row[at]) for at in self.corners])
            size = numbers_in([text_of(row[at]) for at in self.frame])
            frame = (size[0], size[1]) if size else None
            if box is None:
                label = SkipReason("bad_box", f"The box on line {number} is not four numbers.")
        split = columns.split_in(self.table, row, self.split)
        group = None if self.group is None else columns.group_of(row[self.group])
        return LabelRow(image_of(id), label, split, box, frame, group=group)

    def parsed(self, rows: list[LabelRow]) -> ParsedLabels:
        headings, keys = self.table.columns, dict(enumerate(self.table.keys))
        own = [keys.pop(at) for at in self.labels.columns]
        # Without a header, one file's second column has nothing to do with another's.
        is_named = not (self.labels.one_hot or re.fullmatch(r"column\d+", own[0]))
        origin = LabelOrigin(
            label_column=ONE_HOT if self.labels.one_hot else headings[self.labels.columns[0]],
            group_column=None if self.group is None else headings[self.group],
            choices=tuple(self.choices),
        )
        return ParsedLabels(
            rows,
            self.labels.certain,
            self._warnings(),
            own[0] if is_named else None,
            frozenset(keys.values()),
            origin=origin,
        )

    @cached_property
    def _metadata(self) -> int | None:
        return metadata_column(self.table, self.labels.columns[0])

    def _label(self, row: Row) -> str | SkipReason:
        if self.labels.one_hot:
            flags = {self.table.columns[at]: flag_of(row[at]) for at in self.labels.columns}
            if None in flags.values():
                return SkipReason("bad_row", "A class's cell holds something other than 0 or 1.")
            return one_label([name for name, on in flags.items() if on])
        [at] = self.labels.columns
        cell = row[at]
        cells = cell if isinstance(cell, list) else [cell]
        if any(isinstance(part, dict | list | bytes) for part in cells):
            return SkipReason("bad_row", "The label is not a word or a number.")
        labels = [text_of(part) for part in cells]
        if names := self.table.code_names.get(at):
            if not all(
                code in ("", "-1")
                or (code.isdecimal() and len(code) < 10 and int(code) < len(names))
                for code in labels
            ):
                return SkipReason(
                    "bad_row", f"The file has no name for the class {listed(labels)}."
                )
            labels = [names[int(code)] for code in labels if code.isdecimal()]
        elif self._metadata is not None and (named := class_map(row[self._metadata])):
            labels = [text_of(named.get(code, code)) for code in labels]
        return one_label(labels) if labels else UNLABELLED

    def _warnings(self) -> list[Notice]:
        headings, found = self.table.columns, []
        if self.split is not None and self.table.keys[self.split] not in SPLIT_FLAGS:
            found += unknown_splits(self.table.values(self.split))
        if self.labels.passed_over:
            detail = (
                f"The labels were taken from {quoted(headings[self.labels.columns[0]])}, "
                f"and not from {listed(headings[at] for at in self.labels.passed_over)}. "
                "If that is wrong, set 'dataset.label_column'."
            )
            found.append(Notice(code="label_column_guessed", detail=detail))
        if not self.corners and (boxes := columns.box_columns(self.table)):
            detail = (
                f"The boxes in {listed(headings[at] for at in boxes)} were not read, so each label "
                "is for its whole image. To teach the boxes, export them as COCO, or as a row for "
                f"each with the columns {listed(CORNER_HEADINGS)}, in pixels."
            )
            found.append(Notice(code="boxes_ignored", detail=detail))
        return found


def unknown_splits(words: Sequence[str]) -> list[Notice]:
    unknown = [word for word in dict.fromkeys(words) if not split_mentioned(word)]
    detail = (
        f"The splits {listed(unknown)} are not train, validation or test, so their images "
        "are taken to be in no split."
    )
    return [Notice(code="unknown_split", detail=detail)] if unknown else []


def recognises(file: LabelFile) -> bool:
    return bool(file.tables)


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    plans = plan_tables(file, lambda table: plan_for(table, file, spec, finder))
    plans = [plan for plan in plans if plan.labels.certain] or plans
    rows: list[LabelRow] = []
    for plan in plans:
        sheet_split = split_mentioned(plan.table.sheet) if len(plans) > 1 else None
        for labelled in plan.label_rows(file):
            rows.append(
                replace(labelled, split=labelled.split or sheet_split) if sheet_split else labelled
            )
            check_image_count(len(rows), file.work.settings)
    return plans[0].parsed(rows)


def plan_tables(file: LabelFile, make_plan: Callable[[Table], TablePlan]) -> list[TablePlan]:
    """A workbook may have sheets of notes beside its sheets of labels."""
    plans, faults = [], []
    for table in file.tables:
        try:
            plans.append(make_plan(table))
        except NotLabels as fault:
            faults.append((len(table.sample), fault))
    if faults and not plans:
        raise max(faults, key=lambda fault: fault[0])[1]
    if not plans:
        raise Unrelated(f"{quoted(file.name)} holds no table. Give it one row for each image.")
    return plans


def plan_for(table: Table, file: LabelFile, spec: DatasetSpec, finder: Finder) -> TablePlan:
    if not table.sample:
        raise Unrelated(f"{quoted(file.name)} has no rows under its header.")
    table = with_nested_columns(table)
    image = columns.image_column(table, spec.image_column, file, finder)
    if not spec.image_column and _header_is_a_row(table, image, file, finder):
        table = table.with_header_as_row()
    keys = table.keys
    top_keys = {key for at, key in enumerate(keys) if at not in table.nested}
    has_corners = top_keys.issuperset(CORNER_HEADINGS)
    corners = [keys.index(key) for key in CORNER_HEADINGS] if has_corners else []
    frame = _frame_columns(table, keys, corners) if corners else []
    taken = [image, *corners, *frame]
    labels = _named_labels(table, spec.label_column, image, file) if spec.label_column else None
    split = columns.split_column(table, [image, *(labels.columns if labels else ())])
    named_group = columns.column_called(spec.group_column or "", table)
    taken += [at for at in (split, named_group) if at is not None]
    labels = labels or find_labels(table, taken, file, finder)
    group = columns.group_column(table, spec.group_column, [image, split, *labels.columns])
    choices = other_choices(table, labels, taken if group is None else [*taken, group])
    return TablePlan(table, image, labels, split, group, corners, frame, choices)


def _named_labels(table: Table, name: str, image: int, file: LabelFile) -> LabelColumns:
    if name != ONE_HOT:
        return LabelColumns([columns.named_column(table, name, "label_column", file)])
    others = set(range(len(table.columns))) - {image, *columns.split_flags(table)}
    if not (flags := columns.flag_columns(table, sorted(others))):
        raise NotLabels(f"{quoted(file.name)} has no columns of 0 and 1 to read as {ONE_HOT!r}.")
    return LabelColumns(flags, one_hot=True)


def _header_is_a_row(table: Table, image: int, file: LabelFile, finder: Finder) -> bool:
    """In a table of bare ids with no header, the first id looks like a heading."""
    heading = table.columns[image]
    if table.embedded or file.kind == "json" or heading_key(heading) in IMAGE_HEADINGS:
        return False
    return not heading.startswith("column ") and bool(finder.find(heading, file.folder).names)


def _frame_columns(table: Table, keys: list[str], corners: Sequence[int]) -> list[int]:
    for subject in ("image", "img"):
        if {f"{subject}width", f"{subject}height"} <= set(keys):
            return [keys.index(f"{subject}width"), keys.index(f"{subject}height")]
    if not {"width", "height"} <= set(keys):
        return []
    frame = [keys.index("width"), keys.index("height")]
    # Some tables give the size of the box under these names.
    rows = [numbers_in([text_of(row[at]) for at in (*corners, *frame)]) for row in table.sample]
    of_the_box = [
        abs(right - left - width) <= 1 and abs(bottom - top - height) <= 1
        for left, top, right, bottom, width, height in filter(None, rows)
    ]
    return [] if sum(of_the_box) >= _NEARLY_ALL * len(of_the_box) else frame
