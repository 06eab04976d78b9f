"""Which of a dataset's images go into a course's bank, and for what."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import torch

from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.courses.authoring.preparation import BankOrder
from maxgrad.datasets import Item
from maxgrad.pipeline.selection import SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.likeness import Likeness

MOST_A_CLASS = 60
FEWEST_A_CLASS = 4
IMAGES_FOR_EACH_USE = 600
"""Practice and the exam get about this many each, so many classes get fewer a class."""
MOST_EXAM_IMAGES = 3000
EXAMPLES_A_CLASS = 3
IMAGES_FOR_EACH_EXAMPLE = 5
"""An example is never asked, so a small class can spare only one."""


@dataclass(frozen=True)
class BankPlan:
    """Rows of the pool, but for `exam`, which has held-out rows."""

    lessons: Mapping[str, list[int]]
    """Each job's teaching set, without the images that have changed or gone."""
    more_practice: Mapping[str, list[int]]
    random_sample: list[int]
    examples: list[int]
    exam: list[int]


def plan_bank(
    features: SplitFeatures,
    lessons: Mapping[str, Sequence[str]],
    order: BankOrder,
    is_as_in_job: Callable[[Item], bool],
    progress: Progress,
) -> BankPlan:
    """`lessons` has each job's ids. Their images must be in the pool."""
    pool, count = features.split.pool, len(features.split.classes)
    row_of = {item.id: row for row, item in enumerate(pool.items) if is_as_in_job(item)}
    taught = {job: [row_of[id] for id in ids if id in row_of] for job, ids in lessons.items()}
    in_lessons = {row for rows in taught.values() for row in rows}
    doubted = {(suspect.held_out, suspect.index) for suspect in features.suspects}
    twins = features.pool.twins
    pictures = range(len(pool.items)) if twins is None else twins.tolist()
    undoubted = [row for row in row_of.values() if (False, row) not in doubted]
    one_of_each = {pictures[row]: row for row in (*undoubted, *in_lessons)}
    trusted = [row for row in undoubted if one_of_each[pictures[row]] == row]
    askable = [
        row
        for row, item in enumerate(features.split.held_out.items)
        if (True, row) not in doubted and is_as_in_job(item)
    ]

    examples = _examples(features, sorted(set(trusted) - in_lessons), progress)
    teachable = sorted(set(trusted) - set(examples))
    each = min(max(IMAGES_FOR_EACH_USE // count, FEWEST_A_CLASS), MOST_A_CLASS)
    each_in_exam = max(each, math.ceil(min(order.exam_images, MOST_EXAM_IMAGES) / count))
    more = {
        job: _after(rows, features, teachable, each, progress) if "adaptive" in order.tutors else []
        for job, rows in taught.items()
    }
    return BankPlan(
        lessons=taught,
        more_practice=more,
        random_sample=_sample(teachable, pool.labels, each) if "random" in order.tutors else [],
        examples=examples,
        exam=_sample(askable, features.split.held_out.labels, each_in_exam),
    )


def _by_class(rows: Sequence[int], labels: Sequence[int]) -> list[list[int]]:
    groups: dict[int, list[int]] = {}
    for row in rows:
        groups.setdefault(labels[row], []).append(row)
    return list(groups.values())


def _sample(rows: Sequence[int], labels: Sequence[int], each: int) -> list[int]:
    shuffled = Random(0).sample(rows, len(rows))
    return [row for group in _by_class(shuffled, labels) for row in group[:each]]


def _examples(features: SplitFeatures, spare: Sequence[int], progress: Progress) -> list[int]:
    """Each class's clearest images, clearest first."""
    if not spare:
        return []
    rows = torch.tensor(spare)
    clarity = Likeness(features.pool, progress).clarity(rows)
    clearest = rows[clarity.argsort(descending=True, stable=True)].tolist()
    return [
        row
        for group in _by_class(clearest, features.split.pool.labels)
        for row in group[: min(math.ceil(len(group) / IMAGES_FOR_EACH_EXAMPLE), EXAMPLES_A_CLASS)]
    ]


def _after(
    lesson: list[int], features: SplitFeatures, teachable: list[int], each: int, progress: Progress
) -> list[int]:
    """What the default teacher would show after `lesson`, up to `each` images a class in all."""
    pool, labels = features.pool, features.split.pool.labels
    allowed = {*lesson, *teachable}
    budget = sum(min(len(group), each) for group in _by_class(list(allowed), labels))
    if budget <= len(lesson):
        return []
    rows = sorted(allowed)
    place = {row: place for place, row in enumerate(rows)}
    required = [place[row] for row in lesson]
    longer = choose_lesson(
        pool.take(torch.tensor(rows)), AlignedTeacher(), budget, required, progress, suspects=()
    )
    return [rows[place] for place in longer.rows[len(lesson) :]]
