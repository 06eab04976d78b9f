"""A course's report: who passed, what is confused, which images are missed."""

from collections import Counter, defaultdict

from maxgrad.contract.course import LearnerCounts
from maxgrad.contract.course_report import (
    ClassReport,
    CourseReport,
    DisputedImage,
    ImageReport,
    PracticePoint,
)
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.learning.pictures import ImageUrls
from maxgrad.courses.results.answer_counts import Outcome, Tally
from maxgrad.courses.results.learner_views import confusions
from maxgrad.courses.results.studies import ArmScores, histogram, study_report

MOST_IMAGES = 100
DISPUTING_LEARNERS = 3
"""An image is disputed once this many passing learners, and most of those asked, agree."""


def course_report(
    course: CourseRecord, bank: Bank, total: Tally, urls: ImageUrls, difference: float | None = None
) -> CourseReport:
    """`difference` is one more for which a study says how many people it needs."""
    pairs: Counter[tuple[int, int]] = Counter()
    for (image, answer, _), count in total.answers.items():
        pairs[bank.images[image].label, answer] += count
    arms = [
        _arm_scores(arm.name, [outcome for outcome in total.outcomes if outcome.arm == place])
        for place, arm in enumerate(course.rules.study.arms if course.rules.study else [])
    ]
    return CourseReport(
        learners=LearnerCounts.model_validate(Counter(it.status for it in total.outcomes)),
        classes=_classes(bank, total),
        confusions=confusions(bank, pairs),
        images=_most_missed(bank, total, urls),
        disputed=_disputed(bank, total, urls),
        curve=_curve(total),
        histogram=histogram([it.score for it in total.outcomes if it.score is not None]),
        **(study_report(arms, difference)._asdict() if arms else {}),
    )


def _arm_scores(name: str, outcomes: list[Outcome]) -> ArmScores:
    return ArmScores(
        name,
        started=len(outcomes),
        scores=[outcome.score for outcome in outcomes if outcome.score is not None],
        seconds=[outcome.seconds for outcome in outcomes if outcome.seconds is not None],
    )


def _classes(bank: Bank, total: Tally) -> list[ClassReport]:
    counts: list[Counter[str]] = [Counter() for _ in bank.classes]
    for (image, answer, is_exam), count in total.answers.items():
        label = bank.images[image].label
        right = count * (answer == label)
        counts[label].update(
            asked=count, right=right, exam_asked=count * is_exam, exam_right=right * is_exam
        )
    fields = ("asked", "right", "exam_asked", "exam_right")
    return [
        ClassReport(label=name, **{field: of_class[field] for field in fields})
        for name, of_class in zip(bank.classes, counts, strict=True)
    ]


def _most_missed(bank: Bank, total: Tally, urls: ImageUrls) -> list[ImageReport]:
    asked: Counter[int] = Counter()
    wrong: dict[int, Counter[int]] = defaultdict(Counter)
    for (image, answer, _), count in sorted(total.answers.items()):
        asked[image] += count
        if answer != bank.images[image].label:
            wrong[image][answer] += count
    worst = sorted(asked, key=lambda image: (-wrong[image].total(), asked[image]))[:MOST_IMAGES]
    return [
        ImageReport(
            id=bank.images[image].id,
            label=bank.classes[bank.images[image].label],
            image_url=urls.for_owner(bank, image),
            asked=asked[image],
            missed=wrong[image].total(),
            called=bank.classes[wrong[image].most_common(1)[0][0]] if wrong[image] else None,
        )
        for image in worst
    ]


def _disputed(bank: Bank, total: Tally, urls: ImageUrls) -> list[DisputedImage]:
    return [
        DisputedImage(
            id=bank.images[image].id,
            label=bank.classes[bank.images[image].label],
            image_url=urls.for_owner(bank, image),
            resembles=bank.classes[answer],
            asked=total.passers_asked[image],
            count=count,
        )
        for (image, answer), count in total.passers_mistakes.most_common()
        if count >= DISPUTING_LEARNERS and 2 * count > total.passers_asked[image]
    ][:MOST_IMAGES]


def _curve(total: Tally) -> list[PracticePoint]:
    points = []
    for step in sorted({step for step, _ in total.first_practice}):
        right = total.first_practice[step, True]
        asked = right + total.first_practice[step, False]
        points.append(PracticePoint(step=step, asked=asked, right=right, accuracy=right / asked))
    return points
