"""Many classes are learned a few at a time: group by group, and look-alikes together."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from maxgrad.courses.bank import Bank
from maxgrad.courses.tutors.images import teachable
from maxgrad.courses.tutors.practice import Practice

LARGEST_STAGE = 6
LEAD_TO_MOVE_ON = 2
"""A stage ends once each class has had this many more right answers than wrong ones."""
IMAGES_TO_MOVE_ON = (3, 10)
"""Or so many images, within this range, that staying would leave no room for the last stage."""
SHARE_FOR_STAGES = 0.6
"""Of `max_practice`. Classes that are through still come up in their stage, and take the rest."""


class Stage(NamedTuple):
    classes: tuple[int, ...]
    group: str | None


@lru_cache(32)
def stages(bank: Bank) -> list[Stage]:
    """Every class is in one. None has a single class, which would be its own answer."""
    groups = {name: list(own) for name, own in bank.contents.groups.items() if len(own) > 1}
    grouped = {label for own in groups.values() for label in own}
    others = [label for label in range(len(bank.classes)) if label not in grouped]
    found = [
        Stage(classes, name)
        for name, own in [*groups.items(), (None, others)]
        for classes in _look_alikes_together(bank, own)
    ]
    if len(found) > 1 and len(others) == 1:
        found[-2:] = [found[-2]._replace(classes=(*found[-2].classes, *others))]
    return found


@lru_cache(32)
def stage_numbers(bank: Bank) -> dict[int, int]:
    """By class."""
    return {label: number for number, stage in enumerate(stages(bank)) for label in stage.classes}


def _look_alikes_together(bank: Bank, classes: Sequence[int]) -> list[tuple[int, ...]]:
    """Even parts. Each starts from the class that is least like the rest, so that none is left
    over at the end, and takes the classes most like those that it has."""
    left, parts = list(classes), []
    likeness = bank.class_directions @ bank.class_directions.T
    for parts_left in range(math.ceil(len(left) / LARGEST_STAGE), 0, -1):
        size = math.ceil(len(left) / parts_left)
        part = [left.pop(int(likeness[np.ix_(left, left)].sum(0).argmin()))]
        while len(part) < size:
            part.append(left.pop(int(likeness[np.ix_(part, left)].sum(0).argmax())))
        parts.append(tuple(sorted(part)))
    return parts


def current_stage(bank: Bank, practice: Practice) -> Stage | None:
    """None once the learner is through them all, and in a refresher."""
    numbers = stage_numbers(bank)
    waiting = [] if practice.focus else unfinished(bank, practice, teachable(bank, practice.job))
    return stages(bank)[min(numbers[label] for label in waiting)] if waiting else None


def unfinished(bank: Bank, practice: Practice, classes: Iterable[int]) -> list[int]:
    """Those of `classes` that keep the learner in their stage."""
    known, (fewest, most) = practice.knowledge(bank), IMAGES_TO_MOVE_ON
    enough = min(max(SHARE_FOR_STAGES * practice.max_practice // len(bank.classes), fewest), most)
    return [
        label
        for label in classes
        if known.best_lead[label] < LEAD_TO_MOVE_ON and known.asked[label] < enough
    ]


def current_group(bank: Bank, practice: Practice) -> str | None:
    """The group that the adaptive tutor has reached."""
    stage = current_stage(bank, practice) if bank.contents.groups else None
    return stage.group if stage else None


def classes_met(bank: Bank, practice: Practice) -> int:
    """How many classes the learner has practised, in any session."""
    return sum(map(bool, practice.knowledge(bank).asked))
