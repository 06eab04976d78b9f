"""What a teacher selects from: a dataset's features, split, and with their labels screened."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import torch

from maxgrad.contract.request import TeachRequest
from maxgrad.contract.tasks import Task
from maxgrad.datasets import Dataset, Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.items import embed_items
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.data_split import DataSplit, SplitPart, split_data
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Examples, SuspectRow, labelled
from maxgrad.teaching.suspects import Screening, screen_labels
from maxgrad.teaching.turned_copies import find_turned_copies
from maxgrad.teaching.twins import find_twins, joined

# Torch's sums round differently with the number of threads, which can change a near tie. Teaching
# is short beside embedding, so it takes one thread and gives the same lesson on any core count.
TEACHING_THREADS = 1
FEWEST_TO_SEARCH_ALONE = 20
"""Twins stand out only among other images."""


@dataclass(frozen=True)
class SplitFeatures:
    """Both sides of the split, as items and as features."""

    split: DataSplit
    pool: Examples
    held_out: Examples
    screening: Screening
    rival_classes: list[str]
    """What a suspect's `resembles` counts in: the classes taught, then those left out."""

    @property
    def suspects(self) -> list[SuspectRow]:
        return self.screening.suspects

    def item_of(self, suspect: SuspectRow) -> Item:
        return (self.split.held_out if suspect.held_out else self.split.pool).items[suspect.index]


def split_features(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    models: Models,
    progress: Progress,
) -> SplitFeatures:
    if len(embedding) != len(dataset.items):
        raise ValueError(f"{len(embedding)} rows of features for {len(dataset.items)} items")
    progress.update("selecting")
    twins = _twins(dataset, embedding, progress)
    split = split_data(request, dataset, embedding.faults, twins)
    pool, held_out = (
        examples_of(part, split.classes, embedding, request.task)
        for part in (split.pool, split.held_out)
    )
    if twins:
        first = {index: indices[0] for indices in twins for index in indices}
        pool = replace(pool, twins=torch.tensor([first.get(it, it) for it in split.pool.indices]))
    if request.task != "name":  # a small object hardly moves a whole photo's features
        return SplitFeatures(split, pool, held_out, Screening([], [], []), split.classes)
    others, classes = _other_classes(request, dataset, split.classes, models, progress)
    confirmed = [
        (part is split.held_out, row)
        for part in (split.pool, split.held_out)
        for row, item in enumerate(part.items)
        if item.confirmed
    ]
    with torch_threads(TEACHING_THREADS):
        screening = screen_labels(pool, held_out, others, confirmed, progress)
    return SplitFeatures(split, pool, held_out, screening, classes)


def examples_of(part: SplitPart, classes: list[str], embedding: Embedding, task: Task) -> Examples:
    examples = labelled(embedding.take(part.indices), part.labels, len(classes))
    if any(is_augmented := [item.is_augmented for item in part.items]):
        examples = replace(examples, is_augmented=torch.tensor(is_augmented))
    if task == "name":
        return examples
    present = torch.zeros(len(examples), len(classes), dtype=torch.bool)
    numbers = {name: number for number, name in enumerate(classes)}
    rows = [row for row, item in enumerate(part.items) for _ in item.classes]
    present[rows, [numbers[name] for item in part.items for name in item.classes]] = True
    return replace(examples, present=present)


def _twins(dataset: Dataset, embedding: Embedding, progress: Progress) -> list[list[int]]:
    """Twins have the same label. Rare sets of several labels are searched together."""
    items = dataset.items
    sizes, members = Counter(item.label for item in items), defaultdict(list)
    for index, item in enumerate(items):
        if index not in embedding.faults:
            is_rare = item.labels and sizes[item.label] < FEWEST_TO_SEARCH_ALONE
            members[None if is_rare else item.label].append(index)
    classes = [torch.tensor(indices) for indices in members.values()]
    with torch_threads(TEACHING_THREADS):
        alike = find_twins(embedding.features[0].layers, classes, progress)
        found = joined([*alike, *find_turned_copies(embedding.thumbnails, classes, progress)])
    sets = defaultdict(list)
    for number, indices in enumerate(found):
        for index in indices:
            sets[number, items[index].label].append(index)
    return [indices for indices in sets.values() if len(indices) > 1]


def _other_classes(
    request: TeachRequest, dataset: Dataset, classes: list[str], models: Models, progress: Progress
) -> tuple[Examples | None, list[str]]:
    """The sample of what `dataset.classes` leaves out, and `classes` with its names added."""
    if not (items := dataset.other_items):
        return None, classes
    quiet = Progress(lambda *_: progress.check())  # the job's stage does not go back to embedding
    embedding = embed_items(items, request.teacher.backbones, models, quiet)
    rows = [row for row in range(len(items)) if row not in embedding.faults]
    names = list(dict.fromkeys([*classes, *(items[row].label for row in rows)]))
    labels = [names.index(items[row].label) for row in rows]
    return labelled(embedding.take(rows), labels, len(names)), names
