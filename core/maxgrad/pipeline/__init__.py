"""A job from end to end: read, embed, select, explain, bundle.

A large job calls `read`, `embed` and `finish` on different workers, with `embed` on slices of the
items. `Embedding.concatenate` joins the slices.
"""

from pathlib import Path
from time import perf_counter

from maxgrad.contract.request import RevisedRequest, TeachRequest, kept_by
from maxgrad.contract.result import TeachResult
from maxgrad.datasets import Access, Dataset, UnreadableImage, read_dataset
from maxgrad.datasets.images.survey import survey_pictures
from maxgrad.features.embedding import Embedding
from maxgrad.features.items import embed_items as embed
from maxgrad.features.models import Models
from maxgrad.pipeline.admission import check_backbones, check_lesson, check_teacher
from maxgrad.pipeline.analysis import explain_lesson
from maxgrad.pipeline.assembly import bundle_lesson, provenance_of
from maxgrad.pipeline.changed_files import ImagesLost, without_changed_files
from maxgrad.pipeline.choosing import select_lesson
from maxgrad.pipeline.selection import split_features
from maxgrad.support.progress import Progress

__all__ = ["embed", "finish", "read", "run"]


def run(
    request: TeachRequest,
    access: Access,
    models: Models,
    scratch: Path,
    out: Path | None,
    progress: Progress,
) -> TeachResult:
    started = perf_counter()
    dataset = read(request, access, scratch, progress)
    reading_seconds = perf_counter() - started
    embedding = embed(dataset.items, request.teacher.backbones, models, progress)
    return finish(request, dataset, embedding, models, out, progress, reading_seconds)


def read(request: TeachRequest, access: Access, scratch: Path, progress: Progress) -> Dataset:
    """List the items, and refuse now what would otherwise fail after all the embedding."""
    check_backbones(request.teacher.backbones, access)
    check_teacher(request)
    required = list(request.teacher.include)  # a sample of the dataset must hold these
    if kept := kept_by(request):
        compared = (slot.counter_example for slot in kept.slots)
        required += [image.id for image in (*kept.slots, *kept.quiz, *compared) if image]
    spec, scale = request.dataset, {}
    if isinstance(request, RevisedRequest):
        own = {"class_names": spec.class_names} if spec.class_names else {}
        spec, scale = spec.model_copy(update=request.reading | own), request.earlier_scale
    dataset = read_dataset(
        spec,
        access,
        scratch,
        progress,
        task=request.task,
        required=required,
        seed=request.split_seed,
        is_revision=isinstance(request, RevisedRequest),
    )
    dataset = survey_pictures(dataset, spec, access.settings, progress, scale)
    progress.update("reading", len(dataset.items), len(dataset.items))
    check_lesson(request, dataset, access.settings)
    return dataset


def finish(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    models: Models,
    out: Path | None,
    progress: Progress,
    reading_seconds: float = 0,
) -> TeachResult:
    """Select, explain and bundle. Without a folder `out`, image URLs are null."""
    models = models.for_backbones(request.teacher.backbones)
    started = perf_counter()
    while True:
        try:
            features = split_features(request, dataset, embedding, models, progress)
            lesson = select_lesson(request, features, models, progress)
            selected = perf_counter()
            analysis = explain_lesson(request, features, lesson, models.threads, progress)
            seconds = {
                "reading": reading_seconds,
                "embedding": embedding.seconds,
                "selecting": selected - started,
                "evaluating": perf_counter() - selected,
            }
            provenance = provenance_of(request.teacher, lesson, embedding, seconds)
            return bundle_lesson(
                request, dataset, features, lesson, analysis, provenance, models, out, progress
            )
        except (ImagesLost, UnreadableImage) as error:  # choose again, without those files
            request, dataset, embedding = without_changed_files(
                request, dataset, embedding, error, progress
            )
