"""MaxGrad's idea with the person as the student: teach where their loss is steepest.

The gradient of a learner's log loss on a class is their chance of a mistake there. The classes are
ranked by that need, the next one is drawn from the top of the ranking, and it shows its next image
in the teacher's order.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from random import Random

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.mastery import RUN_WITHOUT_MISTAKES, confusion_shares, mastery
from maxgrad.courses.questions import Answer, Question, ask
from maxgrad.courses.tutors.learner_model import FADE, chance_of_right
from maxgrad.courses.tutors.practice import Practice, Tutor

CLASSES_AT_A_TIME = 5
"""A new class comes in when fewer than these are being learned."""
STUCK_AFTER = 10
"""A class that is not mastered after this many images stays, and holds no new one back."""

# What a class's need is made of. Each image of it that was just shown takes 1 away.
NEED_OF_A_MISTAKE = 3.0
NEED_OF_A_CONFUSION = 3.0
NEED_IF_NEW = 3.0
NEED_IF_MASTERED = -1.0

LARGEST_LEAD = 0.07
"""A class's chance of coming next is at most this above an even share: the order tells little."""
CHANCE_IF_CONFUSED = 0.297
"""For each of a pair that makes most of the mistakes. With five classes it leads by under 0.1."""

SHORTEST_PRACTICE = 10
"""Also in a later session: a refresher must test what a month has left."""
LIKELY_TO_PASS = 0.7
IMAGES_A_CLASS_WITHOUT_MISTAKES = 4


def next_question(bank: Bank, practice: Practice) -> Question | None:
    if len(practice.answers) >= practice.max_practice:
        return None
    answers = [*practice.earlier, *practice.answers]
    images = bank.contents.practice[practice.job]
    shown = Counter(answer.image for answer in answers if not answer.is_exam)
    times = Counter(bank.images[image].label for image in shown.elements())
    classes = [label for label, of_class in enumerate(images) if of_class]
    right, mastered = chance_of_right(bank, answers), mastery(bank, answers).mastered

    if len(practice.answers) >= SHORTEST_PRACTICE and all(times[label] for label in classes):
        latest = practice.answers[-SHORTEST_PRACTICE:]
        is_flawless = all(answer.marking.is_right for answer in latest)
        if (is_flawless and mastered >= set(classes)) or _will_pass(right[classes], practice):
            return None

    confused, recent = confusion_shares(bank, answers), _recent_images(bank, practice.answers)
    need = {
        label: NEED_OF_A_MISTAKE * (1 - right[label])
        + NEED_OF_A_CONFUSION * confused.get(label, 0) ** 2
        + NEED_IF_NEW * (not times[label])
        + NEED_IF_MASTERED * (label in mastered)
        - recent[label]
        for label in classes
    }
    in_play = _overdue(classes, times) or _in_play(need, times, mastered)
    label = _draw(in_play, need, confused, Random(f"{practice.seed} {len(practice.answers)}"))
    return ask(bank, min(images[label], key=shown.__getitem__))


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


def _recent_images(bank: Bank, answers: Sequence[Answer]) -> list[float]:
    """For each class, as a fading count. A class that is seen too much is answered too often."""
    counts = [0.0] * len(bank.classes)
    for age, answer in enumerate(reversed(answers)):
        counts[bank.images[answer.image].label] += FADE**age
    return counts


def _overdue(classes: Sequence[int], times: Counter[int]) -> list[int]:
    """Those that the draw has passed over for so long that they would keep an expert waiting."""
    missing = {label: max(RUN_WITHOUT_MISTAKES - times[label], 0) for label in classes}
    allowed = IMAGES_A_CLASS_WITHOUT_MISTAKES * max(len(classes), CLASSES_AT_A_TIME)
    if times.total() + sum(missing.values()) != allowed:
        return []
    return [label for label in classes if missing[label]][:CLASSES_AT_A_TIME]


def _in_play(need: Mapping[int, float], times: Counter[int], mastered: Set[int]) -> list[int]:
    """Those being learned, and new ones while there is room. Mastered ones only fill a gap."""
    learning = [label for label in need if times[label] and label not in mastered]
    room = CLASSES_AT_A_TIME - sum(times[label] < STUCK_AFTER for label in learning)
    learning += [label for label in need if not times[label] and label not in mastered][
        : max(room, 0)
    ]
    retired = sorted(filter(mastered.__contains__, need), key=need.__getitem__, reverse=True)
    return learning + retired[: max(CLASSES_AT_A_TIME - len(learning), 0)]


def _draw(
    classes: list[int], need: Mapping[int, float], confused: Mapping[int, float], chance: Random
) -> int:
    """The neediest class gets the largest chance allowed, then the next, until none is left."""
    ranked = sorted(classes, key=lambda label: (-need[label], chance.random()))
    most, left = 1 / len(classes) + LARGEST_LEAD, chance.random()
    for label in ranked:
        left -= max(most, CHANCE_IF_CONFUSED) if confused.get(label, 0) > 0.5 else most
        if left < 0:
            break
    return label


ADAPTIVE = Tutor(1, next_question, lambda _, practice: practice.max_practice)
