"""The public datasets as courses' banks."""

from pathlib import Path

import torch
from numpy.typing import NDArray

from benchmarks.teaching.corpus import TEACHER, Corpus, draw_trial, load_corpus
from benchmarks.tutors.banks import bank_with
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.courses.bank import Bank, BankImage
from maxgrad.features.models import Models
from maxgrad.pipeline.bank import shortened
from maxgrad.settings import load_settings
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import UnitSpace

UNSEEN = "dinov2-small"
SAMPLE = 450
PRACTICE_A_CLASS = 30


class Corpora:
    def __init__(self, data: Path, cache: Path) -> None:
        torch.set_num_threads(1)
        self._data, self._models = data, Models(load_settings(home=cache))

    def whole(self, name: str) -> Bank:
        """Every image, with no practice and no exam."""
        return _bank(load_corpus(self._data / name, [], None, self._models, self._models), [], [])

    def splits(self, name: str, count: int) -> tuple[list[Bank], NDArray]:
        """Banks of one sample, and its features in a backbone that the teacher does not use."""
        corpus = load_corpus(self._data / name, [UNSEEN], SAMPLE, self._models, self._models)
        banks = []
        for trial in (draw_trial(corpus, seed, flipped=False) for seed in range(count)):
            budget = min(PRACTICE_A_CLASS * len(corpus.classes), len(trial.pool_rows))
            rows = torch.tensor(choose_lesson(trial.pool(), AlignedTeacher(), budget).rows)
            banks.append(_bank(corpus, trial.pool_rows[rows].tolist(), trial.test_rows.tolist()))
        return banks, corpus.features[UNSEEN].layers[-1].float().numpy()


def _bank(corpus: Corpus, practice: list[int], exam: list[int]) -> Bank:
    """An image's index is its row."""
    labelled = zip(corpus.dataset.items, corpus.labels.tolist(), strict=True)
    images = [BankImage(item.id, label, "") for item, label in labelled]
    pooled = corpus.features[TEACHER].layers[-1]
    features = shortened(UnitSpace.of(pooled)(pooled).numpy())
    return bank_with(corpus.classes, images, features, practice, exam)
