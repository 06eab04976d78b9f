"""Reading a job's dataset again for its course: the same split, and only what the job saw."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from maxgrad import pipeline
from maxgrad.bundle import Bundle, LabelEntry, read_labels
from maxgrad.contract.request import KeptImage, KeptSlot, RevisedRequest, TeachRequest
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.courses.authoring.preparation import BankOrder
from maxgrad.courses.bank import Bank
from maxgrad.datasets import Access, Item
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.jobs.kept_lesson import kept_lesson
from maxgrad.pipeline.selection import TEACHING_THREADS, SplitFeatures, split_features
from maxgrad.support.progress import Progress

IMAGES_CONSIDERED, FEWEST_CONSIDERED_A_CLASS = 4000, 40
"""A bank is chosen from a random part of a large dataset, so that its size hardly matters."""


@dataclass(frozen=True)
class Originals:
    request: TeachRequest
    features: SplitFeatures
    items: Mapping[int, Item]
    """Those that are as the job saw them, by row: the pool's rows, and then the held-out ones."""
    has_changed: bool

    def is_held_out(self, row: int) -> bool:
        return row >= len(self.features.pool)


def reading_again(request: TeachRequest, job: str, bundle: Bundle) -> RevisedRequest:
    """A request that draws the job's sample and split, and shows its pictures alike."""
    labels = read_labels(bundle) or ()
    kept = kept_lesson(bundle.result, labels, {}, len(bundle.result.quiz))
    if bundle.result.dataset.sample:  # a new draw holds the images named here, and else may differ
        slots = [KeptSlot(id=it.id, digest=it.digest) for it in labels if it.side == "pool"]
        quiz = [KeptImage(id=it.id, digest=it.digest) for it in labels if it.side == "held_out"]
        kept = kept.model_copy(update={"slots": slots, "quiz": quiz})
    changes = {
        "teacher": AlignedTeacher(backbones=request.teacher.backbones),
        "parent": job,
        "kept": kept,
        "earlier_scale": bundle.result.dataset.scale,
        "reading": bundle.result.dataset.same_reading(),
    }
    return RevisedRequest(**dict(request) | changes)


def read_originals(
    request: TeachRequest,
    order: BankOrder,
    bundles: Mapping[str, Bundle],
    base: Bank,
    access: Access,
    models: Models,
    scratch: Path,
    progress: Progress,
) -> Originals:
    """The features come from the cache, where the job left them."""
    first = bundles[order.jobs[0]]
    request, labels = reading_again(request, order.jobs[0], first), read_labels(first)
    dataset = pipeline.read(request, access, scratch, progress)
    dataset.pictures.check_learners_may_see()  # an older job did not look for burned-in text
    is_as_in_job = _unchanged_files(labels, order.accepted_at, scratch)
    unchanged = [item for item in dataset.items if is_as_in_job(item)]

    lessons = [image for bundle in bundles.values() for image in bundle.result.teaching_set]
    taught = {image.digest or image.id for image in lessons}.union(order.include)
    known = {it.digest or it.id for it in first.result.quiz}
    known |= {it.digest or it.id for it in base.images}
    items = _considered(unchanged, taught | known, len(first.result.dataset.classes), order)
    embedding = pipeline.embed(items, request.teacher.backbones, models, progress)
    # As required images, all the lessons of a study stay in the pool.
    required = [
        item.id
        for index, item in enumerate(items)
        if taught & {item.digest, item.id} and index not in embedding.faults
    ]
    request = request.model_copy(
        update={"teacher": request.teacher.model_copy(update={"include": required})}
    )
    with torch_threads(TEACHING_THREADS):
        features = split_features(
            request, replace(dataset, items=items, other_items=()), embedding, models, progress
        )

    ids = {item.id for item in unchanged}
    has_lost = any(entry.side and entry.id not in ids for entry in labels or ())
    # Neither a file that the job skipped nor one that only a new sample draws is a change.
    ids.update(item.id for item in first.result.dataset.skipped.items)
    has_gained = any(it.id not in ids for it in dataset.items) and not first.result.dataset.sample
    rows = dict(enumerate([*features.split.pool.items, *features.split.held_out.items]))
    return Originals(request, features, rows, has_lost or has_gained)


def _unchanged_files(
    labels: Sequence[LabelEntry] | None, accepted_at: float, scratch: Path
) -> Callable[[Item], bool]:
    """A bundle of the first release has no digests, so there a file's time must tell."""
    if labels is not None:
        used = {(entry.id, entry.label, entry.digest) for entry in labels}
        return lambda item: (item.id, item.label, item.digest) in used

    def is_older_than_job(item: Item) -> bool:
        if item.path.is_relative_to(scratch):  # unpacked or downloaded just now
            return True
        try:
            return item.path.stat().st_mtime <= accepted_at
        except OSError:
            return False

    return is_older_than_job


def _considered(
    items: Sequence[Item], needed: Collection[str], classes: int, order: BankOrder
) -> tuple[Item, ...]:
    """In the dataset's order. `needed` holds digests and ids."""
    each = max(IMAGES_CONSIDERED // classes, FEWEST_CONSIDERED_A_CLASS)
    each += 2 * order.exam_images(classes, is_critical=bool(order.exam.critical))
    counts, kept = Counter[str](), set()
    for item in Random(0).sample(items, len(items)):
        names = item.classes or ("",)
        if item.digest in needed or item.id in needed or min(counts[it] for it in names) < each:
            counts.update(names)
            kept.add(item.digest)
    return tuple(item for item in items if item.digest in kept)
