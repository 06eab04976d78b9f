"""Learning curves, and histograms of a population's accuracy."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.teaching.contest import BUDGETS, Standing, estimate
from benchmarks.teaching.contestants import DEFAULT, RANDOM
from benchmarks.teaching.corpus import NAMES, TEACHER
from benchmarks.teaching.paper import FINETUNED, PUBLISHED, PaperStanding

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = {
    DEFAULT: "#0072B2",
    "apricot, by class": "#009E73",
    "TypiClust, by class": "#E69F00",
    "STRICT": "#CC79A7",
    FINETUNED: "#D55E00",
    PUBLISHED: "#009E73",
    RANDOM: "#777777",
}
DPI = 120


def draw_curves(standings: Mapping[str, Standing], path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    judges = standings[RANDOM].judges
    panels = figure.subplots(1, len(judges), sharey=True, squeeze=False)[0]
    for judge, (panel, backbone) in enumerate(zip(panels, judges, strict=True)):
        for name in filter(standings.__contains__, COLOURS):
            points = [estimate(it) for it in standings[name].accuracy[..., judge].mean(0).T]
            means, margins = np.array([(it.mean, it.margin) for it in points]).T
            colour, width = COLOURS[name], 2.5 if name == DEFAULT else 1.3
            panel.plot(BUDGETS, means, "o-", color=colour, label=name, lw=width, ms=4)
            panel.fill_between(BUDGETS, means - margins, means + margins, fc=colour, alpha=0.15)
        sight = "the teacher's features" if backbone == TEACHER else "unseen by the teacher"
        panel.set_title(f"Students on {NAMES[backbone]}\n({sight})", fontsize=11)
        panel.set(xscale="log", xlabel="images in the lesson")
        panel.set_xticks(BUDGETS, [str(budget) for budget in BUDGETS])
        panel.minorticks_off()
        panel.grid(alpha=0.3)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("simulated students' held-out accuracy, %")
    lines, names = panels[0].get_legend_handles_labels()
    figure.legend(lines, names, loc="outside lower center", ncols=len(names), frameon=False)
    figure.savefig(path, dpi=DPI)


def draw_populations(standings: Sequence[PaperStanding], path: Path) -> None:
    teachers = [
        name
        for name in (FINETUNED, PUBLISHED, DEFAULT)
        if any(name in it.population for it in standings)
    ]
    figure = Figure(figsize=(10, 2.7 * len(standings)), layout="constrained")
    grid = figure.subplots(len(standings), len(teachers), sharex=True, sharey=True, squeeze=False)
    for panels, standing in zip(grid, standings, strict=True):
        for panel, teacher in zip(panels, teachers, strict=True):
            if teacher not in standing.population:
                panel.set_visible(False)
                continue
            for name in (RANDOM, teacher):
                marks, colour = standing.population[name], COLOURS[name]
                label = f"{'random' if name == RANDOM else 'lesson'}: {marks.mean():.0f}%"
                panel.hist(marks, np.arange(10, 101, 5), color=colour, alpha=0.55, label=label)
                panel.axvline(marks.mean(), color=colour, linestyle="--")
            panel.set_title(f"{standing.dataset}: {teacher}", fontsize=10)
            panel.legend(loc="upper left", frameon=False, fontsize=9)
            panel.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("held-out accuracy after 20 images, %", fontsize=10)
    figure.supylabel("simulated learners", fontsize=10)
    figure.savefig(path, dpi=DPI)
