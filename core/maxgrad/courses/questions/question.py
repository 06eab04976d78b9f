"""What every kind of question does, and what an answer to one is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, ClassVar, NamedTuple

from maxgrad.contract.codes import Code
from maxgrad.contract.course_step import Sent
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.bank import Bank

Choice = Any
"""What a learner chose: numbers, or tuples of them, with classes as indices into `Bank.classes`.
Each kind of question has its own form. None is "not sure"."""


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
    is_unsure: bool = False
    """Wrong, even where there was nothing to miss."""

    @property
    def is_right(self) -> bool:
        return not (self.missed or self.false_alarms or self.is_unsure)

    @property
    def credit(self) -> float:
        """From 0 to 1: the share found, of all that was there or was claimed."""
        mistakes = len(self.missed) + len(self.false_alarms) - len(self.confusions)
        return len(self.found) / (len(self.found) + mistakes) if mistakes else float(self.is_right)


@dataclass(frozen=True)
class Question(ABC):
    """Its fields are indices into `Bank.images`."""

    kind: ClassVar[str]
    """As the database spells it."""
    image: int

    @abstractmethod
    def read(self, bank: Bank, sent: Sent) -> Choice:
        """The choice in a request's `answer`, which is not null. Raises if it does not fit."""

    @abstractmethod
    def claims(self, choice: Choice) -> tuple[int, ...]:
        """The classes that a choice names."""

    @abstractmethod
    def mark(self, bank: Bank, choice: Choice) -> Marking:
        """By the labels that the bank has now."""

    def truth(self, bank: Bank) -> tuple[int, ...]:
        """The classes that a right answer names."""
        return bank.images[self.image].labels

    def is_void(self, bank: Bank) -> bool:
        """Whether a correction has taken it out of the course."""
        return bank.images[self.image].is_struck

    def answered(
        self, bank: Bank, choice: Choice, is_exam: bool = False, at: float = 0.0
    ) -> "Answer":
        if choice is None:
            return Answer(self, None, Marking(missed=self.truth(bank), is_unsure=True), is_exam, at)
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

    @property
    def claims(self) -> tuple[int, ...]:
        return () if self.choice is None else self.question.claims(self.choice)


def class_index(bank: Bank, name: str) -> int:
    """A page that was open while a class was renamed still sends its old name."""
    if name in bank.classes:
        return bank.classes.index(name)
    if name in bank.contents.aliases:
        return bank.contents.aliases[name]
    close = get_close_matches(name[:100], bank.classes, n=1)
    remedy = f"Did you mean '{close[0]}'?" if close else "Send one of the session's 'classes'."
    raise MaxgradError(Code.UNKNOWN_CLASS, f"'{name[:100]}' is no class here. {remedy}")


def misshapen(expected: str) -> MaxgradError:
    return MaxgradError(Code.INVALID_REQUEST, f"In this course, 'answer' is {expected}.")
