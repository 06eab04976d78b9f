"""The pipeline, cut into the tasks that a job is made of. No task ever waits for another."""

import logging
from time import perf_counter

from maxgrad import pipeline
from maxgrad.contract.codes import Kind
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import RevisedRequest, TeachRequest
from maxgrad.datasets import Dataset
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.jobs.files import load_request, save_bundle, work_folder
from maxgrad.jobs.record import ShardPlan, shard_of
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from maxgrad_worker.bank import prepare_course
from maxgrad_worker.dataset_access import dataset_access
from maxgrad_worker.messages import Assignment, Outcome, ShardEmbedded, Split, Succeeded
from maxgrad_worker.shards import Shards
from maxgrad_worker.side_job import SideJob
from maxgrad_worker.thumbnails import make_thumbnails

log = logging.getLogger(__name__)

_SIDE_JOBS = {"bank": prepare_course, "thumbnails": make_thumbnails}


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
        request = load_request(self._store, task.ticket.job_id)
        if task.job_kind != "lesson":
            job = SideJob(task, request, self._store, self._settings, self._models, progress)
            return _SIDE_JOBS[task.job_kind](job)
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
        parent = request.parent if isinstance(request, RevisedRequest) else None
        with dataset_access(task, parent, self._store, self._settings, progress) as access:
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
        out = task.scratch / "bundle"
        pipeline.finish(request, dataset, embedding, models, out, progress, reading_seconds)
        return Succeeded(bundle=save_bundle(self._store, task.ticket, out))
