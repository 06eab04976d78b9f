"""What a task may open: the data roots, its uploads, and what an earlier job downloaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from maxgrad.datasets import Access, kept_downloads
from maxgrad.jobs.files import job_folder
from maxgrad.jobs.uploads import fetch_upload
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from maxgrad.support.progress import Progress
from maxgrad_worker.messages import Assignment


@contextmanager
def dataset_access(
    task: Assignment, earlier_job: str | None, store: Store, settings: Settings, progress: Progress
) -> Iterator[Access]:
    own = job_folder(task.ticket.job_id) if task.job_kind == "lesson" else None
    earlier = earlier_job and job_folder(earlier_job)
    with kept_downloads(store, own, earlier, task.scratch, progress) as downloads:
        yield Access(
            settings,
            confined=True,
            fetch_upload=partial(fetch_upload, store),
            upload_name=lambda id: task.upload_names.get(f"upload:{id}"),
            downloads=downloads,
        )
