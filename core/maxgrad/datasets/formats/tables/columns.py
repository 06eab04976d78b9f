"""Which column holds the images, which the labels and which the split."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import Ambiguous, NotLabels, Unrelated
from maxgrad.datasets.formats.tables import headings
from maxgrad.datasets.formats.tables.headings import heading_key
from maxgrad.datasets.formats.tables.rows import Table, text_of
from maxgrad.datasets.matching.finder import Finder, path_of
from maxgrad.datasets.names import clean_label, listed, quoted, split_mentioned, split_named
from maxgrad.datasets.signatures import has_image_suffix

_URI = re.compile(r"(?:https?|s3)://|data:image/", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(?:[.,]0*)?")
_FLAG_WORDS = {"true": True, "yes": True, "x": True, "false": False, "no": False, "": False}
# The `label_column` that means "the 0/1 columns, one a class".
ONE_HOT = "one-hot"
# So many cells of a column are looked up among the images.
_PROBES = 100
# A column of 0 and 1 may hold this share of other cells: a typo, or a row of totals.
_ODD_FLAGS = 0.1
# Another column is as good as `id` if it finds this share of the images that `id` finds.
_AS_GOOD = 0.9
# In fewer rows than this, a column of classes may well never repeat itself.
_FEW_ROWS = 4
# Columns are one-hot if this share of the rows has a single 1. Unrelated columns, such as
# `malignant` and `is_male`, have one in about half.
_ONE_HOT_SHARE = 0.9


@dataclass(frozen=True)
class LabelColumns:
    columns: Sequence[int]
    one_hot: bool = False
    certain: bool = True
    passed_over: Sequence[int] = ()
    """Columns whose heading could be that of labels, but whose cells could not."""


def flag_of(cell: object) -> bool | None:
    text = text_of(cell).lower()
    if text in _FLAG_WORDS:
        return _FLAG_WORDS[text]
    try:
        return {0.0: False, 1.0: True}.get(float(text.replace(",", ".")))
    except ValueError:
        return None


def flag_columns(table: Table, columns: Iterable[int]) -> list[int]:
    """The columns of 0 and 1, but for a typo or a row of totals."""
    found = []
    for at in columns:
        flags = [flag_of(cell) for cell in table.values(at)]
        if table.columns[at] and flags and flags.count(None) <= _ODD_FLAGS * len(flags):
            found.append(at)
    return found


def named_column(table: Table, name: str, field: str, file: LabelFile) -> int:
    for same in (clean_label, heading_key):
        for at, column in enumerate(table.columns):
            if same(column) == same(name) != "":
                return at
    raise NotLabels(
        f"'dataset.{field}' is {quoted(name)}, and {quoted(file.name)} has no such column. "
        f"It has {listed(table.columns, 30)}."
    )


def image_column(
    table: Table, chosen: str | None, file: LabelFile, finder: Finder, without: Iterable[int] = ()
) -> int:
    if chosen:
        return named_column(table, chosen, "image_column", file)
    keys = [heading_key(column) for column in table.columns]
    columns = sorted(table.embedded or set(range(len(keys))) - set(without))
    paths = [at for at in columns if at in table.embedded or _mostly_paths(table.values(at))]
    if len(paths) == 1 and (table.embedded or keys[paths[0]] in headings.FILE_HEADINGS):
        return paths[0]

    fits = {}
    for at in columns:
        if at in paths or (keys[at] and keys[at] not in headings.LABEL_HEADINGS):
            cells = list(dict.fromkeys(table.values(at)))[:_PROBES]
            fits[at] = [finder.find(cell, file.folder).names for cell in cells]
    hits = {at: sum(map(bool, found)) for at, found in fits.items()}

    def rank(at: int) -> tuple[bool, ...]:
        here = hits[at] > max(hits.values()) / 2
        named = keys[at] in headings.IMAGE_HEADINGS
        return (
            here,
            at in paths,
            keys[at] in headings.FILE_HEADINGS,
            named and keys[at] != "id",
            named,
        )

    best = max(map(rank, fits), default=())
    if not any(best):
        raise Unrelated(
            f"No column of {quoted(file.name)} names images of the dataset. Its columns are "
            f"{listed(table.columns, 30) or 'empty'}. Set 'dataset.image_column'."
        )
    first, *others = (at for at in fits if rank(at) == best)
    others += _as_good_as_row_number(table, first, hits)
    if others and not (hits[first] and all(fits[at] == fits[first] for at in others)):
        raise _undecided("images", "image_column", table, [first, *others], file)
    return first


def _as_good_as_row_number(table: Table, at: int, hits: dict[int, int]) -> list[int]:
    """Where images are numbered, an `id` that only counts the rows fits them as well."""
    cells = set(table.values(at))
    if heading_key(table.columns[at]) != "id" or not all(map(str.isdecimal, cells)):
        return []
    return [
        other
        for other, count in hits.items()
        if count >= _AS_GOOD * hits[at] > 0
        and heading_key(table.columns[other]) not in headings.NEVER_LABELS
        and len(set(table.values(other))) >= max(_AS_GOOD * len(cells), _FEW_ROWS)
    ]


def split_flags(table: Table) -> list[int]:
    return [
        at for at, name in enumerate(table.columns) if heading_key(name) in headings.SPLIT_FLAGS
    ]


def split_column(table: Table, without: Iterable[int]) -> int | None:
    for at in sorted(set(range(len(table.columns))) - set(without)):
        key, cells = heading_key(table.columns[at]), table.values(at)
        if key in headings.LABEL_HEADINGS or not cells:
            continue
        if key == "split" or all(map(split_named, cells)):
            return at
        if key in headings.SPLIT_HEADINGS and any(map(split_mentioned, cells)):
            return at
        if key in headings.SPLIT_FLAGS and None not in map(flag_of, cells):
            return at
    return None


def label_columns(
    table: Table, without: Iterable[int], file: LabelFile, finder: Finder
) -> LabelColumns:
    """One column of labels, or one column a class."""
    taken = {*without, *table.embedded, *split_flags(table)}
    others = [at for at in range(len(table.columns)) if at not in taken]
    keys = {at: heading_key(table.columns[at]) for at in others}
    if len(coded := [at for at in others if at in table.code_names]) == 1:
        return LabelColumns(coded)

    flags = flag_columns(table, others)
    always_on = {at for at in flags if all(flag_of(row[at]) is not False for row in table.sample)}
    flags = [at for at in flags if at not in always_on]
    counts = [sum(bool(flag_of(row[at])) for at in flags) for row in table.sample]
    named = [at for at in others if keys[at] in headings.LABEL_HEADINGS and table.values(at)]
    # A class may be called `target`, but then its column is one of a strictly one-hot set.
    if named and not (len(flags) > 2 and set(named) <= set(flags) and set(counts) == {1}):
        return LabelColumns([one_label_column(named, table, file)])

    possible = label_like(table, (at for at in others if at not in always_on))
    filled = sum(any(text_of(row[at]) for at in flags) for row in table.sample)
    if (
        len(flags) > 1
        and set(possible) <= set(flags)
        and counts.count(1) >= _ONE_HOT_SHARE * filled > 0
    ):
        return LabelColumns(flags, one_hot=True)
    blank = any(keys[at] == "label" for at in others)
    if blank or not possible:
        raise NotLabels(
            f"No column of {quoted(file.name)} holds labels. Its columns are "
            f"{listed(table.columns, 30)}. Set 'dataset.label_column'."
        )
    if len(possible) > 1:
        like_folders = [
            at
            for at in possible
            if len(cells := set(table.values(at))) > 1 and cells <= finder.folder_names
        ]
        possible = like_folders or possible
    try:
        at = one_label_column(possible, table, file)
    except Ambiguous as question:
        if len(flags) < 2:
            raise
        raise Ambiguous(
            f"{question} If each 0/1 column is a class, set it to {ONE_HOT!r}."
        ) from None
    if keys[at] in headings.LIKELY_LABEL_HEADINGS:
        return LabelColumns([at])
    rest = [c for c in others if c not in possible and keys[c] not in {"", *headings.NEVER_LABELS}]
    return LabelColumns([at], certain=False, passed_over=rest)


def label_like(table: Table, columns: Iterable[int]) -> list[int]:
    """The columns that could be classes: not bookkeeping, and not different in every row."""
    varied, repeating = [], []
    for at in columns:
        key, cells = heading_key(table.columns[at]), table.values(at)
        if not (cells and key) or key in headings.NEVER_LABELS or _mostly_paths(cells):
            continue
        if any(isinstance(row[at], dict) for row in table.sample):
            continue
        distinct = len(set(cells))
        if distinct < max(len(cells), _FEW_ROWS) or key in headings.LIKELY_LABEL_HEADINGS:
            repeating.append(at)
            if distinct > 1:
                varied.append(at)
    return varied or repeating


def one_label_column(columns: Sequence[int], table: Table, file: LabelFile) -> int:
    """Of `class_id` and `class_name`, which sort the rows alike, the names. Else a question."""
    rows = {tuple(text_of(row[at]) for at in columns) for row in table.sample}
    if any(len({row[place] for row in rows}) != len(rows) for place in range(len(columns))):
        raise _undecided("labels", "label_column", table, columns, file)
    worded = [at for at in columns if not all(map(_NUMBER.fullmatch, table.values(at)))]
    if len({tuple(table.values(at)) for at in worded or columns}) > 1:
        plain = [at for at in worded or columns if heading_key(table.columns[at]) == "label"]
        if len(plain) != 1:
            raise _undecided("labels", "label_column", table, worded or columns, file)
        return plain[0]
    return (worded or columns)[0]


def _undecided(
    what: str, field: str, table: Table, columns: Sequence[int], file: LabelFile
) -> Ambiguous:
    return Ambiguous(
        f"Several columns of {quoted(file.name)} could hold the {what}: "
        f"{listed((table.columns[at] for at in columns), 30)}. "
        f"Set 'dataset.{field}' to one of them."
    )


def _mostly_paths(cells: list[str]) -> bool:
    cells = cells[:_PROBES]
    paths = sum(bool(_URI.match(cell)) or has_image_suffix(path_of(cell)) for cell in cells)
    return 2 * paths > len(cells)
