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
from maxgrad.datasets.text import listed

_LARGEST_BYTES = 2 * 10**6


def legends_of(reading: Reading, files: list[LabelFile]) -> dict[str, dict[str, str]]:
    """By file. They must name just the reading's numbers, and all in the same way."""
    is_label = heading_key(reading.column or "label") in LABEL_HEADINGS
    if not (reading.files and reading.has_codes and is_label):
        return {}
    beside = [it for it in files if it.name not in reading.files and _is_about_classes(it.name)]
    workbooks = [it for it in files if it.name in reading.files and it.kind == "workbook"]
    found: list[tuple[str, dict[str, str]]] = []
    for file in beside + workbooks:
        with suppress(MaxgradError):
            found += ((file.name, it) for it in _legends(file) if _fits(it, reading, file))
    if found and all(names == found[0][1] for _, names in found):
        return dict(found)
    if beside and not beside[0].spec.class_names:
        beside[0].work.skip_log.warn(
            "unnamed_classes",
            f"The classes stay numbers, since {listed(it.name for it in beside)} did not give one "
            "name for each, as a list or in two columns. To name them, set 'dataset.class_names'.",
        )
    return {}


def _is_about_classes(name: str) -> bool:
    return bool(re.search(r"class|categor|label", base_of(name), re.IGNORECASE))


def _legends(file: LabelFile) -> Iterator[dict[str, str]]:
    if file.size > _LARGEST_BYTES:
        return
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
