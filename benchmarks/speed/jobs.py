"""Whole jobs, posted over HTTP to `maxgrad up` with warm workers."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.speed.measuring import Row, figure, race, speed_up
from benchmarks.speed.runtimes import Runtime, bare_network_by_threads
from benchmarks.speed.service import Service, teach, teach_anew, warm_service
from benchmarks.speed.stock import StockLoop

_SHARDS = 20


def on_photos(folder: Path, repeats: int, runtimes: list[Runtime]) -> list[Row]:
    stock, count = StockLoop(), _count(folder)
    with warm_service(folder) as service:
        contenders = {
            "stock": partial(stock.embed, folder),
            "cold": partial(teach_anew, service),
            "again": partial(teach, service, budget=12),
        }
        times = race(contenders, repeats)
    cold, basis = times["cold"], f"{count:,} images of `{folder.name}`"
    whole = "A whole job, empty cache, against the stock loop's embedding alone"
    rows = [speed_up(whole, cold, times["stock"], basis)]
    if peers := [runtime for runtime in runtimes if runtime.is_peer]:
        best, ours = max(peers, key=lambda it: it.images_a_second), count / cold.median
        share = 100 * ours / best.images_a_second
        rates = f"{figure(ours)} images a second against {figure(best.images_a_second)}"
        measure = "That job, against the fastest peer's bare network"
        rows.append(Row(measure, f"{share:.0f}% of its rate", f"{rates} ({best.name})"))
    again = "The same dataset again with another budget, against the stock loop"
    return [*rows, speed_up(again, times["again"], times["stock"], f"{basis}, budget 12")]


def on_large_photos(folder: Path, repeats: int) -> list[Row]:
    stock = StockLoop()
    with warm_service(folder) as service:
        times = race(
            {"stock": partial(stock.embed, folder), "ours": partial(teach_anew, service)}, repeats
        )
    megabytes = median(path.stat().st_size for path in folder.glob("*/*")) / 1e6
    basis = f"{_count(folder):,} generated files of {megabytes:.1f} MB"
    measure = "A whole job on 12-megapixel JPEGs, against the stock loop"
    return [speed_up(measure, times["ours"], times["stock"], basis)]


def with_two_workers(folder: Path, repeats: int) -> list[Row]:
    count = _count(folder)
    env = {"MAXGRAD_THREADS": "1", "MAXGRAD_SHARD_IMAGES": str(-(-count // _SHARDS))}
    lessons = set()

    def note_lesson(service: Service) -> None:
        lessons.add(tuple(item.id for item in teach_anew(service).teaching_set))

    with warm_service(folder, env, workers=1) as one, warm_service(folder, env, workers=2) as two:
        contenders = {"one": partial(note_lesson, one), "two": partial(note_lesson, two)}
        times = race(contenders | bare_network_by_threads(), repeats)
    if len(lessons) > 1:
        raise RuntimeError("two workers chose another set than one worker")
    basis = f"{count:,} generated images in {_SHARDS} shards, the same set from both"
    measure = "Two single-thread workers on one job, against one"
    row = speed_up(measure, times["two"], times["one"], basis)
    # Two virtual cores may be halves of one real core.
    limit = times["one thread"].median / times["two threads"].median
    return [replace(row, basis=f"{row.basis}; the bare network gains {figure(limit)}× from two")]


def _count(folder: Path) -> int:
    return len(list(folder.glob("*/*")))
