"""From a dataset's features to a lesson: split them, screen the labels and run the teacher."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch

from maxgrad.contract.request import KeptLesson, TeachRequest, kept_by
from maxgrad.contract.tasks import Task
from maxgrad.datasets import Dataset, Item
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.embedding import Embedding
from maxgrad.features.items import embed_items
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.features.training import Trainee
from maxgrad.pipeline.data_split import DataSplit, SplitPart, split_data
from maxgrad.pipeline.kept import KeptFinder, plan_slots
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import DEFAULT_PER_CLASS, choose_lesson, resolve_budget
from maxgrad.teaching.records import Examples, Lesson, SuspectRow, labelled
from maxgrad.teaching.suspects import Screening, likely_wrong, pool_rows, screen_labels
from maxgrad.teaching.turned_copies import find_turned_copies
from maxgrad.teaching.twins import find_twins, joined

# Torch's sums round differently with the number of threads, which can change a near tie. Teaching
# is short beside embedding, so it takes one thread and gives the same lesson on any core count.
TEACHING_THREADS = 1
MOST_OBJECTS = 20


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
    members: dict[str, list[int]] = {}
    for index, item in enumerate(dataset.items):
        if index not in embedding.faults:
            members.setdefault(item.label, []).append(index)
    classes = [torch.tensor(indices) for indices in members.values()]
    with torch_threads(TEACHING_THREADS):
        alike = find_twins(embedding.features[0].layers, classes, progress)
        return joined([*alike, *find_turned_copies(embedding.thumbnails, classes, progress)])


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


def select_lesson(
    request: TeachRequest, features: SplitFeatures, models: Models, progress: Progress
) -> Lesson:
    teacher, split, kept = request.teacher, features.split, kept_by(request)
    budget = _budget(request, features, kept)
    choose = partial(
        choose_lesson,
        features.pool,
        teacher,
        budget,
        progress=progress,
        suspects=features.suspects,
        held_out=features.held_out,
        make_trainee=partial(_trainee, teacher.backbones[0], split, models),
    )
    with torch_threads(TEACHING_THREADS):
        if kept:
            return _fill_slots(kept, features, budget, choose)
        return choose(split.required, barred=_crowded(split))


def _crowded(split: DataSplit) -> list[int]:
    """Photos with more objects than a learner would tap, while their classes have other photos."""
    items = split.pool.items
    crowded = {row for row, item in enumerate(items) if len(item.objects) > MOST_OBJECTS}
    others = {name for row, it in enumerate(items) if row not in crowded for name in it.classes}
    return [row for row in crowded if others.issuperset(items[row].classes)]


def _budget(request: TeachRequest, features: SplitFeatures, kept: KeptLesson | None) -> int:
    """A budget that the caller did not set never forces in a twin or an unwanted image."""
    pool, split = features.pool, features.split
    budget = resolve_budget(request.teacher, pool)
    if request.teacher.budget is not None:
        return budget
    unwanted = set(pool_rows(likely_wrong(features.suspects)))
    staying: set[int] = set()
    if kept:
        found = map(KeptFinder(split.pool.items).find_in_its_class, kept.slots)
        staying = {row for row in found if row is not None}
        known = {image.label for image in (*kept.slots, *kept.swapped_out)}
        known |= {name for row in staying for name in split.pool.items[row].classes}
        known |= {name for it in split.pool.items if it.label in known for name in it.classes}
        new_classes = {name for item in split.pool.items for name in item.classes} - known
        budget = len(kept.slots) + DEFAULT_PER_CLASS * len(new_classes) * request.teacher.balance
        unwanted.update(_swapped_out(kept, features))
    unwanted.difference_update(split.required, staying)
    usable = {picture for row, picture in enumerate(_pictures(pool)) if row not in unwanted}
    return max(min(budget, len(usable)), len(split.required), len(staying))


def _pictures(pool: Examples) -> Sequence[int]:
    """For each row, a number that only its twins share."""
    return range(len(pool)) if pool.twins is None else pool.twins.tolist()


def _swapped_out(kept: KeptLesson, features: SplitFeatures) -> list[int]:
    """The pool rows that the expert took out of the lesson, and their twins."""
    pictures = _pictures(features.pool)
    rows = map(KeptFinder(features.split.pool.items).find, kept.swapped_out)
    refused = {pictures[row] for row in rows if row is not None}
    return [row for row, picture in enumerate(pictures) if picture in refused]


def _fill_slots(
    kept: KeptLesson, features: SplitFeatures, budget: int, choose: Callable[..., Lesson]
) -> Lesson:
    """The teacher is given the slots that stay as required, and picks for each open one."""
    split = features.split
    slots = plan_slots(kept, split.pool.items, split.required, budget)
    staying = [slot.row for slot in slots if slot.row is not None]
    open_slots = [slot for slot in slots if slot.row is None]
    numbers = dict(zip((it.label for it in split.pool.items), split.pool.labels, strict=True))
    lesson = choose(
        staying,
        barred=[*_swapped_out(kept, features), *_crowded(split)],
        classes=[None if it.label is None else numbers.get(it.label) for it in open_slots],
    )
    old, new = iter(lesson.picks), iter(lesson.picks[len(staying) :])
    picks = []
    for slot in slots:
        pick = next(new if slot.row is None else old)
        if slot.kept and slot.kept.label is not None:
            pick = replace(pick, score=slot.kept.score)
        picks.append(pick)
    return replace(lesson, picks=tuple(picks))


def _trainee(name: str, split: DataSplit, models: Models) -> Trainee:
    preprocessing, settings = BACKBONES[name].preprocessing, models.settings
    side = preprocessing.resize
    return Trainee(
        network=models.network(name),
        preprocessing=preprocessing,
        device=models.device,
        snapshot=partial(models.snapshot, name),
        pool_picture=partial(split.pool.picture, settings=settings, min_side=side),
        held_out_picture=partial(split.held_out.picture, settings=settings, min_side=side),
        max_passes=settings.max_finetune_passes,
        threads=models.threads,
    )
