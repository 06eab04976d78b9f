"""A dataset with its features, and the trials that are drawn from it."""

import hashlib
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from maxgrad import pipeline
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import (
    Access,
    Dataset,
    class_names,
    drop_unreadable,
    read_dataset,
    split_dataset,
)
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.features.models import Models
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Examples

ROOT = Path(__file__).resolve().parents[2]
PUBLIC_DATA = ROOT.parent / "shared" / "data"
DATASETS = ("butterflies", "chinese", "flowers", "beans")
TEACHER = "resnet18"
REFERENCE = "resnet18, float32"
NAMES = {TEACHER: "ResNet-18", "resnet50": "ResNet-50", "dinov2-small": "DINOv2"}
HOLDOUT = 0.2
FLIPPED_SHARE = 0.1


@dataclass(frozen=True)
class Corpus:
    name: str
    dataset: Dataset
    features: Mapping[str, BackboneFeatures]

    @property
    def judges(self) -> list[str]:
        """The backbones whose students mark the lessons, the teacher's first."""
        return [name for name in NAMES if name in self.features]

    @cached_property
    def classes(self) -> list[str]:
        return class_names(self.dataset)

    @cached_property
    def labels(self) -> Tensor:
        return torch.tensor([self.classes.index(item.label) for item in self.dataset.items])

    @cached_property
    def row_of(self) -> Mapping[str, int]:
        return {item.id: row for row, item in enumerate(self.dataset.items)}

    def examples(self, rows: Tensor, views: Iterable[str]) -> Examples:
        features = tuple(self.features[view].take(rows) for view in views)
        return Examples(features, self.labels[rows], len(self.classes))


def load_corpus(
    folder: Path, unseen: Sequence[str], sample: int | None, shipped: Models, reference: Models
) -> Corpus:
    """The teacher sees `shipped` features. The other students always see float32 ones."""
    sources = {TEACHER: (TEACHER, shipped)} | {name: (name, reference) for name in unseen}
    if shipped.profile.precision != reference.profile.precision:
        sources[REFERENCE] = (TEACHER, reference)
    with tempfile.TemporaryDirectory() as scratch:
        access = Access(shipped.settings, confined=False)
        dataset = read_dataset(DatasetSpec(uri=str(folder)), access, Path(scratch), Progress())
        if sample:
            dataset = _sampled(dataset, sample)
        features, faults = {}, {}
        for view, (backbone, models) in sources.items():
            embedding = pipeline.embed(dataset.items, [backbone], models, Progress())
            features[view] = embedding.features[0]
            faults.update(embedding.faults)
    readable = torch.tensor([row for row in range(len(dataset.items)) if row not in faults])
    features = {view: seen.take(readable) for view, seen in features.items()}
    return Corpus(folder.name, drop_unreadable(dataset, faults), features)


def _sampled(dataset: Dataset, size: int) -> Dataset:
    """Equal shares of the classes, chosen by a hash of the file's name."""
    classes = class_names(dataset)
    shuffled = sorted(dataset.items, key=lambda it: hashlib.md5(Path(it.id).name.encode()).digest())
    members = ([item for item in shuffled if item.label == name] for name in classes)
    kept = {item for items in members for item in items[: size // len(classes)]}
    return replace(dataset, items=tuple(item for item in dataset.items if item in kept))


@dataclass(frozen=True)
class Trial:
    """One split of a corpus. Teachers and students get `given` labels; the test has true ones."""

    corpus: Corpus
    seed: int
    pool_rows: Tensor
    test_rows: Tensor
    given: Tensor

    def pool(self, views: Sequence[str] = (TEACHER,)) -> Examples:
        return replace(self.corpus.examples(self.pool_rows, views), labels=self.given)

    def held_out(self, views: Sequence[str] = (TEACHER,)) -> Examples:
        return self.corpus.examples(self.test_rows, views)

    @property
    def is_wrong(self) -> Tensor:
        return self.given != self.corpus.labels[self.pool_rows]

    @cached_property
    def fingerprint(self) -> str:
        """All that a teacher can see."""
        pool = self.pool()
        seen = pool.pooled.numpy().tobytes() + pool.labels.numpy().tobytes()
        return hashlib.sha256(seen + str(self.seed).encode()).hexdigest()[:24]


def draw_trial(corpus: Corpus, seed: int, flipped: bool) -> Trial:
    """The product's own split. If `flipped`, a tenth of the pool moves to random other classes."""
    partition = split_dataset(corpus.dataset, HOLDOUT, seed)
    pool_rows = torch.tensor(partition.pool)
    given = corpus.labels[pool_rows]
    if flipped:
        chance, classes = Random(f"flip {seed}"), len(corpus.classes)
        for row in chance.sample(range(len(given)), round(FLIPPED_SHARE * len(given))):
            given[row] = (given[row] + chance.randrange(1, classes)) % classes
    return Trial(corpus, seed, pool_rows, torch.tensor(partition.held_out), given)
