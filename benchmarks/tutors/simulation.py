"""Simulated learners, who see through another backbone than the teacher, under two tutors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.tutors.banks import JOB
from benchmarks.tutors.exams import sit
from maxgrad.contract.course import ExamRules
from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.exam_plan import rules_as_plan
from maxgrad.courses.grading.open_exam import OpenExam
from maxgrad.courses.questions import Answer, PairQuestion, Question
from maxgrad.courses.tutors import TUTORS, Practice, readiness
from maxgrad.courses.tutors.difficulties import shown_in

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
"""Images. A pair is two."""
MOST_IMAGES = 120


class Learner:
    """Answers by a vote of remembered images. The same seed gives the same learner."""

    def __init__(self, bank: Bank, features: NDArray, seed: int) -> None:
        chance = np.random.default_rng(seed)
        seen = features[:, chance.random(features.shape[1]) < chance.uniform(*NOTICED)]
        seen = seen - seen.mean(0)
        self._seen = seen / np.linalg.norm(seen, axis=1, keepdims=True)
        self._bank, self._labels, self._exam = bank, bank.labels, bank.contents.exam
        self._is_missed = iter(chance.random(MOST_IMAGES) < chance.uniform(*MISSED))
        self._retention = chance.uniform(*RETENTION)
        self._memory = np.zeros((len(seen), len(bank.classes)))
        self._known = 1e-12 * chance.random(self._memory.shape)  # guesses, before any memory
        held_out = [image for images in self._exam for image in images]
        for label in np.flatnonzero(chance.random(len(bank.classes)) < KNOWN_CLASS):
            members = np.setdiff1d(np.flatnonzero(self._labels == label), held_out)
            self._known[:, label] += self._votes(chance.choice(members, 10)).mean(1)

    def name(self, image: int) -> int:
        return int((self._known[image] + self._memory[image]).argmax())

    def answer(self, question: Question) -> Answer:
        choice = self.name(question.image)
        if isinstance(question, PairQuestion):
            images, classes = [question.image, question.other], question.classes(self._bank)
            votes = (self._known[images] + self._memory[images])[:, classes]
            odds = votes[:, 1] / votes[:, 0]
            choice = classes[int(odds[0] > odds[1])]
        return question.answered(self._bank, choice)

    def learn(self, image: int) -> None:
        self._memory *= self._retention
        if not next(self._is_missed):
            self._memory[:, self._labels[image]] += self._votes([image])[:, 0]

    def accuracy(self) -> NDArray:
        """[classes], on the held-out images."""
        is_right = (self._known + self._memory).argmax(1) == self._labels
        return np.array([is_right[list(images)].mean() for images in self._exam])

    def _votes(self, images: Sequence[int]) -> NDArray:
        return np.exp(SHARPNESS * self._seen @ self._seen[images].T)


def after_lesson(bank: Bank, learner: Learner, order: Random | None) -> NDArray:
    """The accuracy after the teacher's first images, shuffled by `order`."""
    lesson = list(bank.contents.lessons[JOB][:COMPARED_AT])
    for image in order.sample(lesson, len(lesson)) if order else lesson:
        learner.learn(image)
    return learner.accuracy()


class Taught(NamedTuple):
    accuracy: NDArray
    """After `COMPARED_AT` images. A learner whose practice ended sooner has practised on."""
    questions: int
    """Until the tutor ended practice."""
    is_ready: bool
    passes: bool
    """The first attempt, straight after practice."""


def under_adaptive_tutor(bank: Bank, learner: Learner, seed: int) -> Taught:
    practice, images, accuracy, ending = Practice(JOB, str(seed)), 0, None, None
    while ending is None or accuracy is None:
        if (question := TUTORS["adaptive"].next_question(bank, practice)) is None:
            if ending is None:
                exam = OpenExam(bank, rules_as_plan(bank, ExamRules()))
                passes, _ = sit(exam, learner.name, Counter(), Random(seed))
                ending = len(practice.answers), readiness(bank, practice).is_ready, passes
            practice = replace(practice, more=len(practice.answers))
            continue
        answer = learner.answer(question)
        practice = replace(practice, answers=[*practice.answers, answer])
        for image in shown_in(answer):
            learner.learn(image)
            if (images := images + 1) == COMPARED_AT:
                accuracy = learner.accuracy()
    return Taught(accuracy, *ending)
