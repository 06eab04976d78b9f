"""`Prefer: wait=N` (RFC 7240): hold the answer until the job is final."""

import re
import threading
import time

from maxgrad.jobs.snapshots import Snapshot
from maxgrad_service.backend import Backend

THREADS = 64  # for each gunicorn worker; they sleep or stream far more than they compute
LONGEST_WAIT_SECONDS = 60  # proxies commonly give up on a silent connection after a minute
_POLL_SECONDS = 0.1

_WAIT = re.compile(r'(?:^|,)\s*wait\s*=\s*"?(\d{1,18})"?\s*(?:$|[,;])', re.IGNORECASE | re.ASCII)


class WaitingRoom:
    """Waiters get half of the threads at most. When it is full, callers are answered at once."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._seats = threading.Semaphore(THREADS // 2)

    def find(self, job_id: str, owner: str, prefer: str | None) -> tuple[Snapshot, int | None]:
        """The job, and the wait that was granted."""
        job = self._backend.find(job_id, owner)
        wish = _WAIT.search(prefer) if prefer else None
        if wish is None or not self._seats.acquire(blocking=False):
            return job, None
        seconds = min(int(wish[1]), LONGEST_WAIT_SECONDS)
        deadline = time.monotonic() + seconds
        try:
            while not job.record.status.is_final and time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
                job = self._backend.find(job_id, owner)
        finally:
            self._seats.release()
        return job, seconds
