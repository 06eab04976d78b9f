"""The paper's teacher: each round, teach the images whose loss has the largest gradient.

Wang, Nagrecha and Vasconcelos, "Gradient-based Algorithms for Machine Teaching", CVPR 2021.
"""

import math
from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor

from maxgrad.contract.teachers import MaxGradTeacher
from maxgrad.teaching.classes import balanced_weights, open_rows
from maxgrad.teaching.likeness import Likeness
from maxgrad.teaching.records import Examples, Lesson, Pick
from maxgrad.teaching.students.finetune import FinetunedStudent
from maxgrad.teaching.students.frozen import FrozenStudent
from maxgrad.teaching.teachers import TeachingTask


class GradientStudent(Protocol):
    def learn(self, taught: Sequence[int]) -> None:
        """Learn these pool rows, starting from what is already known."""

    def log_scores(self, rows: Tensor) -> Tensor:
        """[len(rows)], float64: the logarithm of the paper's score for these pool rows."""

    def class_scores(self, held_out: Examples) -> Tensor:
        """[len(held_out), C]: ⟨f(x), y^k⟩. The largest is the student's answer."""


def teach(spec: MaxGradTeacher, task: TeachingTask) -> Lesson:
    """Rounds of `spec.per_round` picks. The student then learns the whole lesson and is tested."""
    pool, budget, held_out, progress = task.pool, task.budget, task.held_out, task.progress
    taught = list(task.required)

    progress.update("selecting", len(taught), budget)
    students = _students(spec, task)
    # An untrained student gives every image the same score: that of f = 0.
    tie = math.log(len(students) * pool.class_count**2)
    scores = torch.full((len(pool),), tie, dtype=torch.float64)

    while len(taught) < budget:
        if taught:
            for student in students:
                student.learn(taught)
            rows = _worth_scoring(task, taught, spec.per_round)
            # Several students' risks add up, and so do their squared gradients.
            scores[rows] = torch.stack([each.log_scores(rows) for each in students]).logsumexp(0)
        ranking = scores if taught else Likeness(pool, progress).typicality(torch.arange(len(pool)))
        for _ in range(min(spec.per_round, budget - len(taught))):
            rows = task.candidates(taught).nonzero()[:, 0]
            taught.append(int(rows[ranking[rows].argmax()]))
            progress.update("selecting", len(taught), budget)

    # A taught row is never scored again, so it still has the score that it was chosen for.
    picks = tuple(Pick(row, float(scores[row])) for row in taught)
    if held_out is None or not len(held_out):
        return Lesson(picks)
    for student in students:
        student.learn(taught)
    return Lesson(picks, student_accuracy=_accuracy(students, held_out))


def _students(spec: MaxGradTeacher, task: TeachingTask) -> list[GradientStudent]:
    pool, progress = task.pool, task.progress
    if spec.student == "frozen":
        return [FrozenStudent(pool, backbone, progress) for backbone in range(len(pool.features))]
    if task.make_trainee is None:
        raise ValueError("the fine-tuned student needs a Trainee")
    trainee = task.make_trainee()
    spec.check_workload(len(pool), task.budget - len(task.required), trainee.max_passes)
    return [FinetunedStudent(pool, trainee, spec.training, spec.seed, progress)]


def _worth_scoring(task: TeachingTask, taught: list[int], per_round: int) -> Tensor:
    """The rows that a whole round could take: under `balance`, about half of the pool."""
    is_open = task.candidates(taught)
    if len(task.pool.labels[is_open].unique()) < per_round or (task.classes and per_round > 1):
        is_open = open_rows(task.pool, taught, balance=False)
    return is_open.nonzero()[:, 0]


def _accuracy(students: list[GradientStudent], held_out: Examples) -> float:
    """Class-balanced, and the mean over the students."""
    answers = torch.stack([student.class_scores(held_out).argmax(dim=1) for student in students])
    right = (answers == held_out.labels).double().mean(dim=0)
    return round(float(right @ balanced_weights(held_out.labels)), 4)
