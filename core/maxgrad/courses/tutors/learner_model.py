"""How likely one learner is to get an image right, judged by their own answers.

In log odds: the image's ease, plus the learner's skill, plus their skill on its class. A skill is
how much better than expected their recent answers were, shrunk while those are few.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.mastery import mastery
from maxgrad.courses.questions import Answer, PairQuestion
from maxgrad.courses.tutors.difficulties import (
    EASE_OF_A_FIRST_IMAGE,
    Difficulties,
    Floats,
    chance_of,
    image_ease,
    shown_in,
)

FADE = 0.95
"""What is left of an answer's weight after each later one."""
CLASS_FADE = 0.85
"""The same for the skill on a class, after each later answer about that class."""
SHRINKAGE = 3.0
CLASS_SHRINKAGE = 2.0


class Knowledge:
    """Lists have an entry for each class. Only the skills and `mastery` include exams."""

    def __init__(self, bank: Bank, difficulties: Difficulties, answers: Sequence[Answer]) -> None:
        count = len(bank.classes)
        self.mastery = mastery(bank, answers)
        self.shown: Counter[int] = Counter()
        """How often each image was shown."""
        self.asked = [0] * count
        self.lead = [0] * count
        """Up one for each time that it was found, and down one for each miss, to no less than 0."""
        self.best_lead = [0] * count
        self._labels, self._ease = bank.labels, image_ease(bank, difficulties)
        self._expected = _expected(bank, difficulties)
        self._surprise = self._weight = 0.0
        self._class_surprise, self._class_weight = [0.0] * count, [0.0] * count
        for answer in answers:
            self.add(answer)

    def add(self, answer: Answer) -> None:
        found, missed, false_alarms, confusions, *_ = marking = answer.marking
        usual, first = self._expected[answer.image]
        present = {*found, *missed}
        invented = set(false_alarms).difference(chosen for _, chosen in confusions)
        chance = usual if all(self.asked[label] for label in present) else first
        if isinstance(answer.question, PairQuestion):
            chance = (1 + chance) / 2
        self._surprise = FADE * self._surprise + marking.is_right - chance
        self._weight = FADE * self._weight + chance * (1 - chance)
        for label in present | invented:
            is_right = label not in missed and label not in invented
            surprise, weight = self._class_surprise[label], self._class_weight[label]
            self._class_surprise[label] = CLASS_FADE * surprise + is_right - chance
            self._class_weight[label] = CLASS_FADE * weight + chance * (1 - chance)
            if not answer.is_exam:
                self.asked[label] += label in present
                self.lead[label] = max(self.lead[label] + (1 if is_right else -1), 0)
                self.best_lead[label] = max(self.best_lead[label], self.lead[label])
        if not answer.is_exam:
            self.shown.update(shown_in(answer))

    def chance_of_right(self, images: NDArray[np.intp] | Sequence[int]) -> Floats:
        skills = np.array(self._class_surprise) / (np.array(self._class_weight) + CLASS_SHRINKAGE)
        skills += EASE_OF_A_FIRST_IMAGE * (np.array(self.asked) == 0)
        skills = np.append(skills, 0)  # the last is for `NO_CLASS`
        skill = self._surprise / (self._weight + SHRINKAGE)
        return chance_of(self._ease[images] + skill + skills[self._labels[images]])


@lru_cache(32)
def _expected(bank: Bank, difficulties: Difficulties) -> list[list[float]]:
    """For each image, an average learner's chance: as a rule, and if it is its class's first."""
    ease = image_ease(bank, difficulties)[:, None] + np.array([0, EASE_OF_A_FIRST_IMAGE])
    return list(chance_of(ease).tolist())
