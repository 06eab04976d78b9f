"""Checks on real work: answers that people gave elsewhere, and the projects that are watched."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.course_callback import LearnerCallback
from maxgrad.contract.course_session import Confusion, Interval, LearnerId, ShortText

MOST_CHECKS = 10_000
MOST_GOLD_TASKS = 1000

Trend = Literal["rising", "steady", "falling"]
_Name = Annotated[str, Field(min_length=1, max_length=1000)]


class Check(Input):
    """One person's answer on an image whose class is known."""

    id: ShortText
    """Your own. Sending it again replaces this check."""
    learner: LearnerId
    """An unknown learner is enrolled. An email address matches whatever its case."""
    label: _Name
    """The right class."""
    answer: _Name | None
    """The class that they gave. Null is "not sure", or a class that the course lacks."""
    at: AwareDatetime | None = None
    """When they answered. Default: when the check first arrived."""
    image: _Name | None = None
    """If this is the id of one of the course's images, a correction of it marks the check again."""


class ChecksRequest(Input):
    """The body of POST /courses/<id>/checks. If any check is refused, none is saved."""

    checks: list[Check] = Field(max_length=MOST_CHECKS)


class CheckFileRequest(Input):
    """The body of POST /courses/<id>/checks/file: one person's export from an annotation tool."""

    learner: LearnerId
    uri: str = Field(pattern=r"^upload:\w+$", max_length=200)
    """The export, as `POST /uploads` named it. It needs no images."""
    format: str | None = None
    """This and the rest are as in a job's `dataset`, for a file with several readings."""
    image_column: str | None = None
    label_column: str | None = None
    label_separator: str | None = Field(None, min_length=1)
    label_files: list[str] = []
    encoding: str | None = None


class ChecksReceipt(Output):
    saved: int
    enrolled: int
    """Learners who were new."""
    slipped: list[str]
    """The learners whom these checks flagged."""
    warnings: list[Notice] = []


class Work(Output):
    """A learner's last 40 checks."""

    right: int
    asked: int
    interval: Interval
    """Wilson's 95% interval for the accuracy."""
    trend: Trend | None
    """The newer half of the last 80 checks against the older half. Null under 20 checks."""
    confused: list[Confusion]
    """Commonest first."""
    slipped: bool
    """Whether their work fell clearly under the pass mark, and they have passed no exam since."""
    last_check_at: datetime | None


class WorkCallback(LearnerCallback):
    """When a learner slips, and when an exam clears that."""

    type: Literal["learner.slipped", "learner.recovered"]
    work: Work
    url: str | None
    """Their personal link, which leads to the refresher. Null once they have recovered."""
    at: datetime


class WatchRequest(Input):
    """The body of POST /courses/<id>/watches. For a project that is watched, it sets the token."""

    url: str = Field(max_length=2048)
    """A Label Studio project, as the browser shows it: https://label.example/projects/7."""
    token: str = Field(min_length=1, max_length=4096, repr=False)
    """A personal access token or a legacy one. It is never shown or logged."""


class WatchError(Output):
    code: str
    detail: str
    at: datetime


class Watch(Output):
    id: str
    url: str
    title: str
    """The project's."""
    created_at: datetime
    last_success_at: datetime | None
    last_error: WatchError | None
    """It stays after a later success."""
    gold_tasks: int
    checks: int
    """That have come from this project."""


class WatchList(Output):
    watches: list[Watch]


class GoldRequest(Input):
    """The body of POST /courses/<id>/watches/<id>/gold."""

    count: int = Field(30, ge=1, le=MOST_GOLD_TASKS)
    """How many gold tasks the project is to have. Only those that it lacks are added."""
    keep_order: bool = False
    """Leave a project's sequential sampling as it is, although gold tasks then come last."""


class GoldReceipt(Output):
    added: int
    watch: Watch
    warnings: list[Notice]
