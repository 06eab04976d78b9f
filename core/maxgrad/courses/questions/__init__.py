"""What a learner is asked, one kind a module. A `Question` marks its own `Answer`. Pure."""

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions.name import NameQuestion
from maxgrad.courses.questions.question import Answer, Choice, Marking, Question

__all__ = ["Answer", "Choice", "Marking", "NameQuestion", "Question", "ask"]


def ask(bank: Bank, image: int) -> Question:
    """The course's usual question about an image."""
    return NameQuestion(image)
