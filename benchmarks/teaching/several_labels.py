"""Lessons for `all` and `find`, against random lessons that show each class present and absent."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from numpy.typing import NDArray

from benchmarks.teaching import tables
from benchmarks.teaching.collages import make_collages
from benchmarks.teaching.contest import HEADLINE, estimate
from benchmarks.teaching.corpus import DATASETS, PUBLIC_DATA, ROOT, TEACHER
from maxgrad import pipeline
from maxgrad.contract.parsing import request_from_options
from maxgrad.datasets import Access, Dataset, Item
from maxgrad.datasets.demo import draw_scenes
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.pipeline.choosing import select_lesson
from maxgrad.pipeline.selection import SplitFeatures, split_features
from maxgrad.settings import load_settings
from maxgrad.support.progress import SILENT
from maxgrad.teaching.evaluation import StudentTest, random_lessons
from maxgrad.teaching.records import Examples, labelled

SCENES = 400
PAPERS_RULE = {"method": "maxgrad", "student": "frozen", "balance": True}
COLUMNS = ("`all`", "`all`, the paper's rule", "`find`: which classes", "`find`: naming objects")


@dataclass(frozen=True)
class Embedded:
    dataset: Dataset
    embedding: Embedding


def embedded(uri: str, task: str, models: Models, scratch: Path) -> Embedded:
    access = Access(models.settings, confined=False)
    dataset = pipeline.read(request_from_options(uri, {"task": task}), access, scratch, SILENT)
    return Embedded(dataset, pipeline.embed(dataset.items, [TEACHER], models, SILENT))


def measure(uri: str, splits: int, models: Models) -> NDArray:
    """Accuracy in %, [splits, COLUMNS, 2]: after random lessons, and after the teacher's."""
    with TemporaryDirectory() as scratch:
        whole, found, crops = (
            embedded(uri, task, models, Path(scratch)) for task in ("all", "find", "name")
        )

    def lessons(task: str, seed: int, **teacher: object) -> tuple[SplitFeatures, torch.Tensor]:
        """The teacher's comes last."""
        options = {"task": task, "split_seed": seed, "budget": HEADLINE, **teacher}
        request, photos = request_from_options(uri, options), found if task == "find" else whole
        features = split_features(request, photos.dataset, photos.embedding, models, SILENT)
        ours = torch.tensor([select_lesson(request, features, models, SILENT).rows])
        return features, torch.cat([random_lessons(features.pool, HEADLINE, seed), ours])

    marks = []
    for seed in range(splits):
        finding = lessons("find", seed)
        taught = [lessons("all", seed), lessons("all", seed, **PAPERS_RULE), finding]
        by_lesson = [StudentTest(it.pool, it.held_out).accuracies(rows) for it, rows in taught]
        by_lesson.append(naming(*finding, crops))
        marks.append([[float(it[:-1].mean()), float(it[-1].mean())] for it in by_lesson])
    return 100 * np.array(marks)


def naming(features: SplitFeatures, lessons: torch.Tensor, crops: Embedded) -> torch.Tensor:
    """Students learn every object in a lesson's photos, and name those in the held-out ones."""
    items, split = crops.dataset.items, features.split

    def objects_in(photos: Sequence[Item]) -> tuple[list[Item], Examples]:
        files = {photo.uri for photo in photos}
        rows = [row for row, item in enumerate(items) if item.uri in files]
        labels = [split.classes.index(items[row].label) for row in rows]
        examples = labelled(crops.embedding.take(rows), labels, len(split.classes))
        return [items[row] for row in rows], examples

    objects, pool = objects_in(split.pool.items)
    test, marks = StudentTest(pool, objects_in(split.held_out.items)[1]), []
    for lesson in lessons.tolist():
        files = {split.pool.items[row].uri for row in lesson}
        shown = [row for row, item in enumerate(objects) if item.uri in files]
        marks.append(test.accuracies(torch.tensor([shown])))
    return torch.cat(marks)


def table(marks: dict[str, NDArray]) -> str:
    def cells(by_split: NDArray) -> list[str]:
        return [
            f"{random.mean():.1f} → {ours.mean():.1f} ({estimate(ours - random)})"
            for random, ours in by_split.transpose(1, 2, 0)
        ]

    marks = {**marks, "mean": np.mean(list(marks.values()), axis=0)}
    return tables.table(["dataset", *COLUMNS], ([name, *cells(it)] for name, it in marks.items()))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.teaching.several_labels", None, __doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=Path, help="class folders to make collages of")
    add("--boxes", action="append", type=Path, default=[], help="also a dataset with boxes")
    add("--splits", type=int, default=10, help="splits of each dataset (default: 10)")
    add("--cache", type=Path, default=ROOT / ".cache" / "teaching", help="features and collages")
    add("--docs", action="store_true", help="also rewrite the table in docs/teaching.md")
    given = parser.parse_args()
    torch.set_num_threads(1)
    datasets = {"drawn moths": given.cache / "scenes"}
    if not (datasets["drawn moths"] / "annotations.json").exists():
        draw_scenes(datasets["drawn moths"], SCENES)
    for source in given.folders or filter(Path.is_dir, (PUBLIC_DATA / it for it in DATASETS)):
        folder = datasets[f"collages of {source.name}"] = given.cache / "collages" / source.name
        if not (folder / "annotations.json").exists():
            make_collages(source, folder)
    datasets |= {folder.name: folder for folder in given.boxes}
    models = Models(load_settings(home=given.cache))
    text = table({name: measure(str(it), given.splits, models) for name, it in datasets.items()})
    print(f"Simulated students, {HEADLINE} photos, {given.splits} splits.\n\n{text}")
    if given.docs:
        page = ROOT / "docs" / "teaching.md"
        filled = tables.fill_in(page.read_text(encoding="utf-8"), {"Several labels": text})
        page.write_text(filled, encoding="utf-8")


if __name__ == "__main__":
    main()
