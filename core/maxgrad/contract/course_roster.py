"""A course's learners, as its owner enrols, changes and reads them."""

from datetime import datetime

from pydantic import Field, JsonValue

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.course import LearnerCounts, WebAddress
from maxgrad.contract.course_session import (
    Certificate,
    Confusion,
    ExamResult,
    Language,
    LearnerId,
    LearnerStatus,
    Mastery,
    OpenedSession,
    Prolific,
    TidyText,
)
from maxgrad.contract.request import Metadata
from maxgrad.contract.tasks import Task
from maxgrad.contract.work import Work

MOST_ENROLLED_AT_ONCE = 5000
MOST_NAMED = 100


class Enrollee(Input):
    """For someone who is enrolled already, a field that is left out stays."""

    learner: LearnerId
    """Your own id for the person."""
    name: TidyText | None = None
    cohort: TidyText | None = None
    metadata: Metadata = None
    """Any JSON up to 16 KB, returned in the roster, and in callbacks as `learner_metadata`."""
    return_url: WebAddress | None = None
    """In place of the course's."""
    language: Language | None = None


class EnrolmentRequest(Input):
    """The body of POST /courses/<id>/learners."""

    learners: list[Enrollee] = Field(min_length=1, max_length=MOST_ENROLLED_AT_ONCE)


class Enrolled(Output):
    learner: str
    """As the roster spells it."""
    name: str | None
    cohort: str | None
    url: str
    """Their personal link."""
    is_new: bool


class EnrolmentReceipt(Output):
    learners: list[Enrolled]
    """One for each in the request, in its order."""
    warnings: list[Notice]


class LearnerChange(Input):
    """The body of PATCH /courses/<id>/learners/<learner>. A field that is left out stays."""

    name: TidyText | None = None
    cohort: TidyText | None = None
    extra_attempts: int = Field(0, ge=0, le=1000)
    """How many attempts they have beyond the course's. It replaces the earlier number."""
    revoke: str | None = Field(None, min_length=1, max_length=1000, pattern=r"^[^\x00]*$")
    """The reason for taking their pass away, which they can read. Null gives it back."""
    new_link: bool = False
    """Ends all their links, tokens and their return code, and makes a new personal link."""


class Learner(Output):
    learner: str
    name: str | None
    verified: bool = False
    """Whether they came by a personal link or by LTI. Others only typed their name or id."""
    typed_id: str | None = None
    """An id that they had typed, and that the owner has since given to someone."""
    status: LearnerStatus
    """`invited` until their first answer, and `started` until an exam ends. A revoked pass is
    `failed`."""
    certificate: Certificate | None = None
    pass_in_doubt: bool = False
    """After a correction, the exam that they passed would not pass. The pass stands."""
    answers: int
    result: ExamResult | None
    """Of the exam on which `status` rests: the latest pass, else the latest exam."""
    attempts: int
    """Exams in which they have answered."""
    attempts_left: int = 0
    extra_attempts: int = 0
    mastery: Mastery
    work: Work | None = None
    """Null until they have a check."""
    url: str | None
    """Their personal link. Null for a viewer."""
    started_at: datetime
    last_answer_at: datetime | None
    cohort: str | None
    arm: str | None
    metadata: JsonValue = None
    prolific: Prolific | None
    consented_at: datetime | None


class LearnerPage(Output):
    """In the order in which they were enrolled."""

    learners: list[Learner]
    next_cursor: str | None


class FinishedExam(Output):
    finished_at: datetime
    result: ExamResult


class LearnerDetail(Learner):
    exams: list[FinishedExam] = []
    """Oldest first."""
    sessions: list[OpenedSession]
    """Oldest first. Empty for a viewer."""
    confusions: list[Confusion]
    """Every mistake, commonest first."""


class Cohort(Output):
    name: str
    learners: LearnerCounts


class CourseOverview(Output):
    """What a viewer may know of a course, and its cohorts."""

    id: str
    title: str | None
    version: int
    task: Task
    is_study: bool
    classes: list[str]
    pass_mark: float
    cohort: str | None
    """The one to which the counts are held, by the query or by a viewer's link."""
    learners: LearnerCounts
    passes_in_doubt: int
    cohorts: list[Cohort]
    """By name."""


class Affected(Output):
    learner: str
    name: str | None


class AffectedLearners(Output):
    count: int = 0
    learners: list[Affected] = []
    """The first 100."""


class Regraded(Output):
    """Whom a correction affects."""

    passed: AffectedLearners = AffectedLearners()
    """An exam that they failed now passes, and their certificate is for it."""
    attempt_returned: AffectedLearners = AffectedLearners()
    """An exam that they failed would have gone on."""
    pass_in_doubt: AffectedLearners = AffectedLearners()
    """They keep a pass that they would no longer get."""
