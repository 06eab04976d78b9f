"""What every kind of question does, and what an answer to one is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank

Choice = Any
"""What a learner chose, with classes as indices into `Bank.classes`. Each kind has its own form."""


class Marking(NamedTuple):
    """How one answer did. Each field has a class once for each time that it applies.

    Tutors, mastery, exams and reports read only this, so they work for every kind of question.
    """

    found: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    false_alarms: tuple[int, ...] = ()
    """Claimed, and not there."""
    confusions: tuple[tuple[int, int], ...] = ()
    """A missed class, with the false alarm that it was taken for."""

    @property
    def is_right(self) -> bool:
        return not self.missed and not self.false_alarms

    @property
    def credit(self) -> float:
        """From 0 to 1: the share found, of all that was there or was claimed."""
        mistakes = len(self.missed) + len(self.false_alarms) - len(self.confusions)
        return len(self.found) / (len(self.found) + mistakes) if mistakes else 1.0


@dataclass(frozen=True)
class Question(ABC):
    image: int
    """An index into `Bank.images`."""

    @abstractmethod
    def read(self, bank: Bank, sent: Any) -> Choice:
        """The choice in a request's `answer`. Raises if it does not fit this question."""

    @abstractmethod
    def spell(self, bank: Bank, choice: Choice) -> Any:
        """The choice with its classes by name, as `read` takes it."""

    @abstractmethod
    def mark(self, bank: Bank, choice: Choice) -> Marking:
        """By the labels that the bank has now."""

    def answered(
        self, bank: Bank, choice: Choice, is_exam: bool = False, at: float = 0.0
    ) -> "Answer":
        return Answer(self, choice, self.mark(bank, choice), is_exam, at)


class Answer(NamedTuple):
    question: Question
    choice: Choice
    marking: Marking
    is_exam: bool
    at: float
    """Seconds since 1970."""

    @property
    def image(self) -> int:
        return self.question.image


def class_index(bank: Bank, name: str) -> int:
    if name not in bank.classes:
        close = get_close_matches(name[:100], bank.classes, n=1)
        remedy = f"Did you mean '{close[0]}'?" if close else "Send one of the session's 'classes'."
        raise MaxgradError(Code.UNKNOWN_CLASS, f"'{name[:100]}' is no class here. {remedy}")
    return bank.classes.index(name)
