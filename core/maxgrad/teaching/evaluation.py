"""How simulated students do on held-out images after a lesson, and after random ones."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from maxgrad.contract.result import CurvePoint, Evaluation
from maxgrad.features.threads import run_in_threads
from maxgrad.support.progress import SILENT, Progress
from maxgrad.teaching.classes import (
    balanced_sample,
    balanced_weights,
    open_rows,
    presence_weights,
    rows_by_class,
)
from maxgrad.teaching.records import Examples
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.students.simulated import STUDENTS, judge_presence
from maxgrad.teaching.teachers.random import draw_rows

RANDOM_LESSONS, FEWEST_RANDOM_LESSONS = 30, 2
BASELINE_WORK = 4e8
"""Long lessons cost more to learn and differ less from one another, so fewer are drawn."""
CURVE_SHARE = 1 / 16
"""Of that work, for each point before the last."""
CURVE_POINTS = 6
TEST_SAMPLE = 5000
"""Enough to measure an accuracy to within about a point."""
BATCH_CELLS = 2**20
"""Lessons are learned together until their largest tensor has this many numbers."""


class StudentTest:
    """Held-out images, put to every simulated student on each backbone's pooled output."""

    def __init__(self, pool: Examples, held_out: Examples) -> None:
        self._pool = pool
        self._spaces = [UnitSpace.of(seen.layers[-1]) for seen in pool.features]
        self.questions = held_out.take(balanced_sample(rows_by_class(held_out), TEST_SAMPLE))

    def accuracies(self, lessons: Tensor, progress: Progress = SILENT, threads: int = 1) -> Tensor:
        """Class-balanced accuracy [B, backbones, students] after lessons [B, n] of pool rows."""
        marks = []
        for backbone, space in enumerate(self._spaces):
            asked = space(self.questions.features[backbone].layers[-1])
            cells = max(asked.shape) * max(lessons.shape[1], self._pool.class_count)
            batches = lessons.split(max(1, BATCH_CELLS // cells))
            mark = partial(self._mark, backbone, asked, progress)
            marks.append(torch.cat([*run_in_threads(mark, batches, threads, progress)]))
        return torch.stack(marks, 1)

    def _mark(self, backbone: int, asked: Tensor, progress: Progress, lessons: Tensor) -> Tensor:
        """[B, students]."""
        pool, right = self._pool, self.questions.labels
        shown = self._spaces[backbone](pool.features[backbone].layers[-1][lessons])
        if pool.present is not None and (truth := self.questions.present) is not None:
            claims = judge_presence(shown, pool.present[lessons].float(), asked, progress)
            return ((claims == truth) * presence_weights(truth)).sum((2, 3))
        answers = one_hot(pool.labels[lessons], pool.class_count).float()
        given = [learn(shown, answers, asked, progress).argmax(2) for learn in STUDENTS.values()]
        return ((torch.stack(given, 1) == right) * balanced_weights(right)).sum(2)


def random_lessons(pool: Examples, size: int, seed: int) -> Tensor:
    """[RANDOM_LESSONS, size] class-balanced lessons. A smaller size gives their prefixes."""
    if pool.present is not None:
        pool_sample = balanced_sample(rows_by_class(pool), max(TEST_SAMPLE, 2 * size))
        sample = replace(pool, features=()).take(pool_sample)
        chances = (Random(f"baseline {seed} {number}") for number in range(RANDOM_LESSONS))
        return pool_sample[torch.tensor([_covering(sample, size, chance) for chance in chances])]
    groups = [rows.tolist() for rows in rows_by_class(pool)]
    return torch.tensor(
        [
            draw_rows([list(rows) for rows in groups], size, Random(f"baseline {seed} {number}"))
            for number in range(RANDOM_LESSONS)
        ]
    )


def _covering(pool: Examples, size: int, chance: Random) -> list[int]:
    """Random photos that show the classes in turn, present and absent."""
    lesson: list[int] = []
    while len(lesson) < size:
        rows = open_rows(pool, lesson, balance=True).nonzero()[:, 0]
        lesson.append(int(rows[chance.randrange(len(rows))]))
    return lesson


def _affordable(work: float, size: int, classes: int) -> int:
    """How many lessons of this size `work` pays for. The cost is that of the logistic student."""
    cost = size * min(size, 512) * (classes + 50)
    return min(max(int(work / cost), FEWEST_RANDOM_LESSONS), RANDOM_LESSONS)


def evaluate(
    pool: Examples,
    held_out: Examples,
    taught: Sequence[int],
    seed: int,
    progress: Progress = SILENT,
    student_accuracy: float | None = None,
    threads: int = 1,
) -> Evaluation | None:
    """None when nothing can be tested. `seed` draws the random lessons."""
    if not len(held_out) or (
        held_out.present is not None and not presence_weights(held_out.present).any()
    ):
        return None
    test = StudentTest(pool, held_out)
    lessons = torch.cat([torch.tensor([taught]), random_lessons(pool, len(taught), seed)])
    sizes = sorted({-(-len(taught) * step // CURVE_POINTS) for step in range(1, CURVE_POINTS + 1)})
    curve: list[CurvePoint] = []
    for size in sizes:
        progress.update("evaluating", len(curve), len(sizes))
        work = BASELINE_WORK * (1 if size == len(taught) else CURVE_SHARE)
        count = 1 + _affordable(work, size, pool.class_count)
        marks = test.accuracies(lessons[:count, :size], progress, threads).mean((1, 2))
        ours, baseline = round(float(marks[0]), 4), round(float(marks[1:].mean()), 4)
        curve.append(CurvePoint(size=size, accuracy=ours, random_accuracy=baseline))
    progress.update("evaluating", len(sizes), len(sizes))
    return Evaluation(
        accuracy=curve[-1].accuracy,
        random_accuracy=curve[-1].random_accuracy,
        curve=curve,
        held_out=len(test.questions),
        student_accuracy=student_accuracy,
    )
