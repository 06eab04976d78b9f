"""Which classes a learner has mastered, and which they still confuse.

The player has the same rule in JavaScript. `tests/mastery_cases.json` holds both to it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer

RUN_WITHOUT_MISTAKES = 2
"""Finding a class in this many images masters it, if it was in no mistake."""
RUN_AFTER_A_MISTAKE = 3
"""The same, since it was last missed or wrongly claimed. A confusion stands for as many images."""


@dataclass(frozen=True)
class Confusion:
    label: int
    answer: int
    count: int


@dataclass(frozen=True)
class Mastery:
    mastered: frozenset[int]
    """Indices into `Bank.classes`. A class that another is still taken for is not mastered."""
    confused: tuple[Confusion, ...]
    """What each class was taken for in its latest three images, most frequent first."""


def mastery(bank: Bank, answers: Sequence[Answer]) -> Mastery:
    """From all of one learner's answers, oldest first."""
    needed = [RUN_WITHOUT_MISTAKES] * len(bank.classes)
    shown = [0] * len(bank.classes)
    counts: Counter[tuple[int, int]] = Counter()
    stands_until: dict[tuple[int, int], int] = {}
    for answer in answers:
        found, missed, false_alarms, confusions, *_ = answer.marking
        if missed and not answer.is_exam and not all(shown[label] for label in missed):
            false_alarms = confusions = ()  # a guess at a class's first image is only a miss
        for label in {*found, *missed}:
            shown[label] += 1
            needed[label] -= 1
        for label in missed + false_alarms:
            needed[label] = RUN_AFTER_A_MISTAKE
        for pair in confusions:
            counts[pair] += 1
            stands_until[pair] = shown[pair[0]] + RUN_AFTER_A_MISTAKE
    standing = [pair for pair in counts if shown[pair[0]] < stands_until[pair]]
    standing.sort(key=counts.__getitem__, reverse=True)
    found_enough = frozenset(label for label, count in enumerate(needed) if count <= 0)
    return Mastery(
        found_enough - {answer for _, answer in standing},
        tuple(Confusion(*pair, counts[pair]) for pair in standing),
    )
