"""Names for numbered classes, from another sheet or a file such as `label_map.json`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.per_image.class_lists import read_class_list
from maxgrad.datasets.formats.reading import Reading
from maxgrad.datasets.formats.tables.headings import LABEL_HEADINGS, heading_key
from maxgrad.datasets.formats.tables.rows import numbered, text_of
from maxgrad.datasets.paths import base_of

_ABOUT_CLASSES = re.compile(r"class|categor|label", re.IGNORECASE)
_LARGEST_BYTES = 2 * 10**6


def legends_of(reading: Reading, files: list[LabelFile]) -> dict[str, dict[str, str]]:
    """By file. They must name just the reading's numbers, and all in the same way."""
    is_label = heading_key(reading.column or "label") in LABEL_HEADINGS
    if not (reading.files and reading.has_codes and is_label):
        return {}
    found: list[tuple[str, dict[str, str]]] = []
    for file in files:
        with suppress(MaxgradError):  # a file that cannot be read has its own warning
            if _may_hold_one(file, reading):
                found += ((file.name, it) for it in _legends(file) if _fits(it, reading, file))
    return dict(found) if all(names == found[0][1] for _, names in found) else {}


def _may_hold_one(file: LabelFile, reading: Reading) -> bool:
    if file.name in reading.files:
        return file.kind == "workbook"
    return bool(_ABOUT_CLASSES.search(base_of(file.name))) and file.size <= _LARGEST_BYTES


def _legends(file: LabelFile) -> Iterator[dict[str, str]]:
    if file.kind == "json":
        yield numbered(file.json)
    elif file.is_plain_text:
        yield dict(read_class_list(file).names)
    for table in (table for table in file.tables if len(table.columns) == 2):
        rows = [table.columns, *(row for _, row in table.rows())]
        pairs = [(text_of(row[0]), text_of(row[1])) for row in rows]
        for turned in (pairs, [pair[::-1] for pair in pairs]):
            names = {code: name for code, name in turned if code.isdecimal()}
            if len(names) >= len(pairs) - 1:  # all but a header
                yield names


def _fits(names: dict[str, str], reading: Reading, file: LabelFile) -> bool:
    if names.keys() != reading.classes or len(set(names.values())) < len(names):
        return False
    is_word = all(any(map(str.isalpha, name)) for name in names.values())
    return is_word and not any(file.find(name.split()[0]) for name in names.values())
