"""From rows and class numbers to the result that a caller reads."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from maxgrad.bundle import write_result
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import Provenance, Suspect, TeachingItem, TeachResult
from maxgrad.contract.teachers import TeacherSpec
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.pipeline.analysis import LessonAnalysis
from maxgrad.pipeline.display_copies import save_display_copies
from maxgrad.pipeline.overlays import save_overlays
from maxgrad.pipeline.selection import SplitFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Lesson
from maxgrad.teaching.suspects import likeliest


def bundle_lesson(
    request: TeachRequest,
    features: SplitFeatures,
    lesson: Lesson,
    analysis: LessonAnalysis,
    provenance: Provenance,
    models: Models,
    out: Path | None,
    progress: Progress,
) -> TeachResult:
    """The result. With `out`, it is saved there with a display copy of each image."""
    split = features.split
    taught = [split.pool.items[row] for row in lesson.rows]
    asked = [split.held_out.items[row] for row in analysis.quiz]
    suspects = likeliest(features.suspects)
    doubted = [
        (split.held_out if suspect.held_out else split.pool).items[suspect.index]
        for suspect in suspects
    ]
    progress.update("evaluating")
    compared = {why.row: split.pool.items[why.counter_example] for why in analysis.explanations}
    copies = save_display_copies(
        [*taught, *asked, *doubted, *compared.values()], out, models, progress
    )
    overlays = save_overlays(features, analysis.explanations, out, models, progress) if out else {}
    result = TeachResult(
        teaching_set=[
            TeachingItem(
                **dict(copies.image(item)),
                rank=rank,
                score=pick.score,
                confused_with=compared[pick.index].label if compared else None,
                counter_example=copies.image(compared[pick.index]) if compared else None,
                heatmap_url=overlays.get(pick.index),
            )
            for rank, (item, pick) in enumerate(zip(taught, lesson.picks, strict=True), start=1)
        ],
        quiz=[copies.image(item) for item in asked],
        suspects=[
            Suspect(
                **dict(copies.image(item)),
                resembles=split.classes[suspect.resembles],
                score=suspect.score,
            )
            for item, suspect in zip(doubted, suspects, strict=True)
        ],
        dataset=split.report,
        evaluation=analysis.evaluation,
        warnings=[*split.warnings, *analysis.warnings, *copies.warnings],
        guide=request.guide,
        provenance=provenance,
    )
    if out is not None:
        write_result(out, result)
    return result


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
