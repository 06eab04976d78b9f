"""Which column of a table holds the labels, and which others could."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from maxgrad.contract.errors import Choice
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import MOST_CHOICES, Ambiguous, NotLabels, offer
from maxgrad.datasets.formats.tables import headings
from maxgrad.datasets.formats.tables.columns import FEW_ROWS, flag_columns, flag_of, mostly_paths
from maxgrad.datasets.formats.tables.rows import Table, text_of
from maxgrad.datasets.images.boxes import numbers_in
from maxgrad.datasets.text import clean_label, listed, quoted

# The `label_column` that means "the 0/1 columns, one a class".
ONE_HOT = "one-hot"
_ONE_HOT_CHOICE = offer("One 0/1 column for each class", label_column=ONE_HOT)
# Columns are one-hot if this share of the rows has a single 1. Unrelated columns, such as
# `malignant` and `is_male`, have one in about half.
_ONE_HOT_SHARE = 0.9
_NUMBER = re.compile(r"-?\d+(?:[.,]0*)?")


@dataclass(frozen=True)
class LabelColumns:
    columns: Sequence[int]
    one_hot: bool = False
    is_guess: bool = False
    passed_over: Sequence[int] = ()
    """Columns whose heading could be that of labels, but whose cells could not."""


def find_labels(table: Table, without: Iterable[int | None], file: LabelFile) -> LabelColumns:
    """One column of labels, or one column a class. A nested field counts only by its name."""
    free = _free_columns(table, without)
    nested = label_like(table, (at for at in free if at in table.nested))
    named = [at for at in nested if table.keys[at] in headings.NESTED_LABEL_HEADINGS]
    try:
        top = _among(table, [at for at in free if at not in table.nested], file)
    except (NotLabels, Ambiguous) as error:
        if named and isinstance(error, NotLabels):
            return LabelColumns([one_label_column(named, table)])
        error.choices = [*column_choices(table, named or nested), *error.choices][:MOST_CHOICES]
        raise
    if top.is_guess and not named:
        words = [
            at
            for at in nested
            if not _holds_numbers(table, at) and "class-map" not in table.columns[at]
        ]
        return replace(top, passed_over=[*top.passed_over, *words])
    if not named or top.one_hot:
        return top
    both = [*top.columns, *named]
    if not top.is_guess and not (_holds_numbers(table, both[0]) and _sort_alike(table, both)):
        return top
    return LabelColumns([one_label_column(both, table)])


def other_choices(table: Table, used: LabelColumns, without: Iterable[int | None]) -> list[Choice]:
    """The columns that could have been taken instead."""
    free = _free_columns(table, [*without, *used.columns])
    others = [at for at in label_like(table, free) if len(set(table.values(at))) > 1]
    one_hot = not used.one_hot and _are_one_hot(table, flag_columns(table, others))
    return column_choices(table, others) + [_ONE_HOT_CHOICE] * one_hot


def _free_columns(table: Table, without: Iterable[int | None]) -> list[int]:
    taken = {*without, *table.embedded, *table.split_flags}
    return [
        at
        for at in range(len(table.columns))
        if at not in taken and not (table.nested and _holds_objects(table, at))
    ]


def _among(table: Table, free: list[int], file: LabelFile) -> LabelColumns:
    keys = table.keys
    if len(coded := [at for at in free if at in table.code_names]) == 1:
        return LabelColumns(coded)

    flags = flag_columns(table, free)
    always_on = {at for at in flags if all(flag_of(row[at]) is not False for row in table.sample)}
    flags = [at for at in flags if at not in always_on]
    named = [at for at in free if keys[at] in headings.LABEL_HEADINGS and table.values(at)]
    # A class may be called `target`, but then its column is one of a strictly one-hot set.
    is_class = len(flags) > 2 and set(named) <= set(flags) and set(_ones(table, flags)) == {1}
    if named and not is_class:
        return LabelColumns([one_label_column(named, table)])

    may_overlap = file.work.task != "name" and len(flags) > 1
    possible = label_like(table, (at for at in free if at not in always_on))
    if set(possible) <= set(flags) and (_are_one_hot(table, flags) or may_overlap):
        return LabelColumns(flags, one_hot=True)
    has_blank_labels = any(keys[at] == "label" for at in free)
    if has_blank_labels or not possible:
        raise NotLabels(
            f"No column of {quoted(table.name)} holds labels. Its columns are "
            f"{listed(table.columns, 30)}. Set 'dataset.label_column'."
        )
    if len(possible) > 1:
        possible = [at for at in possible if _names_folders(table, at, file)] or possible
    try:
        at = one_label_column(possible, table)
    except Ambiguous as question:
        if len(flags) < 2:
            raise
        detail = f"{question} If each 0/1 column is a class, set it to {ONE_HOT!r}."
        raise Ambiguous(detail, [*question.choices, _ONE_HOT_CHOICE]) from None
    is_words = not _holds_numbers(table, at)
    if keys[at] in headings.LIKELY_LABEL_HEADINGS or (is_words and _names_folders(table, at, file)):
        return LabelColumns([at])
    ruled_out = {"", *headings.NEVER_LABELS}
    rest = [other for other in free if other not in possible and keys[other] not in ruled_out]
    rest = [other for other in rest if not _holds_measures(table, other)]
    return LabelColumns([at], is_guess=True, passed_over=rest)


def label_like(table: Table, columns: Iterable[int]) -> list[int]:
    """The columns that could be classes: not bookkeeping, and not different in every row."""
    varied, repeating = [], []
    for at in columns:
        key, cells = table.keys[at], table.values(at)
        if not (cells and key) or key in headings.NEVER_LABELS or mostly_paths(cells):
            continue
        if _holds_objects(table, at):
            continue
        distinct = len(set(cells))
        if distinct < max(len(cells), FEW_ROWS) or key in headings.LIKELY_LABEL_HEADINGS:
            repeating.append(at)
            if distinct > 1:
                varied.append(at)
    return varied or repeating


def one_label_column(columns: Sequence[int], table: Table) -> int:
    """Of `class_id` and `class_name`, which sort the rows alike, the names. Else a question."""
    if _sort_alike(table, columns):
        columns = [at for at in columns if not _holds_numbers(table, at)] or columns
        if len({tuple(table.values(at)) for at in columns}) == 1:
            return columns[0]
        if len(plain := [at for at in columns if table.keys[at] == "label"]) == 1:
            return plain[0]
    raise Ambiguous(
        f"Several columns of {quoted(table.name)} could hold the labels: "
        f"{listed((table.columns[at] for at in columns), 30)}. "
        "Set 'dataset.label_column' to one of them.",
        column_choices(table, columns),
    )


def column_choices(table: Table, columns: Iterable[int]) -> list[Choice]:
    """The likeliest headings come first, each with a few of its values."""
    known = headings.LABEL_HEADINGS | headings.LIKELY_LABEL_HEADINGS
    choices = []
    for at in sorted(columns, key=lambda at: table.keys[at] not in known)[:MOST_CHOICES]:
        values = table.code_names.get(at, {}).values() or dict.fromkeys(table.values(at))
        text = f"The column {quoted(table.columns[at])}: {listed(values, 3)}"
        choices.append(offer(text, label_column=table.columns[at]))
    return choices


def names_of_codes(table: Table, at: int) -> dict[str, str]:
    """From a column such as `species`, which sorts the rows just as the numbers in `at` do."""
    for other, key in enumerate(table.keys if _holds_numbers(table, at) else ()):
        could_be = key in headings.LIKELY_LABEL_HEADINGS or re.search("name|label|class|text", key)
        is_other = key not in headings.FILE_HEADINGS and not _holds_numbers(table, other)
        if could_be and is_other and _sort_alike(table, [at, other]):
            rows = (table.light_rows or table.rows)()
            return {text_of(row[at]): clean_label(text_of(row[other])) for _, row in rows}
    return {}


def _ones(table: Table, flags: Sequence[int]) -> list[int]:
    """How many of these columns hold a 1, in each row of the sample."""
    return [sum(bool(flag_of(row[at])) for at in flags) for row in table.sample]


def _are_one_hot(table: Table, flags: Sequence[int]) -> bool:
    filled = sum(any(text_of(row[at]) for at in flags) for row in table.sample)
    return len(flags) > 1 and _ones(table, flags).count(1) >= _ONE_HOT_SHARE * filled > 0


def _sort_alike(table: Table, columns: Sequence[int]) -> bool:
    rows = {tuple(text_of(row[at]) for at in columns) for row in table.sample}
    return all(len({row[n] for row in rows}) == len(rows) for n in range(len(columns)))


def _holds_numbers(table: Table, at: int) -> bool:
    return all(map(_NUMBER.fullmatch, table.values(at)))


def _holds_measures(table: Table, at: int) -> bool:
    return len(set(numbers_in(table.values(at)))) > 1


def _holds_objects(table: Table, at: int) -> bool:
    cells = (row[at] for row in table.sample)
    return any(isinstance(c[0] if isinstance(c, list) and c else c, dict) for c in cells)


def _names_folders(table: Table, at: int, file: LabelFile) -> bool:
    cells = set(table.values(at))
    return len(cells) > 1 and cells <= file.finder.folder_names
