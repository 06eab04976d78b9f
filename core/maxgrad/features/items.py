"""A dataset's items through several backbones."""

import time
from collections.abc import Sequence

from maxgrad.datasets import Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.features.table import FeatureTable
from maxgrad.progress import Report


def embed_items(
    items: Sequence[Item], backbones: Sequence[str], models: Models, report: Report
) -> Embedding:
    started = time.perf_counter()
    models = models.for_backbones(backbones)
    tables = {name: FeatureTable(items, name, models) for name in dict.fromkeys(backbones)}

    def tick() -> None:
        report("embedding", sum(table.done for table in tables.values()) // len(tables), len(items))

    tick()
    missing = {name: table.recall(tick) for name, table in tables.items()}
    for name in tables:
        if missing[name]:
            models.engine(name, tick)  # so that missing weights fail the job before any long work
    for name, table in tables.items():
        table.compute(missing[name], tick)
    tick()
    return Embedding(
        features=tuple(table.features for table in tables.values()),
        faults={row: fault for table in tables.values() for row, fault in table.faults.items()},
        weights={name: models.weights(name).id for name in tables},
        profile=models.profile,
        seconds=time.perf_counter() - started,
    )
