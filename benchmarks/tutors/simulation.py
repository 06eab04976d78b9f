"""Simulated learners, who see through another backbone than the teacher, under two tutors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom

from benchmarks.tutors.banks import JOB
from maxgrad.courses.bank import Bank
from maxgrad.courses.tutors import TUTORS, Practice

NOTICED = (0.05, 0.5)
"""The range of the share of the features that a learner attends to."""
MISSED = (0.0, 0.3)
"""The range of the chance that feedback is missed."""
RETENTION = (0.95, 1.0)
"""The range of what is left of a memory after each later image."""
KNOWN_CLASS = 0.15
"""The chance that a learner knows a class already, as if from ten images that never fade."""
SHARPNESS = 10.0
COMPARED_AT = 40
LONGEST_FIXED = 90
DEFAULTS = Practice(JOB, "")


class Learner:
    """Answers by a vote of remembered images. The same seed gives the same learner."""

    def __init__(self, bank: Bank, features: NDArray, seed: int) -> None:
        chance = np.random.default_rng(seed)
        seen = features[:, chance.random(features.shape[1]) < chance.uniform(*NOTICED)]
        seen = seen - seen.mean(0)
        self._seen = seen / np.linalg.norm(seen, axis=1, keepdims=True)
        self._labels, self._exam = bank.labels, bank.contents.exam
        self._is_missed = iter(chance.random(LONGEST_FIXED) < chance.uniform(*MISSED))
        self._retention = chance.uniform(*RETENTION)
        self._memory = np.zeros((len(seen), len(bank.classes)))
        self._known = 1e-12 * chance.random(self._memory.shape)  # guesses, before any memory
        held_out = [image for images in self._exam for image in images]
        for label in np.flatnonzero(chance.random(len(bank.classes)) < KNOWN_CLASS):
            members = np.setdiff1d(np.flatnonzero(self._labels == label), held_out)
            self._known[:, label] += self._votes(chance.choice(members, 10)).mean(1)

    def answer(self, image: int) -> int:
        """And then get the feedback."""
        answer = int((self._known[image] + self._memory[image]).argmax())
        self._memory *= self._retention
        if not next(self._is_missed):
            self._memory[:, self._labels[image]] += self._votes([image])[:, 0]
        return answer

    def accuracy(self) -> NDArray:
        """[classes], on the held-out images."""
        is_right = (self._known + self._memory).argmax(1) == self._labels
        return np.array([is_right[list(images)].mean() for images in self._exam])

    def _votes(self, images: Sequence[int]) -> NDArray:
        return np.exp(SHARPNESS * self._seen @ self._seen[images].T)


@dataclass(frozen=True)
class Outcome:
    """One learner under both tutors."""

    mean_gain: float
    weakest_gain: float
    adaptive_length: int
    adaptive_pass: float
    fixed_pass: NDArray
    """The chance of passing after 1, 2, … images in the fixed order."""


def compare_tutors(bank: Bank, features: NDArray, seed: int) -> Outcome:
    learner, fixed = Learner(bank, features, seed), []
    for image in bank.contents.lessons[JOB][:LONGEST_FIXED]:
        learner.answer(image)
        fixed.append(learner.accuracy())
    practice = replace(DEFAULTS, seed=str(seed))
    # No class pass mark of 1 is ever likely, so only a flawless learner stops early.
    equally_long = replace(practice, max_practice=COMPARED_AT, class_pass_mark=1)
    _, adaptive = _follow(bank, Learner(bank, features, seed), equally_long)
    length, at_the_end = _follow(bank, Learner(bank, features, seed), practice)
    return Outcome(
        100 * (adaptive.mean() - fixed[COMPARED_AT - 1].mean()),
        100 * (adaptive.min() - fixed[COMPARED_AT - 1].min()),
        length,
        float(_chance_of_passing(at_the_end.mean())),
        _chance_of_passing(np.mean(fixed, axis=1)),
    )


def _follow(bank: Bank, learner: Learner, practice: Practice) -> tuple[int, NDArray]:
    while (question := TUTORS["adaptive"].next_question(bank, practice)) is not None:
        practice = replace(
            practice,
            answers=[*practice.answers, question.answered(bank, learner.answer(question.image))],
        )
    return len(practice.answers), learner.accuracy()


def _chance_of_passing(accuracy: NDArray) -> NDArray:
    needed = np.ceil(DEFAULTS.pass_mark * DEFAULTS.exam_size)
    return binom.sf(needed - 1, DEFAULTS.exam_size, accuracy)
