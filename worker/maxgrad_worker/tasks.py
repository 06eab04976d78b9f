"""The pipeline, cut into the tasks that a job is made of. No task ever waits for another."""

import logging
from functools import partial
from time import perf_counter

from maxgrad import pipeline
from maxgrad.contract.codes import Kind
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import RevisedRequest, TeachRequest
from maxgrad.datasets import Access, Dataset, kept_downloads
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.jobs.files import job_folder, load_request, save_bundle, work_folder
from maxgrad.jobs.record import ShardPlan, shard_of
from maxgrad.jobs.uploads import fetch_upload
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from maxgrad_worker.bank import BankTask
from maxgrad_worker.messages import Assignment, Outcome, ShardEmbedded, Split, Succeeded
from maxgrad_worker.shards import Shards

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = Store(settings.store_url)
        self._models = Models(settings)

    def warm(self) -> bool:
        """False when the model cannot be had now, but may be later."""
        try:
            self._models.warm()
        except MaxgradError as error:
            if error.kind is not Kind.TEMPORARY:
                raise
            log.warning("the model is not loaded yet, and will be tried again: %s", error)
            return False
        return True

    def perform(self, task: Assignment, progress: Progress) -> Outcome:
        try:
            return self._perform(task, progress)
        except MaxgradError as error:
            if not task.prepares_course:
                raise
            return BankTask(self._store, task).finish_without_dataset(error)

    def _perform(self, task: Assignment, progress: Progress) -> Outcome:
        request = load_request(self._store, task.ticket.job_id)
        if task.plan is None:
            return self._read(task, request, progress)
        models = self._models.pinned(task.plan.profile)
        shard = shard_of(task.ticket.task)
        progress.update("selecting" if shard is None else "embedding")
        shards = Shards(self._store, task.plan, task.scratch, progress)
        if shard is None:
            dataset, embedding = shards.load_all()
            seconds = task.plan.reading_seconds
            return self._finish(task, request, dataset, embedding, models, progress, seconds)
        items = shards.load_items(shard).items
        shards.save_features(
            shard, pipeline.embed(items, request.teacher.backbones, models, progress)
        )
        return ShardEmbedded()

    def _read(self, task: Assignment, request: TeachRequest, progress: Progress) -> Outcome:
        """A small job runs to its end here; a large one is split."""
        started = perf_counter()
        folder = job_folder(task.ticket.job_id)
        parent = job_folder(request.parent) if isinstance(request, RevisedRequest) else None
        with kept_downloads(self._store, folder, parent, task.scratch, progress) as downloads:
            access = Access(
                self._settings,
                confined=True,
                fetch_upload=partial(fetch_upload, self._store),
                upload_name=lambda id: task.upload_names.get(f"upload:{id}"),
                downloads=downloads,
            )
            dataset = pipeline.read(request, access, task.scratch, progress)
        seconds, count = perf_counter() - started, len(dataset.items)
        if count <= 2 * self._settings.shard_images:
            models = self._models
            embedding = pipeline.embed(dataset.items, request.teacher.backbones, models, progress)
            return self._finish(task, request, dataset, embedding, models, progress, seconds)

        plan = ShardPlan(
            folder=f"{work_folder(task.ticket.job_id)}/{task.ticket.number}",
            profile=self._models.for_backbones(request.teacher.backbones).profile,
            images=count,
            shard_images=self._settings.shard_images,
            reading_seconds=seconds,
        )
        Shards(self._store, plan, task.scratch, progress).save_dataset(dataset)
        return Split(plan=plan)

    def _finish(
        self,
        task: Assignment,
        request: TeachRequest,
        dataset: Dataset,
        embedding: Embedding,
        models: Models,
        progress: Progress,
        reading_seconds: float,
    ) -> Succeeded:
        if task.prepares_course:
            return BankTask(self._store, task).finish(request, dataset, embedding, models, progress)
        out = task.scratch / "bundle"
        pipeline.finish(request, dataset, embedding, models, out, progress, reading_seconds)
        return Succeeded(bundle=save_bundle(self._store, task.ticket, out))
