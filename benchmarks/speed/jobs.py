"""Whole jobs, posted over HTTP to `maxgrad up` with warm workers."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.speed.measuring import Row, Times, figure, race, speed_up
from benchmarks.speed.runtimes import Runtime, bare_network_by_threads
from benchmarks.speed.stock import StockLoop
from maxgrad.contract.job import Job
from maxgrad.contract.result import TeachResult
from maxgrad.features.cache import FILE_NAME
from tests.processes import Service, eventually, run_service

_SHARDS = 20


def on_photos(folder: Path, repeats: int, runtimes: list[Runtime]) -> list[Row]:
    stock, count = StockLoop(), _count(folder)
    with _service(folder) as service:
        times = race(
            {
                "stock": partial(stock.embed, folder),
                "cold": partial(_teach_anew, service),
                "again": partial(_teach, service, budget=12),
            },
            repeats,
        )
    basis = f"{count:,} images of `{folder.name}`"
    whole = "A whole job, empty cache, against the stock loop's embedding alone"
    again = "The same dataset again with another budget, against the stock loop"
    rows = [
        speed_up(whole, 3, times["cold"], times["stock"], basis),
        speed_up(again, 15, times["again"], times["stock"], f"{basis}, budget 12"),
    ]
    if peers := [runtime for runtime in runtimes if runtime.is_peer]:
        best, ours = max(peers, key=lambda it: it.images_a_second), count / times["cold"].median
        share = ours / best.images_a_second
        basis = (
            f"{figure(ours)} images a second against {figure(best.images_a_second)} ({best.name})"
        )
        measure = "That whole job, against the fastest peer's bare network"
        rows.insert(1, Row(measure, "at least 80%", f"{share:.0%}", share >= 0.8, basis))
    return rows


def on_large_photos(folder: Path, repeats: int) -> list[Row]:
    stock, embedding = StockLoop(), Times([])
    with _service(folder) as service:

        def ours() -> None:
            seconds = _teach_anew(service).provenance.seconds
            embedding.seconds.append(seconds["reading"] + seconds["embedding"])

        times = race({"stock": partial(stock.embed, folder), "ours": ours}, repeats)
    megabytes = median(path.stat().st_size for path in folder.glob("*/*")) / 1e6
    basis = f"{_count(folder):,} generated files of {megabytes:.1f} MB"
    measure = "12-megapixel JPEGs, against the stock loop"
    return [
        speed_up(f"{measure}: the whole job", 4, times["ours"], times["stock"], basis),
        speed_up(
            f"{measure}: reading and embedding", 4, embedding, times["stock"], "the same runs"
        ),
    ]


def with_two_workers(folder: Path, repeats: int) -> list[Row]:
    count = _count(folder)
    env = {"MAXGRAD_THREADS": "1", "MAXGRAD_SHARD_IMAGES": str(-(-count // _SHARDS))}
    lessons = set()

    def teach(service: Service) -> None:
        lessons.add(tuple(item.id for item in _teach_anew(service).teaching_set))

    with _service(folder, env, workers=1) as one, _service(folder, env, workers=2) as two:
        contenders = {"one": partial(teach, one), "two": partial(teach, two)}
        times = race(contenders | bare_network_by_threads(), repeats)
    if len(lessons) > 1:
        raise RuntimeError("two workers chose another set than one worker")
    basis = f"{count:,} generated images in {_SHARDS} shards, the same set from both"
    measure = "Two single-thread workers on one job, against one"
    row = speed_up(measure, 1.7, times["two"], times["one"], basis)
    # Two virtual cores may be halves of one real core.
    limit = times["one thread"].median / times["two threads"].median
    return [replace(row, basis=f"{row.basis}; the bare network gains {figure(limit)}× from two")]


@contextmanager
def _service(
    folder: Path, env: dict[str, str] | None = None, workers: int = 1
) -> Iterator[Service]:
    with (
        TemporaryDirectory() as scratch,
        run_service(Path(scratch), env, workers, data_root=folder.resolve()) as service,
    ):
        eventually(lambda: _is_idle(service))
        yield service


def _is_idle(service: Service) -> bool:
    """True once every worker has loaded its model and nothing else is starting."""

    def cpu_seconds() -> float:
        return sum(sum(it.cpu_times()[:2]) for it in service.process.children(recursive=True))

    before = cpu_seconds()
    time.sleep(1)
    return cpu_seconds() - before < 0.05


def _count(folder: Path) -> int:
    return len(list(folder.glob("*/*")))


def _teach_anew(service: Service) -> TeachResult:
    (service.home / "cache" / FILE_NAME).unlink(missing_ok=True)
    return _teach(service)


def _teach(service: Service, **teacher: int) -> TeachResult:
    request = {"dataset": {"uri": str(service.data_root)}, "teacher": teacher}
    with httpx.Client(base_url=service.url, timeout=60) as http:
        job = Job.model_validate(http.post("/teach", json=request).raise_for_status().json())
        while not job.status.is_final:
            time.sleep(0.1)
            job = Job.model_validate(http.get(f"/jobs/{job.id}").raise_for_status().json())
    if job.result is None:
        raise RuntimeError(f"the job ended as {job.status}: {job.error}")
    return job.result
