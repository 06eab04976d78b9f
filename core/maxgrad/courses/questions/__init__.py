"""What a learner is asked: one kind a module, and one entry in `KINDS`. Pure."""

import json
from collections.abc import Mapping
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions.all import AllQuestion
from maxgrad.courses.questions.find import FindQuestion
from maxgrad.courses.questions.name import NameQuestion
from maxgrad.courses.questions.pair import PairQuestion
from maxgrad.courses.questions.question import Answer, Choice, Marking, Question

__all__ = [
    "AllQuestion",
    "Answer",
    "Choice",
    "FindQuestion",
    "Marking",
    "NameQuestion",
    "PairQuestion",
    "Question",
    "ask",
    "choice_text",
    "marked",
    "parse_question",
    "question_text",
]

KINDS: Mapping[str, type[Question]] = {
    kind.kind: kind for kind in (NameQuestion, PairQuestion, AllQuestion, FindQuestion)
}


def ask(bank: Bank, image: int) -> Question:
    """The course's usual question about an image."""
    return KINDS[bank.contents.task](image)


def question_text(question: Question) -> str:
    """As the database keeps it, such as `name 17`."""
    return " ".join(map(str, (question.kind, *astuple(question))))


@lru_cache(maxsize=20_000)
def parse_question(text: str) -> Question:
    kind, *images = text.split()
    return KINDS[kind](*map(int, images))


def choice_text(choice: Choice) -> str:
    return json.dumps(choice, separators=(",", ":"))


@lru_cache(maxsize=20_000)  # every step reads all the learner's answers again
def marked(bank: Bank, question: str, choice: str) -> Answer:
    """A stored answer, as the bank marks it now."""
    return parse_question(question).answered(bank, _frozen(json.loads(choice)))


def _frozen(value: Any) -> Choice:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
