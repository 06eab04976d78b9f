"""What the adaptive tutor does with learners who follow a simple script."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.tutors.banks import JOB, drawn_bank
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer
from maxgrad.courses.tutors import TUTORS, Practice
from maxgrad.courses.tutors.difficulties import fit_difficulties

SESSIONS = 300
DRAWS = 100
COURSES = 6
EARLIER_LEARNERS = 50

Script = Callable[[int, int, Random], int]
"""From the right class and the number of classes, the answer."""

SCRIPTS: dict[str, Script] = {
    "always right": lambda label, count, chance: label,
    "confuses two": lambda label, count, chance: chance.randrange(2) if label < 2 else label,
    "calls one the other": lambda label, count, chance: max(label, 1),
    "guesses": lambda label, count, chance: chance.randrange(count),
    "always the first": lambda label, count, chance: 0,
}


def labels_shown(script: str, classes: int) -> list[list[int]]:
    """For each of many sessions."""
    bank = drawn_bank(classes)
    sessions = (_session(bank, script, number) for number in range(SESSIONS))
    return [[int(bank.labels[answer.image]) for answer in it.answers] for it in sessions]


def largest_guessers_lead() -> float:
    """Of every script, with two to five classes. A short run finds the two likeliest cases, and
    fresh sessions measure them, since the largest of many noisy figures would be too high."""
    cases = [(script, classes) for script in SCRIPTS for classes in range(2, 6)]
    cases.sort(key=lambda case: best_guessers_lead(*case, range(2)))
    return max(best_guessers_lead(*case, range(2, 26)) for case in cases[-2:])


def best_guessers_lead(script: str, classes: int, sessions: range) -> float:
    """In points above chance, for a guesser who knows the tutor and all the earlier answers.

    The likeliest next class is found by drawing it many times, and scored on fresh draws.
    """
    bank, hits = drawn_bank(classes), []
    for number in sessions:
        whole = _session(bank, script, number)
        for done in range(number % 4, len(whole.answers), 4):
            so_far = replace(whole, answers=whole.answers[:done])
            seeds = (replace(so_far, seed=f"{number} {draw}") for draw in range(2 * DRAWS))
            coming = bank.labels[[TUTORS["adaptive"].next_question(bank, it).image for it in seeds]]
            hits.append(np.mean(coming[DRAWS:] == np.bincount(coming[:DRAWS]).argmax()))
    return 100 * (float(np.mean(hits)) - 1 / classes)


def share_of_missed_images(classes: int) -> tuple[float, float]:
    """Among the first ten images of a course's first learner, and of one after fifty others."""
    shares = [list(_course_with_hard_images(drawn_bank(classes), seed)) for seed in range(COURSES)]
    return fmean(it[0] for it in shares), fmean(it[-1] for it in shares)


def _course_with_hard_images(bank: Bank, seed: int) -> Iterator[float]:
    images, count = range(len(bank.images)), len(bank.classes)
    hard, earlier = set(Random(seed).sample(images, len(images) // 3)), []

    def choose(image: int) -> int:
        return (bank.images[image].label + (image in hard)) % count

    for number in range(EARLIER_LEARNERS + 1):
        start = Practice(JOB, f"{seed} {number}", difficulties=fit_difficulties(bank, earlier))
        earlier.append(answers := practise(bank, start, choose))
        yield fmean(answer.image in hard for answer in answers[:10])


def practise(bank: Bank, practice: Practice, choose: Callable[[int], int]) -> list[Answer]:
    """Until the tutor ends it. `choose` takes an image."""
    answers: list[Answer] = []
    while question := TUTORS["adaptive"].next_question(bank, replace(practice, answers=answers)):
        answers.append(question.answered(bank, choose(question.image)))
    return answers


def _session(bank: Bank, script: str, number: int) -> Practice:
    practice, chance = Practice(JOB, str(number)), Random(number)

    def choose(image: int) -> int:
        return SCRIPTS[script](bank.images[image].label, len(bank.classes), chance)

    return replace(practice, answers=practise(bank, practice, choose))
