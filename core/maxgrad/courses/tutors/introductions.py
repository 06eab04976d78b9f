"""Showing a class before it is asked."""

from dataclasses import dataclass

import numpy as np

from maxgrad.courses.bank import NO_CLASS, Bank
from maxgrad.courses.questions import Question
from maxgrad.courses.tutors.practice import Practice
from maxgrad.courses.tutors.stages import stage_numbers, stages

MOST_IMAGES = 3


@dataclass(frozen=True)
class Introduction:
    """Every image is one of the bank's `examples`."""

    label: int
    images: tuple[int, ...]
    look_alike: int | None
    """The class that it is most easily taken for."""
    look_alike_image: int | None


def introductions(bank: Bank, practice: Practice, question: Question) -> list[Introduction]:
    """What to show before `question`, which follows `practice.answers`.

    A stage's new classes come all at once, since one class alone would be the answer. A refresher
    opens with the classes that it is about.
    """
    image, numbers = bank.images[question.image], stage_numbers(bank)
    asked = practice.knowledge(bank).asked
    if practice.focus:
        due = [] if practice.answers else focus_classes(practice)
        return [introduce(bank, practice, label) for label in due]
    stage = stages(bank)[numbers.get(image.label, 0)].classes
    new = [label for label in dict.fromkeys(stage + image.labels) if not asked[label]]
    if new:
        listed_under = {bank.images[answer.image].label for answer in practice.answers}
        opened = {0 if label == NO_CLASS else numbers[label] for label in listed_under}
        new = [label for label in new if numbers[label] not in opened]
    return [introduce(bank, practice, label) for label in new]


def focus_classes(practice: Practice) -> list[int]:
    """Those of a refresher's three worst confusions."""
    return sorted({label for pair in practice.focus[:3] for label in pair})


def introduce(bank: Bank, practice: Practice, label: int) -> Introduction:
    """The look-alike is what this learner takes it for at work, or else what earlier learners
    did, or else the class that is nearest in the bank's features."""
    examples, direction = bank.contents.examples, bank.class_directions[label]
    nearest = np.argsort(-bank.class_directions @ direction, kind="stable").tolist()
    confusions = [*practice.focus, *practice.difficulties.confusions]
    rivals = [answer for confused, answer in confusions if confused == label] + nearest
    rival = next((other for other in rivals if other != label and examples[other]), None)
    if rival is None:
        return Introduction(label, examples[label][:MOST_IMAGES], None, None)
    closest = examples[rival][int((bank.features[list(examples[rival])] @ direction).argmax())]
    return Introduction(label, examples[label][:MOST_IMAGES], rival, closest)
