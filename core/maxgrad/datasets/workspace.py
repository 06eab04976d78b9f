"""What every step of one reading shares: its rights, scratch space, limits and progress."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

from maxgrad.datasets.limits import Allowance
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.sources.access import Access
from maxgrad.support.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BETWEEN_CHECKS = 0.25
_FILES_PER_FOLDER = 4096


class Workspace:
    def __init__(self, access: Access, scratch: Path, progress: Progress) -> None:
        self.encoding: str | None = None
        """The request's `dataset.encoding`."""
        self.access = access
        self.settings = access.settings
        self.skip_log = SkipLog()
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
        self.progress = progress

    def new_folder(self) -> Path:
        self._scratch.mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(dir=self._scratch))

    def new_file(self) -> Path:
        """A free path in scratch space, whose name owes nothing to the dataset."""
        self.progress.check()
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

    def map(
        self, work: Callable[[T], R], things: Sequence[T], threads: int, counted: bool = True
    ) -> Iterator[R]:
        """`work` on each thing, in threads and in order, with a bounded number in flight."""
        size = max(1, min(64, len(things) // (8 * threads)))
        batches = (things[start : start + size] for start in range(0, len(things), size))
        pool = ThreadPoolExecutor(threads, thread_name_prefix="maxgrad-read")
        pending: deque[Future[list[R]]] = deque()
        done = 0

        def work_on(thing: T) -> R:
            self.progress.check()
            return work(thing)

        try:
            while True:
                for batch in itertools.islice(batches, 4 * threads - len(pending)):
                    pending.append(pool.submit(list, map(work_on, batch)))
                if not pending:
                    break
                self.progress.check()
                while not wait([pending[0]], _SECONDS_BETWEEN_CHECKS).done:
                    self.progress.check()
                results = pending.popleft().result()
                done += len(results)
                if counted:
                    self.progress.update("reading", done, len(things))
                yield from results
        finally:
            if pending:
                self.progress.abandon_threads()
            pool.shutdown(wait=False, cancel_futures=True)
