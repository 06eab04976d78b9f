"""Timing that is fair on a noisy machine, and memory that belongs to one piece of work."""

import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, TypeVar

from platformdirs import user_cache_path

KEPT = user_cache_path("maxgrad-benchmarks")
"""What is slow to make is kept here for the next run."""

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Row:
    """A line of the table of results."""

    measure: str
    measured: str
    basis: str


@dataclass(frozen=True)
class Times:
    seconds: list[float]

    @property
    def median(self) -> float:
        return median(self.seconds)

    def __str__(self) -> str:
        low, high = min(self.seconds), max(self.seconds)
        spread = f"{figure(low)}–{figure(high)}, {len(self.seconds)} runs"
        return f"{figure(self.median)} s ({spread if len(self.seconds) > 1 else 'one run'})"


def figure(number: float) -> str:
    return f"{number:.3g}" if number < 100 else f"{number:,.0f}"


def race(contenders: Mapping[str, Callable[[], object]], repeats: int) -> dict[str, Times]:
    """Run each in turn, `repeats` times round, so that a slow minute falls on all of them."""
    times = {name: Times([]) for name in contenders}
    for _ in range(repeats):
        for name, run in contenders.items():
            started = perf_counter()
            run()
            times[name].seconds.append(perf_counter() - started)
            print(f"  {name}: {times[name].seconds[-1]:.2f} s", file=sys.stderr, flush=True)
    return times


def speed_up(measure: str, ours: Times, theirs: Times, basis: str) -> Row:
    ratio = theirs.median / ours.median
    basis = f"{basis}: {ours} against {theirs}"
    return Row(measure, f"{figure(ratio)}× as fast", basis)


def in_new_process(work: Callable[..., Outcome], *arguments: Any) -> Outcome:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def peak_megabytes() -> float:
    """This process's, on Linux. `getrusage` would count the parent's peak too."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
