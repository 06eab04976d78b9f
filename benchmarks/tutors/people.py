"""Fitting the learner model to real people's answers, and testing it on another dataset's."""

import csv
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.teaching.corpus import Corpus
from benchmarks.tutors.banks import bank_of
from maxgrad.courses.questions import ask
from maxgrad.courses.tutors.learner_model import evidence

TRIALS_A_PERSON = 40


@dataclass(frozen=True)
class Answers:
    people: int
    evidence: NDArray
    """[answers, weights]: what the model knew before each answer."""
    is_right: NDArray


def read_answers(trials_file: Path, corpus: Corpus) -> Answers:
    records = defaultdict(list)
    bank = bank_of(corpus)
    with trials_file.open(newline="") as file:
        for row in csv.DictReader(file):
            if row["dataset"] == corpus.name and row["image"] in corpus.row_of:
                answer, is_exam = corpus.classes.index(row["answer"]), row["phase"] != "teach"
                trial = ask(bank, corpus.row_of[row["image"]]).answered(bank, answer, is_exam)
                records[row["study"], row["learner"]].append(trial)
    complete = [trials for trials in records.values() if len(trials) == TRIALS_A_PERSON]
    known, is_right = [], []
    for trials in complete:
        for number, trial in enumerate(trials):
            label = bank.images[trial.image].label
            known.append(evidence(bank, trials[:number])[label])
            is_right.append(trial.choice == label)
    return Answers(len(complete), np.array(known), np.array(is_right))


def fit(answers: Sequence[Answers]) -> LogisticRegression:
    known = np.concatenate([it.evidence for it in answers])
    is_right = np.concatenate([it.is_right for it in answers])
    return LogisticRegression(fit_intercept=False).fit(known, is_right)


def predict_cold(answers: Mapping[str, Answers]) -> dict[str, NDArray]:
    """Each answer's chance of being right, by weights from the other datasets alone."""
    return {
        name: fit([it for it in answers.values() if it is not own]).predict_proba(own.evidence)[
            :, 1
        ]
        for name, own in answers.items()
    }


def area_under_curve(answers: Answers, predicted: NDArray) -> float:
    return float(roc_auc_score(answers.is_right, predicted))


def draw_calibration(
    answers: Mapping[str, Answers], predicted: Mapping[str, NDArray], path: Path
) -> None:
    figure = Figure(figsize=(5, 4.6), layout="constrained")
    panel = figure.subplots()
    panel.plot([0, 1], [0, 1], color="#777777", lw=1, ls=":", label="perfect")
    for (name, own), colour in zip(answers.items(), ("#0072B2", "#D55E00"), strict=True):
        seen, expected = calibration_curve(
            ~own.is_right, 1 - predicted[name], n_bins=10, strategy="quantile"
        )
        panel.plot(expected, seen, "o-", color=colour, ms=4, label=f"{name}, {own.people} people")
    panel.set(xlabel="predicted chance of a mistake", ylabel="share of answers that were wrong")
    panel.set(xlim=(0, 0.85), ylim=(0, 0.85), title="Weights from the other dataset, by tenths")
    panel.legend(frameon=False)
    figure.savefig(path, dpi=110)
