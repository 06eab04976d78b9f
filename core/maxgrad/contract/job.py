"""The service's answers: jobs, uploads, health and callbacks."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import JsonValue

from maxgrad.contract.base import Output
from maxgrad.contract.errors import Problem
from maxgrad.contract.result import TeachResult


class Status(StrEnum):
    """A closed set. The last three are final."""

    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELED = "canceled"

    @property
    def is_final(self) -> bool:
        return self not in (Status.QUEUED, Status.RUNNING)


class Progress(Output):
    stage: str
    """reading, embedding, selecting or evaluating. New stages may appear in any release."""
    done: int
    total: int
    """0 while it is not known."""


class Job(Output):
    id: str
    title: str | None = None
    """The request's `guide.title`."""
    parent: str | None = None
    """The job that this one revises."""
    status: Status
    progress: Progress | None
    """Null until a worker starts."""
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    expires_at: datetime | None
    """When the job and its files will be removed. Null until it is final."""
    attempts: int
    request: dict[str, JsonValue]
    """An echo, with `items` replaced by `item_count`, and URLs without user info or query.
    It never has `dataset.headers`. In a page of jobs, a long list is replaced by its length:
    `exclude` by `exclude_count`, and so on."""
    upload_names: dict[str, str] = {}
    """The file names of the uploads in `dataset.uri` and `dataset.labels`, by URI."""
    error: Problem | None
    result: TeachResult | None = None


class JobPage(Output):
    """Newest first, without results. A large page ends early, so follow `next_cursor`."""

    jobs: list[Job]
    next_cursor: str | None


class Upload(Output):
    uri: str
    """Give this as `dataset.uri` or `dataset.labels`."""
    name: str | None = None
    """The file's name, if the caller gave one."""
    size: int | None = None
    """In bytes."""
    created_at: datetime | None = None
    expires_at: datetime
    """Each use moves this on by one retention period."""
    jobs: list[str] = []
    """The jobs that use it."""


class UploadPage(Output):
    """Newest first."""

    uploads: list[Upload]
    next_cursor: str | None


class PendingExport(Output):
    """The export is being built. Ask for it again."""

    status: Literal["building"] = "building"


class Health(Output):
    status: Literal["ok"] = "ok"


class Callback(Output):
    """What `callback_url` is sent, at least once, when its job is final."""

    id: str
    status: Status
    url: str
    """Where to read the job."""
    metadata: JsonValue = None
    """As in the job's request."""
