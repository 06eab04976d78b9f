"""Preparing a course's bank, or adding to the one that it has: the lesson, and then the rest."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import get_args

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import normalize

from maxgrad.bundle import Bundle
from maxgrad.contract.base import Notice
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import LabelledImage
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.courses.authoring.bank_draft import BankDraft
from maxgrad.courses.authoring.preparation import BankOrder
from maxgrad.courses.bank import NO_CLASS, Bank, Use
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.bank_images import BankImages
from maxgrad.pipeline.bank_plan import Candidate, fill, images_a_class, plan_bank
from maxgrad.pipeline.bank_reading import Originals
from maxgrad.pipeline.selection import TEACHING_THREADS
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import UnitSpace

FEATURE_WIDTH = 64
"""Enough to tell which images look alike."""
IN_TEACHERS_ORDER = 100
"""Practice images. Few learners see more, so the rest come in random order."""


def prepare_bank(
    base: Bank,
    request: TeachRequest,
    order: BankOrder,
    bundles: Mapping[str, Bundle],
    originals: Originals | None,
    models: Models,
    out: Path,
    progress: Progress,
) -> Bank:
    """`base` is empty for a new course. Without `originals`, the bundles give all the images."""
    first, draft = bundles[order.jobs[0]], BankDraft(base.contents)
    images = BankImages(draft, first, originals, models, out, progress)
    if order.takes_lesson:
        _take_lessons(draft, images, request, bundles)
    if originals:
        pooled = torch.cat([originals.features.pool.pooled, originals.features.held_out.pooled])
        vectors = shortened(UnitSpace.of(originals.features.pool.pooled)(pooled).numpy())
        included = images.from_dataset(
            [images.rows[it] for it in order.include if it in images.rows]
        )
        _fill_up(
            draft, images, originals, normalize(pooled.float()).numpy(), order, included, progress
        )
        features = np.zeros((len(draft.images), FEATURE_WIDTH), dtype=np.float32)
        features[list(images.indices.values())] = vectors[list(images.indices)]

    def stand_ins(listed: list[int], offered: Iterable[LabelledImage | None]) -> list[int]:
        """For the classes that `listed` lacks. No image gets two uses."""
        covered = draft.sizes(listed)
        unused = {it.id: it for it in offered if it and not images.has(it)}.values()
        return images.from_bundle(first, [it for it in unused if not covered[images.label_of(it)]])

    draft.exam += stand_ins(draft.exam, first.result.quiz)
    counter_examples = (it.counter_example for it in first.result.teaching_set)
    draft.examples += stand_ins(draft.examples, counter_examples)
    known = features if originals else base.features
    unknown = np.zeros((len(draft.images) - len(known), known.shape[1]), dtype=np.float32)
    contents = draft.finish()
    if order.takes_lesson:
        contents = contents.model_copy(update={"warnings": _warnings(originals, order)})
    return Bank(contents, np.concatenate([known, unknown]))


def shortened(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """[N, FEATURE_WIDTH]: along the directions in which the vectors differ most, at length 1."""
    short = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -FEATURE_WIDTH:]
    return np.asarray(short / np.linalg.norm(short, axis=1, keepdims=True).clip(min=1e-6))


def _take_lessons(
    draft: BankDraft, images: BankImages, request: TeachRequest, bundles: Mapping[str, Bundle]
) -> None:
    """An earlier job's images stay in their uses, unless this job's dataset has dropped them."""
    first = next(iter(bundles.values()))
    excluded = set(request.dataset.exclude)
    draft.withdraw(images.absent_from(first))
    draft.strike([index for index, image in enumerate(draft.images) if image.id in excluded])
    earlier = [image for listed in draft.practice.values() for image in listed]
    draft.lessons, draft.practice = {}, {job: list(earlier) for job in bundles}
    for job, bundle in bundles.items():
        lesson = images.from_bundle(bundle, bundle.result.teaching_set)
        draft.lessons[job] = [image for image in lesson if not draft.images[image].is_struck]
        draft.free_for_teaching(draft.lessons[job])

    classes = images.classes
    groups = first.result.class_groups.items()
    draft.groups = {name: tuple(classes[it] for it in members) for name, members in groups}
    for code, name in request.dataset.class_names.items():
        if name in classes and code not in classes:
            draft.aliases.setdefault(code, classes[name])


def _fill_up(
    draft: BankDraft,
    images: BankImages,
    originals: Originals,
    vectors: NDArray[np.float32],
    order: BankOrder,
    included: Sequence[int],
    progress: Progress,
) -> None:
    """Add to each use what it lacks."""
    uses, count = draft.uses(), len(draft.classes)
    has = {use: draft.sizes(it for it in uses if uses[it] == use) for use in get_args(Use)}
    wanted = {
        label: order.exam_images(count, is_critical=name in order.exam.critical)
        for label, name in enumerate(draft.classes)
    }
    wanted[NO_CLASS] = order.exam_images(count + 1)
    latest: dict[int, Use] = draft.latest_uses() | dict.fromkeys(included, "lesson")
    candidates = _candidates(originals, images, latest, order)
    plan = plan_bank(candidates, vectors, has, wanted, draft.task == "name" and not order.is_study)
    draft.exam += images.from_dataset(plan.exam)
    draft.examples += images.from_dataset(plan.examples)
    draft.spare += images.from_dataset(plan.spare)

    row_of, each = {index: row for row, index in images.indices.items()}, images_a_class(count)

    def rows(listed: Iterable[int]) -> list[int]:
        return [row_of[image] for image in listed if image in row_of]

    def more(offered: Iterable[int], sizes: Counter[int]) -> list[int]:
        return fill(images.listed_under, dict.fromkeys(offered), sizes, each)

    for job, lesson in draft.lessons.items():
        sizes = draft.sizes([*lesson, *draft.practice[job]])
        if "adaptive" in order.tutors and more(plan.teachable, sizes):
            best = _after(rows(lesson), originals, plan.teachable, progress)
            draft.practice[job] += images.from_dataset(more([*best, *plan.teachable], sizes))
    draft.random_sample = []
    if "random" in order.tutors:
        taught = rows(
            it for its in (*draft.lessons.values(), *draft.practice.values()) for it in its
        )
        offered = sorted({*plan.teachable, *taught})
        Random(1).shuffle(offered)
        draft.random_sample = images.from_dataset(more(offered, Counter()))


def _candidates(
    originals: Originals, images: BankImages, uses: Mapping[int, Use], order: BankOrder
) -> list[Candidate]:
    features, suspects = originals.features, set(order.suspects)
    doubted = {it.index + it.held_out * len(features.pool) for it in features.suspects}
    # A held-out image has no twin. Photos of nothing often look alike, and all of them serve.
    twins = {} if features.pool.twins is None else dict(enumerate(features.pool.twins.tolist()))
    families: dict[str | int, int] = {}
    return [
        Candidate(
            label=images.listed_under[row],
            family=families.setdefault(item.group or row, row),
            picture=twins.get(row, -1 - row) if item.classes else -1 - row,
            use=uses.get(images.indices.get(row, -1)),
            is_held_out=originals.is_held_out(row),
            is_suspect=item.id in suspects,
            is_doubted=row in doubted,
            is_augmented=item.is_augmented,
            has_other_classes=len(item.classes) > 1,
        )
        for row, item in originals.items.items()
    ]


def _after(
    lesson: list[int], originals: Originals, teachable: list[int], progress: Progress
) -> list[int]:
    """The rows that the default teacher would show next."""
    lesson = [row for row in lesson if not originals.is_held_out(row)]
    rows = sorted({*lesson, *teachable})
    budget = min(IN_TEACHERS_ORDER, len(rows))
    if budget <= len(lesson) or originals.request.task != "name":
        return []
    pool, required = originals.features.pool.take(torch.tensor(rows)), map(rows.index, lesson)
    with torch_threads(TEACHING_THREADS):
        longer = choose_lesson(
            pool, AlignedTeacher(), budget, list(required), progress, suspects=()
        )
    return [rows[index] for index in longer.rows[len(lesson) :]]


def _warnings(originals: Originals | None, order: BankOrder) -> tuple[Notice, ...]:
    if originals is None:
        detail = (
            "The job's dataset can no longer be read, so the job gave the course only its own "
            f"lesson and quiz. For more images, run a new job. The cause: {order.no_dataset}"
        )
        return (Notice(code="dataset_gone", detail=detail),)
    detail = (
        "The dataset has changed since the job. The course leaves out every file that is new, "
        "different or gone, and shows the job's own copies of its lesson. To teach the dataset "
        "as it is now, run a new job."
    )
    return (Notice(code="dataset_changed", detail=detail),) if originals.has_changed else ()
