"""Label Studio's exports: JSON has one record a task; JSON-MIN and CSV have one an annotation."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from pydantic import AliasChoices, Field

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import (
    UNLABELLED,
    Ambiguous,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
    one_label,
)
from maxgrad.datasets.formats.records import Record, checked
from maxgrad.datasets.formats.tables import columns
from maxgrad.datasets.formats.tables.headings import heading_key
from maxgrad.datasets.formats.tables.rows import Table, from_records, text_of
from maxgrad.datasets.items import Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.names import clean_label, listed, quoted, split_mentioned

_SIGNATURE = {"annotationid", "annotator"}
_BOOKKEEPING = _SIGNATURE | {"id", "createdat", "updatedat", "leadtime", "agreement", "history"}
_TIE = SkipReason("tie", "Its annotators disagree, and none of their answers has more votes.")

Answer = tuple[str, ...]


class _Value(Record):
    choices: tuple[str | tuple[str, ...], ...] = ()
    taxonomy: tuple[tuple[str, ...], ...] = ()
    region: Any = Field(None, validation_alias=AliasChoices("x", "points", "rle"))

    def answer(self) -> Answer:
        """A nested choice is a path, of which the last step is the class."""
        if self.region is not None:
            return ()
        picked = [p if isinstance(p, str) else p[-1] for p in (*self.choices, *self.taxonomy) if p]
        return tuple(sorted(set(map(clean_label, picked))))


class _Result(Record):
    from_name: str = ""
    value: _Value | None = None


class _Annotation(Record):
    result: tuple[_Result, ...] = ()
    cancelled: bool = Field(False, validation_alias=AliasChoices("was_cancelled", "skipped"))
    ground_truth: bool = False


class _Task(Record):
    data: dict[str, Any]
    annotations: tuple[_Annotation, ...] = Field(
        (), validation_alias=AliasChoices("annotations", "completions")
    )


@dataclass(slots=True)
class _Votes:
    """How often the annotators gave each answer for one image."""

    reference: str
    split: Split | None
    votes: Counter[Answer] = field(default_factory=Counter)

    def label_row(self) -> LabelRow:
        first, second = [*self.votes.most_common(2), ((), 0), ((), 0)][:2]
        if not first[1]:
            return LabelRow(self.reference, UNLABELLED)
        return LabelRow(
            self.reference, _TIE if first[1] == second[1] else one_label(list(first[0])), self.split
        )


def recognises(file: LabelFile) -> bool:
    return _has_tasks(file) or any(
        set(map(heading_key, t.columns)) >= _SIGNATURE for t in file.tables
    )


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    if _has_tasks(file):
        tasks = _from_tasks(file, spec, finder)
    else:
        tasks = [b for table in file.tables[:1] for b in _from_rows(table, file, spec, finder)]
    if not any(task.votes for task in tasks):
        raise NotLabels(
            f"{quoted(file.name)} has no submitted annotation with a choice for a whole image; "
            "drafts and predictions are not labels. To teach boxes, export the project as COCO."
        )
    return ParsedLabels([task.label_row() for task in tasks])


def _has_tasks(file: LabelFile) -> bool:
    return any(
        key.lower() == "data" and isinstance(value, dict)
        for record in file.records[:1]
        for key, value in record.items()
    )


def _from_tasks(file: LabelFile, spec: DatasetSpec, finder: Finder) -> list[_Votes]:
    data, answers = [], []
    for task in checked(_Task, file.records, "task", file):
        data.append(task.data)
        answers.append([(n.ground_truth, _answers(n)) for n in task.annotations if not n.cancelled])
    table = from_records(lambda: enumerate(data, 1))
    image = columns.image_column(table, spec.image_column, file, finder)
    split = columns.split_column(table, [image])
    tag = _tag(sorted({tag for task in answers for _, given in task for tag in given}), spec, file)

    tasks = []
    for (number, row), notes in zip(table.rows(), answers, strict=True):
        cast = [(truth, given[tag]) for truth, given in notes if tag in given]
        votes = [answer for truth, answer in cast if truth] or [answer for _, answer in cast]
        side = None if split is None else split_mentioned(text_of(row[split]))
        tasks.append(_Votes(text_of(row[image]) or f"{file.name}#{number}", side, Counter(votes)))
    return tasks


def _answers(annotation: _Annotation) -> dict[str, Answer]:
    found: dict[str, Answer] = {}
    for result in annotation.result:
        if result.value and (answer := result.value.answer()):
            tag = clean_label(result.from_name).lower()
            found[tag] = found.get(tag, ()) + answer
    return found


def _tag(tags: list[str], spec: DatasetSpec, file: LabelFile) -> str | None:
    wanted = spec.label_column and clean_label(spec.label_column).lower()
    if wanted in tags or not tags:
        return wanted
    if len(tags) == 1 and not wanted:
        return tags[0]
    raise Ambiguous(
        f"{quoted(file.name)} has answers under the tags {listed(tags, 30)}. "
        "Set 'dataset.label_column' to the one that holds the classes."
    )


def _from_rows(table: Table, file: LabelFile, spec: DatasetSpec, finder: Finder) -> list[_Votes]:
    keys = [heading_key(column) for column in table.columns]
    taken = [at for at, key in enumerate(keys) if key in _BOOKKEEPING]
    image = columns.image_column(table, spec.image_column, file, finder, taken)
    split = columns.split_column(table, [*taken, image])
    if spec.label_column:
        label = columns.named_column(table, spec.label_column, "label_column", file)
    else:
        label = _choice_column(table, keys, {*taken, image, split}, file)

    tasks: dict[str, _Votes] = {}
    for number, row in table.rows():
        reference = text_of(row[image]) or f"{file.name}#{number}"
        side = None if split is None else split_mentioned(text_of(row[split]))
        task = tasks.setdefault(reference, _Votes(reference, side))
        if answer := _answer_in(row[label]):
            task.votes[answer] += 1
    return list(tasks.values())


def _choice_column(table: Table, keys: list[str], taken: set[int | None], file: LabelFile) -> int:
    """A task's own fields sit beside its answers, but are filled before it is annotated."""
    note = keys.index("annotationid") if "annotationid" in keys else None
    open_tasks = [row for row in table.sample if note is not None and not text_of(row[note])]
    possible = [
        at
        for at in range(len(keys))
        if at not in taken
        and not any(text_of(row[at]) for row in open_tasks)
        and any(_answer_in(row[at]) for row in table.sample)
    ]
    if len(possible) > 1:
        usual = [at for at in possible if keys[at] == "choice"]
        possible = usual or columns.label_like(table, possible) or possible
    if not possible:
        raise NotLabels(
            f"No column of {quoted(file.name)} holds choices. To teach boxes, export it as COCO."
        )
    return columns.one_label_column(possible, table, file)


def _answer_in(cell: object) -> Answer:
    """One choice is written as it is. Several are an object, which CSV holds as JSON text."""
    try:
        if isinstance(cell, str) and cell.startswith(('{"', '[{"', '["')):
            cell = json.loads(cell)
        if not isinstance(cell, dict | list):
            return (label,) if (label := clean_label(text_of(cell))) else ()
        parts = cell if isinstance(cell, list) else [cell]
        values = [
            _Value.model_validate(p if isinstance(p, dict) else {"choices": [p]}) for p in parts
        ]
    except (ValueError, RecursionError):
        return ()
    return tuple(sorted({label for value in values for label in value.answer()}))
