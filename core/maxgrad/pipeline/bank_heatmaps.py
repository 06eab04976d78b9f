"""Heat maps for a bank's practice images. They take longer than all the rest, so they come last."""

from collections.abc import Collection, Iterator
from pathlib import Path

from maxgrad.courses.authoring.bank_draft import BankDraft
from maxgrad.courses.authoring.preparation import Heatmap
from maxgrad.courses.bank import Bank
from maxgrad.features.models import Models
from maxgrad.features.threads import torch_threads
from maxgrad.pipeline.bank_reading import Originals
from maxgrad.pipeline.overlays import save_overlays
from maxgrad.pipeline.selection import TEACHING_THREADS
from maxgrad.support.progress import Progress
from maxgrad.teaching.explanations import explain

FIRST_BATCH, BATCH = 8, 48


def draw_heatmaps(
    bank: Bank,
    originals: Originals,
    also: Collection[str],
    skipped: Collection[str],
    models: Models,
    out: Path,
    progress: Progress,
) -> Iterator[dict[str, Heatmap]]:
    """A batch at a time, by id, in practice order. `also` and `skipped` hold ids."""
    draft, features = BankDraft(bank.contents), originals.features
    rows = {item.digest: row for row, item in enumerate(features.split.pool.items)}
    taught = [bank.images[image] for listed in draft.teaching_lists for image in listed]
    images = {
        rows[it.digest]: it
        for it in (*taught, *(image for image in bank.images if image.id in also))
        if it.digest in rows and not it.is_confirmed  # the job's label for it may be wrong
    }
    if draft.task != "name" or not images:
        return
    with torch_threads(TEACHING_THREADS):
        explanations = explain(features.pool, list(images), (), progress.check)
    hidden = {*skipped, *originals.request.hide_heatmaps}
    left = [it for it in explanations if not images[it.row].heatmap_url]
    left = [it for it in left if images[it.row].id not in hidden]
    size = FIRST_BATCH
    while left:
        batch, left, size = left[:size], left[size:], BATCH
        urls = save_overlays(features, batch, out, models, progress)
        yield {images[it.row].id: Heatmap(images[it.row].label, urls.get(it.row)) for it in batch}
