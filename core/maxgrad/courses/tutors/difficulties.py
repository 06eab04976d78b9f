"""How hard each image and class is for a course's learners, and what they usually confuse.

A Rasch model. The log odds of a right answer are a sum of effects: the course's, the class's, the
image's, the learner's, and the learner's on that class. Each is shrunk towards zero.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import Bank
from maxgrad.courses.questions import Answer, PairQuestion

Floats = NDArray[np.float64]

# In log odds: what is expected before anyone has answered.
USUAL_EASE = 0.6
EASE_OF_A_DISTINCT_CLASS = 0.7
EASE_OF_A_TYPICAL_IMAGE = 0.1
EASE_OF_A_FIRST_IMAGE = -0.6
"""For the first image of a class that a learner meets."""

FEWEST_LEARNERS = 3
"""No figure rests on fewer people."""
ANSWERS_A_PERSON = 5
"""For a class's figure, all of one person's answers count as this many at most."""
_ROUNDS = 25
_IMAGES_OF_PRIOR = 5  # the weight of the images' usual variance, against what the answers say


@dataclass(frozen=True, eq=False)
class Difficulties:
    """A snapshot. Images and classes that came after it are past the ends of its lists."""

    ease: Sequence[float] = ()
    """For each image, the log odds that an average learner gets it right."""
    asked: Sequence[int] = ()
    """For each image, how many learners answered it."""
    classes: Sequence[float | None] = ()
    """For each class, the chance that an average learner misses an image of it."""
    confusions: Sequence[tuple[int, int]] = ()
    """Classes, each with the one that learners most often take it for."""

    def of_image(self, image: int) -> float | None:
        """The chance that an average learner misses it. None while too few have been asked."""
        if image >= len(self.asked) or self.asked[image] < FEWEST_LEARNERS:
            return None
        return round(float(chance_of(-self.ease[image])), 3)

    def of_class(self, label: int) -> float | None:
        return self.classes[label] if label < len(self.classes) else None


NO_DIFFICULTIES = Difficulties()


def chance_of(log_odds: Floats | float) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))


@lru_cache(32)
def image_ease(bank: Bank, difficulties: Difficulties) -> Floats:
    """[images], in log odds. Where the snapshot is silent, the model's margin decides."""
    ease = _ease_by_features(bank)
    known = difficulties.ease[: len(ease)]
    ease[: len(known)] = known
    return ease


def _ease_by_features(bank: Bank) -> Floats:
    """An image's margin is its likeness to its own class, less half of that to the next."""
    likeness, members = bank.features @ bank.class_directions.T, bank.members
    is_seen = members.any(1) & bank.features.any(1)
    own = np.where(members, likeness, 1).min(1)
    margins = np.where(is_seen, own - np.where(members, -1, likeness).max(1) / 2, 0)
    slots = bank.labels + 1  # empty photos have the first
    usual = np.bincount(slots, margins) / np.bincount(slots, is_seen).clip(min=1)
    typical = (margins - usual[slots]) * is_seen
    typical /= max(typical.std(), 1e-6)
    distinct = np.append(0, bank.class_ease)[slots]
    return np.asarray(
        USUAL_EASE + EASE_OF_A_DISTINCT_CLASS * distinct + EASE_OF_A_TYPICAL_IMAGE * typical
    )


def fit_difficulties(bank: Bank, learners: Iterable[Sequence[Answer]]) -> Difficulties:
    """From each learner's answers, oldest first. Only a first attempt at an image counts."""
    attempts = [first for answers in learners if (first := _first_attempts(answers))]
    if len(attempts) < FEWEST_LEARNERS:
        return NO_DIFFICULTIES
    person = np.repeat(np.arange(len(attempts)), [len(own) for own in attempts])
    image = np.array([answer.image for own in attempts for answer in own])
    is_right = np.array([answer.marking.is_right for own in attempts for answer in own])
    slots, width = bank.labels + 1, len(bank.classes) + 1
    pairs, firsts, person_class, counts = np.unique(
        person * width + slots[image], return_index=True, return_inverse=True, return_counts=True
    )
    capped = np.minimum(1, ANSWERS_A_PERSON / counts)[person_class]

    ease = _ease_by_features(bank)
    expected = ease[image]
    expected[firsts] += EASE_OF_A_FIRST_IMAGE
    course, classes, images, *_ = _fit(
        expected,
        is_right,
        _Effect(np.zeros_like(image), 1, 1.0, capped),
        _Effect(slots[image], width, 0.5, capped),
        _Effect(image, len(ease), 0.6, learns_variance=True),
        _Effect(person, len(attempts), 0.7),
        _Effect(person_class, len(pairs), 0.3),
    )
    ease += course + classes[slots] + images
    missed = chance_of(-ease) @ bank.members / bank.members.sum(0).clip(min=1)
    people = np.bincount(pairs % width, minlength=width)[1:]
    return Difficulties(
        ease=ease.round(3).tolist(),
        asked=np.bincount(image, minlength=len(ease)).tolist(),
        classes=[
            round(share, 3) if count >= FEWEST_LEARNERS else None
            for share, count in zip(missed.tolist(), people, strict=True)
        ],
        confusions=_usual_confusions(attempts),
    )


def _first_attempts(answers: Sequence[Answer]) -> list[Answer]:
    """Without pairs, which are easier, and whose second image is told with the first."""
    attempts = []
    seen: set[int] = set()
    for answer in answers:
        if answer.image not in seen and not isinstance(answer.question, PairQuestion):
            attempts.append(answer)
        seen.update(shown_in(answer))
    return attempts


def shown_in(answer: Answer) -> tuple[int, ...]:
    question = answer.question
    return (
        (question.image, question.other)
        if isinstance(question, PairQuestion)
        else (question.image,)
    )


class _Effect(NamedTuple):
    slots: NDArray[np.intp]
    """For each answer, which of the effect's values applies."""
    size: int
    variance: float
    weights: Floats | float = 1.0
    learns_variance: bool = False


def _fit(expected: Floats, is_right: NDArray[np.bool_], *effects: _Effect) -> list[Floats]:
    """The likeliest values under normal priors, by a Newton step for each effect in turn."""
    values = [np.zeros(effect.size) for effect in effects]
    variances = [effect.variance for effect in effects]
    for _ in range(_ROUNDS):
        for at, (index, size, usual_variance, weights, learns_variance) in enumerate(effects):
            chance, variance = chance_of(expected), variances[at]
            slope = np.bincount(index, weights * (is_right - chance), size) - values[at] / variance
            precision = np.bincount(index, weights * chance * (1 - chance), size) + 1 / variance
            step = (slope / precision).clip(-1, 1)
            values[at] += step
            expected = expected + step[index]
            if learns_variance:  # MacKay's update: images differ more in some courses
                measured = (1 - 1 / (precision * variance)).sum()
                spread = values[at] @ values[at] + _IMAGES_OF_PRIOR * usual_variance
                variances[at] = spread / (measured + _IMAGES_OF_PRIOR)
    return values


def _usual_confusions(attempts: Sequence[Sequence[Answer]]) -> list[tuple[int, int]]:
    """Each person has one vote a class: for what they took it for most often."""
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for own in attempts:
        counts = Counter(pair for answer in own for pair in answer.marking.confusions)
        for label, answer in dict(sorted(counts, key=counts.__getitem__)).items():
            votes[label][answer] += 1
    winners = ((label, *own.most_common(1)[0]) for label, own in sorted(votes.items()))
    return [(label, answer) for label, answer, count in winners if count >= FEWEST_LEARNERS]
