"""Drawing an exam, grading it, counting attempts, and what a small bank cannot give."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import NormalDist

from maxgrad.contract.base import Notice
from maxgrad.contract.course import ExamRules
from maxgrad.contract.course_session import ClassScore, ExamResult
from maxgrad.courses.bank import Bank
from maxgrad.courses.records import AnswerRecord

REFRESHER_SECONDS = 28 * 24 * 3600
"""This long after a pass, a learner has all their attempts again."""
FEWEST_FOR_A_CLASS_MARK = 5  # with fewer questions, one slip costs a class 25 points or more

_Z = NormalDist().inv_cdf(0.975)


def exam_size(bank: Bank, wanted: int) -> int:
    """The most questions, up to `wanted`, in which no class has two more than another.

    A class with no exam image is left out.
    """
    counts = [len(images) for images in bank.contents.exam if images]
    fewest = min(counts, default=0)
    return min(wanted, sum(min(count, fewest + 1) for count in counts))


def draw_exam(bank: Bank, wanted: int, seen: Counter[int], seed: str) -> tuple[int, ...]:
    """In each class, the images seen least. They are shuffled as a whole, never in rounds."""
    chance = Random(seed)
    queues = [
        sorted(chance.sample(images, len(images)), key=seen.__getitem__)
        for images in bank.contents.exam
        if images
    ]
    each, extra = divmod(exam_size(bank, wanted), len(queues))
    drawn = [image for queue in queues for image in queue[:each]]
    # The odd questions go to classes with an unseen image left, and to those asked least so far.
    longer = [queue for queue in chance.sample(queues, len(queues)) if len(queue) > each]
    longer.sort(key=lambda queue: (seen[queue[each]], sum(seen[image] for image in queue)))
    drawn += [queue[each] for queue in longer[:extra]]
    return tuple(chance.sample(drawn, len(drawn)))


def grade(bank: Bank, rules: ExamRules, answers: Sequence[AnswerRecord]) -> ExamResult:
    asked, right = [0] * len(bank.classes), [0] * len(bank.classes)
    for answer in answers:
        label = bank.images[answer.image].label
        asked[label] += 1
        right[label] += answer.is_right
    score = sum(right) / len(answers)
    weakest = min(hits / count for hits, count in zip(right, asked, strict=True) if count)
    return ExamResult(
        score=score,
        right=sum(right),
        asked=len(answers),
        interval=wilson_interval(sum(right), len(answers)),
        passed=score >= rules.pass_mark and weakest >= (rules.class_pass_mark or 0),
        classes={
            name: ClassScore(right=right[label], asked=asked[label])
            for label, name in enumerate(bank.classes)
        },
    )


def wilson_interval(right: int, asked: int) -> list[float]:
    centre = (right + _Z**2 / 2) / (asked + _Z**2)
    reach = _Z * math.sqrt(right * (asked - right) / asked + _Z**2 / 4) / (asked + _Z**2)
    return [round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)]


def attempts_used(begun: Sequence[float], passed: Sequence[float], now: float) -> int:
    """From when exams began and when they were passed: those since the latest renewal."""
    renewed = -math.inf
    for moment in sorted(passed):
        if moment >= renewed and moment + REFRESHER_SECONDS <= now:
            renewed = moment + REFRESHER_SECONDS
    return sum(moment >= renewed for moment in begun)


def exam_warnings(bank: Bank, rules: ExamRules) -> list[Notice]:
    """For a bank with at least one exam image."""
    counts = dict(zip(bank.classes, map(len, bank.contents.exam), strict=True))
    missing = [name for name, count in counts.items() if not count]
    counts = {name: count for name, count in counts.items() if count}
    size, scarcest = exam_size(bank, rules.size), min(counts, key=counts.__getitem__)
    each = size // len(counts)
    cause = f"the bank holds out only {counts[scarcest]} of '{scarcest}'"
    remedy = "Add images to the dataset, or run the job with a larger 'holdout'."
    found = {}
    if missing:
        names = ", ".join(f"'{name}'" for name in missing[:10]) + ", …" * (len(missing) > 10)
        found["class_not_examined"] = (
            f"No exam can ask about {names}: the bank has no held-out image of them. {remedy}"
        )
    if size < rules.size:
        found["exam_shortened"] = (
            f"The exam has {size} questions, not {rules.size}: it asks about each class equally "
            f"often, and {cause}. {remedy}"
        )
    if each == 0:
        found["exam_skips_classes"] = (
            f"Each exam asks about only {size} of the {len(counts)} classes. To cover them all, "
            f"set 'exam.size' to {len(counts)} or more."
        )
    fresh = sum(counts.values()) // size
    fresh = min(fresh, counts[scarcest] // each) if each else fresh
    if fresh < rules.attempts:
        found["attempts_repeat_images"] = (
            f"Only {fresh} of the {rules.attempts} attempts can use images that the learner has "
            f"not seen, since {cause}. {remedy} You can also lower 'exam.size' or 'exam.attempts'."
        )
    if rules.class_pass_mark and each < FEWEST_FOR_A_CLASS_MARK:
        found["class_pass_mark_unreliable"] = (
            f"'class_pass_mark' judges a class on as few as {max(each, 1)} questions, where luck "
            f"decides much. It needs {FEWEST_FOR_A_CLASS_MARK} for each class: an exam of "
            f"{FEWEST_FOR_A_CLASS_MARK * len(counts)} questions, and as many held-out images."
        )
    return [Notice(code=code, detail=detail) for code, detail in found.items()]
