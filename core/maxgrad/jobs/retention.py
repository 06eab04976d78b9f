"""Removing jobs with their files, on request or when their time has come."""

from maxgrad.jobs import keys
from maxgrad.jobs.connection import due
from maxgrad.jobs.files import job_folder, work_folder
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.storage.store import Store


def delete_job(repository: JobRepository, store: Store, job: JobRecord) -> None:
    final = job if job.status.is_final else repository.cancel(job.id)
    if final:
        repository.forget(final)
    store.remove_folder(job_folder(job.id))


def remove_expired_jobs(repository: JobRepository, store: Store, now: float) -> None:
    for job_id in due(repository.redis, keys.EXPIRY, now):
        job = repository.get(job_id)
        if job and (job.expires_at is None or job.expires_at > now):
            continue  # it was only reserved when the list was read
        if job:
            repository.forget(job)
        store.remove_folder(job_folder(job_id))
        repository.redis.zrem(keys.EXPIRY, job_id)  # last, so that a crash above is retried


def remove_shards(repository: JobRepository, store: Store, now: float) -> None:
    """Remove the shards of jobs that are final."""
    for job_id in due(repository.redis, keys.SHARD_EXPIRY, now):
        store.remove_folder(work_folder(job_id))
        repository.redis.zrem(keys.SHARD_EXPIRY, job_id)
