"""Zooniverse's classifications: a row for each volunteer and subject, with JSON in its cells."""

import re
from collections.abc import Iterator
from typing import Any

from maxgrad.datasets.formats.annotations import one_field
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import UNLABELLED, LabelRow, NotLabels, Reading, labels_in
from maxgrad.datasets.formats.tables.nested import decoded
from maxgrad.datasets.formats.votes import by_majority
from maxgrad.datasets.signatures import has_image_suffix
from maxgrad.datasets.text import quoted

_COLUMNS = ("workflowid", "annotations", "subjectdata")
_ICON = re.compile(r"!\[[^\]]*\]\([^)]*\)")


def recognises(file: LabelFile) -> bool:
    return any(set(_COLUMNS) <= set(table.keys) for table in file.tables)


def read(file: LabelFile) -> Reading:
    found: list[tuple[list[str], dict[tuple[str, str], list[str]]]] = []
    for table in file.tables if recognises(file) else ():
        for _, row in table.rows() if set(_COLUMNS) <= set(table.keys) else ():
            workflow, notes, subjects = (decoded(row[table.keys.index(key)]) for key in _COLUMNS)
            found.append((_images(subjects), {(str(workflow), t): a for t, a in _answers(notes)}))
    examples = {key: answer for _, answers in found for key, answer in answers.items() if answer}
    if not (examples and any(images for images, _ in found)):
        raise NotLabels(
            f"{quoted(file.name)} has no answers to a question or a survey about subjects with a "
            "file name in their metadata. Drawings are not read."
        )
    has_one_workflow = len({workflow for workflow, _ in examples}) == 1
    keys = {key[1] if has_one_workflow else "/".join(key): key for key in examples}
    name, choices = one_field({name: examples[key] for name, key in keys.items()}, "task", file)
    votes = []
    for number, (images, answers) in enumerate(found):
        answer = answers.get(keys[name or ""])
        labels = () if answer == [] else labels_in(answer or ()) or UNLABELLED
        group = images[0] if images[1:] else None  # The frames of one subject belong together.
        votes += [(number, LabelRow(image, labels, group=group)) for image in images]
    return Reading(by_majority(votes, file.work.task), column=name, choices=choices)


def _images(subjects: Any) -> list[str]:
    """A subject's metadata is its manifest's row, in which any column may name the files."""
    rows = subjects.values() if isinstance(subjects, dict) else ()
    cells = [cell for row in rows if isinstance(row, dict) for cell in row.values()]
    names = list(dict.fromkeys(c for c in cells if isinstance(c, str) and has_image_suffix(c)))
    return [name for name in names if "://" not in name] or names


def _answers(notes: Any) -> Iterator[tuple[str, list[str]]]:
    """A question has texts, a survey has choices, a dropdown has labels, and a combo has tasks."""
    for note in notes if isinstance(notes, list) else ():
        if isinstance(note, dict) and "task" in note and note.get("value") is not None:
            parts = note["value"] if isinstance(note["value"], list) else [note["value"]]
            texts = [p.get("choice", p.get("label")) if isinstance(p, dict) else p for p in parts]
            if all(isinstance(text, str) for text in texts):
                yield str(note["task"]), [_ICON.sub("", str(text)) for text in texts]
            yield from _answers(parts)


LAYOUT = OneFile("zooniverse", recognises, read)
