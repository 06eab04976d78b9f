"""A course's report: who passed, what is confused, which images are missed."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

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
from maxgrad.courses.grading.exam_plan import exam_pool
from maxgrad.courses.learning.pictures import ImageUrls
from maxgrad.courses.learning.step_view import in_words
from maxgrad.courses.results.answer_counts import Outcome, Tally
from maxgrad.courses.results.learner_views import confusions
from maxgrad.courses.results.studies import ArmScores, histogram, study_report
from maxgrad.courses.tutors import Difficulties

MOST_IMAGES = 100
DISPUTING_LEARNERS = 3
"""An image is disputed once this many passing learners, and most of those asked, agree."""


@dataclass(frozen=True)
class Report:
    course: CourseRecord
    bank: Bank
    total: Tally
    difficulties: Difficulties
    urls: ImageUrls | None
    """None for a viewer, who is shown no image: its label would be an exam's answer."""

    def whole(self, difference: float | None = None) -> CourseReport:
        """`difference` is one more for which a study says how many people it needs."""
        outcomes, study = self.total.outcomes, self.course.rules.study
        arms = [
            _arm_scores(arm.name, [outcome for outcome in outcomes if outcome.arm == index])
            for index, arm in enumerate(study.arms if study else [])
        ]
        return CourseReport(
            learners=LearnerCounts.model_validate(Counter(it.status for it in outcomes)),
            classes=self._classes(),
            confusions=confusions(self.bank, self.total.confusions),
            images=self._most_missed(self.urls) if self.urls else [],
            disputed=self._disputed(self.urls) if self.urls else [],
            curve=self._curve(),
            histogram=histogram([it.score for it in outcomes if it.score is not None]),
            **(study_report(arms, difference)._asdict() if arms else {}),
        )

    def _classes(self) -> list[ClassReport]:
        fields = ("asked", "right", "exam_asked", "exam_right", "false_alarms")
        return [
            ClassReport(
                label=name,
                difficulty=self.difficulties.of_class(label),
                **{field: self.total.classes[label, field] for field in fields},
            )
            for label, name in enumerate(self.bank.classes)
        ]

    def _most_missed(self, urls: ImageUrls) -> list[ImageReport]:
        worst = sorted(
            self.total.images.items(), key=lambda it: (-it[1].missed, it[1].asked, it[0])
        )
        return [
            ImageReport(
                **self._about(image, urls),
                asked=counts.asked,
                missed=counts.missed,
                called=self.bank.classes[_commonest(counts.called)] if counts.called else None,
                difficulty=self.difficulties.of_image(image),
            )
            for image, counts in worst[:MOST_IMAGES]
        ]

    def _disputed(self, urls: ImageUrls) -> list[DisputedImage]:
        found = [
            DisputedImage(
                **self._about(image, urls),
                resembles=self.bank.classes[label],
                asked=counts.asked,
                count=count,
            )
            for image, counts in sorted(self.total.passers.items())
            for label, count in counts.called.most_common(1)
            if count >= DISPUTING_LEARNERS and 2 * count > counts.asked
            if not self.bank.images[image].is_confirmed
        ]
        return sorted(found, key=lambda it: -it.count)[:MOST_IMAGES]

    def _about(self, image: int, urls: ImageUrls) -> dict[str, Any]:
        return {
            "id": self.bank.images[image].id,
            "label": in_words(self.bank, self.bank.images[image].labels),
            "image_url": urls.for_owner(self.bank, image),
            "is_exam": image in exam_pool(self.bank).unseen,
        }

    def _curve(self) -> list[PracticePoint]:
        points, counts = [], self.total.first_practice
        for step in sorted({step for step, _ in counts}):
            right = counts[step, True]
            asked = right + counts[step, False]
            points.append(
                PracticePoint(step=step, asked=asked, right=right, accuracy=right / asked)
            )
        return points


def _commonest(counts: Counter[int]) -> int:
    return max(sorted(counts), key=counts.__getitem__)


def _arm_scores(name: str, outcomes: list[Outcome]) -> ArmScores:
    return ArmScores(
        name,
        started=sum(outcome.status != "invited" for outcome in outcomes),
        scores=[outcome.score for outcome in outcomes if outcome.score is not None],
        seconds=[outcome.seconds for outcome in outcomes if outcome.seconds is not None],
    )
