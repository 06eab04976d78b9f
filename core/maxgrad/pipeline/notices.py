"""What a person should know about a lesson before anyone takes it."""

from collections.abc import Iterator

from maxgrad.contract.base import Notice
from maxgrad.contract.request import TeachRequest, kept_by
from maxgrad.datasets import Dataset
from maxgrad.datasets.text import listed
from maxgrad.pipeline.kept import KeptFinder
from maxgrad.pipeline.selection import SplitFeatures
from maxgrad.teaching.lesson import lesson_warnings
from maxgrad.teaching.records import Lesson
from maxgrad.teaching.suspects import SMALLEST_SCREENED_CLASS, likely_wrong, pool_rows

_MOST_CLASSES_NAMED = 1000


def warnings_of(
    request: TeachRequest,
    dataset: Dataset,
    features: SplitFeatures,
    lesson: Lesson,
    quiz: list[int],
) -> list[Notice]:
    found = [
        *_unchecked_classes(request, features),
        *_suspects_shown(request, features, lesson, quiz),
        *_short_quiz(request, features, quiz),
        *_lost_since_parent(request, features),
        *_unknown_names(request, dataset, features),
    ]
    return [
        *features.split.warnings,
        *lesson_warnings(features.pool, lesson, features.split.classes),
        *found,
    ]


def _unchecked_classes(request: TeachRequest, features: SplitFeatures) -> Iterator[Notice]:
    if request.task != "name":
        detail = (
            "Labels are checked only under the task 'name'. Look through the lesson's photos for "
            "anything that is there and has no label: a learner who sees it would be marked wrong."
        )
        yield Notice(code="labels_unchecked", detail=detail)
    too_small = f"fewer than {SMALLEST_SCREENED_CLASS} of their images can be taught"
    too_alike = "most of their images look like another class to the model"
    screening = features.screening
    for labels, cause in ((screening.too_small, too_small), (screening.too_alike, too_alike)):
        if names := [features.split.classes[label] for label in labels]:
            detail = (
                f"The labels of these classes were not checked, because {cause}: "
                f"{listed(names, _MOST_CLASSES_NAMED)}. Look through their images yourself."
            )
            yield Notice(code="labels_unchecked", detail=detail)


def _suspects_shown(
    request: TeachRequest, features: SplitFeatures, lesson: Lesson, quiz: list[int]
) -> Iterator[Notice]:
    pool, remedy = features.split.pool.items, "Confirm, relabel or strike them."
    chosen = set(features.split.required)
    if kept := kept_by(request):
        swapped_in = {slot.id for slot in kept.slots if slot.label is None}
        chosen |= {row for row in lesson.rows if pool[row].id in swapped_in}
    if ids := [pool[row].id for row in pool_rows(features.suspects) if row in chosen]:
        detail = f"These images are taught as asked, but their labels may be wrong: {listed(ids)}."
        yield Notice(code="suspect_required", detail=f"{detail} {remedy}")
    shown = {(False, row) for row in set(lesson.rows) - chosen} | {(True, row) for row in quiz}
    suspects = [it for it in likely_wrong(features.suspects) if (it.held_out, it.index) in shown]
    if ids := [features.item_of(suspect).id for suspect in suspects]:
        detail = f"The lesson or its quiz shows images whose labels may be wrong: {listed(ids)}."
        yield Notice(code="suspect_shown", detail=f"{detail} {remedy}")


def _short_quiz(
    request: TeachRequest, features: SplitFeatures, quiz: list[int]
) -> Iterator[Notice]:
    """The default size is only an upper limit: it asks for no more than is held out."""
    held_out, asked = len(features.held_out), request.quiz_size
    if len(quiz) >= (asked if "quiz_size" in request.model_fields_set else min(asked, held_out)):
        return
    doubted = sum(suspect.held_out for suspect in features.suspects)
    cause = f"{held_out} images are held out, of which {doubted} have a doubtful label"
    remedy = "Add images, or hold out more."
    if (kept := kept_by(request)) and len(quiz) == kept.quiz_size:
        cause, remedy = "it is the earlier job's", "Revise without 'keep' to draw a new one."
    detail = f"The quiz has {len(quiz)} questions and not {asked}: {cause}. {remedy}"
    yield Notice(code="quiz_too_small", detail=detail)


def _lost_since_parent(request: TeachRequest, features: SplitFeatures) -> Iterator[Notice]:
    if not (kept := kept_by(request)):
        return
    finder = KeptFinder([*features.split.pool.items, *features.split.held_out.items])
    named = {*request.dataset.exclude, *request.dataset.relabel}
    images = [image for image in (*kept.slots, *kept.quiz) if image.id not in named]
    if ids := [image.id for image in images if finder.find(image) is None]:
        detail = (
            f"These images have changed, are gone or can no longer be used, so others took their "
            f"places: {listed(ids)}. Look at the new ones."
        )
        yield Notice(code="kept_images_lost", detail=detail)


def _unknown_names(
    request: TeachRequest, dataset: Dataset, features: SplitFeatures
) -> Iterator[Notice]:
    guide, classes = request.guide, features.split.classes
    if not (guide or request.hide_heatmaps):
        return
    ids = {item.id for item in dataset.items} | {record.id for record in dataset.all_labels}
    if guide and (names := [name for name in guide.classes if name not in classes]):
        detail = (
            f"The guide has notes on classes that the lesson does not have, so nobody will see "
            f"them: {listed(names)}. The classes are {listed(classes, 30)}."
        )
        yield Notice(code="unknown_guide_class", detail=detail)
    for code, subject, given in (
        ("unknown_guide_image", "The guide has notes on", guide.images if guide else ()),
        ("unknown_heatmap", "'hide_heatmaps' names", request.hide_heatmaps),
    ):
        if names := [id for id in given if id not in ids]:
            detail = (
                f"{subject} images that the dataset does not have: {listed(names)}. Give ids as a "
                f"result shows them, such as {listed([dataset.items[0].id])}."
            )
            yield Notice(code=code, detail=detail)
