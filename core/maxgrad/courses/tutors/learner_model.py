"""How likely one learner is to get an image right, judged by their own answers.

In log odds: the image's ease, plus the learner's skill, plus their skill on its class. As in Elo's
ratings, each answer moves the skills by how far it was from what was expected.
"""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.mastery import Runs
from maxgrad.courses.questions import Answer, PairQuestion
from maxgrad.courses.resuming import copied
from maxgrad.courses.tutors.difficulties import (
    EASE_OF_A_FIRST_IMAGE,
    Difficulties,
    Floats,
    chance_of,
    image_ease,
    shown_in,
)

FADE = 0.95
"""What is left of an answer's weight after each later one: people learn, and forget."""
CLASS_FADE = 0.85
"""The same for the skill on a class, after each later answer about that class."""
CAUTION = 2.5
"""A skill moves by the surprise, over this plus the weight of the answers so far."""
LONGEST_LEAD = 3
"""So many misses in a row undo any earlier success on a class."""


class Knowledge:
    """Lists have an entry for each class. `shown`, `asked` and `best_lead` leave out exams."""

    def __init__(self, bank: Bank, difficulties: Difficulties) -> None:
        count = len(bank.classes)
        self.shown: Counter[int] = Counter()
        """How often each image was shown."""
        self.asked = [0] * count
        self.lead = [0] * count
        """From 0: up one for each time that it was found, and down one for each mistake."""
        self.best_lead = [0] * count
        self._bank, self._ease = bank, image_ease(bank, difficulties)
        self._skill = self._weight = 0.0
        # One more, the last, for `NO_CLASS`.
        self._class_skill, self._class_weight = [0.0] * (count + 1), [0.0] * (count + 1)
        self._runs = Runs(count)
        self.mastery = self._runs.mastery()

    def after(self, answers: Iterable[Answer]) -> Self:
        later = copied(self)
        later._runs = copied(self._runs)
        for answer in answers:
            later._add(answer)
        later.mastery = later._runs.mastery()
        return later

    def _add(self, answer: Answer) -> None:
        self._runs.add(answer)
        marking, chance = answer.marking, self.chance_of_right(answer.image)
        if isinstance(answer.question, PairQuestion) or self.shown[answer.image]:
            chance = (1 + chance) / 2  # a guess or a memory may do
        weight = chance * (1 - chance)
        self._weight = FADE * self._weight + weight
        self._skill += (marking.credit - chance) / (CAUTION + self._weight)
        present = {*marking.found, *marking.missed}
        invented = set(marking.false_alarms).difference(it for _, it in marking.confusions)
        for label in present | invented:
            is_right = label not in marking.missed and label not in invented
            self._class_weight[label] = CLASS_FADE * self._class_weight[label] + weight
            self._class_skill[label] += (is_right - chance) / (CAUTION + self._class_weight[label])
            self.lead[label] = min(max(self.lead[label] + (1 if is_right else -1), 0), LONGEST_LEAD)
            if not answer.is_exam:
                self.asked[label] += label in present
                self.best_lead[label] = max(self.best_lead[label], self.lead[label])
        if not answer.is_exam:
            self.shown.update(shown_in(answer))

    def chance_of_right(self, image: int) -> float:
        """If it is asked next."""
        shown = self._bank.images[image]
        log_odds = self._ease.item(image) + self._skill + self._class_skill[shown.label]
        if not all(self.asked[label] for label in shown.labels):
            log_odds += EASE_OF_A_FIRST_IMAGE
        return 1 / (1 + math.exp(-log_odds))

    def chances_of_right(self, images: NDArray[np.intp], labels: NDArray[np.intp]) -> Floats:
        """Of finding each of `labels` in the image beside it, once the class has been taught."""
        return chance_of(self._ease[images] + self._skill + np.array(self._class_skill)[labels])
