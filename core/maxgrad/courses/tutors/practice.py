"""What a tutor is given, and what it is."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, Question
from maxgrad.courses.resuming import resumed
from maxgrad.courses.tutors.difficulties import NO_DIFFICULTIES, Difficulties
from maxgrad.courses.tutors.learner_model import Knowledge


@dataclass(frozen=True)
class Practice:
    """One session's practice so far, and what it aims for. No answer is on a struck image."""

    job: str
    """Whose lesson to teach: a key of the bank's `lessons`."""
    seed: str
    """The session's own, and secret: whoever knows it can work out the order."""
    answers: Sequence[Answer] = ()
    earlier: Sequence[Answer] = ()
    """The same learner's answers in earlier sessions, oldest first."""
    difficulties: Difficulties = NO_DIFFICULTIES
    focus: Sequence[tuple[int, int]] = ()
    """Confusions in real work, as (label, answer), worst first. They make a short refresher."""
    more: int | None = None
    """How many `answers` there were when the learner last chose to practise on."""
    max_practice: int = 60
    """Ends the adaptive tutor's practice. The others show as many images as the job chose."""
    exam_size: int | None = None
    """None for an exam that goes on until its verdict is clear."""
    pass_mark: float = 0.8
    class_pass_mark: float | None = None
    critical: Set[int] = frozenset()
    _known: dict[Bank, Knowledge] = field(default_factory=dict, init=False, compare=False)

    def latest(self, count: int) -> list[Answer]:
        """The learner's last answers, in any session."""
        return [*self.earlier[-count:], *self.answers[-count:]][-count:]

    def knowledge(self, bank: Bank) -> Knowledge:
        """What all the learner's answers say of them, worked out once."""
        if bank not in self._known:
            self._known[bank] = resumed(
                (Knowledge, self.seed),
                (bank, self.difficulties),
                (*self.earlier, *self.answers),
                lambda: Knowledge(bank, self.difficulties),
                Knowledge.after,
            )
        return self._known[bank]


@dataclass(frozen=True)
class Tutor:
    version: int
    """Raise it whenever the same practice would get another image."""
    next_question: Callable[[Bank, Practice], Question | None]
    """A pure function. None ends the practice."""
    longest: Callable[[Bank, Practice], int]
    """The most images that a session's practice can have."""
