"""A dataset's items through several backbones."""

import time
from collections.abc import Sequence
from contextlib import closing

from maxgrad.datasets import Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.features.table import FeatureTable
from maxgrad.support.progress import Progress


def embed_items(
    items: Sequence[Item], backbones: Sequence[str], models: Models, progress: Progress
) -> Embedding:
    started = time.perf_counter()
    progress.update("embedding", 0, len(items))
    models = models.for_backbones(backbones)
    tables = {
        name: FeatureTable(items, name, models, progress) for name in dict.fromkeys(backbones)
    }
    for name, table in tables.items():
        if table.missing:
            models.engine(name)  # so that missing weights fail the job before any long work

    done = sum(len(items) - len(table.missing) for table in tables.values())
    progress.update("embedding", done // len(tables), len(items))
    for table in tables.values():
        with closing(table.compute_missing(progress)) as batch_sizes:
            for size in batch_sizes:
                done += size
                progress.update("embedding", done // len(tables), len(items))
    return Embedding(
        features=tuple(table.features for table in tables.values()),
        faults={row: it.faults[row] for it in tables.values() for row in sorted(it.faults)},
        weights={name: models.weights(name).id for name in tables},
        profile=models.profile,
        seconds=time.perf_counter() - started,
        thumbnails=tables[backbones[0]].thumbnails,
    )
