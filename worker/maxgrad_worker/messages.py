"""What the parent and the model process say to each other, as JSON over a socket pair."""

from multiprocessing.connection import Connection
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from maxgrad.contract.codes import Kind, kind_of
from maxgrad.contract.errors import Problem
from maxgrad.contract.job import Progress
from maxgrad.jobs.record import JobKind, ShardPlan, Ticket


class Assignment(BaseModel):
    kind: Literal["assignment"] = "assignment"
    ticket: Ticket
    plan: ShardPlan | None
    scratch: Path
    request_id: str | None
    job_kind: JobKind = "lesson"
    folder: str = ""
    upload_names: dict[str, str] = {}
    """By URI, as in the job's record."""


class Stop(BaseModel):
    kind: Literal["stop"] = "stop"


class Ready(BaseModel):
    kind: Literal["ready"] = "ready"
    has_model: bool


class Advanced(BaseModel):
    kind: Literal["advanced"] = "advanced"
    progress: Progress


class Succeeded(BaseModel):
    kind: Literal["succeeded"] = "succeeded"
    bundle: str


class Split(BaseModel):
    kind: Literal["split"] = "split"
    plan: ShardPlan


class ShardEmbedded(BaseModel):
    kind: Literal["embedded"] = "embedded"


class Failed(BaseModel):
    kind: Literal["failed"] = "failed"
    problem: Problem

    @property
    def can_retry(self) -> bool:
        """The request is not at fault, so another attempt may succeed."""
        return kind_of(self.problem.code) in (Kind.TEMPORARY, Kind.WRONG_WORKER)

    @property
    def needs_other_worker(self) -> bool:
        """This worker's hardware or release cannot run the task, however often it tries."""
        return kind_of(self.problem.code) is Kind.WRONG_WORKER


class Stopped(BaseModel):
    kind: Literal["stopped"] = "stopped"
    gives_way: bool = False
    """Other work is waiting, and nobody waits for the rest of this task."""


Outcome = Succeeded | Split | ShardEmbedded | Failed | Stopped
Message = Assignment | Stop | Ready | Advanced | Outcome

_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])


def send(connection: Connection, message: Message) -> None:
    connection.send_bytes(message.model_dump_json().encode())


def receive(connection: Connection) -> Message:
    """Raises EOFError or OSError when the other process is gone."""
    return _MESSAGE.validate_json(connection.recv_bytes())
