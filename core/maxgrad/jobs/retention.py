"""Removing jobs and their files: on request, when they expire, and when no record names them."""

import logging
import re

from maxgrad.jobs import keys
from maxgrad.jobs.connection import due
from maxgrad.jobs.files import job_folder, work_folder
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.uploads import Uploads
from maxgrad.storage.store import Store

log = logging.getLogger(__name__)

_ID = re.compile(r"[0-9a-f]{32}")


def delete_job(
    repository: JobRepository, store: Store, job: JobRecord, *, with_uploads: bool = False
) -> None:
    """`with_uploads` also deletes the job's uploads that no other job uses."""
    final = job if job.status.is_final else repository.cancel(job.id)
    if final:
        repository.forget(final)
    remove_job_files(repository, store, job.id, job.owner, with_uploads=with_uploads)


def remove_job_files(
    repository: JobRepository,
    store: Store,
    job_id: str,
    owner: str | None,
    *,
    with_uploads: bool = False,
) -> None:
    redis, settings = repository.redis, repository.settings
    Uploads(redis, store, settings).release(job_id, delete_unused=with_uploads)
    store.remove_folder(job_folder(job_id))
    if owner:
        StoredBytes(redis, store, settings).release(owner, job_folder(job_id))


def remove_expired_jobs(repository: JobRepository, store: Store, now: float) -> None:
    for job_id in due(repository.redis, keys.EXPIRY, now):
        job = repository.get(job_id)
        if job and (job.expires_at is None or job.expires_at > now):
            continue  # it was only reserved when the list was read
        if job:
            repository.forget(job)
        remove_job_files(repository, store, job_id, job.owner if job else None)
        repository.redis.zrem(keys.EXPIRY, job_id)  # last, so that a crash above is retried


def remove_shards(repository: JobRepository, store: Store, now: float) -> None:
    """Remove the shards of jobs that are final, and count what those jobs keep."""
    stored = StoredBytes(repository.redis, store, repository.settings)
    for job_id in due(repository.redis, keys.SHARD_EXPIRY, now):
        store.remove_folder(work_folder(job_id))
        if job := repository.get(job_id):
            stored.measure(job.owner, job_folder(job_id))
        repository.redis.zrem(keys.SHARD_EXPIRY, job_id)


def remove_orphans(repository: JobRepository, store: Store, now: float) -> None:
    """Remove job and upload folders that have no record and are older than the retention period.

    They are left when Redis loses its data, when the API is killed during an upload, or when a
    frozen worker writes after a delete. Courses' folders are never touched: SQL names them.
    """
    redis, settings = repository.redis, repository.settings
    for parent, record_key in (("jobs", keys.job), ("uploads", keys.upload)):
        for folder in store.subfolders(parent):
            name = folder.removeprefix(f"{parent}/")
            if not _ID.fullmatch(name) or redis.hexists(record_key(name), "version"):
                continue
            if not store.has_changed_since(folder, now - settings.retention_seconds):
                log.warning("removing %s, which no record names", folder)
                store.remove_folder(folder)
    StoredBytes(redis, store, settings).release_missing()
