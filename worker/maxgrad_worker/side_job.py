"""What a worker has in hand for a job that makes no lesson."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from maxgrad.contract.request import TeachRequest
from maxgrad.datasets import Access
from maxgrad.features.models import Models
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from maxgrad_worker.dataset_access import dataset_access
from maxgrad_worker.messages import Assignment


@dataclass(frozen=True)
class SideJob:
    task: Assignment
    request: TeachRequest
    """That of the finished job whose dataset it reads again."""
    store: Store
    settings: Settings
    models: Models
    progress: Progress

    def access(self, finished_job: str) -> AbstractContextManager[Access]:
        return dataset_access(self.task, finished_job, self.store, self.settings, self.progress)
