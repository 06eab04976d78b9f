"""A job against the stock loop on the same device. It needs no data, no Redis and no peers."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.measuring import Row, race, speed_up
from benchmarks.speed.stock import StockLoop
from maxgrad import pipeline
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Access
from maxgrad.datasets.demo import draw_moths
from maxgrad.features.models import Models
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress


def on_drawn_moths(per_species: int, repeats: int) -> list[Row]:
    models = Models(load_settings(cache_bytes=0))
    access = Access(models.settings, confined=False)
    with TemporaryDirectory() as scratch:
        draw_moths(folder := Path(scratch, "moths"), per_species)
        request, out = TeachRequest(dataset=DatasetSpec(uri=str(folder))), Path(scratch, "lesson")
        job = partial(pipeline.run, request, access, models, Path(scratch), out, Progress())
        count = job().dataset.images  # and so the device is warm
        times = race({"stock": partial(StockLoop().embed, folder), "ours": job}, repeats)
    measure = f"A whole job in the library, against the stock loop, both on {models.device.type}"
    return [speed_up(measure, times["ours"], times["stock"], f"{count:,} drawn moths")]
