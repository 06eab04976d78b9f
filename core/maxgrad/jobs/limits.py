"""Limits on what one key may use of the queue and the store.

With several keys and no limit set, a key may use half of what the other keys leave. So in a queue
of 1,000 places, the first key can take 500, the second 250, and there is always room for another.
"""

from collections.abc import Mapping
from contextlib import suppress

from redis import Redis, ResponseError

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Status
from maxgrad.jobs import keys
from maxgrad.jobs.connection import text
from maxgrad.settings import EVERY_KEY, Settings
from maxgrad.storage.store import Store


def check_queue(redis: Redis, owner: str, settings: Settings) -> None:
    """Raises if one more job of this owner would not fit."""
    free = settings.max_queued_jobs - redis.scard(keys.unfinished(Status.QUEUED))
    retry = "Send the request again after the time in Retry-After."
    if free <= 0:
        detail = f"The queue is at its limit of {settings.max_queued_jobs} waiting jobs"
        raise MaxgradError(Code.QUEUE_FULL, f"{detail} (MAXGRAD_MAX_QUEUED_JOBS). {retry}")
    limit = _limit_of(owner, settings.max_queued_jobs_per_key)
    if limit is None and not _has_several_keys(settings):
        return
    own = sum(redis.zcard(keys.listing(owner, Status.QUEUED, hidden)) for hidden in (False, True))
    if own >= (free if limit is None else limit):
        detail = f"This key has {own} waiting jobs, which is its share of the queue"
        raise MaxgradError(Code.QUEUE_FULL, f"{detail} (MAXGRAD_MAX_QUEUED_JOBS_PER_KEY). {retry}")


class StoredBytes:
    """How much each owner keeps in the store, folder by folder."""

    def __init__(self, redis: Redis, store: Store, settings: Settings) -> None:
        self._redis = redis
        self._store = store
        self._settings = settings

    def check(self, owner: str, incoming: int = 0) -> None:
        """Raises if that many more bytes would take the owner past its limit."""
        limit = _limit_of(owner, self._settings.max_stored_bytes_per_key)
        if limit is None and not _has_several_keys(self._settings):
            return
        used = sum(map(int, self._redis.hvals(keys.stored_bytes(owner))))
        if limit is None and (free := self._store.free_bytes()) is not None:
            limit = (used + free) // 2
        if limit is not None and used + incoming > limit:
            detail = (
                f"This key may store {limit:,} bytes and would have {used + incoming:,}. Delete "
                "jobs or uploads, or have the operator raise MAXGRAD_MAX_STORED_BYTES_PER_KEY."
            )
            raise MaxgradError(Code.STORAGE_LIMIT, detail)

    def count(self, owner: str, folder: str, size: int) -> None:
        self._redis.hset(keys.stored_bytes(owner), folder, size)

    def measure(self, owner: str, folder: str) -> None:
        """Count a folder of the store as it is now."""
        if size := self._store.folder_size(folder):
            with suppress(ResponseError):  # Redis is full, and then nothing new is accepted
                self.count(owner, folder, size)
        else:
            self.release(owner, folder)

    def release(self, owner: str, folder: str) -> None:
        self._redis.hdel(keys.stored_bytes(owner), folder)

    def release_missing(self) -> None:
        """Stop counting folders that are gone, as after a crash in the middle of a delete."""
        for name in self._redis.scan_iter(keys.stored_bytes("*"), count=1000):
            counted = set(map(text, self._redis.hkeys(name)))
            parents = {folder.rpartition("/")[0] for folder in counted}
            present = {folder for parent in parents for folder in self._store.subfolders(parent)}
            for folder in counted - present:
                self._redis.hdel(name, folder)


def _limit_of(owner: str, limits: Mapping[str, int]) -> int | None:
    return limits.get(owner, limits.get(EVERY_KEY))


def _has_several_keys(settings: Settings) -> bool:
    return len({pair.get_secret_value().partition(":")[0] for pair in settings.api_keys}) > 1
