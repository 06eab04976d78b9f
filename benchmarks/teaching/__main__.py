"""Compare the teachers on folders of images, and check the simulated students against people."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from benchmarks.teaching import plots, tables
from benchmarks.teaching.contest import BUDGETS, HEADLINE, detect, hold_contest
from benchmarks.teaching.contestants import DEFAULT, FLOAT32, contestants
from benchmarks.teaching.corpus import (
    DATASETS,
    NAMES,
    PUBLIC_DATA,
    ROOT,
    TEACHER,
    Corpus,
    load_corpus,
)
from benchmarks.teaching.paper import on_paper_split
from benchmarks.teaching.people import predict_people, read_people
from maxgrad import MaxgradError
from maxgrad.features.models import Models
from maxgrad.settings import load_settings

DOCS = ROOT / "docs"


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.teaching", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=Path, help="class folders (default: the four public datasets)")
    add("--splits", type=int, default=5, help="splits of each dataset (default: 5)")
    add("--cost-splits", type=int, default=40, help="for the fast path's cost (default: 40)")
    unseen = [name for name in NAMES if name != TEACHER]
    add("--unseen", nargs="*", choices=unseen, default=unseen, help="the other students' backbones")
    add("--sample", type=int, metavar="N", help="use only N images of each dataset, to save time")
    add("--cache", type=Path, default=ROOT / ".cache" / "teaching", help="features and lessons")
    add("--out", type=Path, default=ROOT / "out" / "teaching", help="where the report goes")
    add("--quick", action="store_true", help="flip labels only at the budget of 20")
    add("--studies-only", action="store_true", help="only the paper's split and the people")
    add("--no-finetune", action="store_true", help="do not run the paper's slow student")
    add("--passes", type=int, default=100_000, help="the most images × rounds for that student")
    add("--docs", action="store_true", help="also rewrite docs/teaching.md's tables and plots")
    arguments = parser.parse_args(argv)
    if min(arguments.splits, arguments.cost_splits) < 2:
        parser.error("an interval needs 2 splits or more")
    if arguments.docs and arguments.folders:
        parser.error("--docs describes the public datasets; give no folders with it")
    arguments.folders = arguments.folders or [PUBLIC_DATA / name for name in DATASETS]
    if missing := [str(folder) for folder in arguments.folders if not folder.is_dir()]:
        parser.error(f"no such folder: {', '.join(missing)}. Give folders of class folders")
    return arguments


def say(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def compare_teachers(corpora: Sequence[Corpus], arguments: argparse.Namespace) -> dict[str, str]:
    everyone = contestants(arguments.cache, corpora[0].features)
    field = [it for it in everyone if it.name != FLOAT32]
    say("teaching with the labels as they are")
    clean = hold_contest(corpora, field, arguments.splits, BUDGETS, flipped=False)
    say("teaching with a tenth of the labels flipped")
    budgets = [HEADLINE] if arguments.quick else BUDGETS
    flipped = hold_contest(corpora, field, arguments.splits, budgets, flipped=True)
    plots.draw_curves(clean, arguments.out / "learning-curves.png")
    detections = {corpus.name: detect(corpus, arguments.splits) for corpus in corpora}
    report = {
        "Gain over random at 20 images": tables.gains(clean),
        "The default by dataset": tables.by_dataset(clean, [it.name for it in corpora]),
        "Lead over the best peer": tables.leads(clean, [it.name for it in field if it.is_peer]),
        "Gain at 10 and 40 images": tables.gains_at_other_budgets(clean),
        "Gain with 10% of labels flipped": tables.gains_with_wrong_labels(flipped),
        "Suspects": tables.suspects(detections),
    }
    if not arguments.quick:
        report["Gain at 10 and 40 images, flipped"] = tables.gains_at_other_budgets(flipped)
    if len(pair := [it for it in everyone if it.name in (DEFAULT, FLOAT32)]) == 2:
        say("teaching in float32 too")
        # Half a point is small beside the luck of one lesson, so this needs many more splits.
        both = hold_contest(corpora, pair, arguments.cost_splits, [HEADLINE], flipped=False)
        report["The fast path against float32"] = tables.cost_of_the_fast_path(both)
    return report


def compare_with_studies(
    corpora: Sequence[Corpus], arguments: argparse.Namespace
) -> dict[str, str]:
    """For datasets that have the paper's lists, or people's answers, lying beside them."""
    standings, predictions, report = [], [], {}
    for corpus, folder in zip(corpora, arguments.folders, strict=True):
        lists, trials = folder.parent / "lists", folder.parent / "human_trials.csv"
        if (lists / f"{corpus.name}.split.csv").exists():
            say(f"{corpus.name}: the paper's split")
            passes = None if arguments.no_finetune else arguments.passes
            standings.append(on_paper_split(corpus, folder, lists, arguments.cache, passes))
        if trials.exists() and (people := read_people(trials, corpus)):
            say(f"{corpus.name}: people")
            predictions.append(predict_people(corpus, people))
    if standings:
        plots.draw_populations(standings, arguments.out / "learner-histograms.png")
        report["The paper's split"] = tables.paper_split(standings)
    if predictions:
        report["Predicting people"] = tables.people(predictions)
    return report


def main(argv: Sequence[str] | None = None) -> None:
    arguments = parse_arguments(argv)
    torch.set_num_threads(1)  # as in a job; embedding has threads of its own
    arguments.out.mkdir(parents=True, exist_ok=True)
    shipped = Models(load_settings(home=arguments.cache))
    reference = Models(load_settings(home=arguments.cache, precision="float32"))
    corpora = []
    for folder in arguments.folders:
        say(f"{folder.name}: features (slow the first time)")
        corpora.append(
            load_corpus(folder.resolve(), arguments.unseen, arguments.sample, shipped, reference)
        )

    report = {} if arguments.studies_only else compare_teachers(corpora, arguments)
    if arguments.sample:
        report = {f"{title}, on a sample": table for title, table in report.items()}
    else:
        report |= compare_with_studies(corpora, arguments)
    text = f"Simulated students, {arguments.splits} splits. Features: {shipped.profile}.\n"
    text += "".join(f"\n## {title}\n\n{table}\n" for title, table in report.items())
    (arguments.out / "report.md").write_text(text, encoding="utf-8")
    print(text)
    say(f"The report and its plots are in {arguments.out}")
    if arguments.docs:
        page = DOCS / "teaching.md"
        page.write_text(tables.fill_in(page.read_text(encoding="utf-8"), report), encoding="utf-8")
    if arguments.docs and not arguments.sample:
        for plot in arguments.out.glob("*.png"):
            (DOCS / "images" / plot.name).write_bytes(plot.read_bytes())


if __name__ == "__main__":
    try:
        main()
    except MaxgradError as error:
        sys.exit(error.detail)
