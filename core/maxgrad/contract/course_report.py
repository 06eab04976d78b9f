"""A course's report: what is confused, which images are missed, and a study's results."""

from maxgrad.contract.base import Output
from maxgrad.contract.course import LearnerCounts
from maxgrad.contract.course_session import Confusion, Interval


class ClassReport(Output):
    label: str
    asked: int
    """In practice and exams together."""
    right: int
    exam_asked: int
    exam_right: int
    false_alarms: int = 0
    """The times that it was claimed, and was not there."""
    difficulty: float | None = None
    """As for an image."""


class ImageReport(Output):
    id: str
    label: str
    image_url: str
    asked: int
    missed: int
    called: str | None
    """The commonest wrong answer."""
    is_exam: bool = False
    """Whether exams ask it."""
    difficulty: float | None = None
    """The chance that an average learner misses it. Null while too few have been asked."""


class DisputedImage(Output):
    """An image that learners who passed keep calling another class. Its label may be wrong."""

    id: str
    label: str
    image_url: str
    resembles: str
    asked: int
    """Learners who passed and were asked it."""
    count: int
    """Those of them who called it `resembles`."""
    is_exam: bool = False


class PracticePoint(Output):
    step: int
    """Its number in a learner's first session."""
    asked: int
    right: int
    accuracy: float


class ScoreBin(Output):
    """Scores from `low` up to but not including `high`. The last bin includes 1."""

    low: float
    high: float
    count: int


class ArmReport(Output):
    name: str
    started: int
    finished: int
    dropped_out: int
    """Has answered, and has not finished so far."""
    mean: float | None
    """Of the exam scores, from 0 to 1."""
    interval: Interval | None
    """Student's 95% interval for the mean. Null below two scores."""
    histogram: list[ScoreBin]
    median_seconds: float | None
    """From start to finish, among those who finished."""


class ArmComparison(Output):
    arm: str
    against: str
    difference: float | None
    interval: Interval | None
    """Welch's 95% interval. Null until both arms have two scores."""
    clear: bool
    """Whether the difference stands, allowing for the number of comparisons and for drop-outs."""


class PeopleNeeded(Output):
    """To see a true `difference` four times in five."""

    difference: float
    per_arm: int
    standard_deviation: float
    """Of the scores: assumed until enough people have finished, and then measured."""


class CourseReport(Output):
    learners: LearnerCounts
    classes: list[ClassReport]
    confusions: list[Confusion]
    """The wrong answers, commonest first. `classes` has the right ones."""
    images: list[ImageReport]
    """Up to 100, most missed first. This and `disputed` are empty for a viewer."""
    disputed: list[DisputedImage]
    curve: list[PracticePoint]
    histogram: list[ScoreBin]
    """Of each learner's `result`."""
    arms: list[ArmReport] | None = None
    """This and the rest are only in a study."""
    comparisons: list[ArmComparison] | None = None
    people_needed: list[PeopleNeeded] | None = None
    winner: str | None = None
    """The arm that is clearly ahead of every other, if there is one."""
    conclusion: str | None = None
    """What the scores support, in a sentence."""
