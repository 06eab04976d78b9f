"""A course, as its owner sends and reads it."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, JsonValue, field_validator

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.errors import Problem
from maxgrad.contract.guide import Guide
from maxgrad.contract.request import Metadata
from maxgrad.contract.tasks import Task

TutorName = Literal["adaptive", "fixed", "random"]
FeedbackMode = Literal["full", "label"]

ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
MAX_ARMS = 8
MAX_PRACTICE = 5000
FIXED_EXAM_SIZE = 24
"""A study's exam, unless it sets its own size."""


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("write it like https://example.org/done")
    return url


Address = Annotated[str, Field(min_length=1, max_length=2048, pattern=ONE_LINE)]
WebAddress = Annotated[Address, AfterValidator(_web_address)]
ClassName = Annotated[str, Field(min_length=1, max_length=1000)]
JobId = Annotated[str, Field(min_length=1, max_length=64)]


class ExamRules(Input):
    size: int | None = Field(None, ge=1, le=1000)
    """Questions in each attempt. With null, an exam goes on until its verdict is clear."""
    pass_mark: float = Field(0.8, ge=0, le=1)
    """The share of right answers that passes: 0.8 is 80%."""
    class_pass_mark: float | None = Field(None, ge=0, le=1)
    """If set, the share that a learner must also reach in each class that was asked."""
    attempts: int = Field(3, ge=1, le=100)
    """Exams for each learner. A study allows one."""
    critical: list[ClassName] = Field([], max_length=1000)
    """Classes that must each be shown, on their own, to reach the pass mark."""
    valid_days: int | None = Field(None, ge=1, le=36_500)
    """How long a pass lasts. With null, for ever."""
    review: bool = False
    """Whether a learner sees the exam's answers after their last attempt."""


class Arm(Input):
    """One group of a study. A field that is left out takes the course's value."""

    name: str = Field(min_length=1, max_length=100, pattern=ONE_LINE)
    job: JobId | None = None
    tutor: TutorName | None = None
    feedback: FeedbackMode | None = None


class Study(Input):
    """Gives each new learner one arm, at random."""

    arms: list[Arm] = Field(min_length=2, max_length=MAX_ARMS)
    """The report compares each arm with the last, so put the control last."""
    completion_code: str | None = Field(None, min_length=1, max_length=200)
    """Shown to a learner who has finished the exam."""
    consent: str | None = Field(None, min_length=1, max_length=20_000)
    """Plain text that a learner must agree to before a shared link starts a session."""
    seed: int | None = Field(None, ge=0, lt=2**53)
    """Decides the order in which arms are given out. Default: drawn once, and shown here."""

    @field_validator("arms")
    @classmethod
    def _names_differ(cls, arms: list[Arm]) -> list[Arm]:
        if len({arm.name for arm in arms}) < len(arms):
            raise ValueError("two arms have the same name; give each its own")
        return arms


class CourseRequest(Input):
    """The body of POST /courses."""

    job: JobId
    """A job that has succeeded."""
    guide: Guide | None = None
    """Each field that is given replaces that field of the job's guide."""
    tutor: TutorName = "adaptive"
    feedback: FeedbackMode = "full"
    """`label` shows the right class and nothing else."""
    max_practice: int = Field(60, ge=1, le=MAX_PRACTICE)
    """The most practice images in a session. The default rises to fit a lesson or many classes."""
    exam: ExamRules = Field(default_factory=ExamRules)
    callback_url: Address | None = None
    """Gets a signed POST for each finished session."""
    return_url: WebAddress | None = None
    """Offered to the learner at the end."""
    metadata: Metadata = None
    """Any JSON up to 16 KB, returned as sent, in callbacks too."""
    study: Study | None = None


class ReviewChange(Input):
    review: bool
    """Whether a learner sees the exam's answers after their last attempt."""


class CourseChange(Input):
    """The body of PATCH /courses/<id>. A field that is left out stays, and null clears it."""

    guide: Guide | None = None
    """Each field that is given replaces that field of the guide."""
    callback_url: Address | None = None
    return_url: WebAddress | None = None
    status: Literal["ready", "closed"] | None = None
    exam: ReviewChange | None = None
    """Any other change of the exam makes a new version: see POST /courses/<id>/revise."""


class CourseStatus(StrEnum):
    PREPARING = "preparing"
    READY = "ready"
    CLOSED = "closed"
    FAILED = "failed"


class BankClass(Output):
    """What the course holds of one class."""

    label: str
    practice: int
    exam: int
    example_url: str | None
    """The image that the guide shows."""


class LearnerCounts(Output):
    invited: int = 0
    started: int = 0
    passed: int = 0
    failed: int = 0
    expired: int = 0


class ExamLength(Output):
    """How many questions an attempt may have. A fixed exam has one length."""

    fewest: int
    most: int


class PendingVersion(Output):
    """A revision that a worker is preparing. Until then, the course stays as it is."""

    version: int
    created_at: datetime
    changes: dict[str, JsonValue]
    """The revision, as it was asked for."""


class Course(Output):
    id: str
    status: CourseStatus
    created_at: datetime
    version: int = 1
    pending: PendingVersion | None = None
    job: str
    task: Task = "name"
    guide: Guide
    tutor: TutorName
    feedback: FeedbackMode
    max_practice: int
    exam: ExamRules
    callback_url: str | None
    """Without its user info and query."""
    return_url: str | None
    metadata: JsonValue
    study: Study | None
    """With each arm's fields and the seed filled in."""
    classes: list[str]
    """Empty while the course is being prepared."""
    groups: dict[str, list[str]] = {}
    """The classes of each group. Empty in a list of courses."""
    bank: list[BankClass]
    """Empty in a list of courses, too."""
    questions: int | None
    """The most that an exam asks: below `exam.size` where the bank is too small."""
    exam_length: ExamLength | None = None
    """Null while the course is being prepared, and in a list of courses."""
    learners: LearnerCounts
    """By status."""
    warnings: list[Notice]
    error: Problem | None
    """Why it failed. On a ready course: why its latest revision did, which changed nothing."""


class CoursePage(Output):
    """Newest first."""

    courses: list[Course]
    next_cursor: str | None
