"""MaxGrad's idea with the person as the student: teach where their loss is steepest.

The gradient of a learner's log loss on a class is their chance of a mistake there. The next class
is drawn by the square of that chance, and shows its next image in the teacher's order.
"""

import math
from collections import Counter
from collections.abc import Sequence, Set
from random import Random

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.tutors.learner_model import chance_of_right
from maxgrad.courses.tutors.mastery import RUN_WITHOUT_MISTAKES, mastery
from maxgrad.courses.tutors.practice import Practice, Tutor

CLASSES_AT_A_TIME = 5
"""A new class comes in when fewer than these are being learned."""
STUCK_AFTER = 10
"""A class that is not mastered after this many images stays, and holds no new one back."""
LARGEST_LEAD = 0.097
"""No class's chance of coming next is above an even share by more, so the order tells little."""
REVIEW_WEIGHT = 0.15
"""How often a mastered class comes back, against one that is not."""
SHORTEST_PRACTICE = 10
"""Also in a later session: a refresher must test what a month has left."""
LIKELY_TO_PASS = 0.7
IMAGES_A_CLASS_WITHOUT_MISTAKES = 4


def next_image(bank: Bank, practice: Practice) -> int | None:
    if len(practice.trials) >= practice.max_practice:
        return None
    trials = [*practice.earlier, *practice.trials]
    images = bank.contents.practice[practice.job]
    shown = Counter(trial.image for trial in trials if not trial.is_exam)
    times = Counter(bank.images[image].label for image in shown.elements())
    classes = [label for label, of_class in enumerate(images) if of_class]
    right, mastered = chance_of_right(bank, trials), mastery(bank, trials).mastered

    if len(practice.trials) >= SHORTEST_PRACTICE and all(times[label] for label in classes):
        latest = practice.trials[-SHORTEST_PRACTICE:]
        is_flawless = all(trial.answer == bank.images[trial.image].label for trial in latest)
        if (is_flawless and mastered >= set(classes)) or _will_pass(right[classes], practice):
            return None

    open_classes = _overdue(classes, times) or _introduced(classes, times, mastered)
    chances = _chances(open_classes, 1 - right, mastered)
    [label] = Random(f"{practice.seed} {len(practice.trials)}").choices(open_classes, chances)
    return min(images[label], key=shown.__getitem__)


def _will_pass(right: NDArray[np.float64], practice: Practice) -> bool:
    """`right` is the chance of a right answer for each class, and the exam asks them equally."""
    if right.min() < (practice.class_pass_mark or 0):
        return False
    size, mean = max(practice.exam_size, 1), float(right.mean())
    needed = math.ceil(practice.pass_mark * size - 1e-9)
    chance = _normal_tail((needed - 0.5 - size * mean) / math.sqrt(size * mean * (1 - mean)))
    return chance >= LIKELY_TO_PASS


def _normal_tail(deviations: float) -> float:
    return math.erfc(deviations / math.sqrt(2)) / 2


def _overdue(classes: Sequence[int], times: Counter[int]) -> list[int]:
    """Those that the draw has passed over for so long that they would keep an expert waiting."""
    missing = {label: max(RUN_WITHOUT_MISTAKES - times[label], 0) for label in classes}
    allowed = IMAGES_A_CLASS_WITHOUT_MISTAKES * max(len(classes), CLASSES_AT_A_TIME)
    if times.total() + sum(missing.values()) != allowed:
        return []
    return [label for label in classes if missing[label]][:CLASSES_AT_A_TIME]


def _introduced(classes: Sequence[int], times: Counter[int], mastered: Set[int]) -> list[int]:
    known = [label for label in classes if times[label]]
    learning = sum(label not in mastered and times[label] < STUCK_AFTER for label in known)
    new = [label for label in classes if not times[label]]
    return known + new[: max(CLASSES_AT_A_TIME - learning, 0)]


def _chances(classes: Sequence[int], wrong: NDArray[np.float64], mastered: Set[int]) -> list[float]:
    is_mastered = np.array([label in mastered for label in classes])
    # However many are mastered, their review takes no more time than that of a few.
    review = REVIEW_WEIGHT * min(1, CLASSES_AT_A_TIME / max(int(is_mastered.sum()), 1))
    weights = wrong[list(classes)] ** 2 * np.where(is_mastered, review, 1)
    most = 1 / min(len(classes), CLASSES_AT_A_TIME) + LARGEST_LEAD
    chances = weights / weights.sum()
    while chances.max() > most:
        is_below = chances < most
        left = 1 - most * (~is_below).sum()
        chances = np.where(is_below, left * weights / weights[is_below].sum(), most)
    return [float(chance) for chance in chances]


ADAPTIVE = Tutor(1, next_image, lambda _, practice: practice.max_practice)
