"""`path label [index]`, one image a line, as research code and CVAT's ImageNet export write it."""

import re
from itertools import islice

from maxgrad.datasets.formats.label_file import LabelFile, label_file
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import (
    Ambiguous,
    Confidence,
    LabelRow,
    Labels,
    NotLabels,
    Reading,
    SkipReason,
    labels_in,
    offer,
)
from maxgrad.datasets.formats.tables.headings import IMAGE_HEADINGS, heading_key
from maxgrad.datasets.formats.tables.separators import parts_of, separator_in
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.paths import HELD_OUT, split_named
from maxgrad.datasets.signatures import SUFFIX_PATTERN, has_image_suffix
from maxgrad.datasets.text import listed, quoted

_CLASS_NAMES_FILE = "synsets.txt"
# A path may hold spaces, so it ends with its suffix; only without one does it end at a space.
_PATH_END = re.compile(rf"{SUFFIX_PATTERN}\"?(?=\s|$)")
_YOLO_BOX = re.compile(r"([01]\.\d+ ){3}[01]\.\d+")
_INTEGER = re.compile(r"-?\d{1,9}")
_SAMPLE_LINES = 100
_NEARLY_ALL = 0.8  # a few lines may be there twice
_WHOLE = "rest of line"
# In so few lines, even real labels may never repeat.
_FEW_LINES = 3

Line = tuple[str, list[str]]


def recognises(file: LabelFile) -> bool:
    if file.kind != "text":
        return False
    top = list(islice(filter(None, map(str.strip, file.lines())), _SAMPLE_LINES))
    if all(len(table.columns) < 2 for table in file.tables):
        return any(len(line.split()) > 1 for line in top)
    return all(map(_is_listed, top))


def _is_listed(line: str) -> bool:
    """Tabs, or a comma in every label, make a list look like a table that has no header."""
    if not _PATH_END.search(line):
        return False
    path, words = path_and_words(line)
    if not words or re.search("[,;|\t]", path) or words[0][0] in ",;|{[":
        return False
    return line.count("\t") < 2 or (line.count("\t") == 2 and words[-1].isdecimal())


def read(file: LabelFile) -> Reading:
    lines: list[Line] = []
    for text in map(str.strip, file.lines()):
        if text and not (text.startswith("#") and not _PATH_END.search(text)):
            lines.append(path_and_words(text))
            check_image_count(len(lines), file.work.settings)
    if lines and heading_key(lines[0][0]) in IMAGE_HEADINGS:
        del lines[0]
    if all(not words or _YOLO_BOX.fullmatch(" ".join(words[:4])) for _, words in lines):
        raise NotLabels(f"{quoted(file.name)} has no lines of the form `path label`.")

    column = heading_key(file.spec.label_column or "")
    if column == heading_key(_WHOLE) or re.fullmatch(r"column[2-9]", column):
        part = slice(None) if column.isalpha() else slice(int(column[-1]) - 2, int(column[-1]) - 1)
        rows = [LabelRow(path, labels_in([" ".join(words[part])])) for path, words in lines]
        return Reading(rows, Confidence.STATED, column=file.spec.label_column)
    if name := file.finder.exactly(_CLASS_NAMES_FILE, file.folder):
        names = list(filter(None, map(str.strip, label_file(file.finder.tree, name).lines())))
        return Reading([LabelRow(path, _named(w, names)) for path, w in lines], Confidence.STATED)
    reading = Reading(confidence=Confidence.STATED)
    splits = [split_named(words[-1]) if len(words) > 1 else None for _, words in lines]
    if all(splits) and len(set(splits)) > 1:
        lines = [(path, words[:-1]) for path, words in lines]
    else:
        splits = [None] * len(lines)
    if _ends_in_index([tuple(words) for _, words in lines if words], reading, file):
        lines = [(path, words[:-1]) for path, words in lines]
    texts, separator = [" ".join(words) for _, words in lines], file.spec.label_separator
    separator = separator_in(set(texts) - {""}, file.work.task) if separator is None else separator
    if not separator and all(
        len(words) > 1 and all(map(_INTEGER.fullmatch, words)) for _, words in lines
    ):
        if not any(file.find(path) for path, _ in lines[:_SAMPLE_LINES]):
            raise NotLabels(f"The lines of {quoted(file.name)} do not start with an image's name.")
        raise _which_column(lines, file)
    if _are_columns({tuple(words) for _, words in lines if words}) and not separator:
        raise _which_column(lines, file)
    reading.rows = [
        LabelRow(path, labels_in(parts_of(text, separator)), split)
        for (path, _), text, split in zip(lines, texts, splits, strict=True)
    ]
    # Text that never repeats is captions or a list of classes, except in a small held-out split.
    is_short = len(lines) <= _FEW_LINES and (file.split or has_image_suffix(lines[0][0]))
    if not is_short and len({row.labels for row in reading.rows}) == len(lines):
        if file.split not in HELD_OUT:
            raise NotLabels(f"No two lines of {quoted(file.name)} have the same label.")
        reading.confidence = Confidence.LAST_RESORT
    return reading


def _are_columns(labels: set[tuple[str, ...]]) -> bool:
    """As `cat indoor` and `cat outdoor` may be. `red fox` and `grey wolf` sort the lines alike."""
    sizes = [len(set(column)) for column in zip(*labels, strict=False)]
    if len(set(map(len, labels))) != 1 or sum(size > 1 for size in sizes) < 2:
        return False
    is_model = all(words[-1].isdecimal() for words in labels) and sizes[-1] == len(labels)
    return min(size for size in sizes if size > 1) < len(labels) and not is_model


def _which_column(lines: list[Line], file: LabelFile) -> Ambiguous:
    columns = enumerate(zip(*(words[:8] for _, words in lines if words), strict=False), 2)
    values = {f"column {number}": dict.fromkeys(column) for number, column in columns}
    if not all(map(_INTEGER.fullmatch, lines[0][1])):
        values[_WHOLE] = dict.fromkeys(" ".join(words) for _, words in lines)
    return Ambiguous(
        f"Each line of {quoted(file.name)} has several words that could be its label. Set "
        f"'dataset.label_column' to 'column 2' for the first, and so on, or to {_WHOLE!r}.",
        [
            offer(f"{n.capitalize()}: {listed(v, 3)}", label_column=n)
            for n, v in values.items()
            if len(v) > 1
        ],
    )


def path_and_words(text: str) -> Line:
    end = _PATH_END.search(text)
    path = text[: end.end()] if end else text.split(maxsplit=1)[0]
    return path.replace('"', ""), text[len(path) :].split()


def _ends_in_index(labels: list[tuple[str, ...]], reading: Reading, file: LabelFile) -> bool:
    """Is the last number a row's or a class's index, and not the end of a label like `type 2`?"""
    if not all(len(words) > 1 and _INTEGER.fullmatch(words[-1]) for words in labels):
        return False
    distinct, last = set(labels), max(labels, key=lambda words: int(words[-1]))
    names, numbers = {words[:-1] for words in distinct}, {words[-1] for words in distinct}
    if all(len(words) == 2 and _INTEGER.fullmatch(words[0]) for words in labels):
        counts_rows = len(distinct) > _NEARLY_ALL * len(labels)
        return counts_rows or len(numbers) == 1 or len(names) == len(numbers) == len(distinct)
    # Rows and classes are numbered without wide gaps. `Boeing 737` and `Airbus 320` are not.
    has_gaps = int(last[-1]) - min(int(words[-1]) for words in distinct) > 2 * len(distinct)
    if len(names) < len(distinct):
        is_plain = len(labels) > _SAMPLE_LINES // 10 or not has_gaps
        return len(distinct) == len(labels) and len(names) > 1 and is_plain
    if has_gaps and not _INTEGER.fullmatch(last[0]):
        detail = (
            f"In {quoted(file.name)}, the number in {quoted(' '.join(last))} was taken for an "
            "index, but it may be part of the label."
        )
        reading.choices = [offer(f"With the number: {quoted(' '.join(last))}", label_column=_WHOLE)]
        reading.doubt = detail
    return True


def _named(words: list[str], names: list[str]) -> Labels:
    """Beside `synsets.txt`, every number is a label, and counts its lines from 0."""
    if not all(map(_INTEGER.fullmatch, words)):
        return labels_in([" ".join(words)])
    if not all(0 <= int(word) < len(names) for word in words):
        return SkipReason("bad_row", f"{_CLASS_NAMES_FILE} has no line for {listed(words)}.")
    return labels_in(names[int(word)] for word in words)


LAYOUT = OneFile("list", recognises, read, is_generic=True)
