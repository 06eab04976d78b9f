"""Name the image's class, with an image of the class that it is confused with beside it."""

from dataclasses import dataclass

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions.name import NameQuestion


@dataclass(frozen=True)
class PairQuestion(NameQuestion):
    kind = "pair"
    other: int

    def classes(self, bank: Bank) -> list[int]:
        """In the bank's order, which does not tell which image is which."""
        return sorted(bank.images[image].label for image in (self.image, self.other))

    def is_void(self, bank: Bank) -> bool:
        own, other = bank.images[self.image], bank.images[self.other]
        return own.is_struck or other.is_struck or own.label == other.label
