"""A learner's session: how it starts, where it stands, and its result."""

import unicodedata
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.course import ONE_LINE
from maxgrad.contract.course_step import Boxes, Feedback, OwnerOnly, ReviewedAnswer, Step
from maxgrad.contract.tasks import Task

SessionKind = Literal["full", "practice", "exam"]
LearnerStatus = Literal["invited", "started", "passed", "failed", "expired"]
Interval = Annotated[list[float], Field(min_length=2, max_length=2)]

_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"  # they come along when text is pasted


def tidy(text: str) -> str:
    """Without spaces at the ends, and in one Unicode spelling."""
    return unicodedata.normalize("NFC", text).strip().strip(_INVISIBLE).strip()


def _fits_in_a_url(learner: str) -> str:
    if not learner or {".", ".."} & set(learner.split("/")):
        raise ValueError(
            "it could not be part of a URL; use an id like 'u-17' or 'ana@example.org'"
        )
    return learner


ShortText = Annotated[str, Field(min_length=1, max_length=200, pattern=ONE_LINE)]
TidyText = Annotated[ShortText, AfterValidator(lambda text: tidy(text) or text)]
LearnerId = Annotated[ShortText, AfterValidator(tidy), AfterValidator(_fits_in_a_url)]
Language = Annotated[str, Field(max_length=35, pattern=r"^[A-Za-z]{2,8}(-[A-Za-z0-9]+)*$")]


class Phase(StrEnum):
    PRACTICE = "practice"
    EXAM = "exam"
    FINISHED = "finished"


class SessionRequest(Input):
    """The body of POST /courses/<id>/sessions."""

    learner: LearnerId
    """Your own id for the person."""
    name: TidyText | None = None
    kind: SessionKind = "full"
    """`full` is practice and then an exam."""
    cohort: TidyText | None = None
    """A group, such as a class or a shift, by which results can be filtered."""
    language: Language | None = None
    """A tag such as `es`. Default: the learner's browser chooses."""
    consent: bool = False
    """Whether they have already agreed to the study's consent text, so need not be asked."""
    resume: bool = False
    """If the learner has a session already, return their current one and start none."""


class Prolific(Input):
    """A link's PROLIFIC_PID, STUDY_ID and SESSION_ID."""

    pid: LearnerId
    study_id: ShortText | None = None
    session_id: ShortText | None = None


class JoinRequest(Input):
    """The body of POST /learn/<link>/sessions. It always makes a new learner."""

    name: TidyText | None = None
    learner: LearnerId | None = None
    """The link's `?learner=`. Prolific's `pid` comes first. Default: an id that is made up."""
    prolific: Prolific | None = None
    consent: bool = False
    """Whether the learner agreed to the study's consent text."""
    language: Language | None = None
    """Default: the link's."""


class ReturnRequest(Input):
    """The body of POST /learn/<link>/return."""

    code: str = Field(min_length=1, max_length=100)
    """A session's `return_code`. Its case, spaces and hyphens do not matter."""


class NextRequest(Input):
    """The body of POST /sessions/<id>/next."""

    kind: SessionKind | None = None
    """`practice` is more practice, `exam` a retest and `full` a refresher. Null starts nothing."""


class PhaseRequest(Input):
    """The body of POST /sessions/<id>/phase."""

    phase: Phase
    """One of the session's `choices`."""


class Welcome(Output):
    """What a shared link shows before a session starts."""

    course: str
    title: str | None
    is_study: bool
    """A study needs no name."""
    consent: str | None
    language: str | None = None


class SessionProgress(Output):
    done: int
    """Answers in this phase; in the whole session once it has finished."""
    total: int
    """The most that `done` can reach. Practice, and an exam of no fixed size, may end sooner."""
    exam_size: int
    """The most questions that the exam can have. 0 in a session without an exam."""
    exam_fewest: int = 0
    """The fewest with which it can be passed."""
    classes_met: int = 0
    """In practice: how many classes the learner has been asked about, in any session."""


class Readiness(Output):
    ready: bool
    """Whether the learner looks likely to pass."""
    weak: list[str]
    """The classes that they most need to practise."""


class ClassScore(Output):
    right: int
    asked: int
    """Under the tasks `all` and `find`, these two count occurrences."""
    false_alarms: int = 0
    """The times that it was claimed, and was not there."""


class ExamResult(Output):
    """One exam, marked by the course's labels as they are now."""

    score: float
    right: int
    """Answers that were wholly right."""
    asked: int
    interval: Interval
    """Wilson's 95% interval for the score."""
    passed: bool
    """This exam's verdict. Where the person stands is their `status`."""
    classes: dict[str, ClassScore]
    """Every class, even one that was not asked."""
    practise: list[str] = []
    """After a failure, the classes to practise, weakest first."""
    version: int = 1
    """Of the course, under which the verdict was earned."""
    attempt_returned: bool = False
    """After a correction this exam would have gone on, so it does not count."""


class Certificate(Output):
    passed_at: datetime
    version: int
    expires_at: datetime | None
    revoked: str | None
    """The owner's reason."""


class Confusion(Output):
    label: str
    """The right class."""
    answer: str
    """What it was called."""
    count: int


class Mastery(Output):
    mastered: list[str]
    learning: list[str]
    """The other classes."""
    confused: list[Confusion]
    """The mistakes that the learner is still making, worst first."""


class Session(Output):
    id: str
    course: str
    learner: str
    name: str | None
    title: str | None
    language: str | None = None
    is_study: bool = False
    consent: str | None = None
    """A text that the learner has yet to agree to, by POST /sessions/<id>/consent."""
    kind: SessionKind
    phase: Phase
    task: Task = "name"
    classes: list[str]
    groups: dict[str, list[str]] = {}
    step: Step | None
    """Null at the end."""
    progress: SessionProgress
    readiness: Readiness | None = None
    """Null once the exam has an answer, and in a study."""
    choices: list[Phase] = []
    """The phases that POST /sessions/<id>/phase can move to now."""
    result: ExamResult | None
    """Null until the exam has ended, and in a session without one."""
    pass_mark: float
    class_pass_mark: float | None
    critical: list[str] = []
    status: LearnerStatus = "started"
    """Where the person stands, after all their sessions."""
    certificate: Certificate | None = None
    """Of their latest pass."""
    verified: bool = False
    slipped: bool = False
    """Their checks on real work have fallen under the mark, so a refresher is due."""
    return_code: str | None = None
    """With this, someone who came by a shared link comes back by it."""
    attempts_left: int | None = None
    started_at: datetime
    finished_at: datetime | None = None
    mastery: Mastery | None = None
    """This and the next four are filled in once the session has finished. For a learner who may
    not review their exams, `confused` has only mistakes made in practice."""
    next: list[SessionKind] = []
    """The kinds of session that POST /sessions/<id>/next can start."""
    review: list[ReviewedAnswer] | None = None
    """The exam's answers, if the course has `exam.review` and no attempt is left."""
    completion_code: str | None = None
    return_url: str | None = None
    arm: OwnerOnly = None
    """Only for the owner."""


class OpenedSession(Session):
    """A session with the means to open it."""

    token: str
    url: str
    """A personal link, which holds the token. It leads to wherever the learner now stands."""
    warnings: list[Notice] = []
    """For the owner: `local_only`, as on a shared link."""


class AnswerReply(Output):
    feedback: Feedback | None
    """Null in an exam."""
    session: Session
    """As it was just after this answer."""


class GuideClass(Output):
    label: str
    note: str | None
    image_url: str | None
    """An example."""
    boxes: Boxes = []
    """Under `find`: where the class is in the example."""


class SessionGuide(Output):
    title: str | None
    introduction: str | None
    classes: list[GuideClass]
    """Empty while the learner is in an exam."""
