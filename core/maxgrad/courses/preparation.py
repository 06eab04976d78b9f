"""Having a worker prepare a course's bank. It runs as a hidden job with the course's id.

courses/<id>/order/      what to prepare, with a copy of each job's bundle, until the bank is ready
courses/<id>/bank-<n>/   a bank; each attempt writes its own, and a course keeps to the one it took
courses/<id>/ready       names a bank that is whole
"""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel

from maxgrad.bundle import RESULT_FILE
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.files import load_bundle, load_request, save_request
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.retention import delete_job
from maxgrad.storage.store import Store

FORMAT_VERSION = 1


class BankOrder(BaseModel):
    format_version: int = FORMAT_VERSION
    jobs: list[str]
    """The first job's request is the one that is read again."""
    accepted_at: float
    """When that job was. A bundle without digests trusts no file that changed after this."""
    needs_random_sample: bool
    exam_images: int


@dataclass(frozen=True)
class BankState:
    """With neither, the bank is still being prepared."""

    folder: str | None = None
    error: Problem | None = None


def course_folder(course_id: str) -> str:
    return f"courses/{course_id}"


def order_folder(course_id: str) -> str:
    return f"{course_folder(course_id)}/order"


def ready_file(course_id: str) -> str:
    return f"{course_folder(course_id)}/ready"


def request_bank(
    repository: JobRepository,
    store: Store,
    course_id: str,
    jobs: Sequence[JobRecord],
    *,
    tutors: Collection[str],
    exam_images: int,
) -> None:
    """Queue the work, for succeeded jobs of one owner. They may be deleted once this returns.

    `exam_images` is the exam's size times its attempts.
    """
    distinct = list({job.id: job for job in jobs}.values())
    first = distinct[0]
    repository.reserve(course_id)
    save_request(store, course_id, load_request(store, first.id))
    for job in distinct:
        _copy_bundle(store, job.bundle or "", f"{order_folder(course_id)}/{job.id}")
    order = BankOrder(
        jobs=[job.id for job in distinct],
        accepted_at=first.created_at,
        needs_random_sample="random" in tutors,
        exam_images=exam_images,
    )
    store.write(f"{order_folder(course_id)}/order.json", [order.model_dump_json().encode()])
    now = redis_time(repository.redis)
    repository.create(JobRecord(id=course_id, owner=first.owner, echo={}, created_at=now))


def bank_state(repository: JobRepository, store: Store, course_id: str) -> BankState:
    """Ask only after `request_bank` has returned, and keep the first `folder` for good."""
    job = repository.get(course_id)  # first: a job ends after its bank is whole
    with suppress(FileNotFoundError):
        return BankState(folder=store.read(ready_file(course_id)).decode())
    if job and not job.status.is_final:
        return BankState()
    detail = "The work of preparing this course was lost. Publish the job again."
    return BankState(error=(job and job.error) or MaxgradError(Code.FILES_MISSING, detail).problem)


def remove_course_files(repository: JobRepository, store: Store, course_id: str) -> None:
    """Stop any preparation, and remove the bank."""
    if job := repository.get(course_id):
        delete_job(repository, store, job)
    store.remove_folder(course_folder(course_id))


def _copy_bundle(store: Store, source: str, target: str) -> None:
    names = {RESULT_FILE}
    load_bundle(store, source).result.with_urls(names.add)

    def copy(name: str) -> None:
        store.write(f"{target}/{name}", [store.read(f"{source}/{name}")])

    with ThreadPoolExecutor(8) as threads:  # each write mostly waits, for a disk or for S3
        list(threads.map(copy, names))
