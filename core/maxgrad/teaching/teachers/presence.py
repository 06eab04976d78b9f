"""The teachers for photos with several labels. Each class has a two-class student of its own."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import torch
from torch import Tensor

from maxgrad.contract.teachers import AlignedTeacher, MaxGradTeacher, RandomTeacher
from maxgrad.teaching.classes import balanced_sample, rows_by_class, spread
from maxgrad.teaching.records import Lesson, Pick
from maxgrad.teaching.space import Blend
from maxgrad.teaching.students.two_class import ImpressionStudents, RuleStudents
from maxgrad.teaching.teachers import Teacher, TeachingTask
from maxgrad.teaching.teachers.aligned import RISK_SAMPLE, TIE, GeneralisingStudent

CANDIDATES = 2048
SHORTLIST, SHORTEST_SHORTLIST = 192, 16
ROUND_CELLS = 2**23
"""With many classes the shortlist shrinks, to keep shortlist × sample × classes near this."""

Choose = Callable[[Tensor], Pick]
"""Picks one of the rows that may come next."""


def aligned(spec: AlignedTeacher, task: TeachingTask) -> Lesson:
    """Each pick is the photo that most lowers the students' risk. That fall is its score."""
    pool, present, sample = task.pool, *_present_and_sample(task)
    rankers = [ImpressionStudents(Blend(seen.layers), present, sample) for seen in pool.features]
    rules = [RuleStudents(seen.layers[-1], present, sample) for seen in pool.features]
    length = min(SHORTLIST, max(SHORTEST_SHORTLIST, ROUND_CELLS // present[sample].numel()))

    def choose(rows: Tensor) -> Pick:
        gains = torch.stack([it.gains(rows) for it in rankers]).mean(0)
        best = gains.argsort(descending=True, stable=True)[:length].sort().values
        rows = rows[best]
        return _best(rows, gains[best] + torch.stack([it.gains(rows) for it in rules]).mean(0))

    return _lesson(task, choose, [*rankers, *rules])


def maxgrad(spec: MaxGradTeacher, task: TeachingTask) -> Lesson:
    """The paper's rule: the largest squared gradient, Σ exp(−2·y·f). A score is its logarithm."""
    present, sample = _present_and_sample(task)
    rules = [RuleStudents(seen.layers[-1], present, sample) for seen in task.pool.features]

    def choose(rows: Tensor) -> Pick:
        return _best(rows, (2 * torch.cat([it.log_losses(rows) for it in rules], 1)).logsumexp(1))

    return _lesson(task, choose, rules, spec.per_round)


def random(spec: RandomTeacher, task: TeachingTask) -> Lesson:
    chance = Random(spec.seed)
    return _lesson(task, lambda rows: Pick(int(rows[chance.randrange(len(rows))]), None), [])


TEACHERS: Mapping[str, Teacher[Any]] = {
    "maxgrad-aligned": aligned,
    "maxgrad": maxgrad,
    "random": random,
}


def _lesson(
    task: TeachingTask, choose: Choose, students: Sequence[GeneralisingStudent], per_round: int = 1
) -> Lesson:
    picks: list[Pick] = []
    while len(picks) < task.budget:
        if len(picks) < len(task.required):
            rows = torch.tensor([task.required[len(picks)]])
        else:
            rows = task.candidates([pick.index for pick in picks]).nonzero()[:, 0]
        picks.append(choose(spread(rows, CANDIDATES)))
        if len(picks) % per_round == 0:
            for student in students:
                for pick in picks[-per_round:]:
                    student.learn(pick.index)
        task.progress.update("selecting", len(picks), task.budget)
    return Lesson(tuple(picks))


def _present_and_sample(task: TeachingTask) -> tuple[Tensor, Tensor]:
    assert task.pool.present is not None
    return task.pool.present, balanced_sample(rows_by_class(task.pool), RISK_SAMPLE)


def _best(rows: Tensor, scores: Tensor) -> Pick:
    first = int((scores >= scores.max() - TIE).nonzero()[0])
    return Pick(int(rows[first]), float(scores[first]))
