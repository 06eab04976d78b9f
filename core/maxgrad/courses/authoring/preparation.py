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

from maxgrad.bundle import LABELS_FILE, RESULT_FILE, read_labels
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError, Problem
from maxgrad.contract.request import KeptImage, KeptSlot, RevisedRequest, TeachRequest
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.files import load_bundle, load_request
from maxgrad.jobs.kept_lesson import kept_lesson
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.retention import delete_job
from maxgrad.jobs.submission import enqueue
from maxgrad.storage.store import Store

FORMAT_VERSION = 1


class BankOrder(BaseModel):
    format_version: int = FORMAT_VERSION
    jobs: list[str]
    """The first job's request is the one that is read again."""
    accepted_at: float
    """When that job was. A bundle without digests trusts no file that changed after this."""
    tutors: list[str]
    exam_images: int
    lost_upload: str | None = None
    """Why there is no dataset to read, if that was known when the course was made."""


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
    for job in distinct:
        _copy_bundle(store, job.bundle or "", f"{order_folder(course_id)}/{job.id}")
    order = BankOrder(
        jobs=[job.id for job in distinct],
        accepted_at=first.created_at,
        tutors=sorted(tutors),
        exam_images=exam_images,
    )
    now = redis_time(repository.redis)
    record = JobRecord(id=course_id, owner=first.owner, prepares_course=True, created_at=now)

    def queue(order: BankOrder, request: TeachRequest) -> None:
        store.write(_order_file(course_id), [order.model_dump_json().encode()])
        enqueue(repository, store, record, request)

    try:
        queue(order, _reading_again(store, first))
    except MaxgradError as error:
        if error.code != Code.UNKNOWN_UPLOAD:
            raise
        order.lost_upload = "its uploaded file was deleted, or has expired."
        queue(order, TeachRequest(dataset=DatasetSpec(items=[])))


def load_order(store: Store, course_id: str) -> BankOrder:
    try:
        order = BankOrder.model_validate_json(store.read(_order_file(course_id)))
    except FileNotFoundError:
        raise _lost() from None
    if order.format_version > FORMAT_VERSION:
        raise MaxgradError(Code.NEWER_FORMAT, "A newer release made this course. Upgrade workers.")
    return order


def bank_state(repository: JobRepository, store: Store, course_id: str) -> BankState:
    """Ask only after `request_bank` has returned, and keep the first `folder` for good."""
    job = repository.get(course_id)  # first: a job ends after its bank is whole
    with suppress(FileNotFoundError):
        folder = store.read(ready_file(course_id)).decode()
        if job:  # it holds the job's upload, and a copy of its request
            delete_job(repository, store, job)
        store.remove_folder(order_folder(course_id))
        return BankState(folder=folder)
    if job and not job.status.is_final:
        return BankState()
    return BankState(error=(job and job.error) or _lost().problem)


def remove_course_files(repository: JobRepository, store: Store, course_id: str) -> None:
    """Stop any preparation, and remove the bank."""
    if job := repository.get(course_id):
        delete_job(repository, store, job)
    store.remove_folder(course_folder(course_id))


def _reading_again(store: Store, job: JobRecord) -> RevisedRequest:
    """As a revision that keeps everything, it gets the job's split, sample and downloads."""
    request, bundle = load_request(store, job.id), load_bundle(store, job.bundle or "")
    labels = read_labels(bundle) or ()
    kept = kept_lesson(bundle.result, labels, {}, len(bundle.result.quiz))
    if bundle.result.dataset.sample:  # a new draw holds the images named here, and else may differ
        slots = [KeptSlot(id=it.id, digest=it.digest) for it in labels if it.side == "pool"]
        quiz = [KeptImage(id=it.id, digest=it.digest) for it in labels if it.side == "held_out"]
        kept = kept.model_copy(update={"slots": slots, "quiz": quiz})
    return RevisedRequest(
        dataset=request.dataset,
        teacher=AlignedTeacher(backbones=request.teacher.backbones),
        holdout=request.holdout,
        split_seed=request.split_seed,
        hide_heatmaps=request.hide_heatmaps,
        parent=job.id,
        kept=kept,
    )


def _order_file(course_id: str) -> str:
    return f"{order_folder(course_id)}/order.json"


def _lost() -> MaxgradError:
    detail = "The work of preparing this course was lost. Publish the job again."
    return MaxgradError(Code.FILES_MISSING, detail)


def _copy_bundle(store: Store, source: str, target: str) -> None:
    result = load_bundle(store, source).result
    names = {RESULT_FILE} if result.suspect_count is None else {RESULT_FILE, LABELS_FILE}
    result.with_urls(names.add)

    def copy(name: str) -> None:
        store.write(f"{target}/{name}", [store.read(f"{source}/{name}")])

    with ThreadPoolExecutor(8) as threads:  # each write mostly waits, for a disk or for S3
        list(threads.map(copy, names))
