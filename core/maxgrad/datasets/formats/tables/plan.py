"""What each column of a table is for, and the labelled rows that follow from it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from maxgrad.contract.base import Notice
from maxgrad.contract.errors import Choice
from maxgrad.contract.tasks import Task
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import (
    Confidence,
    LabelRow,
    Labels,
    NotLabels,
    Reading,
    SkipReason,
    Unrelated,
    labels_in,
)
from maxgrad.datasets.formats.tables import columns, headings, label_columns
from maxgrad.datasets.formats.tables.columns import crop_of
from maxgrad.datasets.formats.tables.label_columns import ONE_HOT, LabelColumns
from maxgrad.datasets.formats.tables.nested import class_map, metadata_column, with_nested_columns
from maxgrad.datasets.formats.tables.rows import Row, Table, text_of
from maxgrad.datasets.formats.tables.separators import parts_of, separator_in
from maxgrad.datasets.formats.votes import by_majority, winner
from maxgrad.datasets.images.boxes import box_between, numbers_in
from maxgrad.datasets.paths import HELD_OUT, base_of, split_mentioned
from maxgrad.datasets.text import listed, quoted

# `width` and `height` are the box's own size if they match it in this share of the rows.
_NEARLY_ALL = 0.9
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+")


@dataclass(frozen=True)
class Plan:
    table: Table
    image: int
    labels: LabelColumns
    split: int | None = None
    group: int | None = None
    corners: Sequence[int] = ()
    frame: Sequence[int] = ()
    """The width and height of the picture on which the boxes were drawn."""
    choices: list[Choice] = field(default_factory=list)
    separator: str = ""
    task: Task = "name"

    @property
    def group_column(self) -> str | None:
        return None if self.group is None else self.table.columns[self.group]

    def label_rows(self) -> list[LabelRow]:
        """An image's rows are votes if a column names the voters, or if they mostly repeat."""
        rows = [self.row(text_of(row[self.image]), n, row) for n, row in self.table.rows()]
        counts = Counter(row.reference for row in rows)
        if len(counts) == len(rows) or columns.box_columns(self.table):
            return rows
        if self._voter is not None:
            names = (text_of(row[self._voter]) or number for number, row in self.table.rows())
            return by_majority(zip(names, rows, strict=True), self.task)
        answers = Counter((row.reference, row.labels) for row in rows)
        repeated = {name for (name, _), count in answers.items() if count > 1}
        are_votes = 2 * len(repeated) > sum(count > 1 for count in counts.values())
        return by_majority(enumerate(rows), self.task) if are_votes else rows

    def row(self, id: str, number: int, row: Row, labels: Labels | None = None) -> LabelRow:
        if not id:
            why = "The row names no image."
            return LabelRow(f"{self.table.name}#{number}", SkipReason("bad_row", why))
        if _ROUNDED.fullmatch(id):
            why = f"A spreadsheet has rounded the id {quoted(id)}. Enter the ids again, as text."
            return LabelRow(id, SkipReason("bad_row", why))
        if any(map(text_of, row[len(self.table.columns) :])):
            why = f"Line {number} has more cells than the header. Quote any separator in a cell."
            return LabelRow(id, SkipReason("bad_row", why))
        labels = self._labels(row) if labels is None else labels
        image, box, frame = crop_of(id)
        if self.corners and labels and not isinstance(labels, SkipReason):
            box = box_between([text_of(row[at]) for at in self.corners])
            size = numbers_in([text_of(row[at]) for at in self.frame])
            frame = (size[0], size[1]) if size else None
            if box is None:
                why = f"The box on line {number} is not four numbers."
                labels = SkipReason("bad_box", why, labels)
        group = None if self.group is None else columns.group_of(row[self.group])
        return LabelRow(
            image, labels, columns.split_in(self.table, row, self.split), box, frame, group
        )

    def reading(self, rows: list[LabelRow], file: LabelFile) -> Reading:
        table, first = self.table, self.labels.columns[0]
        column = ONE_HOT if self.labels.one_hot else table.columns[first]
        reading = Reading(
            rows, self._confidence(file), None, column, self.group_column, self.choices
        )
        reading.names = (
            label_columns.names_of_codes(table, first) if not self.labels.one_hot else {}
        )
        others, is_odd = self.labels.passed_over, headings.CIRCUMSTANCE.match(table.keys[first])
        if self.labels.is_guess and (others or is_odd):
            rest = f", and not from {listed(table.columns[at] for at in others)}" if others else ""
            detail = f"The labels seem to come from {quoted(column)}{rest}. That is a guess."
            reading.log.warn("label_column_guessed", detail)
            # A column with one value in every row is no alternative.
            if is_odd or any(len(set(table.values(at))) != 1 for at in others):
                reading.doubt = detail
        if self.split is not None and table.keys[self.split] not in headings.SPLIT_FLAGS:
            reading.log.warnings += unknown_splits(table.values(self.split))
        if not self.corners and (boxes := columns.box_columns(table)):
            reading.log.warn(
                "boxes_ignored",
                f"The boxes in {listed(table.columns[at] for at in boxes)} were not read, so each "
                "label is for its whole image. To teach the boxes, export them as COCO, or as a "
                f"row for each with the columns {listed(headings.CORNER_HEADINGS)}, in pixels.",
            )
        return reading

    def _confidence(self, file: LabelFile) -> Confidence:
        """Side tables have a `type` or a `category`, but seldom a `label`."""
        key = self.table.keys[self.labels.columns[0]]
        is_stated = self.labels.one_hot or key.startswith(("label", "class", "target", "cls"))
        if is_stated and not self.labels.is_guess:
            return Confidence.STATED
        if self.labels.is_guess and file.is_plain_text:
            return Confidence.LAST_RESORT
        if split_mentioned(base_of(file.name)) in HELD_OUT:
            # Kaggle's `test.csv` has every column but the label.
            return Confidence.POSSIBLE
        return Confidence(Confidence.POSSIBLE + file.is_main + (not self.labels.is_guess))

    @cached_property
    def _voter(self) -> int | None:
        voters = (at for at, key in enumerate(self.table.keys) if key in headings.VOTER_HEADINGS)
        return next(voters, None)

    @cached_property
    def _metadata(self) -> int | None:
        return metadata_column(self.table, self.labels.columns[0])

    def _labels(self, row: Row) -> Labels:
        if self.labels.one_hot:
            flags = {self.table.columns[at]: columns.flag_of(row[at]) for at in self.labels.columns}
            if None in flags.values():
                return SkipReason("bad_row", "A class's cell holds something other than 0 or 1.")
            if not any(flags.values()) and all(text_of(row[at]) for at in self.labels.columns):
                return ()
            return labels_in(name for name, on in flags.items() if on)
        [at] = self.labels.columns
        cells = cell if isinstance(cell := row[at], list) else [cell]
        if any(isinstance(part, dict | list | bytes) for part in cells):
            return SkipReason("bad_row", "The label is not a word or a number.")
        texts = [part for cell in cells for part in parts_of(text_of(cell), self.separator)]
        if names := self.table.code_names.get(at):
            if unknown := [code for code in texts if code not in names and code not in ("", "-1")]:
                why = f"The file has no name for the class {listed(unknown)}."
                return SkipReason("bad_row", why)
            texts = [names.get(code, "") for code in texts]
        elif self._metadata is not None and (named := class_map(row[self._metadata])):
            texts = [text_of(named.get(code, code)) for code in texts]
        if texts[1:] and self._voter is not None and isinstance(row[self._voter], list):
            # The record lists each annotator's answer.
            votes = (labels_in([text]) for text in texts)
            return winner([set(vote) for vote in votes if isinstance(vote, tuple)], self.task)
        return labels_in(texts) if cells else ()


def unknown_splits(words: Sequence[str]) -> list[Notice]:
    unknown = [word for word in dict.fromkeys(words) if not split_mentioned(word)]
    detail = (
        f"The splits {listed(unknown)} are not train, validation or test, so their images "
        "are taken to be in no split."
    )
    return [Notice(code="unknown_split", detail=detail)] if unknown else []


def plan_for(table: Table, file: LabelFile, image_column: str | None = None) -> Plan:
    spec, image_column = file.spec, image_column or file.spec.image_column
    if not table.sample:
        raise Unrelated(f"{quoted(file.name)} has no rows under its header.")
    table = with_nested_columns(table)
    image = columns.image_column(table, file, image_column)
    if not image_column and _header_is_a_row(table, image, file):
        table = table.with_header_as_row()
    top = {key: at for at, key in enumerate(table.keys) if at not in table.nested}
    corners = [top[key] for key in headings.CORNER_HEADINGS if key in top]
    corners = corners if len(corners) == len(headings.CORNER_HEADINGS) else []
    frame = _frame_columns(table, top, corners) if corners else []
    labels = _named_labels(table, spec.label_column, image) if spec.label_column else None
    split = columns.split_column(table, [image, *(labels.columns if labels else ())])
    taken = [image, *corners, *frame, split, columns.column_called(spec.group_column or "", table)]
    labels = labels or label_columns.find_labels(table, taken, file)
    group = columns.group_column(table, spec.group_column, [image, split, *labels.columns])
    choices = label_columns.other_choices(table, labels, [*taken, group])
    cells = {cell for row in table.sample if isinstance(cell := row[labels.columns[0]], str)}
    separator = spec.label_separator
    separator = separator_in(cells - {""}, file.work.task) if separator is None else separator
    return Plan(
        table, image, labels, split, group, corners, frame, choices, separator, file.work.task
    )


def _named_labels(table: Table, name: str, image: int) -> LabelColumns:
    if name != ONE_HOT:
        return LabelColumns([columns.named_column(table, name, "label_column")])
    others = set(range(len(table.columns))) - {image, *table.split_flags}
    if not (flags := columns.flag_columns(table, sorted(others))):
        raise NotLabels(f"{quoted(table.name)} has no columns of 0 and 1 to read as {ONE_HOT!r}.")
    return LabelColumns(flags, one_hot=True)


def _header_is_a_row(table: Table, image: int, file: LabelFile) -> bool:
    """In a table of bare ids with no header, the first id looks like a heading."""
    heading = table.columns[image]
    if table.embedded or file.kind == "json" or table.keys[image] in headings.IMAGE_HEADINGS:
        return False
    return not heading.startswith("column ") and bool(file.find(heading))


def _frame_columns(table: Table, top: dict[str, int], corners: Sequence[int]) -> list[int]:
    for subject in ("image", "img", ""):
        if frame := [top[k] for k in (f"{subject}width", f"{subject}height") if k in top]:
            break
    if len(frame) < 2 or subject:
        return frame if len(frame) == 2 else []
    # Some tables give the size of the box under these names.
    rows = [numbers_in([text_of(row[at]) for at in (*corners, *frame)]) for row in table.sample]
    of_the_box = [
        abs(right - left - width) <= 1 and abs(bottom - top - height) <= 1
        for left, top, right, bottom, width, height in filter(None, rows)
    ]
    return [] if sum(of_the_box) >= _NEARLY_ALL * len(of_the_box) else frame
