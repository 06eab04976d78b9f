"""The paper's two datasets on its own split: its teacher, its published sets, and ours."""

import csv
import hashlib
import math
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
from maxgrad.contract.teachers import AlignedTeacher, MaxGradTeacher
from maxgrad.teaching.evaluation import StudentTest, random_lessons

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
    corpus: Corpus, folder: Path, lists: Path, cache: Path, passes: int | None
) -> PaperStanding:
    """The fine-tuned student gets as many images a round as keep it near `passes`, if any."""
    split_file = lists / f"{corpus.name}.split.csv"
    with split_file.open(newline="") as file:
        splits = {row["image"]: row["split"] for row in csv.DictReader(file)}
    in_pool = torch.tensor([splits.get(item.id) == "train" for item in corpus.dataset.items])
    pool_rows, test_rows = in_pool.nonzero()[:, 0], (~in_pool).nonzero()[:, 0]
    trial = Trial(corpus, 0, pool_rows, test_rows, corpus.labels[pool_rows])

    def lesson_of(ids: list[str]) -> Tensor:
        return torch.tensor([[pool_rows.tolist().index(corpus.row_of[id]) for id in ids]])

    lessons = {DEFAULT: torch.tensor([ours(DEFAULT, AlignedTeacher()).choose(trial, BUDGET)])}
    per_round = math.ceil(BUDGET * len(pool_rows) / passes) if passes else 1
    if passes:
        result = _finetuned(corpus, folder, split_file, per_round, cache)
        lessons[FINETUNED] = lesson_of([item.id for item in result.teaching_set])
    lessons[PUBLISHED] = lesson_of((lists / f"{corpus.name}.published.txt").read_text().split())
    lessons[RANDOM] = random_lessons(trial.pool(), BUDGET, seed=0)

    exam = StudentTest(trial.pool(corpus.judges), trial.held_out(corpus.judges))
    accuracy = {
        name: 100 * exam.accuracies(it).mean((0, 2)).numpy() for name, it in lessons.items()
    }
    population = population_accuracy(trial, lessons)
    return PaperStanding(corpus.name, corpus.judges, per_round, accuracy, population)


def _finetuned(
    corpus: Corpus, folder: Path, split_file: Path, per_round: int, cache: Path
) -> TeachResult:
    images = "".join(item.digest for item in corpus.dataset.items).encode()
    digest = hashlib.sha256(images + split_file.read_bytes()).hexdigest()[:12]
    path = cache / f"finetuned-{corpus.name}-{per_round}-{digest}.json"
    if not path.exists():
        teacher = MaxGradTeacher(method="maxgrad", budget=BUDGET, per_round=per_round)
        path.write_text(teach(folder, labels=split_file, teacher=teacher).model_dump_json())
    return TeachResult.model_validate_json(path.read_text())
