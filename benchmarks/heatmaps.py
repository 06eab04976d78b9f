"""How often heat maps are shown, and how often they then fall on what tells the class.

It judges the PNG files of real jobs, stretched over the pictures as a page would show them.
"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from PIL import Image

import maxgrad
from maxgrad.contract.result import TeachingItem
from maxgrad.datasets.demo import draw_moth, draw_moths
from maxgrad.datasets.demo.moths import PER_SPECIES

Map = NDArray[np.float64]
Mask = NDArray[np.bool_]

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
HOT_SHARE = 0.1
COLLAGE_SIDE = 256
COLLAGES_PER_CLASS = 60
PASTED_SIDES = (80, 120)


@dataclass(frozen=True)
class Case:
    heat: Map | None
    """The overlay's opacity. None if the map was withheld."""
    marks: Mask
    """Where the heat belongs."""


@dataclass(frozen=True)
class Hits:
    peak: float
    """The share of images whose hottest point is on a mark."""
    heat: float
    """The share of all heat that is on marks."""
    found: float
    """The share of the marks' area that lies in the hottest tenth of the picture."""


def moth_cases(
    folder: Path, seed: int, backbone: str, per_species: int = PER_SPECIES, budget: int = 20
) -> list[Case]:
    """The marks are those that the class `confused_with` does not have."""

    def marks_of(item: TeachingItem) -> Image.Image:
        moth = draw_moth(item.label, int(Path(item.id).stem), seed)
        return moth.telling_marks(item.confused_with)

    draw_moths(folder / "moths", per_species, seed)
    return _cases(folder / "moths", backbone, budget, marks_of)


def collage_cases(folder: Path, objects: Path, backgrounds: Path, backbone: str) -> list[Case]:
    """Each photo of `objects` is pasted somewhere on an unrelated photo. The mark is its box."""
    chance, scenes, boxes = Random(1), sorted(backgrounds.glob("*/*")), {}
    for label in sorted(path for path in objects.iterdir() if path.is_dir()):
        (folder / label.name).mkdir(parents=True)
        photos = sorted(label.iterdir())
        for photo in chance.sample(photos, min(len(photos), COLLAGES_PER_CLASS)):
            side = chance.randint(*PASTED_SIDES)
            left, top = (chance.randint(0, COLLAGE_SIDE - side) for _ in "xy")
            collage = _square(chance.choice(scenes), COLLAGE_SIDE)
            collage.paste(_square(photo, side), (left, top))
            collage.save(folder / (name := f"{label.name}/{photo.stem}.jpg"), quality=92)
            boxes[name] = Image.new("L", collage.size)
            boxes[name].paste(255, (left, top, left + side, top + side))
    return _cases(folder, backbone, 60, lambda item: boxes[item.id])


def shown(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if case.heat is not None]


def hits(maps: Sequence[Map], cases: Sequence[Case]) -> Hits:
    shares = []
    for heat, case in zip(maps, cases, strict=True):
        hot = heat > np.quantile(heat, 1 - HOT_SHARE)
        on_marks = heat[case.marks].sum() / heat.sum()
        shares.append((case.marks[heat == heat.max()].mean(), on_marks, hot[case.marks].mean()))
    return Hits(*np.mean(shares, axis=0).tolist())


def centred_blob(cases: Sequence[Case]) -> Hits:
    """The Gaussian of whichever width puts the most heat on these very cases' marks."""
    marks = np.mean([case.marks for case in cases], axis=0)
    squared_radius = ((np.indices(marks.shape) - (len(marks) - 1) / 2) ** 2).sum(axis=0)
    blobs = (np.exp(-squared_radius / (2 * width**2)) for width in range(10, len(marks), 10))
    best = max(blobs, key=lambda blob: (blob * marks).sum() / blob.sum())
    return hits([best] * len(cases), cases)


def _square(path: Path, side: int) -> Image.Image:
    with Image.open(path) as photo:
        return photo.convert("RGB").resize((side, side))


def _cases(
    dataset: Path, backbone: str, budget: int, marks_of: Callable[[TeachingItem], Image.Image]
) -> list[Case]:
    cases = []
    with TemporaryDirectory() as out:
        lesson = maxgrad.teach(dataset, budget=budget, backbones=[backbone], out=out).teaching_set
        for item in lesson:
            marks, heat = marks_of(item), None
            if item.heatmap_url:
                with Image.open(Path(out, item.heatmap_url)) as overlay:
                    opacity = overlay.getchannel("A").resize(marks.size, Image.Resampling.BILINEAR)
                heat = np.asarray(opacity, float)
            cases.append(Case(heat, np.asarray(marks) > 0))
    return cases


def _percent(share: float) -> str:
    return f"{floor(100 * share + 1e-9)}%"  # never rounded up


def _print_row(name: str, cases: Sequence[Case], has_marks: bool = True) -> None:
    kept = shown(cases)
    cells = [name, str(len(cases)), _percent(len(kept) / len(cases)), "", ""]
    if has_marks and kept:
        ours, blob = hits([case.heat for case in kept], kept), centred_blob(kept)
        cells[3] = f"{_percent(ours.peak)} ({_percent(blob.peak)})"
        cells[4] = f"{_percent(ours.heat)} ({_percent(blob.heat)})"
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    public = [SHARED_DATA / name for name in ("butterflies", "flowers", "beans", "chinese")]
    present = [folder for folder in public if folder.is_dir()]
    parser.add_argument("data", nargs="*", type=Path, default=present, help="class folders")
    parser.add_argument("--backbone", default="resnet18")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3], help="of the moths")
    parser.add_argument("--moths-only", action="store_true")
    given = parser.parse_args()
    data, backbone = [] if given.moths_only else given.data, given.backbone

    print("| pictures | taught | shown | peak on the mark | heat on the mark |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        lessons = (moth_cases(Path(scratch, str(seed)), seed, backbone) for seed in given.seeds)
        _print_row("drawn moths", [case for lesson in lessons for case in lesson])
        for objects, backgrounds in list(pairwise(data))[:2]:
            cases = collage_cases(Path(scratch, objects.name), objects, backgrounds, backbone)
            _print_row(f"`{objects.name}` pasted on `{backgrounds.name}`", cases)
    for folder in data:
        cases = _cases(folder, backbone, 40, lambda _: Image.new("L", (1, 1)))
        _print_row(f"`{folder.name}`", cases, has_marks=False)


if __name__ == "__main__":
    main()
