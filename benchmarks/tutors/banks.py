"""A corpus as a course's bank, without pictures."""

import torch

from benchmarks.teaching.corpus import TEACHER, Corpus, draw_trial
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.courses.bank import Bank, BankContents, BankImage
from maxgrad.pipeline.bank import shortened
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import UnitSpace

JOB = "job"
PRACTICE_A_CLASS = 30


def bank_of(corpus: Corpus, split_seed: int | None = None) -> Bank:
    """An image's place is its row. Only with `split_seed` is there practice and an exam."""
    labels, lesson, held_out = corpus.labels.tolist(), [], []
    if split_seed is not None:
        trial = draw_trial(corpus, split_seed, flipped=False)
        budget = min(PRACTICE_A_CLASS * len(corpus.classes), len(trial.pool_rows))
        rows = choose_lesson(trial.pool(), AlignedTeacher(), budget).rows
        lesson, held_out = trial.pool_rows[torch.tensor(rows)].tolist(), trial.test_rows.tolist()

    def by_class(rows: list[int]) -> list[list[int]]:
        return [[row for row in rows if labels[row] == at] for at in range(len(corpus.classes))]

    contents = BankContents(
        classes=corpus.classes,
        images=[
            BankImage(it.id, at, "") for it, at in zip(corpus.dataset.items, labels, strict=True)
        ],
        lessons={JOB: lesson},
        practice={JOB: by_class(lesson)},
        random_sample=by_class([]),
        exam=by_class(held_out),
        examples=by_class([]),
    )
    pooled = corpus.features[TEACHER].layers[-1]
    return Bank(contents, shortened(UnitSpace.of(pooled)(pooled).numpy()))
