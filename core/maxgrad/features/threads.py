"""Work spread over threads, with torch kept to the number that it is given."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

import torch

from maxgrad.support.progress import Progress

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_SECONDS_BETWEEN_CHECKS = 0.25


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """The library runs inside its caller's process, so it puts the caller's number back."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def run_in_threads(
    work: Callable[[Task], Outcome], tasks: Sequence[Task], threads: int, progress: Progress
) -> Iterator[Outcome]:
    """Yield each task's outcome as it ends, and check `progress` several times a second.

    Each task has one thread to itself, inside torch too. That is faster than spreading one task
    over all cores, and its sums come in the same order however many cores there are.
    """
    waiting = iter(tasks)
    running: set[Future[Outcome]] = set()
    with torch_threads(1):  # new threads inherit this
        pool = ThreadPoolExecutor(threads, "maxgrad")
        try:
            while True:
                for task in islice(waiting, 2 * threads - len(running)):
                    running.add(pool.submit(work, task))
                if not running:
                    return
                ended, running = wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED)
                yield from (future.result() for future in ended)
                progress.check()
        finally:
            pool.shutdown(cancel_futures=True)
