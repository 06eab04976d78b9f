"""Label Studio's exports: JSON has one record a task; JSON-MIN and CSV have one an annotation."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import AliasChoices, Field

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import Choice
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.label_rows import (
    UNLABELLED,
    Ambiguous,
    LabelRow,
    NotLabels,
    ParsedLabels,
    SkipReason,
    offer,
    one_label,
)
from maxgrad.datasets.formats.records import Record, checked
from maxgrad.datasets.formats.tables import columns
from maxgrad.datasets.formats.tables.label_columns import (
    column_choices,
    label_like,
    one_label_column,
)
from maxgrad.datasets.formats.tables.rows import Row, Table, from_records, text_of
from maxgrad.datasets.items import LabelOrigin, Split
from maxgrad.datasets.matching.finder import Finder
from maxgrad.datasets.text import clean_label, listed, quoted

_SIGNATURE = {"annotationid", "annotator"}
_BOOKKEEPING = _SIGNATURE | {"id", "createdat", "updatedat", "leadtime", "agreement", "history"}
_TASK_FIELDS = {"annotations", "completions", "predictions", "drafts"}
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
    group: str | None
    votes: Counter[Answer] = field(default_factory=Counter)

    def label_row(self) -> LabelRow:
        first, second = [*self.votes.most_common(2), ((), 0), ((), 0)][:2]
        if not first[1]:
            return LabelRow(self.reference, UNLABELLED)
        label = _TIE if first[1] == second[1] else one_label(list(first[0]))
        return LabelRow(self.reference, label, self.split, group=self.group)


@dataclass(frozen=True)
class _TaskColumns:
    """Where a task's own data names its image, split and group."""

    table: Table
    image: int
    split: int | None
    group: int | None

    @classmethod
    def find(
        cls, table: Table, taken: list[int], file: LabelFile, spec: DatasetSpec, finder: Finder
    ) -> Self:
        image = columns.image_column(table, spec.image_column, file, finder, taken)
        split = columns.split_column(table, [*taken, image])
        return cls(table, image, split, columns.group_column(table, spec.group_column, [image]))

    def no_votes(self, number: int, row: Row, file: LabelFile) -> _Votes:
        reference = text_of(row[self.image]) or f"{file.name}#{number}"
        group = None if self.group is None else columns.group_of(row[self.group])
        return _Votes(reference, columns.split_in(self.table, row, self.split), group)

    def origin(self, label: str | None, choices: list[Choice]) -> LabelOrigin:
        group = None if self.group is None else self.table.columns[self.group]
        return LabelOrigin((), label, group, tuple(choices))


def recognises(file: LabelFile) -> bool:
    return _has_tasks(file) or any(set(t.keys) >= _SIGNATURE for t in file.tables)


def read(file: LabelFile, spec: DatasetSpec, finder: Finder) -> ParsedLabels:
    tasks: list[_Votes] = []
    if _has_tasks(file):
        tasks, origin = _from_tasks(file, spec, finder)
    elif file.tables:
        tasks, origin = _from_rows(file.tables[0], file, spec, finder)
    if not any(task.votes for task in tasks):
        raise NotLabels(
            f"{quoted(file.name)} has no submitted annotation with a choice for a whole image; "
            "drafts and predictions are not labels. To teach boxes, export the project as COCO."
        )
    return ParsedLabels([task.label_row() for task in tasks], origin=origin)


def _has_tasks(file: LabelFile) -> bool:
    """A task has `data`, and either what Label Studio adds to it or nothing else."""
    first = {key.lower(): value for record in file.records[:1] for key, value in record.items()}
    is_task = first.keys() & _TASK_FIELDS or first.keys() <= {"id", "data"}
    return isinstance(first.get("data"), dict) and bool(is_task)


def _from_tasks(
    file: LabelFile, spec: DatasetSpec, finder: Finder
) -> tuple[list[_Votes], LabelOrigin]:
    data, answers = [], []
    for record in checked(_Task, file.records, "task", file):
        data.append(record.data)
        submitted = (note for note in record.annotations if not note.cancelled)
        answers.append([(note.ground_truth, _answers(note)) for note in submitted])
    table = from_records(lambda: enumerate(data, 1))
    places = _TaskColumns.find(table, [], file, spec, finder)
    tags = sorted({tag for notes in answers for _, given in notes for tag in given})
    tag = _tag(tags, spec, file)

    tasks = []
    for (number, row), notes in zip(table.rows(), answers, strict=True):
        cast = [(truth, given[tag]) for truth, given in notes if tag in given]
        task = places.no_votes(number, row, file)
        task.votes.update([answer for truth, answer in cast if truth] or [a for _, a in cast])
        tasks.append(task)
    return tasks, places.origin(tag, [_use_tag(other) for other in tags if other != tag])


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
        "Set 'dataset.label_column' to the one that holds the classes.",
        [_use_tag(tag) for tag in tags],
    )


def _use_tag(tag: str) -> Choice:
    return offer(f"The answers under {quoted(tag)}", label_column=tag)


def _from_rows(
    table: Table, file: LabelFile, spec: DatasetSpec, finder: Finder
) -> tuple[list[_Votes], LabelOrigin]:
    taken = [at for at, key in enumerate(table.keys) if key in _BOOKKEEPING]
    places = _TaskColumns.find(table, taken, file, spec, finder)
    taken += [at for at in (places.image, places.split, places.group) if at is not None]
    if spec.label_column:
        label = columns.named_column(table, spec.label_column, "label_column", file)
    else:
        label = _choice_column(table, taken, file)

    tasks: dict[str, _Votes] = {}
    for number, row in table.rows():
        task = places.no_votes(number, row, file)
        task = tasks.setdefault(task.reference, task)
        if answer := _answer_in(row[label]):
            task.votes[answer] += 1
    choices = column_choices(
        table, label_like(table, set(range(len(table.keys))) - {*taken, label})
    )
    return list(tasks.values()), places.origin(table.columns[label], choices)


def _choice_column(table: Table, taken: list[int], file: LabelFile) -> int:
    """A task's own fields sit beside its answers, but are filled before it is annotated."""
    keys = table.keys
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
        possible = usual or label_like(table, possible) or possible
    if not possible:
        raise NotLabels(
            f"No column of {quoted(file.name)} holds choices. To teach boxes, export it as COCO."
        )
    return one_label_column(possible, table, file)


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
