"""`path label [index]`, one image a line, as research code and CVAT's ImageNet export write it."""

import re
from functools import partial
from itertools import islice

from maxgrad.contract.base import Notice
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats.label_file import LabelFile, label_file
from maxgrad.datasets.formats.label_rows import (
    Ambiguous,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
    offer,
    one_label,
)
from maxgrad.datasets.formats.tables.headings import IMAGE_HEADINGS, heading_key
from maxgrad.datasets.items import LabelOrigin
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.paths import HELD_OUT, split_named
from maxgrad.datasets.signatures import SUFFIX_PATTERN
from maxgrad.datasets.text import listed, quoted

_CLASS_NAMES_FILE = "synsets.txt"
# A path may hold spaces, so it ends with its suffix; only without one does it end at a space.
_PATH_END = re.compile(rf"{SUFFIX_PATTERN}\"?(?=\s|$)")
_YOLO_BOX = re.compile(r"([01]\.\d+ ){3}[01]\.\d+")
_INTEGER = re.compile(r"-?\d{1,9}")
_SAMPLE_LINES = 100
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
    if not words or re.search("[,;|\t]", path) or words[0][0] in ",;|":
        return False
    return line.count("\t") < 2 or (line.count("\t") == 2 and words[-1].isdecimal())


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    return _read(file, finder, spec.label_column, may_have_index=True)


def _read(
    file: LabelFile, finder: Finder, column: str | None, may_have_index: bool
) -> ParsedLabels:
    lines: list[Line] = []
    for text in map(str.strip, file.lines()):
        if text and not (text.startswith("#") and not _PATH_END.search(text)):
            lines.append(path_and_words(text))
            check_image_count(len(lines), file.work.settings)
    if lines and heading_key(lines[0][0]) in IMAGE_HEADINGS:
        del lines[0]
    if all(not words or _YOLO_BOX.fullmatch(" ".join(words[:4])) for _, words in lines):
        raise NotLabels(f"{quoted(file.name)} has no lines of the form `path label`.")

    if column and (numbered := re.fullmatch(r"column([2-9])", heading_key(column))):
        at = int(numbered[1]) - 2
        rows = [LabelRow(path, one_label(words[at : at + 1])) for path, words in lines]
        return ParsedLabels(rows, origin=LabelOrigin(label_column=column))
    if names := _class_names(file, finder):
        return ParsedLabels([LabelRow(path, _named(words, names)) for path, words in lines])
    splits = [split_named(words[-1]) if len(words) > 1 else None for _, words in lines]
    if all(splits) and len(set(splits)) > 1:
        lines = [(path, words[:-1]) for path, words in lines]
    else:
        splits = [None] * len(lines)
    reread_whole, warnings = None, []
    if may_have_index and _ends_in_index(lines):
        if not all(_INTEGER.fullmatch(words[0]) for _, words in lines if words):
            reread_whole = partial(_read, file, finder, column, may_have_index=False)
            warnings = _doubts_about_index(lines, file)
        lines = [(path, words[:-1]) for path, words in lines]
    if all(len(words) > 1 and all(map(_INTEGER.fullmatch, words)) for _, words in lines):
        if not any(finder.find(path, file.folder).names for path, _ in lines[:_SAMPLE_LINES]):
            raise NotLabels(f"The lines of {quoted(file.name)} do not start with an image's name.")
        raise _which_number(lines, file)
    rows = [
        LabelRow(path, one_label([" ".join(words)]), split)
        for (path, words), split in zip(lines, splits, strict=True)
    ]
    # Text that never repeats is captions, except in a small held-out split.
    repeats = len(rows) <= _FEW_LINES or len({row.label for row in rows}) < len(rows)
    if may_have_index and not repeats and file.split not in HELD_OUT:
        raise NotLabels(f"No two lines of {quoted(file.name)} have the same label.")
    return ParsedLabels(rows, repeats, warnings, reread_whole=reread_whole)


def _which_number(lines: list[Line], file: LabelFile) -> Ambiguous:
    choices = []
    for number, values in enumerate(zip(*(words[:8] for _, words in lines), strict=False), 2):
        if len(distinct := dict.fromkeys(values)) > 1:
            text = f"Column {number} of {quoted(file.name)}: {listed(distinct, 3)}"
            choices.append(offer(text, label_column=f"column {number}"))
    return Ambiguous(
        f"Each line of {quoted(file.name)} has several numbers that could be its label. "
        "Set 'dataset.label_column' to 'column 2' for the first, and so on.",
        choices,
    )


def path_and_words(text: str) -> Line:
    end = _PATH_END.search(text)
    path = text[: end.end()] if end else text.split(maxsplit=1)[0]
    return path.replace('"', ""), text[len(path) :].split()


def _ends_in_index(lines: list[Line]) -> bool:
    """Is the last number a row's or a class's index, and not the end of a label like `type 2`?"""
    labelled = [words for _, words in lines if words]
    if not all(len(words) > 1 and _INTEGER.fullmatch(words[-1]) for words in labelled):
        return False
    pairs = set(map(tuple, labelled))
    one_for_each_class = len({pair[:-1] for pair in pairs}) == len(pairs)
    coded = all(len(words) == 2 and _INTEGER.fullmatch(words[0]) for words in labelled)
    return coded or one_for_each_class or len(pairs) == len(labelled)


def _doubts_about_index(lines: list[Line], file: LabelFile) -> list[Notice]:
    """Classes are numbered without wide gaps. `Boeing 737` and `Airbus 320` are not."""
    labels = {tuple(words) for _, words in lines if words}
    last = max(labels, key=lambda words: int(words[-1]))
    if len({words[:-1] for words in labels}) < len(labels) or int(last[-1]) <= 2 * len(labels):
        return []
    detail = (
        f"In {quoted(file.name)}, the number in {quoted(' '.join(last))} was taken for an index, "
        "and is no part of the label. If it is, save the file as a table with a header."
    )
    return [Notice(code="index_guessed", detail=detail)]


def _class_names(file: LabelFile, finder: Finder) -> list[str]:
    name = finder.exactly(_CLASS_NAMES_FILE, file.folder)
    if name is None:
        return []
    names = label_file(finder.tree, name)
    return [line.strip() for line in names.lines() if line.strip()]


def _named(words: list[str], names: list[str]) -> str | SkipReason:
    """Beside `synsets.txt`, every number is a label, and counts its lines from 0."""
    if not all(map(_INTEGER.fullmatch, words)):
        return one_label([" ".join(words)])
    if not all(0 <= int(word) < len(names) for word in words):
        return SkipReason(
            "bad_row", f"{_CLASS_NAMES_FILE} has no line for {quoted(' '.join(words))}."
        )
    return one_label([names[int(word)] for word in words])
