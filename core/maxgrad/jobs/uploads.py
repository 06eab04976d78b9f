"""Uploaded files. Each belongs to an owner and to no job, and lasts while it is used."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from redis import Redis
from redis.client import Pipeline

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.jobs import keys
from maxgrad.jobs.connection import due, redis_time
from maxgrad.settings import Settings
from maxgrad.storage.store import Store

FORMAT_VERSION = 1

_LONGEST_UPLOAD_SECONDS = 24 * 3600


def _folder(upload_id: str) -> str:
    return f"uploads/{upload_id}"


def _unknown(upload_id: str, status: int) -> MaxgradError:
    detail = (
        f"There is no upload '{upload_id[:64]}'; it may have expired or been deleted. "
        "Send the file to POST /uploads and use the uri that comes back."
    )
    return MaxgradError(Code.UNKNOWN_UPLOAD, detail, status)


def fetch_upload(store: Store, upload_id: str, scratch: Path) -> Path:
    """For workers: whose it is was checked when the job was accepted."""
    if upload_id.isalnum():
        with suppress(FileNotFoundError):
            return store.local_file(f"{_folder(upload_id)}/content", scratch)
    raise _unknown(upload_id, 422)


class Uploads:
    def __init__(self, redis: Redis, store: Store, settings: Settings) -> None:
        self._redis = redis
        self._store = store
        self._retention = settings.retention_seconds

    def add(self, owner: str, chunks: Iterable[bytes]) -> tuple[str, float]:
        """Returns the id, and when it expires."""
        upload_id = secrets.token_hex(16)
        # Listed first, so that the bytes go even if this process dies while they arrive.
        give_up = redis_time(self._redis) + _LONGEST_UPLOAD_SECONDS
        self._redis.zadd(keys.UPLOAD_EXPIRY, {upload_id: give_up})
        self._store.write(f"{_folder(upload_id)}/content", chunks)
        expires_at = redis_time(self._redis) + self._retention
        with self._redis.pipeline() as transaction:
            name = keys.upload(upload_id)
            transaction.hset(name, mapping={"version": FORMAT_VERSION, "owner": owner})
            transaction.zadd(keys.UPLOAD_EXPIRY, {upload_id: expires_at})
            transaction.execute()
        return upload_id, expires_at

    def use(self, owner: str, upload_id: str) -> None:
        """Refuse an upload that is not this owner's; keep one that is for another period."""
        expires_at = redis_time(self._redis) + self._retention
        self._redis.transaction(
            lambda transaction: self._extend(transaction, owner, upload_id, expires_at),
            keys.upload(upload_id),
        )

    def delete(self, owner: str, upload_id: str) -> None:
        if self._redis.hget(keys.upload(upload_id), "owner") != owner.encode():
            raise _unknown(upload_id, 404)
        self._remove(upload_id)

    def remove_expired(self, now: float) -> None:
        for upload_id in due(self._redis, keys.UPLOAD_EXPIRY, now):
            # Look again: it may have been used while the others were being removed.
            if (self._redis.zscore(keys.UPLOAD_EXPIRY, upload_id) or 0) <= now:
                self._remove(upload_id)

    def _extend(self, transaction: Pipeline, owner: str, upload_id: str, until: float) -> None:
        if transaction.hget(keys.upload(upload_id), "owner") != owner.encode():
            raise _unknown(upload_id, 422)
        transaction.multi()
        transaction.zadd(keys.UPLOAD_EXPIRY, {upload_id: until})

    def _remove(self, upload_id: str) -> None:
        # The expiry goes last: if this breaks off, the next sweep finishes it.
        self._redis.delete(keys.upload(upload_id))
        self._store.remove_folder(_folder(upload_id))
        self._redis.zrem(keys.UPLOAD_EXPIRY, upload_id)
