"""Every teacher on every split, marked by students on each backbone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import stats

from benchmarks.teaching.contestants import FLOAT32, RANDOM, Contestant
from benchmarks.teaching.corpus import REFERENCE, Corpus, Trial, draw_trial
from maxgrad.teaching.evaluation import StudentTest, random_lessons
from maxgrad.teaching.suspects import find_suspects, likeliest

BUDGETS = (10, 20, 40)
HEADLINE = 20


@dataclass(frozen=True)
class Standing:
    """One teacher's results."""

    judges: Sequence[str]
    budgets: Sequence[int]
    accuracy: NDArray
    """In %, [datasets, splits, budgets, judges]."""
    wrong_labels: NDArray
    """In the lesson, [datasets, splits, budgets]."""

    def at(self, budget: int) -> NDArray:
        """Accuracy, [datasets, splits, judges]."""
        return self.accuracy[:, :, self.budgets.index(budget)]


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float
    """Half of the 95% interval."""

    def __str__(self) -> str:
        return f"{self.mean:+.1f} ± {self.margin:.1f}".replace("-", "−")


def estimate(samples: NDArray) -> Estimate:
    """Student's t interval for the mean of independent samples."""
    return Estimate(samples.mean(), stats.sem(samples) * stats.t.ppf(0.975, len(samples) - 1))


def lead(first: Standing, second: Standing, budget: int, judge: int) -> Estimate:
    """The mean over the datasets, paired by split."""
    return estimate((first.at(budget) - second.at(budget))[..., judge].mean(0))


def hold_contest(
    corpora: Sequence[Corpus],
    field: Sequence[Contestant],
    splits: int,
    sizes: Sequence[int],
    flipped: bool,
) -> Mapping[str, Standing]:
    judges, shape = corpora[0].judges, (len(corpora), splits, len(sizes))
    standings = {
        name: Standing(judges, sizes, np.zeros((*shape, len(judges))), np.zeros(shape))
        for name in [*(contestant.name for contestant in field), RANDOM]
    }
    for number, corpus in enumerate(corpora):
        for seed in range(splits):
            trial = draw_trial(corpus, seed, flipped)
            budgets = [min(budget, len(trial.given)) for budget in sizes]
            lessons = {
                contestant.name: [torch.tensor([it]) for it in contestant.lessons(trial, budgets)]
                for contestant in field
            }
            baseline = random_lessons(trial.pool(), max(budgets), seed)
            lessons[RANDOM] = [baseline[:, :budget] for budget in budgets]
            _mark(trial, lessons, standings, (number, seed))
    return standings


def _mark(
    trial: Trial,
    lessons: Mapping[str, Sequence[torch.Tensor]],
    standings: Mapping[str, Standing],
    cell: tuple[int, int],
) -> None:
    together = [name for name in lessons if name != FLOAT32]
    sittings = [(together, trial.corpus.judges)]
    if FLOAT32 in lessons:  # its ResNet-18 students see as it does, like everyone else's
        sittings.append(([FLOAT32], [REFERENCE, *trial.corpus.judges[1:]]))
    for names, judges in sittings:
        exam = StudentTest(trial.pool(judges), trial.held_out(judges))
        for budget in range(len(lessons[RANDOM])):
            batches = [lessons[name][budget] for name in names]
            marks = exam.accuracies(torch.cat(batches)).split([len(it) for it in batches])
            for name, batch, mark in zip(names, batches, marks, strict=True):
                standings[name].accuracy[*cell, budget] = 100 * mark.mean((0, 2))
                standings[name].wrong_labels[*cell, budget] = trial.is_wrong[batch].sum() / len(
                    batch
                )


@dataclass(frozen=True)
class Detection:
    """How the screen does on one dataset, in %."""

    flagged_when_clean: float
    recall: float
    precision_of_top_20: float


def detect(corpus: Corpus, splits: int) -> Detection:
    def suspects(trial: Trial) -> list[int]:
        found = likeliest(find_suspects(trial.pool(), trial.held_out()))
        return [suspect.index for suspect in found if not suspect.held_out]

    figures = []
    for seed in range(splits):
        clean, flipped = (draw_trial(corpus, seed, flipped) for flipped in (False, True))
        hits = flipped.is_wrong[suspects(flipped)]
        flagged = len(suspects(clean)) / len(clean.given)
        figures.append([flagged, hits.sum() / flipped.is_wrong.sum(), hits[:20].float().mean()])
    return Detection(*100 * np.mean(figures, axis=0))
