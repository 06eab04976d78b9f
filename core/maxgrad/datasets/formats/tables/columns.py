"""Which column of a table holds the images, which the split and which the group."""

import re
from collections.abc import Iterable, Sequence

from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import Ambiguous, NotLabels, Unrelated, offer
from maxgrad.datasets.formats.tables import headings
from maxgrad.datasets.formats.tables.headings import heading_key
from maxgrad.datasets.formats.tables.rows import Table, text_of
from maxgrad.datasets.images.boxes import FRACTIONS, UPRIGHT_PIXELS, Size, box_of, numbers_in
from maxgrad.datasets.items import Box, Split
from maxgrad.datasets.matching.finder import path_of
from maxgrad.datasets.paths import split_mentioned, split_named
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.datasets.text import clean_label, listed, quoted

# In fewer rows than this, a column of classes may well never repeat itself.
FEW_ROWS = 4
# So many cells of a column are looked up among the images.
_PROBES = 100
# A column of 0 and 1 may hold this share of other cells: a typo, or a row of totals.
_ODD_FLAGS = 0.1
# Another column is as good as `id` if it finds this share of the images that `id` finds.
_AS_GOOD = 0.9
_URI = re.compile(r"(?:https?|s3)://|data:image/", re.IGNORECASE)
_FLAG_WORDS = {"true": True, "yes": True, "x": True, "false": False, "no": False, "": False}
_NO_SPLIT_WORDS = {"unassigned", "unspecified", "unused", "none", "auto", "holdout"}
_NO_GROUP_WORDS = {"", "-", "-1", "?", "na", "n/a", "nan", "none", "null", "unknown"}
_CROP = re.compile(r"(.+)#((?:-?\d+(?:\.\d+)?,){3}-?\d+(?:\.\d+)?)", re.DOTALL)


def flag_of(cell: object) -> bool | None:
    text = text_of(cell).lower()
    if text in _FLAG_WORDS:
        return _FLAG_WORDS[text]
    try:
        return {0.0: False, 1.0: True}.get(float(text.replace(",", ".")))
    except ValueError:
        return None


def flag_columns(table: Table, columns: Iterable[int]) -> list[int]:
    """The columns of 0 and 1."""
    found = []
    for at in columns:
        flags = [flag_of(cell) for cell in table.values(at)]
        if table.columns[at] and flags and flags.count(None) <= _ODD_FLAGS * len(flags):
            found.append(at)
    return found


def column_called(name: str, table: Table) -> int | None:
    for same in (clean_label, heading_key):
        for at, column in enumerate(table.columns):
            if same(column) == same(name) != "":
                return at
    return None


def named_column(table: Table, name: str, field: str) -> int:
    if (at := column_called(name, table)) is None:
        raise NotLabels(
            f"'dataset.{field}' is {quoted(name)}, and {quoted(table.name)} has no such column. "
            f"It has {listed(table.columns, 30)}."
        )
    return at


def image_column(
    table: Table, file: LabelFile, chosen: str | None, without: Iterable[int] = ()
) -> int:
    if chosen:
        return named_column(table, chosen, "image_column")
    keys = table.keys
    columns = sorted(table.embedded or set(range(len(keys))) - set(without))
    paths = [at for at in columns if at in table.embedded or mostly_paths(table.values(at))]
    if len(paths) == 1 and (table.embedded or keys[paths[0]] in headings.FILE_HEADINGS):
        return paths[0]

    matches = {}
    for at in columns:
        if at in paths or (keys[at] and keys[at] not in headings.LABEL_HEADINGS):
            cells = list(dict.fromkeys(table.values(at)))[:_PROBES]
            matches[at] = [file.find(crop_of(cell)[0]) for cell in cells]
    hits = {at: sum(map(bool, found)) for at, found in matches.items()}

    def rank(at: int) -> tuple[bool, ...]:
        finds_images = hits[at] > max(hits.values()) / 2
        named = keys[at] in headings.IMAGE_HEADINGS
        signs = at in paths, keys[at] in headings.FILE_HEADINGS, named and keys[at] != "id", named
        return finds_images, at not in table.nested and (finds_images or any(signs)), *signs

    best = max(map(rank, matches), default=())
    if not any(best):
        raise Unrelated(
            f"No column of {quoted(table.name)} names images of the dataset. Its columns are "
            f"{listed(table.columns, 30) or 'empty'}. Set 'dataset.image_column'."
        )
    first, *others = (at for at in matches if rank(at) == best)
    others += _as_good_as_row_number(table, first, hits)
    if others and not (hits[first] and all(matches[at] == matches[first] for at in others)):
        names = [table.columns[at] for at in (first, *others)]
        raise Ambiguous(
            f"Several columns of {quoted(table.name)} could hold the images: {listed(names, 30)}. "
            "Set 'dataset.image_column' to one of them.",
            [offer(f"The images in {quoted(name)}", image_column=name) for name in names],
        )
    return first


def _as_good_as_row_number(table: Table, at: int, hits: dict[int, int]) -> list[int]:
    """Where images are numbered, an `id` that only counts the rows fits them as well."""
    cells = set(table.values(at))
    if table.keys[at] != "id" or not all(map(str.isdecimal, cells)):
        return []
    return [
        other
        for other, count in hits.items()
        if count >= _AS_GOOD * hits[at] > 0
        and table.keys[other] not in headings.NEVER_LABELS
        and len(set(table.values(other))) >= max(_AS_GOOD * len(cells), FEW_ROWS)
    ]


def split_column(table: Table, without: Iterable[int]) -> int | None:
    for at in sorted(set(range(len(table.columns))) - set(without)):
        key, cells = table.keys[at], table.values(at)
        if key in headings.LABEL_HEADINGS or not cells:
            continue
        words = {cell.lower() for cell in cells}
        assigned = words - _NO_SPLIT_WORDS
        only_splits = all(map(split_named, assigned)) and (assigned or "unassigned" in words)
        if key == "split" or only_splits:
            return at
        if key in headings.SPLIT_HEADINGS and any(map(split_mentioned, cells)):
            return at
        if key in headings.SPLIT_FLAGS and None not in map(flag_of, cells):
            return at
    return None


def split_in(table: Table, row: Sequence[object], at: int | None) -> Split | None:
    if at is None:
        return None
    if sides := headings.SPLIT_FLAGS.get(table.keys[at]):
        return sides[bool(flag_of(row[at]))]
    return split_mentioned(text_of(row[at]))


def group_column(table: Table, chosen: str | None, without: Iterable[int | None]) -> int | None:
    """The column that the request names, or else the one with the most usual name."""
    if chosen is not None:
        return column_called(chosen, table)
    taken = set(without)
    usual = {key: at for at, key in enumerate(table.keys) if at not in taken and table.values(at)}
    # A bare `group` often means treated or control, but not in an export of labels.
    if list(table.keys) in (["id", "label", "group"], ["id", "label", "split", "group"]):
        return usual.get("group")
    return next((usual[key] for key in headings.GROUP_HEADINGS if key in usual), None)


def box_columns(table: Table) -> list[int]:
    """The first columns whose headings state a box, at the top of a record or nested in it."""
    found = {key: at for at, key in enumerate(table.keys)}
    for parts in headings.BOX_HEADINGS:
        for start in (key.removesuffix(parts[0]) for key in found if key.endswith(parts[0])):
            if all(start + part in found for part in parts):
                return [found[start + part] for part in parts]
    return []


def group_of(cell: object) -> str | None:
    text = clean_label(text_of(cell))
    return None if text.lower() in _NO_GROUP_WORDS else text


def mostly_paths(cells: list[str]) -> bool:
    cells = [crop_of(cell)[0] for cell in cells[:_PROBES]]
    paths = sum(bool(_URI.match(cell)) or has_image_suffix(path_of(cell)) for cell in cells)
    return paths > len(cells) / 2


def crop_of(id: str) -> tuple[str, Box | None, Size | None]:
    """The image, the box and its frame. Whole numbers are pixels, and decimals are fractions."""
    if "#" not in id or not (crop := _CROP.fullmatch(id)):
        return id, None, None
    frame = FRACTIONS if "." in crop[2] else UPRIGHT_PIXELS
    return crop[1], box_of(numbers_in(crop[2].split(","))), frame
