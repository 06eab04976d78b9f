"""What the adaptive tutor does with learners who follow a simple script."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from maxgrad.courses.tutors import TUTORS, Practice
from tests.core.courses.banks import made_up_bank

SESSIONS = 300
DRAWS = 100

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
    bank = made_up_bank(tuple("abcde"[:classes]))
    return [
        [int(bank.labels[t.image]) for t in _session(bank, script, n).answers]
        for n in range(SESSIONS)
    ]


def best_guessers_lead(script: str, classes: int, sessions: int = 20) -> float:
    """In points above chance, for a guesser who knows the tutor and all the earlier answers.

    The likeliest next class is found by drawing it many times, and scored on fresh draws.
    """
    bank, hits = made_up_bank(tuple("abcde"[:classes])), []
    for number in range(sessions):
        whole = _session(bank, script, number)
        for done in range(number % 4, len(whole.answers), 4):
            so_far = replace(whole, answers=whole.answers[:done])
            seeds = (replace(so_far, seed=f"{number} {draw}") for draw in range(2 * DRAWS))
            coming = bank.labels[[TUTORS["adaptive"].next_question(bank, it).image for it in seeds]]
            hits.append(np.mean(coming[DRAWS:] == np.bincount(coming[:DRAWS]).argmax()))
    return 100 * (float(np.mean(hits)) - 1 / classes)


def _session(bank, script: str, number: int) -> Practice:
    practice, chance = Practice("job", str(number)), Random(number)
    while (question := TUTORS["adaptive"].next_question(bank, practice)) is not None:
        answer = SCRIPTS[script](bank.images[question.image].label, len(bank.classes), chance)
        practice = replace(practice, answers=[*practice.answers, question.answered(bank, answer)])
    return practice
