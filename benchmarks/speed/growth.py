"""A whole job on ten times the images."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from benchmarks.speed.measuring import Row, figure, in_new_process, peak_megabytes
from benchmarks.speed.pictures import small_pictures
from maxgrad import pipeline
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Access, read_dataset
from maxgrad.features.backbones import BACKBONES
from maxgrad.features.models import Models
from maxgrad.features.preprocessing import THUMBNAIL_SIDE
from maxgrad.features.table import open_cache
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress


def on_ten_times_the_images(count: int, keep_in: Path, is_cached: bool) -> list[Row]:
    """If `is_cached`, the network is left out, so that a slow machine can try the full size."""
    outcomes = []
    for size in (count // 10, count):
        folder = small_pictures(size, keep_in)
        with TemporaryDirectory() as home:
            if is_cached:
                fill_cache(folder, Path(home))
            outcomes.append(in_new_process(_job, folder, Path(home)))
    (short, low), (long, high) = outcomes
    measure = f"10× the images, {'generated features in the cache' if is_cached else 'empty cache'}"
    sizes = f"{count:,} images against {count // 10:,}"
    return [
        Row(
            f"{measure}: time",
            f"{figure(long / short)}×",
            f"{sizes}: {figure(long)} s against {figure(short)} s (one run)",
        ),
        Row(
            f"{measure}: added memory",
            f"{figure(high - low)} MB",
            f"{sizes}: peaks of {high:,.0f} MB and {low:,.0f} MB",
        ),
    ]


def fill_cache(folder: Path, home: Path) -> None:
    """Give the folder's images generated features: overlapping Gaussian classes."""
    models = Models(load_settings(home=home))
    access = Access(models.settings, confined=False)
    items = read_dataset(DatasetSpec(uri=str(folder)), access, home, Progress()).items
    chance, width = np.random.default_rng(0), sum(BACKBONES["resnet18"].widths) + THUMBNAIL_SIDE**2
    labels = sorted({item.label for item in items})
    centres = {label: 0.15 * chance.standard_normal(width) for label in labels}
    vectors = (centres[item.label] + chance.standard_normal(width) for item in items)
    open_cache("resnet18", models).put(
        {it.digest: v.astype(np.float16).tobytes() for it, v in zip(items, vectors, strict=True)}
    )


def _job(folder: Path, home: Path) -> tuple[float, float]:
    models = Models(load_settings(home=home))
    models.warm()
    request = TeachRequest(dataset=DatasetSpec(uri=str(folder)))
    access = Access(models.settings, confined=False)
    started = perf_counter()
    pipeline.run(request, access, models, home, home / "bundle", Progress())
    return perf_counter() - started, peak_megabytes()
