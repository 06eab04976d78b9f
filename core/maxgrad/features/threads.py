"""Work spread over threads, with torch kept to the number that it is given."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

import torch

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_TICK_SECONDS = 0.25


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
    work: Callable[[Task], Outcome], tasks: Sequence[Task], threads: int, tick: Callable[[], None]
) -> Iterator[Outcome]:
    """Yield each task's outcome as it ends, and call `tick` several times a second.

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
                ended, running = wait(running, _TICK_SECONDS, FIRST_COMPLETED)
                yield from (future.result() for future in ended)
                tick()
        finally:
            pool.shutdown(cancel_futures=True)


def wait_for(work: Callable[[], Outcome], tick: Callable[[], None]) -> Outcome:
    """Call `tick` while `work` runs. If it raises, the work is left behind and not awaited."""
    outcome: Future[Outcome] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    with torch_threads(1):
        threading.Thread(target=run, daemon=True).start()
        while not wait([outcome], _TICK_SECONDS).done:
            tick()
    return outcome.result()
