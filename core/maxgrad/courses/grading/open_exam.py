"""An exam that goes on until its verdict is clear.

It asks the classes in shuffled rounds until the learner's accuracy is likely to be over the mark.
Before it passes them, it settles every doubt about a single class.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

from scipy.special import betaincc

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.exam_plan import ExamPlan, ExamPool, exam_pool
from maxgrad.courses.grading.scores import Score

FEWEST = 12
"""Questions before any verdict, on the learner or on a critical class."""
USUAL_MOST = 60
PASSES_AT, FAILS_AT = 0.92, 0.05
"""How likely it must be that the learner's accuracy is over the mark. At 0.9, someone who is
right 70% of the time would pass one of three attempts just over one time in ten."""
LEAD, TRAIL = 2, 3
"""A class that was missed is asked until its right answers lead or trail by this many."""
_MOST_FOR_EACH_CLASS = 3


class Point(NamedTuple):
    """What a learner must show of one class: that they see it, or that they see it is absent."""

    label: int
    is_present: bool


@lru_cache(maxsize=20_000)
def chance_over(mark: float, right: float, asked: int) -> float:
    """That the accuracy is over `mark`, from a flat prior."""
    return float(betaincc(right + 1, asked - right + 1, mark))


@lru_cache(maxsize=100)
def flawless_run(mark: float) -> int:
    """The right answers in a row that pass. No run makes a mark of 100% likely, so it is capped."""
    runs = range(FEWEST, USUAL_MOST)
    return next((run for run in runs if chance_over(mark, run, run) >= PASSES_AT), USUAL_MOST)


@dataclass(frozen=True)
class OpenExam:
    bank: Bank
    plan: ExamPlan

    @cached_property
    def pool(self) -> ExamPool:
        return exam_pool(self.bank)

    @cached_property
    def fewest(self) -> int:
        """With which it can be passed."""
        run, holding = flawless_run(self.plan.pass_mark), self.pool.holding
        each = [min(len(it), run if n in self.plan.critical else 1) for n, it in enumerate(holding)]
        for_classes = sum(each) if self.bank.contents.task == "name" else max(each)
        return min(max(run, for_classes), self.most)

    @cached_property
    def most(self) -> int:
        # A higher mark takes longer to tell from a learner's accuracy.
        usual = USUAL_MOST * flawless_run(self.plan.pass_mark) // FEWEST
        most = max(usual, _MOST_FOR_EACH_CLASS * len(self.bank.classes))
        return min(most + usual * len(self.plan.critical), len(self.pool.images))

    def verdict(self, score: Score) -> bool | None:
        """Whether the learner passes. None while the exam goes on."""
        is_last = score.asked >= self.most or self.pool.images <= score.images
        if score.asked < FEWEST and not is_last:
            return None
        overall = self._against_mark(score.credit, score.asked, has_more=not is_last)
        points = self._points if overall else self._points_missed(score)
        judged = {overall, *(self._judge(point, score, is_last) for point in points)}
        return False if False in judged else None if None in judged else True

    def would_stand(self, score: Score) -> bool:
        """Whether a pass holds on what is left of its exam: fewer answers are no fault."""
        points = self._points_missed(score)
        return bool(self._against_mark(score.credit, score.asked, has_more=False)) and all(
            self._judge(point, score, is_last=True) for point in points
        )

    def next_image(self, score: Score, seen: Counter[int], chance: Random) -> int:
        """While there is no verdict. `seen` counts the learner's earlier exams."""
        doubts: list[Point] = []
        if self._against_mark(score.credit, score.asked, has_more=True):
            doubts = [it for it in self._points if self._judge(it, score, is_last=False) is None]
        # Some questions still come from the rounds, or a learner could tell which class is asked.
        doubt = chance.choice([*doubts, None])
        images = self._images_left(doubt, score) if doubt else self._next_in_round(score, chance)
        return min(chance.sample(images, len(images)), key=seen.__getitem__)

    @cached_property
    def _points(self) -> list[Point]:
        counts = list(enumerate(map(len, self.pool.holding)))
        points = [Point(label, True) for label, count in counts if count]
        if self.bank.contents.task == "all":  # or ticking a common class every time could pass
            points += [Point(it, False) for it, count in counts if count < len(self.pool.images)]
        return points

    def _points_missed(self, score: Score) -> list[Point]:
        absent = score.false_alarms if self.bank.contents.task == "all" else ()
        return [*(Point(it, True) for it in score.missed), *(Point(it, False) for it in absent)]

    def _against_mark(self, right: float, asked: int, has_more: bool) -> bool | None:
        mark = self.plan.pass_mark
        if right == asked > 0:
            return True if asked >= flawless_run(mark) or not has_more else None
        if asked < FEWEST and has_more:
            return None
        chance = chance_over(mark, right, asked)
        return True if chance >= PASSES_AT else None if has_more and chance >= FAILS_AT else False

    def _judge(self, point: Point, score: Score, is_last: bool) -> bool | None:
        label, is_critical = point.label, point.is_present and point.label in self.plan.critical
        asked, right = score.photos[label], score.class_credit[label]
        if not point.is_present:
            asked = score.asked - asked
            right = asked - score.false_alarms[label]
        if right == asked > 0 and not is_critical:
            return True
        lead, has_more = 2 * right - asked, not is_last and bool(self._images_left(point, score))
        if lead <= -TRAIL:
            return False
        if is_critical:
            return self._against_mark(right, asked, has_more)
        is_enough = right > 0 and right / asked >= (self.plan.class_pass_mark or 0)
        if is_enough and lead >= (LEAD if has_more else 0):
            return True
        return None if has_more else False

    def _images_left(self, point: Point, score: Score) -> Sequence[int]:
        holding = self.pool.holding[point.label]
        images = holding if point.is_present else sorted(self.pool.images.difference(holding))
        return [image for image in images if image not in score.images]

    def _next_in_round(self, score: Score, chance: Random) -> Sequence[int]:
        """A round has at least `FEWEST` questions, so that its last ones cannot be worked out."""
        queues = [*self.pool.holding, self.pool.empty]
        asked = [*(score.photos[label] for label in range(len(queues) - 1)), score.empty_photos]
        left = [n for n, queue in enumerate(queues) if not score.images.issuperset(queue)]
        each = math.ceil(FEWEST / sum(map(bool, queues)))
        round_ends = (min(asked[n] for n in left) // each + 1) * each
        [chosen] = chance.choices(left, [max(round_ends - asked[n], 0) for n in left])
        return [image for image in queues[chosen] if image not in score.images]
