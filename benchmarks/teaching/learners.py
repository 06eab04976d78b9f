"""A population of simulated learners who differ in what they notice and remember."""

from collections.abc import Mapping
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import one_hot

from benchmarks.teaching.corpus import Trial
from maxgrad.teaching.classes import balanced_weights
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.students.simulated import STUDENTS

LEARNERS = 300
NOTICED = (0.05, 0.5)
"""The range of the share of one backbone's features that a learner attends to."""
RETENTION = (0.9, 1.0)
"""The range of the chance that a remembered image survives each later one."""


def population_accuracy(trial: Trial, lessons: Mapping[str, Tensor]) -> Mapping[str, NDArray]:
    """Each learner's accuracy in % after each teacher's lesson, or one of its [B, n] lessons."""
    pool, held_out = trial.pool(trial.corpus.judges), trial.held_out(trial.corpus.judges)
    weights = balanced_weights(held_out.labels)
    marks = np.zeros((len(lessons), LEARNERS))
    for learner in range(LEARNERS):
        chance = Random(learner)
        backbone, student = (
            chance.randrange(len(pool.features)),
            chance.choice(list(STUDENTS.values())),
        )
        seen, unseen = (it.features[backbone].layers[-1] for it in (pool, held_out))
        width = seen.shape[1]
        noticed = chance.sample(range(width), round(chance.uniform(*NOTICED) * width))
        space = UnitSpace.of(seen[:, noticed])

        rows = torch.stack([batch[learner % len(batch)] for batch in lessons.values()])
        retention, ages = chance.uniform(*RETENTION), reversed(range(rows.shape[1]))
        rows = rows[:, [chance.random() < retention**age for age in ages]]

        answers = one_hot(pool.labels[rows], pool.class_count).float()
        scores = student(space(seen[rows][..., noticed]), answers, space(unseen[:, noticed]))
        marks[:, learner] = 100 * ((scores.argmax(2) == held_out.labels) * weights).sum(1)
    return dict(zip(lessons, marks, strict=True))
