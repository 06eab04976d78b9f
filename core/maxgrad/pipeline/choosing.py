"""Running the teacher: how long the lesson is, and which slots a revision leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from maxgrad.contract.request import KeptLesson, TeachRequest, kept_by
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.features.training import Trainee
from maxgrad.pipeline.data_split import DataSplit
from maxgrad.pipeline.kept import KeptFinder, plan_slots
from maxgrad.pipeline.selection import TEACHING_THREADS, SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import DEFAULT_PER_CLASS, choose_lesson, resolve_budget
from maxgrad.teaching.records import Examples, Lesson
from maxgrad.teaching.suspects import likely_wrong, pool_rows

MOST_OBJECTS = 20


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
