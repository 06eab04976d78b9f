"""From a dataset's features to a lesson: split them, screen the labels and run the teacher."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch

from maxgrad.contract.request import KeptLesson, TeachRequest, kept_by
from maxgrad.datasets import Dataset, Item
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.embedding import Embedding
from maxgrad.features.items import embed_items
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.features.training import Trainee
from maxgrad.pipeline.data_split import DataSplit, split_data
from maxgrad.pipeline.kept import KeptFinder, plan_slots
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import DEFAULT_PER_CLASS, choose_lesson, resolve_budget
from maxgrad.teaching.records import Examples, Lesson, SuspectRow, labelled
from maxgrad.teaching.suspects import Screening, likely_wrong, pool_rows, screen_labels
from maxgrad.teaching.twins import find_twins

# Torch's sums round differently with the number of threads, which can change a near tie. Teaching
# is short beside embedding, so it takes one thread and gives the same lesson on any core count.
TEACHING_THREADS = 1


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
        labelled(embedding.take(part.places), part.labels, len(split.classes))
        for part in (split.pool, split.held_out)
    )
    if twins:
        first = {place: places[0] for places in twins for place in places}
        pool = replace(pool, twins=torch.tensor([first.get(it, it) for it in split.pool.places]))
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


def _twins(dataset: Dataset, embedding: Embedding, progress: Progress) -> list[list[int]]:
    members: dict[str, list[int]] = {}
    for place, item in enumerate(dataset.items):
        if place not in embedding.faults:
            members.setdefault(item.label, []).append(place)
    classes = [torch.tensor(places) for places in members.values()]
    with torch_threads(TEACHING_THREADS):
        return find_twins(embedding.features[0].layers, classes, progress)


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
        return _fill_slots(kept, features, budget, choose) if kept else choose(split.required)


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
        known |= {split.pool.items[row].label for row in staying}
        new_classes = {item.label for item in split.pool.items} - known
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
    numbers = {name: number for number, name in enumerate(split.classes)}
    lesson = choose(
        staying,
        barred=_swapped_out(kept, features),
        classes=[numbers.get(slot.label or "") for slot in slots if slot.row is None],
    )
    old, new = iter(lesson.picks), iter(lesson.picks[len(staying) :])
    picks = []
    for slot in slots:
        pick = next(new if slot.row is None else old)
        picks.append(
            replace(pick, score=slot.kept.score) if slot.kept and slot.kept.label else pick
        )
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
