"""What every step of one reading shares: its rights, scratch space, limits and progress."""

import errno
import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp
from typing import Self, TypeVar

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.tasks import Task
from maxgrad.datasets.limits import Allowance
from maxgrad.datasets.skip_log import SkipLog
from maxgrad.datasets.sources.access import Access
from maxgrad.support.progress import Progress

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BETWEEN_CHECKS = 0.25  # well within the time that a cancel may take
_FILES_PER_FOLDER = 4096  # some file systems are slow with more
_MOST_LOCAL_THREADS = 8  # more do not read a disk faster
_LARGEST_BATCH = 64  # enough to hide the cost of handing work to a thread
_LEAST_BATCHES_PER_THREAD = 8  # so that the threads end at about the same time
_QUEUED_BATCHES_PER_THREAD = 4  # bounds the results that wait in memory


def local_threads() -> int:
    from joblib import cpu_count

    return min(_MOST_LOCAL_THREADS, int(cpu_count()))


def is_disk_full(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


class Workspace:
    def __init__(
        self,
        access: Access,
        scratch: Path,
        progress: Progress,
        encoding: str | None = None,
        task: Task = "name",
    ) -> None:
        self.task = task
        self.encoding = encoding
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

    def __enter__(self) -> Self:
        self.progress.check()
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.resources.close()
        if is_disk_full(error):
            detail = "The disk filled up while reading the dataset. Free space under MAXGRAD_HOME."
            raise MaxgradError(Code.DISK_FULL, detail) from None

    def new_folder(self) -> Path:
        self._scratch.mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(dir=self._scratch))

    def new_file(self) -> Path:
        """A free path in scratch space, whose name never comes from the dataset."""
        self.progress.check()
        with self._lock:
            number = next(self._numbers)
            if self._folder is None or number % _FILES_PER_FOLDER == 0:
                self._folder = self.new_folder()
            return self._folder / str(number)

    def holds(self, path: Path) -> bool:
        return str(path).startswith(f"{self._scratch}/")

    def download(self, url: str, save_to: Callable[[Path], None]) -> Path:
        """A scratch file with the URL's content: an earlier job's copy, or else `save_to`'s."""
        path, kept = self.new_file(), self.access.downloads
        if not (kept and kept.restore(url, path)):
            save_to(path)
            if kept:
                kept.add(url, path)
        return path

    def keep(self, content: bytes) -> Path:
        """A scratch file for an image that came inside a label file."""
        self.unpacked.spend(len(content))
        path = self.new_file()
        path.write_bytes(content)
        return path

    def map(
        self, work: Callable[[T], R], things: Sequence[T], threads: int, counted: bool = True
    ) -> Iterator[R]:
        """Run `work` on each thing in threads, and yield the results in order.

        With `counted`, each thing counts towards the job's progress.
        """
        size = max(1, min(_LARGEST_BATCH, len(things) // (_LEAST_BATCHES_PER_THREAD * threads)))
        batches = (things[start : start + size] for start in range(0, len(things), size))
        pool = ThreadPoolExecutor(threads, thread_name_prefix="maxgrad-read")
        pending: deque[Future[list[R]]] = deque()
        done = 0

        def work_on(thing: T) -> R:
            self.progress.check()
            return work(thing)

        try:
            while True:
                room = _QUEUED_BATCHES_PER_THREAD * threads - len(pending)
                for batch in itertools.islice(batches, room):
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
