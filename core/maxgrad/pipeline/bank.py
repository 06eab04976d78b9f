"""Preparing a course's bank: from its job's dataset, or from the job's bundle if that is gone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from maxgrad.bundle import Bundle, add_image, read_labels
from maxgrad.contract.base import Notice
from maxgrad.contract.request import LARGEST_DISPLAY_SIZE, TeachRequest
from maxgrad.contract.result import LabelledImage
from maxgrad.courses.authoring.preparation import BankOrder
from maxgrad.courses.bank import Bank, BankContents, BankImage, ByClass
from maxgrad.datasets import Dataset, Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.bank_plan import BankPlan, plan_bank
from maxgrad.pipeline.display_copies import save_display_copies
from maxgrad.pipeline.overlays import save_overlays
from maxgrad.pipeline.selection import TEACHING_THREADS, SplitFeatures, split_features
from maxgrad.support.progress import Progress
from maxgrad.teaching.explanations import explain
from maxgrad.teaching.space import UnitSpace

FEATURE_WIDTH = 64
"""Enough to tell which images look alike."""


@dataclass
class _Originals:
    """What the dataset gave. Every list holds ids."""

    images: dict[str, BankImage] = field(default_factory=dict)
    vectors: dict[str, NDArray[np.float32]] = field(default_factory=dict)
    more_practice: dict[str, list[str]] = field(default_factory=dict)
    random_sample: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    exam: list[str] = field(default_factory=list)


def bank_from_bundles(bundles: Mapping[str, Bundle], cause: str, out: Path) -> Bank:
    detail = (
        "The job's dataset can no longer be read, so the course has only the job's own lesson and "
        f"quiz. For more images, run a new job and publish that. The cause: {cause}"
    )
    return _assemble(bundles, _Originals(), [Notice(code="dataset_gone", detail=detail)], out)


def bank_from_dataset(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    bundles: Mapping[str, Bundle],
    order: BankOrder,
    is_as_in_job: Callable[[Item], bool],
    models: Models,
    out: Path,
    progress: Progress,
) -> Bank:
    """`bundles` are by job id, the first job's first. The pictures are written under `out`."""
    models = models.for_backbones(request.teacher.backbones)
    classes = _classes(bundles)
    lessons = {job: [it.id for it in b.result.teaching_set] for job, b in bundles.items()}
    readable = [item for place, item in enumerate(dataset.items) if place not in embedding.faults]
    usable = {item.id for item in readable if item.label in classes and is_as_in_job(item)}
    # As required images, all the lessons of a study stay out of the exam.
    required = sorted(usable & {id for ids in lessons.values() for id in ids})
    teacher = request.teacher.model_copy(update={"include": required})
    with torch_threads(TEACHING_THREADS):
        features = split_features(
            request.model_copy(update={"teacher": teacher}), dataset, embedding, models, progress
        )
        plan = plan_bank(features, lessons, order, lambda item: item.id in usable, progress)
    heatmaps = _save_heatmaps(request, features, plan, models, out, progress)
    originals = _save_originals(features, plan, classes, heatmaps, models, out, progress)

    warnings = []
    changed = _has_changed(next(iter(bundles.values())), readable, is_as_in_job)
    if changed or any(id not in originals.images for ids in lessons.values() for id in ids):
        detail = (
            "The dataset has changed since the job. The course leaves out every file that is new, "
            "different or gone, and shows the job's own copies of its lesson. To teach the dataset "
            "as it is now, run a new job."
        )
        warnings.append(Notice(code="dataset_changed", detail=detail))
    return _assemble(bundles, originals, warnings, out)


def _has_changed(
    bundle: Bundle, items: Sequence[Item], is_as_in_job: Callable[[Item], bool]
) -> bool:
    unchanged = {item.id for item in items if is_as_in_job(item)}
    if any(entry.side and entry.id not in unchanged for entry in read_labels(bundle) or ()):
        return True
    # A sample may draw a file that the job never opened, which is no change.
    return len(unchanged) < len(items) and not bundle.result.dataset.sample


def _classes(bundles: Mapping[str, Bundle]) -> dict[str, int]:
    names = next(iter(bundles.values())).result.dataset.classes
    return {name: place for place, name in enumerate(names)}


def _practice_rows(plan: BankPlan) -> list[int]:
    lists = [*plan.lessons.values(), *plan.more_practice.values(), plan.random_sample]
    return list(dict.fromkeys(row for rows in lists for row in rows))


def _save_heatmaps(
    request: TeachRequest,
    features: SplitFeatures,
    plan: BankPlan,
    models: Models,
    out: Path,
    progress: Progress,
) -> dict[str, str]:
    """Returns URLs by id."""
    items, hidden = features.split.pool.items, set(request.hide_heatmaps)
    if not (rows := _practice_rows(plan)):
        return {}
    with torch_threads(TEACHING_THREADS):
        explanations = explain(features.pool, rows, (), progress.check)
    wanted = [why for why in explanations if items[why.row].id not in hidden]
    urls = save_overlays(features, wanted, out, models, progress)
    return {items[row].id: url for row, url in urls.items()}


def _save_originals(
    features: SplitFeatures,
    plan: BankPlan,
    classes: Mapping[str, int],
    heatmaps: Mapping[str, str],
    models: Models,
    out: Path,
    progress: Progress,
) -> _Originals:
    pool, held_out = features.split.pool.items, features.split.held_out.items
    rows = [*_practice_rows(plan), *plan.examples]
    items = [*(pool[row] for row in rows), *(held_out[row] for row in plan.exam)]
    if not items:
        return _Originals()
    urls = save_display_copies(items, out, models, progress, LARGEST_DISPLAY_SIZE).urls
    images = {
        item.id: BankImage(item.id, classes[item.label], urls[item.digest], heatmaps.get(item.id))
        for item in items
        if item.digest in urls
    }
    pooled = torch.cat([features.pool.pooled[rows], features.held_out.pooled[plan.exam]])
    vectors = shortened(UnitSpace.of(features.pool.pooled)(pooled).numpy())

    def ids(items: Sequence[Item], rows: Iterable[int]) -> list[str]:
        return [items[row].id for row in rows if items[row].id in images]

    return _Originals(
        images,
        {item.id: vector for item, vector in zip(items, vectors, strict=True)},
        {job: ids(pool, rows) for job, rows in plan.more_practice.items()},
        ids(pool, plan.random_sample),
        ids(pool, plan.examples),
        ids(held_out, plan.exam),
    )


def shortened(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """[N, FEATURE_WIDTH]: along the directions in which the vectors differ most, at length 1."""
    short = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -FEATURE_WIDTH:]
    return np.asarray(short / np.linalg.norm(short, axis=1, keepdims=True).clip(min=1e-6))


def _assemble(
    bundles: Mapping[str, Bundle], originals: _Originals, warnings: list[Notice], out: Path
) -> Bank:
    """A bundle's own copies stand in for whatever the dataset did not give."""
    classes, images = _classes(bundles), dict(originals.images)

    def take(bundle: Bundle, wanted: Iterable[LabelledImage]) -> list[str]:
        def copy(url: str) -> str:
            return add_image(out, bundle.read_image(url), Path(url).suffix)

        ids = []
        for it in wanted:
            if it.id not in images and it.image_url:
                heat = getattr(it, "heatmap_url", None)
                images[it.id] = BankImage(
                    it.id, classes[it.label], copy(it.image_url), heat and copy(heat)
                )
            ids.append(it.id)
        return [id for id in ids if id in images]

    def stand_ins(ids: list[str], offered: Iterable[LabelledImage | None]) -> list[str]:
        """For the classes that `ids` lack. No image gets two uses."""
        covered = {images[id].label for id in ids}
        unused = {it.id: it for it in offered if it and it.id not in images}
        return take(first, (it for it in unused.values() if classes[it.label] not in covered))

    first = next(iter(bundles.values()))
    lessons = {job: take(bundle, bundle.result.teaching_set) for job, bundle in bundles.items()}
    exam = originals.exam + stand_ins(originals.exam, first.result.quiz)
    counter_examples = (item.counter_example for item in first.result.teaching_set)
    examples = originals.examples + stand_ins(originals.examples, counter_examples)
    place = {id: place for place, id in enumerate(images)}

    def by_class(ids: Iterable[str]) -> ByClass:
        groups: list[list[int]] = [[] for _ in classes]
        for id in dict.fromkeys(ids):
            groups[images[id].label].append(place[id])
        return tuple(map(tuple, groups))

    taught = [id for ids in lessons.values() for id in ids]
    contents = BankContents(
        classes=tuple(classes),
        images=tuple(images.values()),
        lessons={job: tuple(place[id] for id in ids) for job, ids in lessons.items()},
        practice={
            job: by_class(ids + originals.more_practice.get(job, []))
            for job, ids in lessons.items()
        },
        random_sample=by_class(originals.random_sample or taught),
        exam=by_class(exam),
        examples=tuple(
            spare or asked[-1:]
            for spare, asked in zip(by_class(examples), by_class(taught), strict=True)
        ),
        warnings=tuple(warnings),
    )
    unknown = np.zeros(FEATURE_WIDTH, dtype=np.float32)
    return Bank(contents, np.stack([originals.vectors.get(id, unknown) for id in images]))
