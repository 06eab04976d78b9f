"""What Redis holds of a job. `transitions` says how it may change."""

from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, JsonValue, model_validator

from maxgrad.contract.errors import Problem
from maxgrad.contract.job import Status
from maxgrad.contract.result import Profile
from maxgrad.jobs.listings import cursor_for
from maxgrad.support.stored_format import StoredFormat

FORMAT = StoredFormat("this job", 3)

JobKind = Literal["lesson", "bank", "thumbnails"]
"""What the workers make. Callers see only the jobs that make lessons."""

READ = "read"  # the first task, which for a small job is the only one
FINISH = "finish"
HEATMAPS = "heatmaps"  # what is left of a bank's task, once it has given way to other work
_EMBED = "embed"


def embed_task(shard: int) -> str:
    return f"{_EMBED}{shard}"


def shard_of(task: str) -> int | None:
    return int(task.removeprefix(_EMBED)) if task.startswith(_EMBED) else None


class Ticket(NamedTuple):
    """One turn of a task in the queue. Only the task's latest ticket may change the record."""

    job_id: str
    task: str
    number: int

    def __str__(self) -> str:
        return f"{self.job_id}-{self.task}-{self.number}"

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        job_id, task, number = (text.decode() if isinstance(text, bytes) else text).split("-")
        return cls(job_id, task, int(number))


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class Task(_Stored):
    ticket: int = 1
    worker: str | None = None
    """Who runs it; None while it waits."""
    starts: int = 0
    losses: int = 0
    """Starts that ended in a crash or a temporary fault. MAXGRAD_MAX_ATTEMPTS limits these."""
    declined_by: tuple[str, ...] = ()
    """Workers that cannot run it."""


class ShardPlan(_Stored):
    """How a large job was split, and how far it has come."""

    folder: str
    """Where in the store the shards lie."""
    profile: Profile
    images: int
    shard_images: int
    reading_seconds: float
    shards_queued: int = 0
    images_embedded: int = 0

    @property
    def shards(self) -> int:
        return -(-self.images // self.shard_images)

    def rows(self, shard: int) -> range:
        start = shard * self.shard_images
        return range(start, min(start + self.shard_images, self.images))


class Idempotency(_Stored):
    key_digest: str
    body_digest: str


class JobRecord(_Stored):
    id: str
    owner: str
    request_id: str | None = None
    kind: JobKind = "lesson"
    folder: str = ""
    """For the other kinds: where in the store their order lies, and what they make."""
    parent: str | None = None
    title: str | None = None
    echo: dict[str, JsonValue] = {}
    has_long_echo: bool = False
    """`echo` is then shortened, and the whole of it is in the store."""
    upload_names: dict[str, str] = {}
    callback_url: str | None = None
    idempotency: Idempotency | None = None
    time_limit: float | None = None

    status: Status = Status.QUEUED
    created_at: float
    started_at: float | None = None
    finished_at: float | None = None
    expires_at: float | None = None
    attempts: int = 0
    seconds_worked: float = 0
    """Summed over the tasks that succeeded. The time limit counts this, not time in the queue."""
    tasks: dict[str, Task] = {READ: Task()}
    """The tasks that are queued or running."""
    plan: ShardPlan | None = None
    bundle: str | None = None
    """Where in the store the result lies."""
    error: Problem | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_version_2(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if fields.get("prepares_course"):
            return fields | {"kind": "bank", "folder": f"courses/{fields['id']}"}
        return fields

    @property
    def is_hidden(self) -> bool:
        return self.kind != "lesson"

    @property
    def cursor(self) -> str:
        return cursor_for(self.created_at, self.id)

    def tickets(self, *, claimed: bool) -> list[Ticket]:
        return [
            Ticket(self.id, name, task.ticket)
            for name, task in self.tasks.items()
            if (task.worker is not None) == claimed
        ]

    def task_for(self, ticket: Ticket) -> Task | None:
        """None when the ticket is stale."""
        task = self.tasks.get(ticket.task)
        return task if task and task.ticket == ticket.number else None
