"""Name the image's one class."""

from dataclasses import dataclass
from typing import Any

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions.question import Marking, Question, class_index


@dataclass(frozen=True)
class NameQuestion(Question):
    def read(self, bank: Bank, sent: Any) -> int:
        return class_index(bank, sent)

    def spell(self, bank: Bank, choice: int) -> str:
        return bank.classes[choice]

    def mark(self, bank: Bank, choice: int) -> Marking:
        label = bank.images[self.image].label
        if choice == label:
            return Marking(found=(label,))
        return Marking((), (label,), (choice,), ((label, choice),))
