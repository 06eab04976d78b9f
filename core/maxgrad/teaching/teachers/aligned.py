"""The default teacher: the paper's question, asked of students who generalise.

The paper's student learns nothing about an image from other images. Here three students who do
share a lesson: one learns a rule, one remembers examples and one forms prototypes. Each pick is the
image that most lowers the sum of their risks on the whole pool.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import torch
from torch import Tensor

from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.teaching.classes import balanced_sample, rows_by_class
from maxgrad.teaching.records import Examples, Lesson, Pick
from maxgrad.teaching.space import Blend
from maxgrad.teaching.students.exemplar import ExemplarStudent
from maxgrad.teaching.students.prototype import PrototypeStudent
from maxgrad.teaching.students.ridge import RidgeStudent
from maxgrad.teaching.suspects import likely_wrong, pool_rows
from maxgrad.teaching.teachers import TeachingTask

RISK_SAMPLE = 2048
SHORTLIST = 192
FEWEST_FROM_A_CLASS = 32
ROUND_CELLS = 2**23
"""With many classes the shortlist shrinks, to keep shortlist × sample × classes near this."""
FULL_SEARCH_PICKS, SHORTEST_SHORTLIST = 40, 16
"""Each later pick matters less, so its shortlist shrinks in proportion: to half at the 80th."""
TIE = 1e-6
"""Gains closer than this differ by rounding alone, and the earlier row wins."""


class GeneralisingStudent(Protocol):
    def gains(self, rows: Tensor) -> Tensor:
        """[len(rows)]: how far the risk would fall if each of these pool rows were taught next."""

    def learn(self, row: int) -> None: ...


def teach(spec: AlignedTeacher, task: TeachingTask) -> Lesson:
    """A pick's score is the fall in risk, as a mean over the backbones."""
    pool, budget, required, progress = task.pool, task.budget, task.required, task.progress
    picks: list[Pick] = []
    # A likely wrong label is worse than a lesson out of balance. A weaker doubt is not.
    task = replace(task, barred=[*task.barred, *pool_rows(likely_wrong(task.suspects))])
    doubt = torch.zeros(len(pool))
    doubt[pool_rows(task.suspects)] = torch.tensor(
        [it.score for it in task.suspects if not it.held_out]
    )
    sample = balanced_sample(rows_by_class(pool), RISK_SAMPLE)
    length = min(
        SHORTLIST, max(FEWEST_FROM_A_CLASS, ROUND_CELLS // len(sample) // pool.class_count)
    )
    rankers: list[GeneralisingStudent] = []
    students: list[GeneralisingStudent] = []
    for seen in pool.features:
        blend = Blend(seen.layers)
        rankers.append(PrototypeStudent(blend, pool, progress))
        students += [
            rankers[-1],
            ExemplarStudent(blend, pool, sample),
            RidgeStudent(seen.layers[-1], pool, sample),
        ]

    while len(picks) < budget:
        if len(picks) < len(required):
            shortlist = torch.tensor([required[len(picks)]])
        else:
            is_open = task.candidates([pick.index for pick in picks])
            least_doubted = is_open & (doubt == doubt.masked_fill(~is_open, torch.inf).min())
            shortlist = _shortlist(pool, least_doubted, rankers, _shrunk(length, len(picks)))
        gains = _gains(students, shortlist) / len(pool.features)
        best = _first_best(gains)
        picks.append(Pick(int(shortlist[best]), float(gains[best])))
        for student in students:
            student.learn(picks[-1].index)
        progress.update("selecting", len(picks), budget)
    return Lesson(tuple(picks))


def _shrunk(length: int, picks: int) -> int:
    shortest = max(length // 6, SHORTEST_SHORTLIST)
    return min(length, max(SHORTLIST * FULL_SEARCH_PICKS // (picks + 1), shortest))


def _gains(students: Sequence[GeneralisingStudent], rows: Tensor) -> Tensor:
    return torch.stack([student.gains(rows) for student in students]).sum(0)


def _first_best(gains: Tensor) -> int:
    return int((gains >= gains.max() - TIE).nonzero()[0])


def _shortlist(
    pool: Examples, is_open: Tensor, rankers: Sequence[GeneralisingStudent], length: int
) -> Tensor:
    """The best rows of the few classes whose best row gains most for `rankers`. Ascending."""
    rows = is_open.nonzero()[:, 0]
    gains, labels = _gains(rankers, rows), pool.labels[rows]
    contenders = min(max(1, length // FEWEST_FROM_A_CLASS), int(labels.bincount().count_nonzero()))
    shortlist = []
    for _ in range(contenders):
        in_class = labels == labels[_first_best(gains)]
        best = gains[in_class].argsort(descending=True, stable=True)[: length // contenders]
        shortlist.append(rows[in_class][best])
        gains[in_class] = -torch.inf
    return torch.cat(shortlist).sort().values
