"""Which image of a class to show: typical ones first, and harder ones as the learner gets them."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from maxgrad.courses.bank import Bank
from maxgrad.courses.tutors.difficulties import Difficulties, image_ease
from maxgrad.courses.tutors.practice import Practice

LEVELS_FROM = (0.5, 0.75)
"""The easier half of a class's images is level 0, and the hardest quarter is level 2."""
ACCURACY_FOR_LEVELS = (0.7, 0.85)
"""One level for all classes: a class that alone got hard images would spread into the others."""
JUDGED_ON = 12
"""The latest answers, with two wrong ones added so that a short run is not enough."""
WARM_UP, CLASS_WARM_UP = 10, 2
"""A learner's first images, and the first of each class, are of level 0."""


def next_image(bank: Bank, practice: Practice, label: int) -> int:
    """Of those shown least, the first at the learner's level, or else at the nearest level."""
    known, level = practice.knowledge(bank), 0
    latest = practice.latest(JUDGED_ON)
    if len(latest) >= WARM_UP and known.asked[label] >= CLASS_WARM_UP:
        accuracy = sum(answer.marking.credit for answer in latest) / (len(latest) + 2)
        level = bisect(ACCURACY_FOR_LEVELS, accuracy)
    levels = _levels(bank, practice.difficulties, practice.job)[label]
    return min(levels, key=lambda image: (known.shown[image], abs(levels[image] - level)))


def image_without(bank: Bank, practice: Practice, label: int, others: Sequence[int]) -> int | None:
    """Of the empty photos and the images of `others`, one that looks as if it held the class."""
    listed = bank.contents.practice[practice.job]
    images = [*bank.contents.empty_practice, *(image for it in others for image in listed[it])]
    images = [image for image in images if label not in bank.images[image].labels]
    likeness = dict(zip(images, bank.features[images] @ bank.class_directions[label], strict=True))
    shown = practice.knowledge(bank).shown
    return min(images, key=lambda image: (shown[image], -likeness[image]), default=None)


@lru_cache(32)
def teachable(bank: Bank, job: str) -> list[int]:
    """The classes that have practice images."""
    return [label for label, images in enumerate(_images(bank, job)) if images]


@lru_cache(32)
def _levels(bank: Bank, difficulties: Difficulties, job: str) -> list[dict[int, int]]:
    """For each class: its images in the teacher's order, each with its level. 0 is the easiest."""
    ease, levels = image_ease(bank, difficulties), []
    for images in _images(bank, job):
        ranks = np.argsort(-ease[list(images)], kind="stable").argsort()
        own = np.searchsorted(LEVELS_FROM, (ranks + 0.5) / len(ranks))
        levels.append(dict(zip(images, own.tolist(), strict=True)))
    return levels


def _images(bank: Bank, job: str) -> list[Sequence[int]]:
    """A class that always comes with another is taught by the images listed under that one."""
    listed = bank.contents.practice[job]
    every = np.array([image for images in listed for image in images], dtype=np.intp)
    return [
        images or every[bank.members[every, label]].tolist() for label, images in enumerate(listed)
    ]
