"""The default teacher: the paper's question, asked of students who generalise."""

from collections.abc import Sequence

import torch

from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.progress import Report
from maxgrad.teaching.classes import balanced_sample, open_rows, rows_by_class
from maxgrad.teaching.records import Examples, Lesson, Pick
from maxgrad.teaching.space import CHUNK
from maxgrad.teaching.students.ridge import RidgeStudent
from maxgrad.teaching.suspects import Screen

SHORTLIST = 64
RISK_SAMPLE = 4096


def teach_aligned(
    pool: Examples, spec: AlignedTeacher, budget: int, required: Sequence[int], report: Report
) -> Lesson:
    picks: list[Pick] = []

    def tick() -> None:
        report("selecting", len(picks), budget)

    suspect = Screen(pool, tick).pool_doubts.suspect
    sample = balanced_sample(rows_by_class(pool), RISK_SAMPLE)
    students = [
        RidgeStudent(seen.layers[-1], pool.labels, pool.class_count, sample)
        for seen in pool.features
    ]
    while len(picks) < budget:
        if len(picks) < len(required):
            shortlist = torch.tensor([required[len(picks)]])
        else:
            is_open = open_rows(pool, [pick.index for pick in picks], spec.balance)
            trusted = is_open & ~suspect
            candidates = (trusted if trusted.any() else is_open).nonzero()[:, 0]
            alignments = []
            for rows in candidates.split(CHUNK):
                alignments.append(torch.stack([it.alignment(rows) for it in students]).sum(0))
                tick()
            order = torch.cat(alignments).argsort(descending=True, stable=True)
            shortlist = candidates[order[:SHORTLIST]].sort().values
        gain, place = torch.stack([it.gains(shortlist) for it in students]).mean(0).max(0)
        picks.append(Pick(int(shortlist[place]), float(gain)))
        for student in students:
            student.learn(picks[-1].index)
        tick()
    return Lesson(tuple(picks))
