"""Name the image's one class. The choice is that class."""

from dataclasses import dataclass

from maxgrad.contract.course_step import Sent
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions.question import Marking, Question, class_index, misshapen


@dataclass(frozen=True)
class NameQuestion(Question):
    kind = "name"

    def read(self, bank: Bank, sent: Sent) -> int:
        if not isinstance(sent, str):
            raise misshapen("the name of one class")
        return class_index(bank, sent)

    def claims(self, choice: int) -> tuple[int, ...]:
        return (choice,)

    def mark(self, bank: Bank, choice: int) -> Marking:
        label = bank.images[self.image].label
        if choice == label:
            return Marking(found=(label,))
        return Marking((), (label,), (choice,), ((label, choice),))
