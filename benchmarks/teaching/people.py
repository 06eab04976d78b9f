"""Does a simulated student, given a person's own lesson, predict that person's test answers?

The baseline is a multinomial logit of the answer on the true class (confusions) and on how often
each class was shown. A student's scores are added to it as one more term. Both are cross-validated
by person. Only people with a random lesson of their own take part.
"""

import csv
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import log_softmax
from torch import Tensor
from torch.nn.functional import one_hot

from benchmarks.teaching.contest import Estimate, estimate
from benchmarks.teaching.corpus import Corpus
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.students.ridge import RIDGE
from maxgrad.teaching.students.simulated import STUDENTS, Student

FOLDS = 10
PRIOR = 0.1
NEWTON_STEPS = 8


@dataclass(frozen=True)
class People:
    """Each [people, trials]."""

    shown: Tensor
    asked: Tensor
    answered: Tensor


@dataclass(frozen=True)
class Prediction:
    dataset: str
    people: int
    baseline: float
    """Held-out log-likelihood in thousandths of a nat an answer."""
    gains: Mapping[tuple[str, str], Estimate]
    """Its rise, for each backbone and student."""


def read_people(trials_file: Path, corpus: Corpus) -> People | None:
    records = defaultdict(list)
    with trials_file.open(newline="") as file:
        for row in csv.DictReader(file):
            if row["dataset"] == corpus.name and row["condition"].startswith("random"):
                records[row["study"], row["learner"]].append(row)
    complete = [it for it in records.values() if all(row["image"] in corpus.row_of for row in it)]
    if not complete:
        return None
    shown, asked = (
        [[corpus.row_of[row["image"]] for row in it if row["phase"] == phase] for it in complete]
        for phase in ("teach", "test")
    )
    answered = [
        [corpus.classes.index(row["answer"]) for row in it if row["phase"] == "test"]
        for it in complete
    ]
    return People(torch.tensor(shown), torch.tensor(asked), torch.tensor(answered))


def predict_people(corpus: Corpus, people: People) -> Prediction:
    classes = len(corpus.classes)
    taught = one_hot(corpus.labels[people.shown], classes).float()
    pairs = corpus.labels[people.asked][:, :, None] * classes + torch.arange(classes)
    counts = taught.sum(1).log1p()[:, None, :, None].expand(*pairs.shape, 1)
    terms = torch.cat([one_hot(pairs, classes**2), counts], 3).numpy()  # [people, trials, C, terms]
    baseline = held_out_likelihood(terms, people.answered.numpy())

    gains = {}
    for backbone in corpus.judges:
        pooled = corpus.features[backbone].layers[-1]
        seen = UnitSpace.of(pooled)(pooled)
        for name, student in (STUDENTS | {"ridge": ridge}).items():
            scores = _scores(student, seen[people.shown], taught, seen[people.asked])
            fuller = np.concatenate([terms, scores[..., None]], 3)
            likelihood = held_out_likelihood(fuller, people.answered.numpy())
            gains[backbone, name] = estimate(likelihood - baseline)
    return Prediction(corpus.name, len(baseline), baseline.mean(), gains)


def ridge(shown: Tensor, answers: Tensor, asked: Tensor) -> Tensor:
    kernel = shown @ shown.mT + RIDGE * torch.eye(shown.shape[1])
    return asked @ shown.mT @ torch.linalg.solve(kernel, answers - 1 / answers.shape[2])


def _scores(student: Student, shown: Tensor, taught: Tensor, asked: Tensor) -> NDArray:
    """On a common scale. A class that was never shown scores as the least likely one."""
    scores = student(shown, taught, asked)
    scores = scores.maximum(scores.nan_to_num(neginf=torch.inf).amin(2, keepdim=True))
    scores -= scores.mean(2, keepdim=True)
    return (scores / scores.std()).numpy()


def held_out_likelihood(terms: NDArray, answered: NDArray) -> NDArray:
    """[people]: thousandths of a nat an answer, under a fit to other people."""
    folds = np.arange(len(terms)) % FOLDS
    chosen = np.eye(terms.shape[2])[answered]
    likelihood = np.zeros(len(terms))
    for fold in np.unique(folds):
        held = folds == fold
        weights = _fit(np.concatenate(terms[~held]), np.concatenate(chosen[~held]))
        logs = log_softmax(terms[held] @ weights, axis=2)
        likelihood[held] = 1000 * (logs * chosen[held]).sum(2).mean(1)
    return likelihood


def _fit(terms: NDArray, chosen: NDArray) -> NDArray:
    """Newton's method on `terms` [trials, C, terms] and one-hot `chosen` [trials, C]."""
    weights = np.zeros(terms.shape[2])
    for _ in range(NEWTON_STEPS):
        chances = np.exp(log_softmax(terms @ weights, axis=1))
        centred = (terms - chances[:, None] @ terms).reshape(-1, len(weights))
        curvature = centred.T * chances.ravel() @ centred + PRIOR * np.eye(len(weights))
        weights += np.linalg.solve(curvature, chosen.ravel() @ centred - PRIOR * weights)
    return weights
