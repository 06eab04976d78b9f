"""The last step of a job that prepares a course: its bank, in place of a bundle."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from maxgrad.bundle import Bundle, read_labels
from maxgrad.contract.codes import Kind
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.courses.authoring.preparation import (
    course_folder,
    load_order,
    order_folder,
    ready_file,
)
from maxgrad.courses.bank import Bank, write_bank
from maxgrad.datasets import Dataset, Item
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.jobs.files import load_bundle
from maxgrad.pipeline.bank import bank_from_bundles, bank_from_dataset
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from maxgrad_worker.messages import Assignment, Succeeded


class BankTask:
    def __init__(self, store: Store, task: Assignment) -> None:
        self._store = store
        self._task = task
        self._course = task.ticket.job_id
        self._out = task.scratch / "bank"
        self._order = load_order(store, self._course)
        jobs = self._order.jobs
        first, *others = (load_bundle(store, f"{order_folder(self._course)}/{job}") for job in jobs)
        renamed = (_with_ids_of(first, other) for other in others)
        self._bundles = dict(zip(jobs, [first, *renamed], strict=True))

    def finish(
        self,
        request: TeachRequest,
        dataset: Dataset,
        embedding: Embedding,
        models: Models,
        progress: Progress,
    ) -> Succeeded:
        bank = bank_from_dataset(
            request,
            dataset,
            embedding,
            self._bundles,
            self._order,
            self._unchanged_files(),
            models,
            self._out,
            progress,
        )
        return self._save(bank)

    def finish_without_dataset(self, error: MaxgradError) -> Succeeded:
        """Raises `error` again if it may pass, or is no fault of the dataset."""
        if error.kind not in (Kind.REQUEST, Kind.ACCESS):
            raise error
        cause = self._order.lost_upload or error.detail
        return self._save(bank_from_bundles(self._bundles, cause, self._out))

    def _unchanged_files(self) -> Callable[[Item], bool]:
        """A bundle of the first release has no digests, so there a file's time must tell."""
        if (labels := read_labels(self._bundles[self._order.jobs[0]])) is not None:
            used = {(entry.id, entry.label, entry.digest) for entry in labels}
            return lambda item: (item.id, item.label, item.digest) in used

        def is_older_than_job(item: Item) -> bool:
            if item.path.is_relative_to(self._task.scratch):  # unpacked or downloaded just now
                return True
            try:
                return item.path.stat().st_mtime <= self._order.accepted_at
            except OSError:
                return False

        return is_older_than_job

    def _save(self, bank: Bank) -> Succeeded:
        write_bank(bank, self._out)
        ticket = self._task.ticket
        name = f"{course_folder(self._course)}/bank-{ticket.task}-{ticket.number}"
        files = {f"{name}/{path.relative_to(self._out)}": path for path in self._out.rglob("*.*")}
        with ThreadPoolExecutor(8) as threads:  # each write mostly waits, for a disk or for S3
            list(threads.map(self._store.put, files, files.values()))
        self._store.write(ready_file(self._course), [name.encode()])
        return Succeeded(bundle=name)


def _with_ids_of(first: Bundle, other: Bundle) -> Bundle:
    """A study's jobs may name one image differently, and no arm may teach an exam's image."""
    ids = {entry.digest: entry.id for entry in read_labels(first) or () if entry.digest}
    lesson = [
        item.model_copy(update={"id": ids.get(item.digest or "", item.id)})
        for item in other.result.teaching_set
    ]
    return replace(other, result=other.result.model_copy(update={"teaching_set": lesson}))
