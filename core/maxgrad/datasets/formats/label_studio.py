"""Label Studio's exports: JSON has one record a task; JSON-MIN and CSV have one an annotation."""

from dataclasses import replace
from typing import Any

from pydantic import AliasChoices, Field

from maxgrad.datasets.formats.annotations import Record, checked, one_field
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.layout import OneFile
from maxgrad.datasets.formats.reading import UNLABELLED, NotLabels, Reading, labels_in
from maxgrad.datasets.formats.tables import columns, label_columns
from maxgrad.datasets.formats.tables.nested import decoded
from maxgrad.datasets.formats.tables.plan import Plan
from maxgrad.datasets.formats.tables.rows import Table, from_records, text_of
from maxgrad.datasets.formats.votes import by_majority
from maxgrad.datasets.text import clean_label, quoted

_SIGNATURE = {"annotationid", "annotator"}
_BOOKKEEPING = _SIGNATURE | {"id", "createdat", "updatedat", "leadtime", "agreement", "history"}
_TASK_FIELDS = {"annotations", "completions", "predictions", "drafts"}

Answer = list[tuple[str, ...]]
"""Each thing that was picked is a path, which is one step long unless the choices are nested."""


class _Value(Record):
    choices: tuple[str | tuple[str, ...], ...] = ()
    taxonomy: tuple[tuple[str, ...], ...] = ()
    region: Any = Field(None, validation_alias=AliasChoices("x", "points", "rle"))

    def answer(self) -> Answer:
        picked = (*self.choices, *self.taxonomy) if self.region is None else ()
        paths = [tuple(map(clean_label, [p] if isinstance(p, str) else p)) for p in picked if p]
        # Ticking a nested choice may tick the one above it too.
        return [p for p in paths if not any(other[: len(p)] == p != other for other in paths)]


class _Result(Record):
    from_name: str = ""
    value: _Value = Field(default_factory=_Value)


class _Annotation(Record):
    result: tuple[_Result, ...] = ()
    cancelled: bool = Field(False, validation_alias=AliasChoices("was_cancelled", "skipped"))
    ground_truth: bool = False

    def answers(self) -> dict[str, Answer]:
        found: dict[str, Answer] = {}
        for result in () if self.cancelled else self.result:
            if answer := result.value.answer():
                found.setdefault(clean_label(result.from_name).lower(), []).extend(answer)
        return found


class _Task(Record):
    data: dict[str, Any]
    annotations: tuple[_Annotation, ...] = Field(
        (), validation_alias=AliasChoices("annotations", "completions")
    )


def recognises(file: LabelFile) -> bool:
    return _has_tasks(file) or any(set(table.keys) >= _SIGNATURE for table in file.tables)


def _has_tasks(file: LabelFile) -> bool:
    """A task has `data`, and either what Label Studio adds to it or nothing else."""
    first = {key.lower(): value for record in file.records[:1] for key, value in record.items()}
    is_task = first.keys() & _TASK_FIELDS or first.keys() <= {"id", "data"}
    return isinstance(first.get("data"), dict) and bool(is_task)


def read(file: LabelFile) -> Reading:
    has_tasks = _has_tasks(file) or not file.tables
    tasks = list(checked(_Task, file.records, "task", file)) if has_tasks else []
    table = from_records(file.name, [task.data for task in tasks]) if has_tasks else file.tables[0]
    taken = [at for at, key in enumerate(table.keys) if key in _BOOKKEEPING and not has_tasks]
    image = columns.image_column(table, file, file.spec.image_column, taken)
    split = columns.split_column(table, [*taken, image])
    group = columns.group_column(table, file.spec.group_column, [image])
    free = [at for at in range(len(table.keys)) if at not in (*taken, image, split, group)]
    reading, answers = _of_tasks(tasks, file) if has_tasks else _of_rows(table, free, file)
    if not any(map(any, answers)):
        raise NotLabels(
            f"{quoted(file.name)} has no submitted annotation with a choice for a whole image; "
            "drafts and predictions are not labels. To teach boxes, export the project as COCO."
        )
    plan, votes = Plan(table, image, label_columns.LabelColumns([]), split, group), []
    for (number, row), given in zip(table.rows(), answers, strict=True):
        task = plan.row(text_of(row[image]), number, row, UNLABELLED)
        cast = [labels_in(map("/".join, answer)) if answer else () for answer in given]
        votes += [replace(task, labels=labels) for labels in cast] or [task]
    rows = by_majority(enumerate(votes), file.work.task)
    paths = {path for given in answers for answer in given for path in answer if path[1:]}
    parents = {"/".join(path): "/".join(path[:-1]) for path in paths}
    return replace(reading, rows=rows, parents=parents, group_column=plan.group_column)


def _of_tasks(tasks: list[_Task], file: LabelFile) -> tuple[Reading, list[list[Answer]]]:
    notes = [[(n, n.answers()) for n in task.annotations if not n.cancelled] for task in tasks]
    tags: dict[str, list[str]] = {}
    for name, answer in (pair for task in notes for _, given in task for pair in given.items()):
        tags.setdefault(name, []).extend(path[-1] for path in answer)
    tag, choices = one_field(tags, "tag", file)
    answers = []
    for task in notes:
        cast = [(note.ground_truth, given.get(tag or "", [])) for note, given in task]
        answers.append([a for is_truth, a in cast if is_truth and a] or [a for _, a in cast])
    return Reading(column=tag, choices=choices), answers


def _of_rows(table: Table, free: list[int], file: LabelFile) -> tuple[Reading, list[list[Answer]]]:
    if file.spec.label_column:
        label = columns.named_column(table, file.spec.label_column, "label_column")
    else:
        label = _choice_column(table, free)
    choices = label_columns.column_choices(
        table, label_columns.label_like(table, set(free) - {label})
    )
    answers = [[answer] if (answer := _answer_in(row[label])) else [] for _, row in table.rows()]
    return Reading(column=table.columns[label], choices=choices), answers


def _choice_column(table: Table, free: list[int]) -> int:
    """A task's own fields sit beside its answers, but are filled before it is annotated."""
    note = columns.column_called("annotation_id", table)
    open_tasks = [row for row in table.sample if note is not None and not text_of(row[note])]
    possible = [
        at
        for at in free
        if not any(text_of(row[at]) for row in open_tasks)
        and any(_answer_in(row[at]) for row in table.sample)
    ]
    if not possible:
        why = f"No column of {quoted(table.name)} holds choices. To teach boxes, export it as COCO."
        raise NotLabels(why)
    usual = [at for at in possible if table.keys[at] == "choice"]
    return label_columns.one_label_column(
        usual or label_columns.label_like(table, possible) or possible, table
    )


def _answer_in(cell: object) -> Answer:
    """One choice is written as it is. Several are an object, which CSV holds as JSON text."""
    try:
        cell = decoded(cell)
        parts = cell if isinstance(cell, list) else [cell]
        values = (
            p if isinstance(p, dict) else {"choices": [p if isinstance(p, list) else text_of(p)]}
            for p in parts
        )
        return [path for value in values for path in _Value.model_validate(value).answer()]
    except (ValueError, RecursionError):
        return []


LAYOUT = OneFile("label-studio", recognises, read, has_columns=True)
