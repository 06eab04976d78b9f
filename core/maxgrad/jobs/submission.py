"""From a checked request to a queued job."""

from contextlib import suppress

from redis import RedisError

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import upload_ids
from maxgrad.jobs.echo import echo_of, shorten
from maxgrad.jobs.files import job_folder, save_echo, save_request
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.retention import remove_job_files
from maxgrad.jobs.uploads import Uploads
from maxgrad.storage.store import Store


def enqueue(
    repository: JobRepository, store: Store, job: JobRecord, request: TeachRequest
) -> JobRecord:
    """Hold the request's uploads, store it and queue it. It fills in the record's echo and title.

    If a request with the same Idempotency-Key got there first, that job is returned.
    """
    stored = StoredBytes(repository.redis, store, repository.settings)
    uploads = Uploads(repository.redis, store, repository.settings)
    stored.check(job.owner)
    repository.reserve(job)
    try:
        names = uploads.hold(job, upload_ids(request.dataset))
        save_request(store, job.id, request)
        job = _described(store, job, request, names)
        stored.measure(job.owner, job_folder(job.id))
        created = repository.create(job)
    except MaxgradError:  # after a RedisError the job may exist, so its reservation decides
        _undo(repository, store, job)
        raise
    if created.id != job.id:
        _undo(repository, store, job)
    return created


def _described(
    store: Store, job: JobRecord, request: TeachRequest, upload_names: dict[str, str]
) -> JobRecord:
    echo = echo_of(request)
    short = shorten(echo)
    if is_shortened := short != echo:
        save_echo(store, job.id, echo)
    shown = (request.dataset.uri, request.dataset.labels)
    changes = {
        "echo": short,
        "has_long_echo": is_shortened,
        "title": request.guide.title if request.guide else None,
        "upload_names": {uri: name for uri, name in upload_names.items() if uri in shown},
    }
    return job.model_copy(update=changes)


def _undo(repository: JobRepository, store: Store, job: JobRecord) -> None:
    with suppress(MaxgradError, RedisError):  # the reservation's expiry does the same later
        if repository.get(job.id) is None:
            remove_job_files(repository, store, job.id, job.owner)
