"""Fit the learner model to people's answers, and measure the adaptive tutor against its targets."""

import argparse
from pathlib import Path

import numpy as np
import torch

from benchmarks.teaching.corpus import load_corpus
from benchmarks.teaching.tables import fill_in
from benchmarks.tutors import people, scripted, simulation
from benchmarks.tutors.banks import bank_of
from maxgrad.courses.tutors.learner_model import WEIGHTS
from maxgrad.features.models import Models
from maxgrad.settings import load_settings

ROOT = Path(__file__).resolve().parents[2]
DATASETS = ("butterflies", "chinese", "flowers", "beans")
AUC_TARGETS = {"butterflies": 0.75, "chinese": 0.67}
UNSEEN = "dinov2-small"
SAMPLE = 450
SPLITS = 3
LEARNERS_A_SPLIT = 100

Row = tuple[str, str, str, bool]
"""The measure, its target, its figure, and whether that meets it."""


def on_people(data: Path, models: Models, out: Path) -> list[Row]:
    answers = {
        name: people.read_answers(
            data / "human_trials.csv", load_corpus(data / name, [], None, models, models)
        )
        for name in AUC_TARGETS
    }
    weights = people.fit(list(answers.values())).coef_[0].round(2).tolist()
    print("WEIGHTS =", dict(zip(WEIGHTS, weights, strict=True)))
    predicted = people.predict_cold(answers)
    people.draw_calibration(answers, predicted, out / "calibration.png")
    areas = {name: people.area_under_curve(it, predicted[name]) for name, it in answers.items()}
    return [
        (f"AUC for mistakes, {name}", f"{least}", f"{areas[name]:.3f}", areas[name] >= least)
        for name, least in AUC_TARGETS.items()
    ]


def on_simulated_learners(data: Path, models: Models) -> list[Row]:
    outcomes = []
    for name in DATASETS:
        corpus = load_corpus(data / name, [UNSEEN], SAMPLE, models, models)
        features = corpus.features[UNSEEN].layers[-1].float().numpy()
        for split in range(SPLITS):
            bank, seeds = (
                bank_of(corpus, split),
                range(len(outcomes), len(outcomes) + LEARNERS_A_SPLIT),
            )
            outcomes += [simulation.compare_tutors(bank, features, seed) for seed in seeds]

    def gain(measure: str, least: float, values: list[float]) -> Row:
        by_split = np.reshape(values, (-1, LEARNERS_A_SPLIT)).mean(1)
        margin = 2.2 * by_split.std(ddof=1) / len(by_split) ** 0.5  # Student's t, 11 degrees
        figure = f"{by_split.mean():+.1f} ± {margin:.1f}"
        return (
            f"{measure} after 40 images, in points",
            f"{least:+}",
            figure,
            by_split.mean() >= least,
        )

    passes = np.mean([it.adaptive_pass for it in outcomes])
    length = np.mean([it.adaptive_length for it in outcomes])
    reached = np.flatnonzero(np.mean([it.fixed_pass for it in outcomes], axis=0) >= passes)
    fixed = reached[0] + 1 if len(reached) else simulation.LONGEST_FIXED
    saving = (
        f"{100 * (length / fixed - 1):+.0f}%: {length:.1f} images against "
        f"{'' if len(reached) else 'over '}{fixed}, for {100 * passes:.0f}% of passes"
    )
    return [
        gain("Mean accuracy", 0, [it.mean_gain for it in outcomes]),
        gain("The weakest class", 2.5, [it.weakest_gain for it in outcomes]),
        ("Practice for the same share of passes", "-20%", saving, length <= 0.8 * fixed),
    ]


def on_scripts() -> list[Row]:
    longest = max(map(len, scripted.labels_shown("always right", 5)))
    share = 100 * np.mean(np.concatenate(scripted.labels_shown("confuses two", 5)) < 2)
    lead = max(
        scripted.best_guessers_lead(script, classes)
        for script in scripted.SCRIPTS
        for classes in range(2, 6)
    )
    return [
        ("Always right, five classes: most images", "20", str(longest), longest <= 20),
        ("Confuses two of five: their share", "55%", f"{share:.1f}%", share >= 55),
        ("The best guesser, 2 to 5 classes: points over chance", "10", f"{lead:.1f}", lead <= 10),
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tutors", description=__doc__)
    add = parser.add_argument
    add("--only", choices=["people", "simulated", "scripted"], help="'people' fits the weights")
    add("--data", type=Path, default=ROOT.parent / "shared" / "data", help="the public datasets")
    add("--cache", type=Path, default=ROOT / ".cache" / "teaching", help="for features")
    add("--docs", action="store_true", help="also rewrite docs/tutors.md's tables and plot")
    arguments = parser.parse_args()
    if arguments.only != "scripted" and not (arguments.data / "human_trials.csv").exists():
        parser.error(f"{arguments.data} has no human_trials.csv; give --data, or --only scripted")
    torch.set_num_threads(1)
    models = Models(load_settings(home=arguments.cache))
    out = ROOT / "docs" / "images" if arguments.docs else ROOT / "out" / "tutors"
    out.mkdir(parents=True, exist_ok=True)
    parts = {
        "people": lambda: on_people(arguments.data, models, out),
        "simulated": lambda: on_simulated_learners(arguments.data, models),
        "scripted": on_scripts,
    }
    for name in [arguments.only] if arguments.only else parts:
        table = "| measure | target | measured | met |\n|---|---|---|---|" + "".join(
            f"\n| {measure} | {target} | {figure} | {'yes' if met else '**no**'} |"
            for measure, target, figure, met in parts[name]()
        )
        print(f"{name}\n{table}\n", flush=True)
        if arguments.docs:
            page = ROOT / "docs" / "tutors.md"
            page.write_text(fill_in(page.read_text("utf-8"), {name: table}), "utf-8")


if __name__ == "__main__":
    main()
