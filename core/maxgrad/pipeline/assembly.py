"""From rows and class numbers to the bundle that a caller reads."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from maxgrad.bundle import LabelEntry, Review, write_result, write_review
from maxgrad.contract.request import RevisedRequest, TeachRequest
from maxgrad.contract.result import Provenance, Suspect, TeachingItem, TeachResult
from maxgrad.contract.teachers import TeacherSpec
from maxgrad.datasets import Dataset, Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.pipeline.analysis import LessonAnalysis
from maxgrad.pipeline.changed_files import ImagesLost, changed_among
from maxgrad.pipeline.data_split import DataSplit
from maxgrad.pipeline.display_copies import DisplayCopies, save_display_copies
from maxgrad.pipeline.notices import warnings_of
from maxgrad.pipeline.overlays import save_overlays
from maxgrad.pipeline.selection import SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Lesson
from maxgrad.teaching.suspects import MAX_LISTED, likely_wrong

THUMBNAIL_SIZE = 384
MOST_SUSPECTS_PICTURED = 1000


def bundle_lesson(
    request: TeachRequest,
    dataset: Dataset,
    features: SplitFeatures,
    lesson: Lesson,
    analysis: LessonAnalysis,
    provenance: Provenance,
    models: Models,
    out: Path | None,
    progress: Progress,
) -> TeachResult:
    """The result. With `out`, it is saved there with its pictures. Raises `ImagesLost`."""
    progress.update("evaluating")
    split, pool = features.split, features.split.pool.items
    likely = likely_wrong(features.suspects)
    doubted = [features.item_of(suspect) for suspect in likely]
    asked = [split.held_out.items[row] for row in analysis.quiz]
    compared = {why.row: pool[why.counter_example] for why in analysis.explanations}
    offered = [[pool[row] for row in rows] for rows in analysis.alternatives]

    shown = [*(pool[row] for row in lesson.rows), *asked, *compared.values(), *doubted[:MAX_LISTED]]
    browsed = [*(it for items in offered for it in items), *doubted[:MOST_SUSPECTS_PICTURED]]
    if changed := changed_among(dict.fromkeys([*shown, *browsed]), progress):
        raise ImagesLost(changed)
    hidden = set(request.hide_heatmaps)
    mapped = [why for why in analysis.explanations if pool[why.row].id not in hidden]
    overlays = save_overlays(features, mapped, out, models, progress) if out and mapped else {}
    copies = _save_pictures(shown, browsed, request.display_size, out, models, progress)

    suspects = [
        Suspect(
            **dict(copies.image(item)),
            resembles=features.rival_classes[suspect.resembles],
            score=suspect.score,
        )
        for item, suspect in zip(doubted, likely, strict=True)
    ]
    result = TeachResult(
        task=request.task,
        teaching_set=[
            TeachingItem(
                **dict(copies.image(pool[pick.index])),
                rank=rank,
                score=pick.score,
                confused_with=compared[pick.index].label if compared else None,
                counter_example=copies.image(compared[pick.index]) if compared else None,
                look_alike=pick.index in analysis.look_alikes,
                heatmap_url=overlays.get(pick.index),
            )
            for rank, pick in enumerate(lesson.picks, start=1)
        ],
        quiz=[copies.image(item) for item in asked],
        suspects=suspects[:MAX_LISTED],
        suspect_count=len(suspects),
        dataset=split.report,
        class_groups=analysis.class_groups,
        evaluation=analysis.evaluation,
        guide=request.guide,
        parent=request.parent if isinstance(request, RevisedRequest) else None,
        warnings=warnings_of(request, dataset, features, lesson, analysis.quiz),
        provenance=provenance,
    )
    if out is not None:
        images = ([copies.image(item) for item in items] for items in offered)
        alternatives = dict(zip(split.classes, images, strict=True))
        review = Review(suspects=suspects, alternatives=alternatives)
        write_review(out, review, _label_entries(dataset, split))
        write_result(out, result)
    return result


def _save_pictures(
    shown: Sequence[Item],
    browsed: Sequence[Item],
    size: int,
    out: Path | None,
    models: Models,
    progress: Progress,
) -> DisplayCopies:
    """Display copies of what the result shows, and thumbnails of what only a review does."""
    large = save_display_copies(shown, out, models, progress, size)
    rest = [item for item in browsed if item.digest not in large.urls]
    side = min(size, THUMBNAIL_SIZE)
    small = save_display_copies(rest, out, models, progress, side, with_photos=False)
    if lost := [*large.lost, *small.lost]:
        raise ImagesLost(lost)
    return DisplayCopies({**large.urls, **small.urls}, photos=large.photos)


def _label_entries(dataset: Dataset, split: DataSplit) -> list[LabelEntry]:
    entries = {
        it.id: LabelEntry(it.id, it.label, it.split, it.group, None, None, it.labels)
        for it in dataset.all_labels
    }
    sides = dict.fromkeys(split.pool.indices, "pool") | dict.fromkeys(
        split.held_out.indices, "held_out"
    )
    for index, item in enumerate(dataset.items):
        group = entries[item.id].group if item.id in entries else None
        entries[item.id] = LabelEntry(
            item.id, item.label, item.split, group, item.digest, sides.get(index), item.labels
        )
    return list(entries.values())


def provenance_of(
    teacher: TeacherSpec, lesson: Lesson, embedding: Embedding, seconds: Mapping[str, float]
) -> Provenance:
    return Provenance(
        version=version("maxgrad"),
        teacher={**teacher.model_dump(mode="json"), "budget": len(lesson.picks)},
        backbones=[seen.backbone for seen in embedding.features],
        weights=dict(embedding.weights),
        seconds={stage: round(spent, 3) for stage, spent in seconds.items()},
        profile=embedding.profile,
    )
