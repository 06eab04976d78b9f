"""Removing jobs with their files, on request or when their time has come."""

from maxgrad.jobs import keys
from maxgrad.jobs.board import Board
from maxgrad.jobs.connection import due
from maxgrad.jobs.files import job_folder, work_folder
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.store import Store


def delete_job(board: Board, store: Store, job: JobRecord) -> None:
    final = job if job.status.is_final else board.cancel(job.id)
    if final:
        board.forget(final)
    store.remove_folder(job_folder(job.id))


def remove_expired_jobs(board: Board, store: Store, now: float) -> None:
    for job_id in due(board.redis, keys.EXPIRY, now):
        job = board.get(job_id)
        if job and (job.expires_at is None or job.expires_at > now):
            continue  # it was only reserved when the list was read
        if job:
            board.forget(job)
        store.remove_folder(job_folder(job_id))
        board.redis.zrem(keys.EXPIRY, job_id)  # last: if this breaks off, the next sweep ends it


def remove_leftovers(board: Board, store: Store, now: float) -> None:
    """A final job needs its shards no more."""
    for job_id in due(board.redis, keys.LEFTOVERS, now):
        store.remove_folder(work_folder(job_id))
        board.redis.zrem(keys.LEFTOVERS, job_id)
