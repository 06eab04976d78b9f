"""Tap each object in the photo, and name it. The choice is the taps, each as (x, y, class)."""

from dataclasses import dataclass
from typing import NamedTuple

from maxgrad.contract.course_step import Sent, Tap
from maxgrad.courses.bank import Bank, BankObject
from maxgrad.courses.questions.question import Marking, Question, class_index, misshapen

MARGIN = 0.01
SMALLEST_TARGET = 0.07
"""A box reaches `MARGIN` further on each side, and is at least this wide and high: a fingertip."""

Point = tuple[float, float, int]


class Finds(NamedTuple):
    found: frozenset[int]
    """Indices into the image's objects."""
    hits: tuple[bool, ...]
    """For each tap, whether it lies in a box of its class."""


@dataclass(frozen=True)
class FindQuestion(Question):
    kind = "find"

    def read(self, bank: Bank, sent: Sent) -> tuple[Point, ...]:
        taps = [tap for tap in sent or () if isinstance(tap, Tap)]
        if not isinstance(sent, list) or len(taps) < len(sent):
            raise misshapen('a list of taps such as {"x": 0.4, "y": 0.7, "label": …}, or []')
        return tuple((round(it.x, 4), round(it.y, 4), class_index(bank, it.label)) for it in taps)

    def claims(self, choice: tuple[Point, ...]) -> tuple[int, ...]:
        return tuple(label for _, _, label in choice)

    def truth(self, bank: Bank) -> tuple[int, ...]:
        return tuple(box.label for box in bank.images[self.image].objects)

    def finds(self, bank: Bank, choice: tuple[Point, ...]) -> Finds:
        """A tap finds one object. Where boxes overlap, the taps find as many as they can."""
        boxes = bank.images[self.image].objects
        reached = [
            [n for n, box in enumerate(boxes) if box.label == label and _holds(box, x, y)]
            for x, y, label in choice
        ]
        finder: dict[int, int] = {}

        def assign(tap: int, tried: set[int]) -> bool:
            for box in reached[tap]:
                if box not in tried:
                    tried.add(box)
                    if box not in finder or assign(finder[box], tried):
                        finder[box] = tap
                        return True
            return False

        for tap in range(len(choice)):
            assign(tap, set())
        return Finds(frozenset(finder), tuple(map(bool, reached)))

    def mark(self, bank: Bank, choice: tuple[Point, ...]) -> Marking:
        boxes, finds = bank.images[self.image].objects, self.finds(bank, choice)
        missed = [box for n, box in enumerate(boxes) if n not in finds.found]
        strays = [tap for tap, is_hit in zip(choice, finds.hits, strict=True) if not is_hit]
        confusions, unexplained = [], list(missed)
        for x, y, label in strays:
            if misnamed := next((box for box in unexplained if _holds(box, x, y)), None):
                unexplained.remove(misnamed)
                confusions.append((misnamed.label, label))
        return Marking(
            tuple(boxes[n].label for n in sorted(finds.found)),
            tuple(box.label for box in missed),
            tuple(label for _, _, label in strays),
            tuple(confusions),
        )


def _holds(box: BankObject, x: float, y: float) -> bool:
    return _within(box.x, box.width, x) and _within(box.y, box.height, y)


def _within(start: float, length: float, point: float) -> bool:
    return abs(point - start - length / 2) <= max(length / 2 + MARGIN, SMALLEST_TARGET / 2)
