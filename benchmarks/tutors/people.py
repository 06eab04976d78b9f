"""How well the learner model foresees real people's mistakes, from a table of their answers."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu

from benchmarks.tutors.banks import bank_with
from maxgrad.courses.bank import Bank, BankImage
from maxgrad.courses.questions import Answer, ask
from maxgrad.courses.tutors.difficulties import fit_difficulties
from maxgrad.courses.tutors.learner_model import Knowledge

COLUMNS = ("learner", "step", "image", "label", "answer")
DRAWS = 10
"""Of the people who count as the earlier learners."""

Row = Mapping[str, str]


class UnusableTrials(Exception):
    pass


class Trials(NamedTuple):
    bank: Bank
    learners: Sequence[Sequence[Answer]]


class Forecast(NamedTuple):
    is_wrong: NDArray[np.bool_]
    risk: NDArray[np.float64]

    @property
    def auc(self) -> float:
        """The chance that a wrong answer was given a higher risk than a right one."""
        wrong, right = self.risk[self.is_wrong], self.risk[~self.is_wrong]
        return float(mannwhitneyu(wrong, right).statistic / len(wrong) / len(right))


def read_rows(path: Path) -> list[Row]:
    """A CSV file, as the service writes it or as a spreadsheet saves it again."""
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            delimiter = max(",;\t", key=file.readline().count)
            file.seek(0)
            header, *rows = [*csv.reader(file, delimiter=delimiter), []]
    except (OSError, UnicodeError, csv.Error) as error:
        raise UnusableTrials(f"{path} cannot be read as a CSV file in UTF-8: {error}") from None
    names = [name.strip().lower() for name in header]
    return [
        dict.fromkeys(names, "") | dict(zip(names, map(str.strip, row), strict=False))
        for row in rows
        if any(row)
    ]


def trials_of(rows: Sequence[Row], bank: Bank | None = None) -> Trials:
    """Without a `bank`, nothing is known of the images. An empty answer is "not sure"."""
    if missing := [name for name in COLUMNS if not rows or name not in rows[0]]:
        raise UnusableTrials(f"The trials need rows with these columns: {', '.join(missing)}.")
    bank = bank or _bank_of(rows)
    index = {(image.id, bank.classes[image.label]): at for at, image in enumerate(bank.images)}
    by_learner = defaultdict(list)
    for row in rows:
        if (row["image"], row["label"]) in index and row.get("struck") != "1":
            by_learner[row["learner"]].append(row)

    def answer(row: Row) -> Answer:
        # Under `all` and `find`, a list counts as one class. Taps can name it and still be wrong.
        is_named = row["answer"] == row["label"]
        is_no_choice = row.get("correct") == "0" if is_named else not row["answer"]
        choice = None if is_no_choice else bank.classes.index(row["answer"])
        question = ask(bank, index[row["image"], row["label"]])
        return question.answered(bank, choice, is_exam=row.get("phase") == "exam")

    return Trials(bank, [list(map(answer, _in_order(own))) for own in by_learner.values()])


def _bank_of(rows: Sequence[Row]) -> Bank:
    classes = sorted({row[column] for row in rows for column in ("label", "answer")})
    shown = dict.fromkeys((row["image"], row["label"]) for row in rows)
    images = [BankImage(id, classes.index(label), "") for id, label in shown]
    return bank_with(classes, images, np.zeros((len(images), 1), dtype=np.float32))


def _in_order(rows: Sequence[Row]) -> Sequence[Row]:
    """Steps start again in each session, and then the file's own order holds."""
    try:
        by_step = {float(row["step"]): row for row in rows}
    except ValueError as error:
        raise UnusableTrials(f"Each 'step' must be a number: {error}.") from None
    return [by_step[step] for step in sorted(by_step)] if len(by_step) == len(rows) else rows


def forecasts(trials: Trials, earlier: int) -> list[Forecast]:
    """One for each draw of `earlier` learners. Every answer of the others is foreseen from those
    people's answers, and from the person's own before it."""
    found = []
    for draw in range(DRAWS if earlier else 1):
        people = Random(draw).sample(trials.learners, len(trials.learners))
        difficulties, foreseen = fit_difficulties(trials.bank, people[:earlier]), []
        for answers in people[earlier:]:
            known = Knowledge(trials.bank, difficulties)
            for answer in answers:
                foreseen.append((not answer.marking.is_right, known.chance_of_right(answer.image)))
                known = known.after([answer])
        is_wrong, chance = map(np.array, zip(*foreseen, strict=True))
        if is_wrong.any() and not is_wrong.all():
            found.append(Forecast(is_wrong, 1 - chance))
    if not found:
        raise UnusableTrials("An AUC needs both right and wrong answers.")
    return found


def mean_auc(draws: Iterable[Forecast]) -> float:
    return float(np.mean([forecast.auc for forecast in draws]))
