"""An exam of a set size: drawn whole, and passed by its score."""

from collections import Counter
from collections.abc import Collection
from random import Random

from maxgrad.courses.bank import Bank
from maxgrad.courses.grading.exam_plan import ExamPlan
from maxgrad.courses.grading.scores import Score


def exam_size(bank: Bank, wanted: int) -> int:
    """The most questions, up to `wanted`, in which no class has two more than another.

    A class with no exam image is left out.
    """
    counts = [len(images) for images in bank.contents.exam if images]
    fewest = min(counts, default=0)
    return min(wanted, sum(min(count, fewest + 1) for count in counts) + _empties(bank, wanted))


def draw_exam(
    bank: Bank, wanted: int, seen: Counter[int], seed: str, critical: Collection[int] = ()
) -> tuple[int, ...]:
    """In each class, the images seen least. They are shuffled as a whole, never in rounds."""
    chance = Random(seed)

    def least_seen_first(images: tuple[int, ...]) -> list[int]:
        return sorted(chance.sample(images, len(images)), key=seen.__getitem__)

    queues = [least_seen_first(images) for images in bank.contents.exam if images]
    drawn = least_seen_first(bank.contents.empty_exam)[: _empties(bank, wanted)]
    each, extra = divmod(exam_size(bank, wanted) - len(drawn), len(queues))
    drawn += [image for queue in queues for image in queue[:each]]
    # The odd questions go to classes with an unseen image left, and to those asked least so far.
    longer = [queue for queue in chance.sample(queues, len(queues)) if len(queue) > each]
    longer.sort(key=lambda queue: (seen[queue[each]], sum(seen[image] for image in queue)))
    longer.sort(key=lambda queue: bank.images[queue[0]].label not in critical)
    drawn += [queue[each] for queue in longer[:extra]]
    return tuple(chance.sample(drawn, len(drawn)))


def passes(bank: Bank, plan: ExamPlan, score: Score) -> bool:
    return (
        score.share >= plan.pass_mark
        and all(score.class_share(label) >= (plan.class_pass_mark or 0) for label in score.photos)
        and all(score.class_share(it) >= plan.pass_mark for it in plan.critical if score.photos[it])
        and not _is_indiscriminate(bank, score)
    )


def _empties(bank: Bank, wanted: int) -> int:
    """Photos of nothing are asked as often as a class is."""
    return min(len(bank.contents.empty_exam), wanted // (len(bank.classes) + 1))


def _is_indiscriminate(bank: Bank, score: Score) -> bool:
    """Claiming nothing, or everything, can score well where classes are rare, or common."""
    if bank.contents.task == "name":
        return False
    claims = score.found.total() + score.false_alarms.total()
    claimed_all = bool(score.false_alarms) and claims == score.asked * len(bank.classes)
    return bool(score.missed and not score.found) or (bank.contents.task == "all" and claimed_all)
