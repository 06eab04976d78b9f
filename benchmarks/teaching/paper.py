"""The paper's two datasets on its own split: its teacher, its published sets, and ours."""

import csv
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from numpy.typing import NDArray
from torch import Tensor

from benchmarks.teaching.contestants import DEFAULT, RANDOM, ours
from benchmarks.teaching.corpus import Corpus, Trial
from benchmarks.teaching.learners import population_accuracy
from maxgrad import TeachResult, teach
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.teaching.evaluation import Exam, random_lessons

BUDGET = 20
FINETUNED = "maxgrad, fine-tuned"
PUBLISHED = "the authors' published set"


@dataclass(frozen=True)
class PaperStanding:
    dataset: str
    judges: Sequence[str]
    per_round: int
    """The fine-tuned student's."""
    accuracy: Mapping[str, NDArray]
    """In %, for each teacher, [judges]."""
    population: Mapping[str, NDArray]
    """In %, for each teacher, [learners]."""


def on_paper_split(
    corpus: Corpus, folder: Path, lists: Path, cache: Path, finetune: bool
) -> PaperStanding:
    split_file = lists / f"{corpus.name}.split.csv"
    with split_file.open(newline="") as file:
        splits = {row["image"]: row["split"] for row in csv.DictReader(file)}
    in_pool = torch.tensor([splits.get(item.id) == "train" for item in corpus.dataset.items])
    pool_rows, test_rows = in_pool.nonzero()[:, 0], (~in_pool).nonzero()[:, 0]
    trial = Trial(corpus, 0, pool_rows, test_rows, corpus.labels[pool_rows])

    def lesson_of(ids: list[str]) -> Tensor:
        return torch.tensor([[pool_rows.tolist().index(corpus.row_of[id]) for id in ids]])

    lessons = {DEFAULT: torch.tensor([ours(DEFAULT, AlignedTeacher()).choose(trial, BUDGET)])}
    path = finetuned_path(corpus, split_file, cache)
    if finetune and not path.exists():
        result = teach(folder, labels=split_file, method="maxgrad", budget=BUDGET)
        path.write_text(result.model_dump_json())
    per_round = 1
    if path.exists():
        result = TeachResult.model_validate_json(path.read_text())
        lessons[FINETUNED] = lesson_of([item.id for item in result.teaching_set])
        per_round = int(str(result.provenance.teacher["per_round"]))
    lessons[PUBLISHED] = lesson_of((lists / f"{corpus.name}.published.txt").read_text().split())
    lessons[RANDOM] = random_lessons(trial.pool(), BUDGET, seed=0)

    exam = Exam(trial.pool(corpus.judges), trial.held_out(corpus.judges))
    accuracy = {
        name: 100 * exam.accuracies(it).mean((0, 2)).numpy() for name, it in lessons.items()
    }
    population = population_accuracy(trial, lessons)
    return PaperStanding(corpus.name, corpus.judges, per_round, accuracy, population)


def finetuned_path(corpus: Corpus, split_file: Path, cache: Path) -> Path:
    images = "".join(item.digest for item in corpus.dataset.items).encode()
    digest = hashlib.sha256(images + split_file.read_bytes()).hexdigest()[:12]
    return cache / f"finetuned-{corpus.name}-{digest}.json"
