"""Which classes a learner has mastered, and which they still confuse.

The player has the same rule in JavaScript. `tests/mastery_cases.json` holds both to it.
"""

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
    runs = Runs(len(bank.classes))
    for answer in answers:
        runs.add(answer)
    return runs.mastery()


class Runs:
    """What the rule keeps of the answers so far."""

    def __init__(self, classes: int) -> None:
        self.needed = [RUN_WITHOUT_MISTAKES] * classes
        self.shown = [0] * classes
        self.counts: dict[tuple[int, int], int] = {}
        self.stands_until: dict[tuple[int, int], int] = {}

    def add(self, answer: Answer) -> None:
        found, missed, false_alarms, confusions, *_ = answer.marking
        if not answer.is_exam and not all(self.shown[label] for label in missed):
            false_alarms = confusions = ()  # a guess at a class's first image is only a miss
        for label in {*found, *missed}:
            self.shown[label] += 1
            self.needed[label] -= 1
        for label in missed + false_alarms:
            self.needed[label] = RUN_AFTER_A_MISTAKE
        for pair in confusions:
            self.counts[pair] = self.counts.get(pair, 0) + 1
            self.stands_until[pair] = self.shown[pair[0]] + RUN_AFTER_A_MISTAKE

    def mastery(self) -> Mastery:
        standing = [pair for pair, end in self.stands_until.items() if self.shown[pair[0]] < end]
        standing.sort(key=self.counts.__getitem__, reverse=True)
        found_enough = frozenset(label for label, count in enumerate(self.needed) if count <= 0)
        return Mastery(
            found_enough - {answer for _, answer in standing},
            tuple(Confusion(*pair, self.counts[pair]) for pair in standing),
        )
