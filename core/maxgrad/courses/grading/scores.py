"""Adding up an exam's answers."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import NormalDist

from maxgrad.contract.course_session import ClassScore, ExamResult
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer

_Z = NormalDist().inv_cdf(0.975)


class Score:
    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self.images: set[int] = set()
        self.asked = 0
        self.right = 0
        self.credit = 0.0
        self.empty_photos = 0
        self.photos: Counter[int] = Counter()
        """By class: the images that held it."""
        self.class_credit: defaultdict[int, float] = defaultdict(float)
        """By class: summed over those images, the share of it that was found."""
        self.found: Counter[int] = Counter()
        self.missed: Counter[int] = Counter()
        self.false_alarms: Counter[int] = Counter()
        for answer in answers:
            self.add(answer)

    def add(self, answer: Answer) -> None:
        marking = answer.marking
        present = marking.found + marking.missed
        self.images.add(answer.image)
        self.asked += 1
        self.right += marking.is_right
        self.credit += marking.credit
        self.empty_photos += not present
        for label in set(present):
            self.photos[label] += 1
            self.class_credit[label] += marking.found.count(label) / present.count(label)
        for label in marking.found:
            self.found[label] += 1
        for label in marking.missed:
            self.missed[label] += 1
        for label in marking.false_alarms:
            self.false_alarms[label] += 1

    @property
    def share(self) -> float:
        return round(self.credit / self.asked, 12) if self.asked else 0.0

    def class_share(self, label: int) -> float:
        """Of a class that was asked."""
        return round(self.class_credit[label] / self.photos[label], 12)


def exam_result(bank: Bank, score: Score, *, passed: bool) -> ExamResult:
    return ExamResult(
        score=score.credit / (score.asked or 1),
        right=score.right,
        asked=score.asked,
        interval=wilson_interval(score.credit, score.asked),
        passed=passed,
        classes={
            name: ClassScore(
                right=score.found[label],
                asked=score.found[label] + score.missed[label],
                false_alarms=score.false_alarms[label],
            )
            for label, name in enumerate(bank.classes)
        },
        practise=[] if passed else [bank.classes[label] for label in _weakest(bank, score)],
    )


def wilson_interval(right: float, asked: int) -> list[float]:
    spread = right * (asked - right) / asked if asked else 0
    centre = (right + _Z**2 / 2) / (asked + _Z**2)
    reach = _Z * math.sqrt(spread + _Z**2 / 4) / (asked + _Z**2)
    return [round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)]


def _weakest(bank: Bank, score: Score) -> list[int]:
    # Where an image has one class, each false alarm is a miss of another class already.
    mistakes = score.missed + (Counter() if bank.contents.task == "name" else score.false_alarms)
    return sorted(mistakes, key=lambda label: (score.found[label] / mistakes[label], label))
