"""Which classes a learner has mastered, and which they still confuse."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer

RUN_WITHOUT_MISTAKES = 2
"""Right answers in a row that master a class which was in no mistake."""
RUN_AFTER_A_MISTAKE = 3
"""The same, since the last mistake in which it was the right class or the chosen one."""
MISTAKE_FADE = 0.9
OLD_MISTAKE = 0.1
"""A lone mistake that has faded to this weight, after 22 answers, counts half."""


@dataclass(frozen=True)
class Confusion:
    label: int
    answer: int
    count: int


@dataclass(frozen=True)
class Mastery:
    mastered: frozenset[int]
    """Indices into `Bank.classes`."""
    confused: tuple[Confusion, ...]
    """Mistakes made since either of their classes was last mastered, most frequent first."""


def mastery(bank: Bank, answers: Sequence[Answer]) -> Mastery:
    """From all of one learner's answers, oldest first."""
    still_needed: dict[int, int] = {}
    mistakes: Counter[tuple[int, int]] = Counter()
    for answer in answers:
        label = bank.images[answer.image].label
        if answer.marking.is_right:
            still_needed[label] = still_needed.get(label, RUN_WITHOUT_MISTAKES) - 1
            if still_needed[label] == 0:
                mistakes = Counter({pair: n for pair, n in mistakes.items() if label not in pair})
        elif label in still_needed or answer.is_exam:
            still_needed[label] = still_needed[answer.choice] = RUN_AFTER_A_MISTAKE
            mistakes[label, answer.choice] += 1
        else:  # a guess at a class's first image is no confusion
            still_needed[label] = RUN_AFTER_A_MISTAKE
    return Mastery(
        frozenset(label for label, needed in still_needed.items() if needed <= 0),
        tuple(Confusion(*pair, count) for pair, count in mistakes.most_common()),
    )


def confusion_shares(bank: Bank, answers: Sequence[Answer]) -> dict[int, float]:
    """For each class in a mistake: the share of recent mistakes that its worst pair makes."""
    pairs: defaultdict[frozenset[int], float] = defaultdict(float)
    taught: set[int] = set()
    for number, answer in enumerate(answers, 1):
        label = bank.images[answer.image].label
        if not answer.marking.is_right and (label in taught or answer.is_exam):
            pairs[frozenset((label, answer.choice))] += MISTAKE_FADE ** (len(answers) - number)
        taught.add(label)
    total = sum(pairs.values()) + OLD_MISTAKE
    worst_last = sorted(pairs, key=pairs.__getitem__)
    return {label: pairs[pair] / total for pair in worst_last for label in pair}
