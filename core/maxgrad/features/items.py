"""A dataset's items through several backbones."""

import time
from collections.abc import Sequence

from maxgrad.datasets import Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.features.table import FeatureTable
from maxgrad.support.progress import Progress


def embed_items(
    items: Sequence[Item], backbones: Sequence[str], models: Models, progress: Progress
) -> Embedding:
    started = time.perf_counter()
    models = models.for_backbones(backbones)
    tables = {name: FeatureTable(items, name, models) for name in dict.fromkeys(backbones)}

    def show_rows_done() -> None:
        done = sum(table.done for table in tables.values()) // len(tables)
        progress.update("embedding", done, len(items))

    show_rows_done()
    missing = {name: table.recall(progress) for name, table in tables.items()}
    show_rows_done()
    for name in tables:
        if missing[name]:
            models.engine(name)  # so that missing weights fail the job before any long work
    for name, table in tables.items():
        table.compute(missing[name], progress, on_batch=show_rows_done)
    return Embedding(
        features=tuple(table.features for table in tables.values()),
        faults={row: fault for table in tables.values() for row, fault in table.faults.items()},
        weights={name: models.weights(name).id for name in tables},
        profile=models.profile,
        seconds=time.perf_counter() - started,
    )
