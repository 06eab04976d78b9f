"""How likely one learner is to name each class rightly, judged by their own answers.

A logistic regression on five numbers a class. `python -m benchmarks.tutors` fits its weights.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer

FADE = 0.93
"""What is left of an answer's weight after each later one."""

WEIGHTS = {
    "constant": 0.44,
    "odds of being right": 0.38,
    "odds of being right about this class": 0.63,
    "not yet taught": -0.61,
    "ease of the class": 0.62,
}
_WEIGHTS = np.array(list(WEIGHTS.values()))


def evidence(bank: Bank, answers: Sequence[Answer]) -> NDArray[np.float64]:
    """[classes, len(WEIGHTS)]. Calling a moth a butterfly counts against both classes."""
    count = len(bank.classes)
    right, wrong, is_taught = [0.0] * count, [0.0] * count, [False] * count
    all_right = all_wrong = 0.0
    for number, answer in enumerate(answers, 1):
        label, weight = bank.images[answer.image].label, FADE ** (len(answers) - number)
        if not is_taught[label]:  # a guess, which says little of the learner
            is_taught[label] = not answer.is_exam
        elif answer.marking.is_right:
            right[label] += weight
            all_right += weight
        else:
            wrong[label] += weight
            wrong[answer.choice] += weight
            all_wrong += weight
    columns = np.ones((len(WEIGHTS), count))
    columns[1] = np.log1p(all_right) - np.log1p(all_wrong)
    columns[2] = np.log1p(right) - np.log1p(wrong)
    columns[3] -= is_taught
    columns[4] = bank.class_ease
    return columns.T


def chance_of_right(bank: Bank, answers: Sequence[Answer]) -> NDArray[np.float64]:
    """[classes]: for the next image of each."""
    odds_against: NDArray[np.float64] = np.exp(-evidence(bank, answers) @ _WEIGHTS)
    return 1 / (1 + odds_against)
