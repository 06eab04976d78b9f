"""The image to show beside a mistake."""

from collections.abc import Sequence

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer

LOOK_ALIKE_SHARE = 0.5
"""An image must resemble a look-alike class at least this much, against its own."""


def compare_image(bank: Bank, image: int, chosen: int, answers: Sequence[Answer]) -> int | None:
    """The image of the class `chosen` that looks most like `image`; None if it has none.

    It is one of the class's examples, or one that `answers` have taught, so it tells no answer.
    """
    taught = [t.image for t in answers if not t.is_exam and bank.images[t.image].label == chosen]
    candidates = [*bank.contents.examples[chosen], *taught]
    if not candidates:
        return None
    return candidates[int((bank.features[candidates] @ bank.features[image]).argmax())]


def is_look_alike(bank: Bank, image: int, chosen: int) -> bool:
    """Whether the image really resembles the class `chosen`, and the mistake was no mere slip."""
    likeness = bank.class_directions @ bank.features[image]
    return bool(likeness[chosen] > max(LOOK_ALIKE_SHARE * likeness[bank.images[image].label], 0))
