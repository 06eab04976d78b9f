"""From rows and class numbers to the result that a caller reads."""

from collections.abc import Mapping
from functools import partial
from importlib.metadata import version
from pathlib import Path

from maxgrad.contract.result import Provenance, Suspect, TeachingItem, TeachResult
from maxgrad.contract.teachers import TeacherSpec
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.progress import Report
from maxgrad.results.course import Course, Review
from maxgrad.results.gallery import save_gallery
from maxgrad.results.overlays import save_overlays
from maxgrad.teaching.records import Lesson


def assemble(
    course: Course,
    lesson: Lesson,
    review: Review,
    provenance: Provenance,
    models: Models,
    out: Path | None,
    report: Report,
) -> TeachResult:
    """The result, with a display copy in `out` of each image that it names."""
    sides = course.sides
    taught = [sides.pool.items[row] for row in lesson.rows]
    asked = [sides.held_out.items[row] for row in review.quiz]
    doubted = [
        (sides.held_out if suspect.held_out else sides.pool).items[suspect.index]
        for suspect in review.suspects
    ]
    tick = partial(report, "evaluating", 0, 0)
    compared = {why.row: sides.pool.items[why.counter_example] for why in review.explanations}
    gallery = save_gallery([*taught, *asked, *doubted, *compared.values()], out, models, tick)
    overlays = save_overlays(course, review.explanations, out, models, tick) if out else {}
    return TeachResult(
        teaching_set=[
            TeachingItem(
                **dict(gallery.image(item)),
                rank=rank,
                score=pick.score,
                confused_with=compared[pick.index].label if compared else None,
                counter_example=gallery.image(compared[pick.index]) if compared else None,
                heatmap_url=overlays.get(pick.index),
            )
            for rank, (item, pick) in enumerate(zip(taught, lesson.picks, strict=True), start=1)
        ],
        quiz=[gallery.image(item) for item in asked],
        suspects=[
            Suspect(
                **dict(gallery.image(item)),
                resembles=sides.classes[suspect.resembles],
                score=suspect.score,
            )
            for item, suspect in zip(doubted, review.suspects, strict=True)
        ],
        dataset=sides.report,
        evaluation=review.evaluation,
        warnings=[*sides.warnings, *review.warnings, *gallery.warnings],
        provenance=provenance,
    )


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
