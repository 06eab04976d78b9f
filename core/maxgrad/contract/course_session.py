"""A learner's session: how it starts, what it shows, and the answers that it takes."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.course import ONE_LINE

SessionKind = Literal["full", "practice", "exam"]
LearnerStatus = Literal["started", "passed", "failed"]
Interval = Annotated[list[float], Field(min_length=2, max_length=2)]
OwnerOnly = Annotated[str | None, Field(exclude_if=lambda value: value is None)]


def _fits_in_a_url(learner: str) -> str:
    if not learner.strip() or {".", ".."} & set(learner.split("/")):
        raise ValueError(
            "it could not be part of a URL; use an id like 'u-17' or 'ana@example.org'"
        )
    return learner


ShortText = Annotated[str, Field(min_length=1, max_length=200, pattern=ONE_LINE)]
LearnerId = Annotated[ShortText, AfterValidator(_fits_in_a_url)]


class Phase(StrEnum):
    PRACTICE = "practice"
    EXAM = "exam"
    FINISHED = "finished"


class SessionRequest(Input):
    """The body of POST /courses/<id>/sessions."""

    learner: LearnerId
    """Your own id for the person."""
    name: ShortText | None = None
    kind: SessionKind = "full"
    """`full` is practice and then an exam."""
    cohort: ShortText | None = None
    """A group, such as a class or a shift, by which the roster can be filtered."""
    resume: bool = False
    """If the learner has a session already, return their latest and start none."""


class Prolific(Input):
    """A link's PROLIFIC_PID, STUDY_ID and SESSION_ID."""

    pid: LearnerId
    study_id: ShortText | None = None
    session_id: ShortText | None = None


class JoinRequest(Input):
    """The body of POST /learn/<link>/sessions. It always makes a new learner."""

    name: ShortText | None = None
    learner: LearnerId | None = None
    """The link's `?learner=`. Prolific's `pid` comes first. Default: an id that is made up."""
    prolific: Prolific | None = None
    consent: bool = False
    """Whether the learner agreed to the study's consent text."""


class NextRequest(Input):
    """The body of POST /sessions/<id>/next."""

    kind: SessionKind | None = None
    """`practice` is more practice, `exam` a retest and `full` a refresher. Null starts nothing."""


class Welcome(Output):
    """What a shared link shows before a session starts."""

    course: str
    title: str | None
    is_study: bool
    """A study needs no name."""
    consent: str | None


class Step(Output):
    number: int
    """From 1, counting on through the exam."""
    image_url: str
    id: OwnerOnly = None
    """Only for the owner."""


class SessionProgress(Output):
    done: int
    """Answers in this phase; in the whole session once it has finished."""
    total: int
    """The most that `done` can reach. Practice may end sooner."""
    exam_size: int
    """0 in a session without an exam."""


class ClassScore(Output):
    right: int
    asked: int


class ExamResult(Output):
    score: float
    right: int
    asked: int
    interval: Interval
    """Wilson's 95% interval for the score."""
    passed: bool
    classes: dict[str, ClassScore]
    """Every class, even one that was not asked."""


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


class ReviewedAnswer(Output):
    image_url: str
    label: str
    answer: str


class Session(Output):
    id: str
    course: str
    learner: str
    name: str | None
    title: str | None
    kind: SessionKind
    phase: Phase
    classes: list[str]
    step: Step | None
    """Null at the end."""
    progress: SessionProgress
    result: ExamResult | None
    """Null until the exam has ended, and in a session without one."""
    pass_mark: float
    class_pass_mark: float | None
    started_at: datetime
    finished_at: datetime | None = None
    mastery: Mastery | None = None
    """This and the next five are filled in once the session has finished. For a learner who may
    not review their exams, `confused` has only mistakes made in practice."""
    attempts_left: int | None = None
    next: list[SessionKind] = []
    """The kinds of session that POST /sessions/<id>/next can start."""
    review: list[ReviewedAnswer] | None = None
    """The exam's answers, once no attempt is left. Never in a study."""
    completion_code: str | None = None
    return_url: str | None = None
    arm: OwnerOnly = None
    """Only for the owner."""


class OpenedSession(Session):
    """A session with the means to open it."""

    token: str
    url: str
    """The learner's personal link. It holds the token."""
    warnings: list[Notice] = []
    """For the owner: `local_only`, as on a shared link."""


class Answer(Input):
    """The body of POST /sessions/<id>/answers."""

    step: int = Field(ge=1, le=1_000_000)
    answer: str = Field(max_length=10_000)
    """One of the session's `classes`."""
    milliseconds: int | None = Field(None, ge=0, le=2**31 - 1)
    """From the image's appearing to the answer."""


class Comparison(Output):
    """An image of the class that the learner chose."""

    label: str
    image_url: str
    note: str | None = None
    """The guide's note on that class."""
    look_alike: bool = False
    """Whether that class really resembles the right one."""


class Feedback(Output):
    correct: bool
    label: str
    note: str | None
    """The guide's note on the image, else on its class."""
    heatmap_url: str | None
    compare: Comparison | None
    """Null after a right answer."""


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


class SessionGuide(Output):
    title: str | None
    introduction: str | None
    classes: list[GuideClass]
    """Empty during an exam."""


class SessionCallback(Output):
    """What a course's `callback_url` is sent, at least once, for each finished session."""

    type: Literal["session.finished"] = "session.finished"
    id: str
    """The session's."""
    course: str
    learner: str
    name: str | None
    kind: SessionKind
    status: LearnerStatus
    """The learner's, as in the roster."""
    result: ExamResult | None
    arm: str | None
    finished_at: datetime
    url: str
    """Where to read the session."""
    metadata: JsonValue
    """The course's."""
