"""Measure the learner model on people's answers, and the tutor and the exam on made-up learners."""

import argparse
from pathlib import Path

from benchmarks.tutors import people

ROOT = Path(__file__).resolve().parents[2]
EARLIER_LEARNERS = 30
PARTS = ("people", "simulated", "scripted", "exams", "steps")
NEED_DATA = {"people", "simulated"}


def score(path: Path) -> None:
    trials = people.trials_of(people.read_rows(path))
    earlier = min(EARLIER_LEARNERS, len(trials.learners) // 2)
    cold, warm = (people.mean_auc(people.forecasts(trials, count)) for count in (0, earlier))
    print(f"Learners: {len(trials.learners)}. Answers: {sum(map(len, trials.learners))}.")
    print(f"With no earlier learners: {cold:.3f}. After {earlier}, drawn at random: {warm:.3f}.")
    print(f"AUC {warm:.2f}")


def measure(parts: list[str], arguments: argparse.Namespace) -> None:
    # These load torch and the service, which scoring a file does not need.
    from benchmarks.teaching.tables import fill_in
    from benchmarks.tutors import exams, reports, steps
    from benchmarks.tutors.corpora import Corpora

    out = ROOT / "docs" / "images" if arguments.docs else ROOT / "out" / "tutors"
    out.mkdir(parents=True, exist_ok=True)
    data, plot = arguments.data, out / "calibration.png"
    tables = {
        "people": lambda: reports.on_people(
            data, Corpora(data, arguments.cache), arguments.also, plot
        ),
        "simulated": lambda: reports.on_simulated_learners(Corpora(data, arguments.cache)),
        "scripted": reports.on_scripts,
        "exams": exams.table,
        "steps": steps.table,
    }
    for name in parts:
        table = tables[name]()
        print(f"{name}\n{table}\n", flush=True)
        for page in (ROOT / "docs").glob("*.md") if arguments.docs else ():
            if f"<!-- {name} -->" in (text := page.read_text("utf-8")):
                page.write_text(fill_in(text, {name: table}), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.tutors", description=__doc__)
    add = parser.add_argument
    add("--trials", type=Path, metavar="FILE", help="only score the model on this CSV of trials")
    add("--only", choices=PARTS, action="append", help="a part to run; it may be repeated")
    add("--also", type=Path, action="append", default=[], help="more trials, for 'people'")
    add("--data", type=Path, default=ROOT.parent / "shared" / "data", help="the public datasets")
    add("--cache", type=Path, default=ROOT / ".cache" / "teaching", help="for features")
    add("--docs", action="store_true", help="also rewrite the tables and the plot in docs/")
    arguments = parser.parse_args()
    parts = arguments.only or list(PARTS)
    try:
        if arguments.trials:
            score(arguments.trials)
        elif NEED_DATA.intersection(parts) and not (arguments.data / "human_trials.csv").exists():
            parser.error(f"{arguments.data} has no human_trials.csv; give --data, or use --only")
        else:
            measure(parts, arguments)
    except people.UnusableTrials as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
