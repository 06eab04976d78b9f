"""A job from end to end: read the dataset, embed its images, select a lesson, evaluate it."""

from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from maxgrad.bundle import write_result
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.result import TeachResult
from maxgrad.datasets import Access, Dataset, Item, read_dataset
from maxgrad.features.embedding import Embedding
from maxgrad.features.items import embed_items
from maxgrad.features.models import Models
from maxgrad.pipeline.admission import check_backbones, check_lesson
from maxgrad.pipeline.assembly import assemble, provenance_of
from maxgrad.pipeline.selection import analyse_lesson, select_lesson, split_features
from maxgrad.support.progress import Progress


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
    dataset = read_dataset(request.dataset, access, scratch, progress)
    progress.update("reading", len(dataset.items), len(dataset.items))
    check_lesson(request, dataset, access.settings)
    return dataset


def embed(
    items: Sequence[Item], backbones: Sequence[str], models: Models, progress: Progress
) -> Embedding:
    """Any slice of a dataset's items. `Embedding.concatenate` joins the slices."""
    return embed_items(items, backbones, models, progress)


def finish(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    models: Models,
    out: Path | None,
    progress: Progress,
    reading_seconds: float = 0,
) -> TeachResult:
    """Select and evaluate, and write the bundle to `out`. Without one, image URLs are null."""
    models = models.for_backbones(request.teacher.backbones)
    seconds = {"reading": reading_seconds, "embedding": embedding.seconds}
    started = perf_counter()
    features = split_features(request, dataset, embedding, progress)
    lesson = select_lesson(request.teacher, features, models, progress)
    selected = perf_counter()
    analysis = analyse_lesson(request, features, lesson, progress)
    seconds |= {"selecting": selected - started, "evaluating": perf_counter() - selected}
    provenance = provenance_of(request.teacher, lesson, embedding, seconds)
    result = assemble(features, lesson, analysis, provenance, models, out, progress)
    result = result.model_copy(update={"guide": request.guide})
    if out is not None:
        write_result(out, result)
    return result
