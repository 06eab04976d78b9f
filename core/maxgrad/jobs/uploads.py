"""Uploaded files. Each belongs to an owner, and its bytes stay while an unfinished job needs them.

An upload's hash has the field `owner` only while callers can see it: not while it arrives, and not
after it is deleted. `uploader` is there throughout.
"""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from redis import Redis, RedisError, ResponseError
from redis.client import Pipeline

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.job import Upload
from maxgrad.jobs import keys
from maxgrad.jobs.connection import due, hash_of, redis_time, text, transact
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.listings import cursor_for
from maxgrad.jobs.record import JobRecord
from maxgrad.settings import Settings
from maxgrad.storage.store import Store

FORMAT_VERSION = 2

_LONGEST_UPLOAD_SECONDS = 24 * 3600
_LOOK_AGAIN_SECONDS = 5  # at an upload that is due to go, but that a job still needs
_COUNT_EVERY_BYTES = 8 << 20
_LISTED, _HIDDEN = "listed", "hidden"


def upload_folder(upload_id: str) -> str:
    return f"uploads/{upload_id}"


def fetch_upload(store: Store, upload_id: str, scratch: Path) -> Path:
    """For workers: whose it is was checked when the job was accepted."""
    if upload_id.isalnum():
        with suppress(FileNotFoundError):
            return store.local_file(f"{upload_folder(upload_id)}/content", scratch)
    raise _unknown(upload_id, 422)


def link_uploads(transaction: Pipeline, job: JobRecord, upload_ids: Iterable[str]) -> None:
    for upload_id in upload_ids:
        kind = _HIDDEN if job.is_hidden else _LISTED
        transaction.hset(keys.upload_jobs(upload_id), job.id, kind)
        transaction.sadd(keys.job_uploads(job.id), upload_id)


class Uploads:
    def __init__(self, redis: Redis, store: Store, settings: Settings) -> None:
        self._redis = redis
        self._store = store
        self._stored = StoredBytes(redis, store, settings)
        self._retention = settings.retention_seconds

    def receive(self, owner: str, chunks: Iterable[bytes]) -> str:
        """Store the bytes and return the id. Callers see the upload only after `publish`."""
        upload_id = secrets.token_hex(16)
        # Scheduled first, so that the bytes go even if this process dies while they arrive.
        give_up = redis_time(self._redis) + _LONGEST_UPLOAD_SECONDS
        self._redis.zadd(keys.UPLOAD_EXPIRY, {upload_id: give_up})
        self._redis.hset(keys.upload(upload_id), "uploader", owner)
        folder = upload_folder(upload_id)
        try:
            self._store.write(f"{folder}/content", self._counted(owner, folder, chunks))
        except Exception:
            with suppress(MaxgradError, RedisError):
                self._remove(upload_id)
            raise
        return upload_id

    def publish(
        self, owner: str, upload_id: str, name: str | None, created_at: float, expires_at: float
    ) -> Upload:
        size = self._store.folder_size(upload_folder(upload_id))
        fields = {"owner": owner, "uploader": owner, "name": name or "", "size": str(size)}
        fields |= {"version": str(FORMAT_VERSION), "created_at": repr(created_at)}
        with self._redis.pipeline() as transaction:
            transaction.hset(keys.upload(upload_id), mapping=fields)  # type: ignore[arg-type]
            transaction.hset(keys.stored_bytes(owner), upload_folder(upload_id), size)
            transaction.zadd(keys.upload_listing(owner), {cursor_for(created_at, upload_id): 0})
            transaction.zadd(keys.UPLOAD_EXPIRY, {upload_id: expires_at})
            transaction.execute()
        return _as_upload(upload_id, fields, expires_at, jobs=[])

    def get(self, upload_id: str) -> Upload | None:
        fields = hash_of(self._redis, keys.upload(upload_id))
        expires_at = self._redis.zscore(keys.UPLOAD_EXPIRY, upload_id)
        if "owner" not in fields or expires_at is None:
            return None
        return _as_upload(upload_id, fields, expires_at, self._listed_jobs(upload_id))

    def owned(self, owner: str, upload_id: str) -> Upload:
        is_theirs = self._redis.hget(keys.upload(upload_id), "owner") == owner.encode()
        if is_theirs and (upload := self.get(upload_id)):
            return upload
        raise _unknown(upload_id, 422)

    def hold(self, job: JobRecord, upload_ids: Collection[str]) -> dict[str, str]:
        """Keep these until the job is final, and for another period. Returns names, by URI.

        Raises if one of them is not the owner's.
        """

        def attempt(transaction: Pipeline) -> dict[str, str]:
            names = {}
            for upload_id in upload_ids:
                owner, name = transaction.hmget(keys.upload(upload_id), "owner", "name")
                if owner != job.owner.encode():
                    raise _unknown(upload_id, 422)
                if name:
                    names[f"upload:{upload_id}"] = text(name)
            until = redis_time(transaction) + self._retention
            transaction.multi()
            transaction.zadd(keys.UPLOAD_EXPIRY, dict.fromkeys(upload_ids, until))
            link_uploads(transaction, job, upload_ids)
            return names

        return transact(self._redis, attempt, *map(keys.upload, upload_ids)) if upload_ids else {}

    def release(self, job_id: str, *, delete_unused: bool = False) -> None:
        """Call when a job is removed. `delete_unused` deletes the uploads that only it used."""
        for upload_id in map(text, self._redis.smembers(keys.job_uploads(job_id))):
            self._redis.hdel(keys.upload_jobs(upload_id), job_id)
            was_deleted = not self._redis.hexists(keys.upload(upload_id), "owner")
            if was_deleted or (delete_unused and not self._has_user(upload_id)):
                self._retire(upload_id)
        self._redis.delete(keys.job_uploads(job_id))

    def delete(self, owner: str, upload_id: str) -> None:
        if self._redis.hget(keys.upload(upload_id), "owner") != owner.encode():
            raise _unknown(upload_id, 404)
        self._retire(upload_id)

    def remove_expired(self, now: float) -> None:
        for upload_id in due(self._redis, keys.UPLOAD_EXPIRY, now):
            # Look again: it may have been used while the others were being removed.
            if (self._redis.zscore(keys.UPLOAD_EXPIRY, upload_id) or 0) <= now:
                self._retire(upload_id)

    def _counted(self, owner: str, folder: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Counted as it arrives, so that many uploads at once cannot pass the owner's limit."""
        size = counted = 0
        for chunk in chunks:
            size += len(chunk)
            if size - counted >= _COUNT_EVERY_BYTES:
                self._stored.count(owner, folder, counted := size)
                self._stored.check(owner)
            yield chunk
        self._stored.check(owner, size - counted)

    def _listed_jobs(self, upload_id: str) -> list[str]:
        jobs = hash_of(self._redis, keys.upload_jobs(upload_id))
        return sorted(job_id for job_id, kind in jobs.items() if kind == _LISTED)

    def _has_user(self, upload_id: str) -> bool:
        """A job that only asked how to read the upload is none: a later job answered it."""
        stored = (self._redis.hget(keys.job(it), "record") for it in self._listed_jobs(upload_id))
        errors = (JobRecord.model_validate_json(it).error if it else None for it in stored)
        return not all(error and error.choices for error in errors)

    def _retire(self, upload_id: str) -> None:
        """Hide the upload first, so that no job can take hold of it while we look for holders."""
        fields = hash_of(self._redis, keys.upload(upload_id))
        self._redis.hdel(keys.upload(upload_id), "owner")
        if "created_at" in fields:
            cursor = cursor_for(float(fields["created_at"]), upload_id)
            self._redis.zrem(keys.upload_listing(fields["uploader"]), cursor)
        if not self._is_needed(upload_id):
            self._remove(upload_id)
            return
        with suppress(ResponseError):  # if Redis is full, its earlier expiry time stays
            soon = redis_time(self._redis) + _LOOK_AGAIN_SECONDS
            self._redis.zadd(keys.UPLOAD_EXPIRY, {upload_id: soon})

    def _is_needed(self, upload_id: str) -> bool:
        for job_id in map(text, self._redis.hkeys(keys.upload_jobs(upload_id))):
            record = self._redis.hget(keys.job(job_id), "record")
            # With no record yet, the job is being submitted.
            if record is None or not JobRecord.model_validate_json(record).status.is_final:
                return True
        return False

    def _remove(self, upload_id: str) -> None:
        self._store.remove_folder(upload_folder(upload_id))
        if uploader := self._redis.hget(keys.upload(upload_id), "uploader"):
            self._stored.release(text(uploader), upload_folder(upload_id))
        self._redis.delete(keys.upload(upload_id), keys.upload_jobs(upload_id))
        self._redis.zrem(keys.UPLOAD_EXPIRY, upload_id)  # last, so that a crash above is retried


def _as_upload(
    upload_id: str, fields: dict[str, str], expires_at: float, jobs: list[str]
) -> Upload:
    shown = {"uri": f"upload:{upload_id}", "name": fields["name"] or None, "jobs": jobs}
    return Upload.model_validate({**fields, **shown, "expires_at": expires_at})


def _unknown(upload_id: str, status: int) -> MaxgradError:
    detail = (
        f"There is no upload '{upload_id[:64]}'; it may have expired or been deleted. "
        "Send the file to POST /uploads and use the uri that comes back."
    )
    return MaxgradError(Code.UNKNOWN_UPLOAD, detail, status)
