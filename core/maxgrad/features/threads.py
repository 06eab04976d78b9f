"""Work spread over threads, each of which runs torch on one core."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

import torch

from maxgrad.support.progress import Progress

Task = TypeVar("Task")
Decoded = TypeVar("Decoded")
Outcome = TypeVar("Outcome")

_SECONDS_BETWEEN_CHECKS = 0.25


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """Limit torch's threads, then restore the limit: the library runs in its caller's process."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def run_in_threads(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], threads: int, progress: Progress
) -> Generator[Outcome, None, None]:
    """Yield each task's outcome, in order, and check `progress` several times a second.

    Each task has one thread to itself, inside torch too. That is faster than spreading one task
    over all cores, and its sums come in the same order however many cores there are.
    """
    with _thread_pool(threads) as pool:
        yield from _in_order((pool.submit(work, task) for task in tasks), 2 * threads, progress)


def decode_and_run(
    decode: Callable[[Task], Decoded],
    run: Callable[[list[Decoded]], Outcome],
    tasks: Iterable[Task],
    batch_size: Callable[[], int],
    threads: int,
    progress: Progress,
) -> Generator[Outcome, None, None]:
    """Decode the tasks one by one, gather them into batches, and yield `run(batch)` in order.

    The same threads do both. So every core helps to decode even a single batch, and a cancel waits
    for one picture and not for a batch of them. `batch_size` is asked before each batch.
    """
    with _thread_pool(threads) as pool:
        decoded = _in_order((pool.submit(decode, task) for task in tasks), 4 * threads, progress)
        batches = iter(lambda: list(islice(decoded, batch_size())), [])
        yield from _in_order((pool.submit(run, it) for it in batches), 2 * threads, progress)


@contextmanager
def _thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(threads, "maxgrad")
    with torch_threads(1):  # new threads inherit this
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)


def _in_order(
    futures: Iterator[Future[Outcome]], ahead: int, progress: Progress
) -> Iterator[Outcome]:
    """Take futures from a lazy iterator, so that at most `ahead` are started and not yet used."""
    started: deque[Future[Outcome]] = deque()
    for future in futures:
        started.append(future)
        while started and (len(started) >= ahead or started[0].done()):
            yield _outcome_of(started.popleft(), progress)
    while started:
        yield _outcome_of(started.popleft(), progress)


def _outcome_of(future: Future[Outcome], progress: Progress) -> Outcome:
    progress.check()
    while wait([future], _SECONDS_BETWEEN_CHECKS).not_done:
        progress.check()
    return future.result()
