"""The tables of docs/tutors.md."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import sem, t
from sklearn.calibration import calibration_curve

from benchmarks.tutors import people, scripted, simulation
from benchmarks.tutors.corpora import Corpora
from benchmarks.tutors.tables import markdown

TRIALS = ("butterflies", "chinese")
EARLIER = (0, 10, 30)
DATASETS = ("butterflies", "chinese", "flowers", "beans")
SPLITS = 10
LEARNERS_A_SPLIT = 30


def on_people(data: Path, corpora: Corpora, others: Sequence[Path], plot: Path) -> str:
    """`others` are more files of trials, whose images are not at hand."""
    public = people.read_rows(data / "human_trials.csv")
    trials = {
        name: people.trials_of(_as_exported(public, name), corpora.whole(name)) for name in TRIALS
    }
    trials |= {path.stem: people.trials_of(people.read_rows(path)) for path in others}
    found = {name: [people.forecasts(it, n) for n in EARLIER] for name, it in trials.items()}
    _draw_calibration({name: found[name][-1] for name in TRIALS}, plot)
    return markdown(
        ["trials", "people", "AUC with no earlier learners", "after 10", "after 30"],
        (
            [name, len(it.learners), *(f"{people.mean_auc(own):.3f}" for own in found[name])]
            for name, it in trials.items()
        ),
    )


def _as_exported(rows: Iterable[people.Row], dataset: str) -> list[people.Row]:
    return [
        {
            **row,
            "learner": f"{row['study']} {row['learner']}",
            "step": row["trial"],
            "phase": "practice" if row["phase"] == "teach" else "exam",
        }
        for row in rows
        if row["dataset"] == dataset
    ]


def _draw_calibration(found: Mapping[str, Sequence[people.Forecast]], path: Path) -> None:
    figure = Figure(figsize=(5, 4.6), layout="constrained")
    panel = figure.subplots()
    panel.plot([0, 1], [0, 1], color="#777777", lw=1, ls=":", label="perfect")
    for (name, draws), colour in zip(found.items(), ("#0072B2", "#D55E00"), strict=True):
        is_wrong, risk = map(np.concatenate, zip(*draws, strict=True))
        seen, expected = calibration_curve(is_wrong, risk, n_bins=10, strategy="quantile")
        panel.plot(expected, seen, "o-", color=colour, ms=4, label=name)
    panel.set(xlabel="predicted chance of a mistake", ylabel="share of answers that were wrong")
    panel.set(xlim=(0, 0.85), ylim=(0, 0.85), title="After 30 earlier learners, by tenths")
    panel.legend(frameon=False)
    figure.savefig(path, dpi=110)


def on_simulated_learners(corpora: Corpora) -> str:
    found = {}
    for name in DATASETS:
        banks, features = corpora.splits(name, SPLITS)
        found[name] = np.array(
            [
                np.mean([_compare(bank, features, seed) for seed in _seeds(split)], axis=0)
                for split, bank in enumerate(banks)
            ]
        )
    found["all four"] = np.concatenate(list(found.values()))

    def row(name: str, by_split: np.ndarray) -> list[str]:
        margins = t.ppf(0.975, len(by_split) - 1) * sem(by_split[:, :2])
        mean, weakest, ready, ready_and_passes = by_split.mean(0)
        learners = len(by_split) * LEARNERS_A_SPLIT
        told, passed = round(ready * learners), round(ready_and_passes * learners)
        return [
            name,
            f"{mean:+.1f} ± {margins[0]:.1f}",
            f"{weakest:+.1f} ± {margins[1]:.1f}",
            f"{told} of {learners:,}",
            f"{passed} ({passed / told:.0%})" if told else "",
        ]

    header = ["dataset", "mean accuracy", "weakest class", "told that they look ready", "who pass"]
    return markdown(header, (row(*it) for it in found.items()))


def _seeds(split: int) -> range:
    return range(split * LEARNERS_A_SPLIT, (split + 1) * LEARNERS_A_SPLIT)


def _compare(bank, features, seed: int) -> tuple[float, float, bool, bool]:
    """The adaptive tutor's two leads, in points; whether it said ready; whether that came true."""
    fixed = simulation.after_lesson(bank, simulation.Learner(bank, features, seed), Random(seed))
    taught = simulation.under_adaptive_tutor(bank, simulation.Learner(bank, features, seed), seed)
    return (
        100 * (taught.accuracy.mean() - fixed.mean()),
        100 * (taught.accuracy.min() - fixed.min()),
        taught.is_ready,
        taught.is_ready and taught.passes,
    )


def on_scripts() -> str:
    longest = max(map(len, scripted.labels_shown("always right", 5)))
    share = np.mean(np.concatenate(scripted.labels_shown("confuses two", 5)) < 2)
    lead = scripted.largest_guessers_lead()
    first, later = np.mean([scripted.share_of_missed_images(classes) for classes in (2, 5)], axis=0)
    hard = "Everyone misses a third of the images: their share of"
    return markdown(
        ["script", "measured"],
        [
            ("Always right, five classes: the longest practice", f"{longest} images"),
            ("Confuses two of five classes: their share of the questions", f"{share:.1%}"),
            ("The best guesser, 2 to 5 classes: its lead over chance", f"{lead:.1f} points"),
            (f"{hard} the first learner's first ten", f"{first:.0%}"),
            ("The same, for a new learner after 50 others", f"{later:.0%}"),
        ],
    )
