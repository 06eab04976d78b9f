"""The results as Markdown tables, each under a name by which the docs take it in."""

import re
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.teaching.contest import BUDGETS, HEADLINE, Detection, Standing, estimate, lead
from benchmarks.teaching.contestants import DEFAULT, FLOAT32, RANDOM
from benchmarks.teaching.corpus import NAMES
from benchmarks.teaching.paper import FINETUNED, PaperStanding
from benchmarks.teaching.people import Prediction

Standings = Mapping[str, Standing]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _columns(standings: Standings) -> Mapping[int, str]:
    return dict(enumerate(NAMES[judge] for judge in standings[RANDOM].judges))


def _gains(standings: Standings, name: str, budget: int) -> list[str]:
    if name == RANDOM:
        return [f"({it:.1f}%)" for it in standings[name].at(budget).mean((0, 1))]
    return [
        str(lead(standings[name], standings[RANDOM], budget, judge))
        for judge in _columns(standings)
    ]


def gains(standings: Standings) -> str:
    rows = ([name, *_gains(standings, name, HEADLINE)] for name in standings)
    return table(["teacher", *_columns(standings).values()], rows)


def gains_at_other_budgets(standings: Standings) -> str:
    budgets = [budget for budget in BUDGETS if budget != HEADLINE]
    header = [f"{budget}: {judge}" for budget in budgets for judge in _columns(standings).values()]
    rows = (
        [name, *(cell for budget in budgets for cell in _gains(standings, name, budget))]
        for name in standings
    )
    return table(["teacher", *header], rows)


def gains_with_wrong_labels(standings: Standings) -> str:
    rows = (
        [
            name,
            *_gains(standings, name, HEADLINE),
            f"{it.wrong_labels[..., it.budgets.index(HEADLINE)].mean():.2f}",
        ]
        for name, it in standings.items()
    )
    return table(["teacher", *_columns(standings).values(), "wrong labels taught"], rows)


def cost_of_the_fast_path(standings: Standings) -> str:
    splits = standings[DEFAULT].accuracy.shape[1]
    differences = (
        str(lead(standings[DEFAULT], standings[FLOAT32], HEADLINE, judge))
        for judge in _columns(standings)
    )
    rows = [
        ["default profile", *_gains(standings, DEFAULT, HEADLINE)],
        ["float32", *_gains(standings, FLOAT32, HEADLINE)],
        ["difference", *differences],
    ]
    return table([f"{splits} splits", *_columns(standings).values()], rows)


def leads(standings: Standings, peers: Sequence[str]) -> str:
    """The default against whichever peer is best for each budget and kind of student."""

    def cell(budget: int, judge: int) -> str:
        best = max(peers, key=lambda name: standings[name].at(budget)[..., judge].mean())
        return f"{lead(standings[DEFAULT], standings[best], budget, judge)} ({best})"

    rows = (
        [str(budget), *(cell(budget, judge) for judge in _columns(standings))] for budget in BUDGETS
    )
    return table(["images", *_columns(standings).values()], rows)


def by_dataset(standings: Standings, datasets: Sequence[str]) -> str:
    def cell(dataset: int, judge: int) -> str:
        ours, random = (
            standings[name].at(HEADLINE)[dataset, :, judge] for name in (DEFAULT, RANDOM)
        )
        return f"{random.mean():.1f} → {ours.mean():.1f} ({estimate(ours - random)})"

    rows = (
        [name, *(cell(n, judge) for judge in _columns(standings))]
        for n, name in enumerate(datasets)
    )
    return table(["dataset", *_columns(standings).values()], rows)


def suspects(detections: Mapping[str, Detection]) -> str:
    header = [
        "dataset",
        "listed, labels as they are",
        "flipped labels listed",
        "flipped, of the first 20",
    ]
    rows = (
        [name, *(f"{x:.0f}%" for x in (it.flagged_when_clean, it.recall, it.precision_of_top_20))]
        for name, it in detections.items()
    )
    return table(header, rows)


def paper_split(standings: Sequence[PaperStanding]) -> str:
    def title(name: str, per_round: int) -> str:
        return f"{name}, {per_round} a round" if name == FINETUNED else name

    rows = (
        [
            it.dataset,
            title(name, it.per_round),
            *(f"{x:.1f}" for x in [*accuracy, it.population[name].mean()]),
        ]
        for it in standings
        for name, accuracy in it.accuracy.items()
    )
    return table(
        ["dataset", "lesson", *(NAMES[it] for it in standings[0].judges), "population"], rows
    )


def people(predictions: Sequence[Prediction]) -> str:
    header = [f"{it.dataset} ({it.people} people)" for it in predictions]
    rows = [["none", "baseline", *(f"(−{-it.baseline:.0f})" for it in predictions)]]
    rows += (
        [NAMES[backbone], student, *(str(it.gains[backbone, student]) for it in predictions)]
        for backbone, student in predictions[0].gains
    )
    return table(["features", "student", *header], rows)


def fill_in(page: str, tables: Mapping[str, str]) -> str:
    """Replace the table that follows each `<!-- name -->` line."""
    return re.sub(
        r"^<!-- (.+) -->\n(?:\|.*\n)*",
        lambda old: f"<!-- {old[1]} -->\n{tables[old[1]]}\n" if old[1] in tables else old[0],
        page,
        flags=re.MULTILINE,
    )
