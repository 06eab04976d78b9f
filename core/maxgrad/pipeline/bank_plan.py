"""Which of a dataset's images go into a course's bank, and for what. Pure, and without torch."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from maxgrad.courses.bank import NO_CLASS, Use
from maxgrad.pipeline.bank_examples import typical_images

IMAGES_FOR_EACH_USE = 600
"""Practice gets about this many, and the exam as many held-out ones."""
FEWEST_A_CLASS, MOST_A_CLASS = 6, 60
EXAM_SHARE = 0.5
"""Beyond what the job held out, the exam takes no more of a class than this."""
EXAMPLES_A_CLASS = 3
IMAGES_FOR_EACH_EXAMPLE = 5
"""An example is never asked, so a small class can spare only one."""
SPARE_IMAGES, FEWEST_SPARE_A_CLASS, SPARE_SHARE = 150, 2, 1 / 3
PRACTICE_BEFORE_SPARE = 8
"""A class keeps images for gold tasks only once it has this many to practise."""

_TAUGHT = ("lesson", "practice", "example")


@dataclass(frozen=True)
class Candidate:
    label: int
    """The class that it would be listed under."""
    family: int
    """Related images, such as views of one lesion, are all taught or all examined."""
    picture: int
    """Nearly identical images share this, and the bank takes one of them."""
    use: Use | None = None
    """What it serves in the bank already, or served once. Then it gets no other use."""
    is_held_out: bool = False
    is_suspect: bool = False
    """The job lists it as a likely wrong label."""
    is_doubted: bool = False
    """The model gets it wrong: fair in an exam, and a poor image to learn from."""
    is_augmented: bool = False
    has_other_classes: bool = False


@dataclass(frozen=True)
class BankPlan:
    """Indices of the candidates to add."""

    exam: list[int]
    examples: list[int]
    spare: list[int]
    teachable: list[int]
    """All that practice may take, shuffled."""


def images_a_class(classes: int) -> int:
    return min(max(IMAGES_FOR_EACH_USE // classes, FEWEST_A_CLASS), MOST_A_CLASS)


def listed_under(labels: Sequence[Sequence[int]]) -> list[int]:
    """For each image, one of its classes, so that the classes get even shares."""
    chosen, counts = [NO_CLASS] * len(labels), Counter[int]()
    for image in sorted(range(len(labels)), key=lambda image: len(labels[image])):
        chosen[image] = min(labels[image], key=counts.__getitem__, default=NO_CLASS)
        counts[chosen[image]] += 1
    return chosen


def plan_bank(
    candidates: Sequence[Candidate],
    vectors: NDArray[np.float32],
    has: Mapping[Use, Counter[int]],
    exam_wanted: Mapping[int, int],
    keeps_spare: bool,
) -> BankPlan:
    """`has` counts the bank's images by use and class. `exam_wanted` has every class."""
    free = _free(candidates)
    classes = len(exam_wanted.keys() - {NO_CLASS})
    chooser = _Chooser(candidates, free)
    sizes = sum(has.values(), chooser.sizes(free))

    # The job's own held-out images go first: they cost practice nothing.
    each = images_a_class(classes)
    room = Counter({it: max(wanted, each) for it, wanted in exam_wanted.items()})
    chooser.take("exam", room - has["exam"], sizes, lambda it: it.is_held_out)
    examined = has["exam"] + chooser.sizes(chooser.chosen["exam"])
    share = Counter({it: int(EXAM_SHARE * size) for it, size in sizes.items()})
    chooser.take(
        "exam", Counter(exam_wanted) - examined, share - examined, lambda it: not it.is_augmented
    )

    if keeps_spare:
        left = has["lesson"] + has["practice"] + chooser.sizes(chooser.teachable())
        keep = PRACTICE_BEFORE_SPARE + EXAMPLES_A_CLASS
        share = Counter({it: min(int(SPARE_SHARE * n), n - keep) for it, n in left.items()})
        room = Counter(dict.fromkeys(left, max(SPARE_IMAGES // classes, FEWEST_SPARE_A_CLASS)))
        chooser.take(
            "spare",
            room - has["spare"],
            share - has["spare"],
            lambda it: not (it.is_doubted or it.is_augmented),
        )

    teachable = chooser.teachable()
    examples = _examples(candidates, vectors, teachable, has["example"])
    return BankPlan(
        exam=chooser.chosen["exam"],
        examples=examples,
        spare=chooser.chosen["spare"],
        teachable=[it for it in teachable if it not in examples],
    )


def fill(
    labels: Mapping[int, int], offered: Iterable[int], has: Counter[int], each: int
) -> list[int]:
    """The first of `offered` that bring each class up to `each` images."""
    counts, taken = has.copy(), []
    for image in offered:
        if counts[labels[image]] < each:
            counts[labels[image]] += 1
            taken.append(image)
    return taken


def _free(candidates: Sequence[Candidate]) -> list[int]:
    """Those with no use yet, one of each picture, shuffled."""
    pictures, free = {it.picture for it in candidates if it.use}, []
    for index in Random(0).sample(range(len(candidates)), len(candidates)):
        it = candidates[index]
        if not (it.use or it.is_suspect or it.picture in pictures):
            pictures.add(it.picture)
            free.append(index)
    return free


class _Chooser:
    """Gives whole families to the exam or to gold tasks. The others are left for teaching."""

    def __init__(self, candidates: Sequence[Candidate], free: Sequence[int]) -> None:
        self._candidates, self._free = candidates, free
        self.chosen: dict[Use, list[int]] = {"exam": [], "spare": []}
        self._sides = {it.family: it.use for it in candidates if it.use}
        self._sides |= {it.family: "practice" for it in candidates if it.use in _TAUGHT}
        self._families: dict[int, list[int]] = defaultdict(list)
        for index in free:
            self._families[candidates[index].family].append(index)

    def sizes(self, indices: Iterable[int]) -> Counter[int]:
        return Counter(self._candidates[it].label for it in indices)

    def take(
        self, use: Use, room: Counter[int], share: Counter[int], suits: Callable[[Candidate], bool]
    ) -> None:
        """Up to `room` images of each class, from families that cost it no more than `share`."""
        chosen, share = set(self.chosen[use]), share.copy()
        for family, members in self._families.items():
            fit = [it for it in members if it not in chosen and suits(self._candidates[it])]
            if not self.sizes(fit) & room or self._sides.get(family, use) != use:
                continue
            if family not in self._sides:
                cost = self.sizes(it for it in members if not self._candidates[it].is_held_out)
                if any(count > share[label] for label, count in cost.items()):
                    continue
                share.subtract(cost)
                self._sides[family] = use
            for index in fit:
                if room[label := self._candidates[index].label] > 0:
                    room[label] -= 1
                    self.chosen[use].append(index)

    def teachable(self) -> list[int]:
        """Augmented copies only where a class has too few plain photos."""
        left = {
            index: it
            for index in self._free
            if self._sides.get((it := self._candidates[index]).family, "practice") == "practice"
            and not (it.is_doubted or it.is_held_out)
        }
        plain = Counter(it.label for it in left.values() if not it.is_augmented)
        return [
            n for n, it in left.items() if not it.is_augmented or plain[it.label] < FEWEST_A_CLASS
        ]


def _examples(
    candidates: Sequence[Candidate],
    vectors: NDArray[np.float32],
    teachable: Sequence[int],
    has: Counter[int],
) -> list[int]:
    labels, examples = np.array([it.label for it in candidates]), []
    offered = np.array(teachable, dtype=np.intp)
    classes = np.setdiff1d(labels, [NO_CLASS])
    means = np.stack([vectors[labels == label].mean(0) for label in classes])
    for label in classes:
        rows = offered[labels[offered] == label]
        count = min(math.ceil(len(rows) / IMAGES_FOR_EACH_EXAMPLE), EXAMPLES_A_CLASS) - has[label]
        if count > 0:
            alone = np.array([row for row in rows if not candidates[row].has_other_classes])
            rows = alone if len(alone) >= 2 * count else rows
            examples += typical_images(
                vectors, labels == label, means[classes != label], rows, count
            )
    return examples
