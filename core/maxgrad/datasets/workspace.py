"""What every step of one reading shares: its rights, scratch space, limits and progress."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

from maxgrad.datasets.access import Access
from maxgrad.datasets.ledger import Ledger
from maxgrad.datasets.limits import Allowance
from maxgrad.progress import Report

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BETWEEN_REPORTS = 0.25
_FILES_PER_FOLDER = 4096


class Abandoned(BaseException):
    """Ends a thread whose result nobody waits for any more."""


class Workspace:
    def __init__(self, access: Access, scratch: Path, report: Report) -> None:
        self.access = access
        self.settings = access.settings
        self.ledger = Ledger()
        self.downloaded = Allowance(
            "Too many bytes to download", "max_download_bytes", self.settings
        )
        self.unpacked = Allowance("Too many bytes to unpack", "max_unpacked_bytes", self.settings)
        self.resources = ExitStack()
        """Open archives and connections, closed when the reading ends."""
        self._scratch = scratch
        self._folder: Path | None = None
        self._numbers = itertools.count()
        self._lock = threading.Lock()
        self._report = report
        self._caller = threading.get_ident()
        self._next_report = 0.0
        self._progress = (0, 0)
        self._abandoned = False

    def new_folder(self) -> Path:
        self._scratch.mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(dir=self._scratch))

    def new_file(self) -> Path:
        """A free path in scratch space, whose name owes nothing to the dataset."""
        self.pulse()
        with self._lock:
            number = next(self._numbers)
            if self._folder is None or number % _FILES_PER_FOLDER == 0:
                self._folder = self.new_folder()
            return self._folder / str(number)

    def keep(self, content: bytes) -> Path:
        """A scratch file for an image that came inside a label file."""
        self.unpacked.spend(len(content))
        path = self.new_file()
        path.write_bytes(content)
        return path

    def pulse(self) -> None:
        """Let the work be stopped. Cheap enough for every turn of a loop, in any thread."""
        if threading.get_ident() != self._caller:
            if self._abandoned:
                raise Abandoned
        elif (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._report("reading", *self._progress)

    def each(self, things: Iterable[T]) -> Iterator[T]:
        for count, thing in enumerate(things):
            if count % 64 == 0:
                self.pulse()
            yield thing

    def wait_for(self, work: Callable[[], R]) -> R:
        """Run one blocking call aside, so that progress goes on being reported."""
        if threading.get_ident() != self._caller:
            return work()
        [result] = self.map(lambda _: work(), [None], threads=1, counted=False)
        return result

    def map(
        self, work: Callable[[T], R], things: Sequence[T], threads: int, counted: bool = True
    ) -> Iterator[R]:
        """`work` on each thing, in threads and in order, with a bounded number in flight."""
        size = max(1, min(64, len(things) // (8 * threads)))
        batches = (things[start : start + size] for start in range(0, len(things), size))
        pool = ThreadPoolExecutor(threads, thread_name_prefix="maxgrad-read")
        pending: deque[Future[list[R]]] = deque()
        done = 0
        try:
            while True:
                for batch in itertools.islice(batches, 4 * threads - len(pending)):
                    pending.append(pool.submit(list, map(work, self._one_by_one(batch))))
                if not pending:
                    break
                self.pulse()
                while not wait([pending[0]], _SECONDS_BETWEEN_REPORTS).done:
                    self.pulse()
                results = pending.popleft().result()
                done += len(results)
                if counted:
                    self._progress = (done, len(things))
                yield from results
        finally:
            self._abandoned = bool(pending)
            pool.shutdown(wait=False, cancel_futures=True)
        if counted:
            self._report("reading", *self._progress)

    def _one_by_one(self, batch: Sequence[T]) -> Iterator[T]:
        for thing in batch:
            self.pulse()
            yield thing
