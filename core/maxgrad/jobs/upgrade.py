"""Bringing what release 0.1 left in Redis up to date. Each step is safe to repeat."""

from contextlib import suppress

from redis import ResponseError

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import upload_ids
from maxgrad.jobs import keys
from maxgrad.jobs.callbacks import callback_for
from maxgrad.jobs.connection import hash_of, text
from maxgrad.jobs.files import job_folder, load_request
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.uploads import Uploads, link_uploads
from maxgrad.storage.store import Store


def move_callbacks_to_outbox(repository: JobRepository) -> None:
    """Each keeps its id, its time and its count of tries."""
    redis = repository.redis
    for job_id in map(text, redis.zrange(keys.OLD_CALLBACKS, 0, 200)):
        job, due = repository.get(job_id), redis.zscore(keys.OLD_CALLBACKS, job_id)
        tries = int(redis.hget(keys.OLD_CALLBACK_TRIES, job_id) or 0)
        with redis.pipeline() as transaction:
            if job and due:
                message = callback_for(job, repository.settings)
                message = message.model_copy(update={"tries": tries})
                repository.outbox.add_in(transaction, message, due)
            transaction.zrem(keys.OLD_CALLBACKS, job_id)
            transaction.hdel(keys.OLD_CALLBACK_TRIES, job_id)
            transaction.execute()


def index_old_data(repository: JobRepository, store: Store) -> None:
    """List and count old uploads and jobs, and let those jobs hold their uploads.

    The API and the workers do this as they start. After the first time it returns at once.
    """
    redis = repository.redis
    if redis.exists(keys.IS_INDEXED):
        return
    with suppress(ResponseError):  # a full Redis must still let callers delete
        for name in map(text, redis.scan_iter(keys.upload("*"), count=1000)):
            _index_upload(repository, store, name.removeprefix(keys.upload("")))
        for name in map(text, redis.scan_iter(keys.job("*"), count=1000)):
            if redis.hget(name, "version") == b"1":
                _index_job(repository, store, name.removeprefix(keys.job("")))
        redis.set(keys.IS_INDEXED, 1)


def _index_upload(repository: JobRepository, store: Store, upload_id: str) -> None:
    redis, settings = repository.redis, repository.settings
    fields = hash_of(redis, keys.upload(upload_id))
    expires_at = redis.zscore(keys.UPLOAD_EXPIRY, upload_id)
    if fields.get("version") == "1" and "owner" in fields and expires_at:
        # Its last use stands in for the time of the upload, which was not kept.
        used_at = max(expires_at - settings.retention_seconds, 0)
        Uploads(redis, store, settings).publish(
            fields["owner"], upload_id, None, used_at, expires_at
        )


def _index_job(repository: JobRepository, store: Store, job_id: str) -> None:
    if (job := repository.get(job_id)) is None:
        return
    StoredBytes(repository.redis, store, repository.settings).measure(job.owner, job_folder(job_id))
    with suppress(MaxgradError), repository.redis.pipeline() as transaction:
        link_uploads(transaction, job, upload_ids(load_request(store, job_id).dataset))
        transaction.execute()
