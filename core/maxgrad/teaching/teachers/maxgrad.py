"""The paper's teacher: each round, teach the images whose loss has the largest gradient.

Wang, Nagrecha and Vasconcelos, "Gradient-based Algorithms for Machine Teaching", CVPR 2021.
"""

import math
from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import MaxGradTeacher
from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import balanced_weights, open_rows
from maxgrad.teaching.likeness import Likeness
from maxgrad.teaching.records import Examples, Lesson, Pick
from maxgrad.teaching.students.finetune import FinetunedStudent, Trainee
from maxgrad.teaching.students.frozen import FrozenStudent


class GradientStudent(Protocol):
    def learn(self, taught: Sequence[int]) -> None:
        """Learn these pool rows, starting from what is already known."""

    def log_scores(self, rows: Tensor) -> Tensor:
        """[len(rows)], float64: the logarithm of the paper's score for these pool rows."""

    def class_scores(self, held_out: Examples) -> Tensor:
        """[len(held_out), C]: ⟨f(x), y^k⟩. The largest is the student's answer."""


def teach_maxgrad(
    pool: Examples,
    spec: MaxGradTeacher,
    budget: int,
    required: Sequence[int],
    progress: Progress,
    trainee: Trainee | None = None,
    held_out: Examples | None = None,
) -> Lesson:
    """The `required` rows, then rounds of `spec.per_round` picks up to `budget`.

    The fine-tuned student needs `trainee`. With `held_out`, the student learns the finished lesson
    and is tested on it.
    """
    if trainee is not None:
        check_workload(spec, len(pool), budget, len(required), trainee.max_passes)
    taught = list(required)

    progress.update("selecting", len(taught), budget)
    students = _enrol(pool, spec, trainee, progress)
    # An untrained student ties every image, at the score of f = 0 on the simplex.
    tie = math.log(len(students) * pool.class_count**2)
    scores = torch.full((len(pool),), tie, dtype=torch.float64)

    while len(taught) < budget:
        if taught:
            for student in students:
                student.learn(taught)
            rows = _worth_scoring(pool, taught, spec)
            # Several students' risks add up, and so do their squared gradients.
            scores[rows] = torch.stack([each.log_scores(rows) for each in students]).logsumexp(0)
        ranking = scores if taught else Likeness(pool, progress).typicality(torch.arange(len(pool)))
        for _ in range(min(spec.per_round, budget - len(taught))):
            rows = open_rows(pool, taught, spec.balance).nonzero()[:, 0]
            taught.append(int(rows[ranking[rows].argmax()]))
            progress.update("selecting", len(taught), budget)

    # A taught row is never scored again, so it still has the score that it was chosen for.
    picks = tuple(Pick(row, float(scores[row])) for row in taught)
    if held_out is None or not len(held_out):
        return Lesson(picks)
    for student in students:
        student.learn(taught)
    return Lesson(picks, student_accuracy=_accuracy(students, held_out))


def check_workload(
    spec: MaxGradTeacher, pool_size: int, budget: int, required_count: int, max_passes: int
) -> None:
    """Refuse a fine-tuning job that cannot be done, before any time is spent on it."""
    if spec.student != "finetune":
        return
    if len(set(spec.backbones)) > 1:
        raise MaxgradError(
            Code.FINETUNE_NEEDS_ONE_BACKBONE,
            "The fine-tuned student is a single network, and teacher.backbones names several. "
            "Name one, or set teacher.student to 'frozen'.",
        )
    rounds = math.ceil((budget - required_count) / spec.per_round)
    if pool_size * rounds > max_passes:
        raise MaxgradError(
            Code.FINETUNE_TOO_LARGE,
            f"The fine-tuned student would look at {pool_size:,} pool images in each of "
            f"{rounds:,} rounds, and the limit on images × rounds is {max_passes:,} "
            "(MAXGRAD_MAX_FINETUNE_PASSES). Set teacher.student to 'frozen', raise "
            "teacher.per_round, or lower the budget.",
        )


def _enrol(
    pool: Examples, spec: MaxGradTeacher, trainee: Trainee | None, progress: Progress
) -> list[GradientStudent]:
    if spec.student == "frozen":
        return [FrozenStudent(pool, backbone, progress) for backbone in range(len(pool.features))]
    if trainee is None:
        raise ValueError("the fine-tuned student needs a Trainee")
    return [FinetunedStudent(pool, trainee, spec.training, spec.seed, progress)]


def _worth_scoring(pool: Examples, taught: list[int], spec: MaxGradTeacher) -> Tensor:
    """The rows that a whole round could take: under `balance`, about half of the pool."""
    is_open = open_rows(pool, taught, spec.balance)
    if len(pool.labels[is_open].unique()) < spec.per_round:
        is_open = open_rows(pool, taught, balance=False)
    return is_open.nonzero()[:, 0]


def _accuracy(students: list[GradientStudent], held_out: Examples) -> float:
    """Class-balanced, and the mean over the students."""
    answers = torch.stack([student.class_scores(held_out).argmax(dim=1) for student in students])
    right = (answers == held_out.labels).double().mean(dim=0)
    return round(float(right @ balanced_weights(held_out.labels)), 4)
