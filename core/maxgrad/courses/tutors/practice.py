"""What a tutor is given, and what it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, Question


@dataclass(frozen=True)
class Practice:
    """One session's practice so far, and what it aims for."""

    job: str
    """Whose lesson to teach: a key of the bank's `lessons`."""
    seed: str
    """The session's own, and secret: whoever knows it can work out the order."""
    answers: Sequence[Answer] = ()
    earlier: Sequence[Answer] = ()
    """The same learner's answers in earlier sessions, oldest first."""
    max_practice: int = 60
    """Ends the adaptive tutor's practice. The others show as many images as the job chose."""
    exam_size: int = 24
    pass_mark: float = 0.8
    class_pass_mark: float | None = None


@dataclass(frozen=True)
class Tutor:
    version: int
    """Raise it whenever the same practice would get another image."""
    next_question: Callable[[Bank, Practice], Question | None]
    """A pure function. None ends the practice."""
    longest: Callable[[Bank, Practice], int]
    """The most images that a session's practice can have."""
