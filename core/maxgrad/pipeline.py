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
from maxgrad.features.threads import wait_for
from maxgrad.progress import Report
from maxgrad.results.admission import check_backbones, check_lesson
from maxgrad.results.assembly import assemble, provenance_of
from maxgrad.results.course import review_lesson, select_lesson, split_course


def run(
    request: TeachRequest,
    access: Access,
    models: Models,
    scratch: Path,
    out: Path | None,
    report: Report,
) -> TeachResult:
    started = perf_counter()
    dataset = read(request, access, scratch, report)
    reading_seconds = perf_counter() - started
    embedding = embed(dataset.items, request.teacher.backbones, models, report)
    return finish(request, dataset, embedding, models, out, report, reading_seconds)


def read(request: TeachRequest, access: Access, scratch: Path, report: Report) -> Dataset:
    """List the items, and refuse now what would otherwise fail after all the embedding."""
    check_backbones(request.teacher.backbones, access)
    dataset = read_dataset(request.dataset, access, scratch, report)
    wait_for(
        lambda: check_lesson(request, dataset, access.settings),
        lambda: report("reading", len(dataset.items), len(dataset.items)),
    )
    return dataset


def embed(
    items: Sequence[Item], backbones: Sequence[str], models: Models, report: Report
) -> Embedding:
    """Any slice of a dataset's items. `Embedding.concatenate` joins the slices."""
    return embed_items(items, backbones, models, report)


def finish(
    request: TeachRequest,
    dataset: Dataset,
    embedding: Embedding,
    models: Models,
    out: Path | None,
    report: Report,
    reading_seconds: float = 0,
) -> TeachResult:
    """Select and evaluate, and write the bundle to `out`. Without one, image URLs are null."""
    models = models.for_backbones(request.teacher.backbones)
    seconds = {"reading": reading_seconds, "embedding": embedding.seconds}
    started = perf_counter()
    course = split_course(request, dataset, embedding, report)
    lesson = select_lesson(request.teacher, course, models, report)
    selected = perf_counter()
    review = review_lesson(request, course, lesson, report)
    seconds |= {"selecting": selected - started, "evaluating": perf_counter() - selected}
    provenance = provenance_of(request.teacher, lesson, embedding, seconds)
    result = assemble(course, lesson, review, provenance, models, out, report)
    if out is not None:
        write_result(out, result)
    return result
