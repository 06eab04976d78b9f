"""What the routes work with: one of each for a gunicorn worker."""

import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from redis import RedisError

from maxgrad.bundle import Bundle
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.wiring import Courses
from maxgrad.jobs.connection import connect
from maxgrad.jobs.files import load_bundle
from maxgrad.jobs.leases import Leases
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.snapshots import Snapshot, Snapshots
from maxgrad.jobs.upgrade import index_old_data
from maxgrad.jobs.uploads import Uploads
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad_service.signing import ImageSigner
from maxgrad_service.waiting import WaitingRoom

REDIS_TIMEOUT_SECONDS = 1.5  # a caller hears within 2 s that Redis is away

_JOB_ID = re.compile(r"[0-9a-f]{32}")


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = connect(settings, REDIS_TIMEOUT_SECONDS)
        self.store = Store(settings.store_url)
        self.repository = JobRepository(self.redis, settings)
        self.outbox = self.repository.outbox
        self.snapshots = Snapshots(self.redis)
        self.leases = Leases(self.redis, settings.lease_seconds)
        self.uploads = Uploads(self.redis, self.store, settings)
        self.stored = StoredBytes(self.redis, self.store, settings)
        self.signer = ImageSigner(self.redis, settings)
        self.waiting_room = WaitingRoom()
        self.courses = Courses(settings, self.store, self.repository)
        self._turns: dict[str, threading.Lock] = {}
        with suppress(RedisError, MaxgradError):  # the workers keep trying
            index_old_data(self.repository, self.store)

    def find(self, job_id: str, owner: str | None) -> Snapshot:
        """Another owner's job looks like no job. An `owner` of None finds anyone's."""
        found = self.snapshots.get(job_id) if _JOB_ID.fullmatch(job_id) else None
        if found is None or found.record.is_hidden or owner not in (None, found.record.owner):
            detail = (
                f"There is no job '{job_id[:64]}'; it may have expired or been deleted. "
                "GET /jobs lists yours."
            )
            raise MaxgradError(Code.UNKNOWN_JOB, detail)
        return found

    def wait_for(self, job_id: str, owner: str, prefer: str | None) -> tuple[Snapshot, int | None]:
        """`find`, after the wait that the Prefer header asks for. Also the seconds granted."""
        return self.waiting_room.hold(
            prefer, lambda: self.find(job_id, owner), lambda job: job.record.status.is_final
        )

    def turn_with_labels(self, owner: str) -> AbstractContextManager[bool]:
        """A large dataset's labels take much memory, so a key's requests load them one by one."""
        return self._turns.setdefault(owner, threading.Lock())

    def bundle(self, job: JobRecord) -> Bundle:
        with self.unless_deleted(job):
            return load_bundle(self.store, bundle_name(job))

    @contextmanager
    def unless_deleted(self, job: JobRecord) -> Iterator[None]:
        """Wrap reads of a job's files: if they fail because it was just deleted, that is a 404."""
        try:
            yield
        except (MaxgradError, FileNotFoundError):
            self.find(job.id, job.owner)
            raise


def bundle_name(job: JobRecord) -> str:
    if job.bundle is None:
        remedy = "Send a new one." if job.status.is_final else "Wait until it has succeeded."
        detail = f"This job has no result: its status is '{job.status}'. {remedy}"
        raise MaxgradError(Code.NO_RESULT, detail)
    return job.bundle
