"""Tick every class in the image. The choice is those classes, in order."""

from dataclasses import dataclass

from maxgrad.contract.course_step import Sent
from maxgrad.courses.bank import Bank
from maxgrad.courses.questions.question import Marking, Question, class_index, misshapen


@dataclass(frozen=True)
class AllQuestion(Question):
    kind = "all"

    def read(self, bank: Bank, sent: Sent) -> tuple[int, ...]:
        if not isinstance(sent, list) or not all(isinstance(name, str) for name in sent):
            raise misshapen("a list of every class in the image, or [] for none")
        return tuple(sorted({class_index(bank, str(name)) for name in sent}))

    def claims(self, choice: tuple[int, ...]) -> tuple[int, ...]:
        return choice

    def mark(self, bank: Bank, choice: tuple[int, ...]) -> Marking:
        present = self.truth(bank)
        found = tuple(label for label in present if label in choice)
        missed = tuple(label for label in present if label not in choice)
        absent = tuple(label for label in choice if label not in present)
        # With more mistakes than these, nothing says which was taken for which.
        confusions = ((missed[0], absent[0]),) if len(missed) == len(absent) == 1 else ()
        return Marking(found, missed, absent, confusions)
