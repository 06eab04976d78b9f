"""Having a worker prepare a bank: a course's first, or one with images that it lacks.

It is a job of the kind `bank`, so it has leases, retries and turns. Its folder is `courses/<id>`,
or `courses/<id>/revision-<job>` for a later bank, and holds:

order/order.json      what to prepare
order/<job>/          a copy of each job's bundle
bank-<ticket>/        a bank; each attempt writes its own
ready                 names a bank that is whole
order/heatmaps.json   the heat maps drawn since
"""

import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

from pydantic import BaseModel

from maxgrad.bundle import LABELS_FILE, RESULT_FILE, has_review, read_suspects
from maxgrad.contract.codes import Code
from maxgrad.contract.course import ExamRules
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.jobs.connection import redis_time
from maxgrad.jobs.files import load_bundle, load_request
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.repository import JobRepository
from maxgrad.jobs.retention import delete_job
from maxgrad.jobs.submission import enqueue
from maxgrad.storage.store import Store
from maxgrad.support.stored_format import Document, StoredFormat

_REVISION = "revision-"
_LONGEST_EXAM, _USUAL_ATTEMPTS = 60, 3
_QUESTIONS_A_CLASS, _QUESTIONS_A_CRITICAL_CLASS = 4, 30
_MOST_EXAM_IMAGES = 3000


def _order_from_version_1(order: Document) -> Document:
    exam = {"size": min(order["exam_images"], 1000), "attempts": 1}
    return order | {"exam": exam, "no_dataset": order["lost_upload"]}


ORDER_FORMAT = StoredFormat("this course's order", 2, {1: _order_from_version_1})


class BankOrder(BaseModel):
    tutors: list[str]
    exam: ExamRules
    is_study: bool = False
    base: str | None = None
    """The folder of the bank to add to."""
    class_names: dict[str, str] = {}
    takes_lesson: bool = True
    include: list[str] = []
    """Ids of the job's images to add, with no use yet."""

    jobs: list[str] = []
    """The first job's dataset is the one that is read again."""
    accepted_at: float = 0
    """When that job was. A bundle without digests trusts no file that changed after this."""
    suspects: list[str] = []
    no_dataset: str | None = None
    """Why there is no dataset to read."""

    def exam_images(self, classes: int, *, is_critical: bool = False) -> int:
        """For one class. A course gets enough for the default exam, which it may take up later."""
        if self.is_study:
            return math.ceil((self.exam.size or _LONGEST_EXAM) / classes)
        attempts = max(self.exam.attempts, _USUAL_ATTEMPTS)
        each = max(max(self.exam.size or 0, _LONGEST_EXAM) / classes, _QUESTIONS_A_CLASS)
        wanted = min(attempts * math.ceil(each), math.ceil(_MOST_EXAM_IMAGES / classes))
        return max(wanted, _USUAL_ATTEMPTS * _QUESTIONS_A_CRITICAL_CLASS * is_critical)


class Heatmap(NamedTuple):
    label: int
    """The class whose evidence it shows."""
    url: str | None
    """None where the map was too doubtful to show."""


def course_folder(course_id: str) -> str:
    return f"courses/{course_id}"


@dataclass(frozen=True)
class Preparation:
    store: Store
    id: str
    """Its job's. A course's first has the course's id."""
    folder: str

    @classmethod
    def of(cls, store: Store, course_id: str, id: str) -> Self:
        folder = course_folder(course_id)
        return cls(store, id, folder if id == course_id else f"{folder}/{_REVISION}{id}")

    def start(self, repository: JobRepository, jobs: Sequence[JobRecord], order: BankOrder) -> None:
        """Queue the work, for succeeded jobs of one owner. They may then be deleted."""
        first, suspects = jobs[0], set()
        for job in jobs:
            suspects |= self._copy_bundle(job)
        described = {"jobs": [job.id for job in jobs], "accepted_at": first.created_at}
        order = order.model_copy(update=described | {"suspects": sorted(suspects)})
        now = redis_time(repository.redis)
        record = JobRecord(
            id=self.id, owner=first.owner, kind="bank", folder=self.folder, created_at=now
        )

        def queue(request: TeachRequest) -> None:
            self._write("order/order.json", ORDER_FORMAT.stamp(order.model_dump(mode="json")))
            enqueue(repository, self.store, record, request)

        request = load_request(self.store, first.id)
        try:
            queue(request)
        except MaxgradError as error:
            if error.code != Code.UNKNOWN_UPLOAD or order.include:
                raise
            order.no_dataset = "its uploaded file was deleted, or has expired."
            kept = request.dataset.model_dump(include={"class_names", "exclude"})
            queue(TeachRequest(dataset=DatasetSpec(items=[], **kept)))

    def load_order(self) -> BankOrder:
        try:
            stored = self.store.read(f"{self.folder}/order/order.json")
        except FileNotFoundError:
            raise _lost() from None
        return BankOrder.model_validate(ORDER_FORMAT.load(json.loads(stored)))

    def bundle_folder(self, job_id: str) -> str:
        return f"{self.folder}/order/{job_id}"

    def announce(self, bank_folder: str) -> None:
        self.store.write(f"{self.folder}/ready", [bank_folder.encode()])

    def ready_bank(self) -> str | None:
        with suppress(FileNotFoundError):
            return self.store.read(f"{self.folder}/ready").decode()
        return None

    def outcome(self, repository: JobRepository) -> str | MaxgradError | None:
        """The bank's folder, or why there will be none. None while it is being prepared."""
        job = repository.get(self.id)  # first: a job ends after its bank is whole
        if (folder := self.ready_bank()) or (job and not job.status.is_final):
            return folder
        error = job.error if job else None
        return MaxgradError(error.code, error.detail, error.status) if error else _lost()

    def heatmaps(self) -> dict[str, Heatmap]:
        """By the image's id."""
        with suppress(FileNotFoundError):
            stored = json.loads(self.store.read(f"{self.folder}/order/heatmaps.json"))
            return {id: Heatmap(*it) for id, it in ORDER_FORMAT.load(stored)["images"].items()}
        return {}

    def save_heatmaps(self, drawn: dict[str, Heatmap]) -> None:
        self._write("order/heatmaps.json", ORDER_FORMAT.stamp({"images": drawn}))

    def end(self, repository: JobRepository) -> None:
        """Stop any work, and remove all that the course does not use."""
        if job := repository.get(self.id):  # it holds the job's upload, and a copy of its request
            delete_job(repository, self.store, job)
        is_revision = self.folder.endswith(f"/{_REVISION}{self.id}")
        self.store.remove_folder(self.folder if is_revision else f"{self.folder}/order")

    def _write(self, name: str, document: Document) -> None:
        self.store.write(f"{self.folder}/{name}", [json.dumps(document).encode()])

    def _copy_bundle(self, job: JobRecord) -> set[str]:
        """Returns the ids of its suspects."""
        bundle = load_bundle(self.store, job.bundle or "")
        result = bundle.result
        names = {RESULT_FILE, LABELS_FILE} if has_review(result) else {RESULT_FILE}
        result.model_copy(update={"suspects": []}).with_urls(names.add)
        self.store.copy(job.bundle or "", self.bundle_folder(job.id), names)
        return {suspect.id for suspect in read_suspects(bundle)}


def remove_course_files(repository: JobRepository, store: Store, course_id: str) -> None:
    """Stop any preparation, and remove the banks."""
    folders = store.subfolders(course_folder(course_id))
    for id in (course_id, *(it.rpartition(_REVISION)[2] for it in folders if _REVISION in it)):
        Preparation.of(store, course_id, id).end(repository)
    store.remove_folder(course_folder(course_id))


def _lost() -> MaxgradError:
    detail = "The work of preparing the course's images was lost. Send the request again."
    return MaxgradError(Code.FILES_MISSING, detail)
