"""How often heat maps fall on the drawn moths' telling marks, beside maps that ignore the image.

    python -m benchmarks.heatmaps [--backbone resnet18] [--seeds 1 2 3]

It judges the PNG files of real jobs, stretched over the pictures as a page would show them.
"""

import argparse
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from maxgrad.contract.parsing import parse_request
from maxgrad.datasets.demo import draw_moth, draw_moths
from maxgrad.datasets.demo.moths import PER_SPECIES, SIDE
from maxgrad.pipeline.library import run_request
from maxgrad.support.progress import Progress

Map = NDArray[np.float64]
Mask = NDArray[np.bool_]

HOT_SHARE = 0.1
BLOB_WIDTHS = range(10, SIDE, 10)


@dataclass(frozen=True)
class Case:
    heat: Map
    """The overlay's opacity."""
    marks: Mask
    """The marks that the class `confused_with` does not have."""


@dataclass(frozen=True)
class Hits:
    peak: float
    """The share of images whose hottest point is on a telling mark."""
    heat: float
    """The share of all heat that is on telling marks."""
    found: float
    """The share of the marks' area that lies in the hottest tenth of the picture."""


def lesson_cases(
    folder: Path, seed: int, backbone: str, per_species: int = PER_SPECIES, budget: int = 20
) -> list[Case]:
    draw_moths(folder / "moths", per_species, seed)
    teacher = {"budget": budget, "backbones": [backbone]}
    request = parse_request({"dataset": {"uri": str(folder / "moths")}, "teacher": teacher})
    cases = []
    for item in run_request(request, folder / "lesson", Progress()).teaching_set:
        assert item.heatmap_url and item.confused_with
        moth = draw_moth(item.label, int(Path(item.id).stem), seed)
        with Image.open(folder / "lesson" / item.heatmap_url) as overlay:
            opacity = overlay.getchannel("A").resize(moth.picture.size, Image.Resampling.BILINEAR)
        marks = np.asarray(moth.telling_marks(item.confused_with)) > 0
        cases.append(Case(np.asarray(opacity, float), marks))
    return cases


def hits(maps: Sequence[Map], cases: Sequence[Case]) -> Hits:
    shares = []
    for heat, case in zip(maps, cases, strict=True):
        hot = heat > np.quantile(heat, 1 - HOT_SHARE)
        on_marks = heat[case.marks].sum() / heat.sum()
        shares.append((case.marks[heat == heat.max()].mean(), on_marks, hot[case.marks].mean()))
    return Hits(*np.mean(shares, axis=0).tolist())


def centred_blob(cases: Sequence[Case]) -> Hits:
    """The Gaussian of whichever width puts the most heat on these very cases' marks."""
    squared_radius = ((np.indices((SIDE, SIDE)) - (SIDE - 1) / 2) ** 2).sum(axis=0)
    marks = np.mean([case.marks for case in cases], axis=0)
    blobs = (np.exp(-squared_radius / (2 * width**2)) for width in BLOB_WIDTHS)
    best = max(blobs, key=lambda blob: (blob * marks).sum() / blob.sum())
    return hits([best] * len(cases), cases)


def usual_places(cases: Sequence[Case]) -> Hits:
    """The mean of the other cases' true masks: it knows where marks tend to lie."""
    total = np.sum([case.marks for case in cases], axis=0, dtype=float)
    return hits([total - case.marks for case in cases], cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--backbone", default="resnet18")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--per-species", type=int, default=PER_SPECIES)
    options = parser.parse_args()

    cases = []
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as folder:
            cases += lesson_cases(Path(folder), seed, options.backbone, options.per_species)
    area = np.mean([case.marks.mean() for case in cases])
    print(f"{len(cases)} taught images; telling marks cover {area:.1%} of a picture\n")
    print("| map | peak on a mark | heat on marks | marks in the hottest tenth |")
    print("|---|---|---|---|")
    for name, row in (
        (f"heat maps, {options.backbone}", hits([case.heat for case in cases], cases)),
        ("centred blob", centred_blob(cases)),
        ("where marks usually lie", usual_places(cases)),
    ):
        print(f"| {name} | {row.peak:.0%} | {row.heat:.1%} | {row.found:.0%} |")


if __name__ == "__main__":
    main()
