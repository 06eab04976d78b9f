"""What `dataset.sample` costs in teaching quality: python -m benchmarks.sampling FOLDER…

The whole dataset is split as a job splits it. For each size, the default teacher chooses from the
part of the pool that is in the sample, and simulated students are tested on all held-out images.
"""

import argparse
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from benchmarks.teaching.contest import HEADLINE, estimate
from benchmarks.teaching.contestants import DEFAULT, ours
from benchmarks.teaching.corpus import NAMES, Corpus, Trial, draw_trial, load_corpus
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.datasets import Access, read_dataset
from maxgrad.features.models import Models
from maxgrad.settings import Settings, load_settings
from maxgrad.support.progress import Progress
from maxgrad.teaching.evaluation import StudentTest, random_lessons

CACHE = Path(__file__).resolve().parents[1] / ".cache" / "teaching"


def sampled(trial: Trial, folder: Path, size: int, settings: Settings) -> NDArray:
    """Which rows of the trial's pool are in the product's own sample."""
    spec, access = DatasetSpec(uri=str(folder), sample=size), Access(settings, confined=False)
    with tempfile.TemporaryDirectory() as scratch:
        sample = read_dataset(spec, access, Path(scratch), Progress(), seed=trial.seed)
    rows = [trial.corpus.row_of.get(item.id, -1) for item in sample.items]
    return np.flatnonzero(np.isin(trial.pool_rows, rows))


def gains(trial: Trial, pools: Sequence[NDArray]) -> NDArray:
    """Points over random lessons from the whole pool, [pools, judges]."""
    teacher, lessons = ours(DEFAULT, AlignedTeacher()), []
    for rows in pools:
        part = replace(trial, pool_rows=trial.pool_rows[rows], given=trial.given[rows])
        lessons.append(rows[teacher.lessons(part, [HEADLINE])[0]].tolist())
    judges = trial.corpus.judges
    test = StudentTest(trial.pool(judges), trial.held_out(judges))
    chance = test.accuracies(random_lessons(trial.pool(), HEADLINE, trial.seed)).mean((0, 2))
    return 100 * (test.accuracies(torch.tensor(lessons)).mean(2) - chance).numpy()


def table(corpus: Corpus, folder: Path, sizes: list[int], splits: int, settings: Settings) -> str:
    largest = int(corpus.labels.bincount().max())
    sizes = [size for size in sizes if size < largest]
    found = []
    for seed in range(splits):
        trial = draw_trial(corpus, seed, flipped=False)
        pools = [sampled(trial, folder, size, settings) for size in sizes]
        found.append(gains(trial, [*pools, np.arange(len(trial.given))]))
    points = np.array(found)
    headings = [f"{NAMES[name]}: {what}" for name in corpus.judges for what in ("gain", "change")]
    rows = [[f"{corpus.name}, `sample`", *headings], ["---"] * (1 + len(headings))]
    for at, size in enumerate([*sizes, f"all {largest}"]):
        cells = [str(size)]
        for gain, whole in zip(points[:, at].T, points[:, -1].T, strict=True):
            cells += [f"{gain.mean():+.1f}", str(estimate(gain - whole)) if at < len(sizes) else ""]
        rows.append(cells)
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.sampling", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, help="class folders")
    add("--sizes", nargs="+", type=int, default=[50, 100, 200, 300], help="images of each class")
    add("--splits", type=int, default=20, help="splits, each with its own sample (default: 20)")
    add("--unseen", nargs="*", default=["dinov2-small"], help="the other students' backbones")
    add("--cache", type=Path, default=CACHE, help="where features are kept")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    shipped = Models(load_settings(home=arguments.cache))
    reference = Models(load_settings(home=arguments.cache, precision="float32"))
    for folder in map(Path.resolve, arguments.folders):
        corpus = load_corpus(folder, arguments.unseen, None, shipped, reference)
        print(
            table(corpus, folder, arguments.sizes, arguments.splits, shipped.settings), flush=True
        )


if __name__ == "__main__":
    main()
