"""Whether a learner looks ready for the exam, and on which classes they are weak."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.mastery import RUN_WITHOUT_MISTAKES
from maxgrad.courses.tutors.difficulties import Floats
from maxgrad.courses.tutors.images import teachable
from maxgrad.courses.tutors.practice import Practice

SAFETY = 1.0
"""How far above the mark a learner must be expected to score, in the exam's standard errors."""
USUAL_EXAM_SIZE = 24
FLAWLESS_RUN = 14
"""With this many right in a row and every class mastered, practice has no more to offer."""


@dataclass(frozen=True)
class Readiness:
    is_ready: bool
    weak: tuple[int, ...]
    """Indices into `Bank.classes`, weakest first. Empty only for a learner who looks ready."""


def readiness(bank: Bank, practice: Practice) -> Readiness:
    known, right = practice.knowledge(bank), chance_by_class(bank, practice)
    classes, mastered = teachable(bank, practice.job), known.mastery.mastered
    latest = practice.latest(FLAWLESS_RUN)
    is_flawless = sum(answer.marking.is_right for answer in latest) == FLAWLESS_RUN
    if not classes or (is_flawless and mastered.issuperset(classes)):
        return Readiness(True, ())

    def is_weak(label: int) -> bool:
        mark = practice.pass_mark if label in practice.critical else practice.class_pass_mark
        is_untried = known.asked[label] < RUN_WITHOUT_MISTAKES or not known.lead[label]
        return bool(is_untried or label in confused or right[label] < (mark or 0))

    confused = {pair.label for pair in known.mastery.confused if pair.count > 1}
    weak, needed = set(filter(is_weak, classes)), _needed(practice)
    if right[classes].mean() < needed:
        doubtful = [label for label in classes if right[label] < needed]
        weak.update(
            [label for label in doubtful if label not in mastered]
            or ([] if weak else [min(doubtful, key=right.__getitem__)])
        )
    return Readiness(not weak, tuple(sorted(weak, key=lambda label: (right[label], label))))


def _needed(practice: Practice) -> float:
    mark, size = practice.pass_mark, practice.exam_size or USUAL_EXAM_SIZE
    return mark + SAFETY * math.sqrt(mark * (1 - mark) / size)


def chance_by_class(bank: Bank, practice: Practice) -> Floats:
    """[classes]: the learner's chance of getting an exam image of each right."""
    images, labels, counts = _exam_images(bank, practice.job)
    chances = practice.knowledge(bank).chances_of_right(images, labels)
    return np.asarray(np.bincount(labels, chances, len(counts)) / counts.clip(min=1))


@lru_cache(32)
def _exam_images(bank: Bank, job: str) -> tuple[NDArray[np.intp], ...]:
    """Images, their classes, and each class's count. Others stand in for a class that has none."""
    in_exam = np.zeros((len(bank.images), 1), dtype=np.bool_)
    in_exam[[image for images in bank.contents.exam for image in images]] = True
    examined = bank.members & in_exam
    chosen = np.where(examined.any(0), examined, bank.members)
    return (*np.nonzero(chosen), chosen.sum(0))
