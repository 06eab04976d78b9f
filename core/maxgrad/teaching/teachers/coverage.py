"""Greedy facility location inside each class: every image should have a taught one near it."""

import torch
from torch import Tensor

from maxgrad.contract.teachers import CoverageTeacher
from maxgrad.teaching.classes import rows_by_class, spread
from maxgrad.teaching.records import Lesson, Pick
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.teachers import TeachingTask

CLASS_SAMPLE = 1024
"""A larger class is covered through a sample: the work is quadratic in it."""


def teach(spec: CoverageTeacher, task: TeachingTask) -> Lesson:
    """A pick's score is the rise in its class's mean similarity to the nearest taught image."""
    pool, budget, required, progress = task.pool, task.budget, task.required, task.progress
    layers = [seen.layers[-1] for seen in pool.features]
    spaces = [UnitSpace.of(layer) for layer in layers]
    members = rows_by_class(pool)
    taught: list[list[int]] = [[] for _ in members]

    def best_of(label: int, candidates: Tensor) -> tuple[float, int]:
        clients = spread(members[label], CLASS_SAMPLE)
        sites = torch.cat([candidates, torch.tensor(taught[label], dtype=torch.int64)])
        gains = torch.zeros(len(candidates), dtype=torch.float64)
        for space, layer in zip(spaces, layers, strict=True):
            similarity = 1 + space(layer[sites]).double() @ space(layer[clients]).double().T
            offered, served = similarity[: len(candidates)], similarity[len(candidates) :]
            gains += (offered - (served.amax(0) if len(served) else 0)).clamp(min=0).mean(1)
        # Rounded to float32, so that equal gains tie and the earlier row wins.
        gain, best = (gains / len(layers)).float().max(0)
        progress.update("selecting", len(picks), budget)
        return float(gain), int(candidates[best])

    picks: list[Pick] = []
    offers: dict[int, tuple[float, int]] = {}
    while len(picks) < budget:
        if len(picks) < len(required):
            row = required[len(picks)]
            gain, row = best_of(int(pool.labels[row]), torch.tensor([row]))
        else:
            is_open = task.candidates([pick.index for pick in picks])
            due = pool.labels[is_open].bincount().nonzero()[:, 0].tolist()
            for label in set(due) - offers.keys():
                free = members[label][is_open[members[label]]]
                offers[label] = best_of(label, spread(free, CLASS_SAMPLE))
            gain, row = min((offers[label] for label in due), key=lambda it: (-it[0], it[1]))
        label = int(pool.labels[row])
        offers.pop(label, None)
        taught[label].append(row)
        picks.append(Pick(row, gain))
    progress.update("selecting", budget, budget)
    return Lesson(tuple(picks))
