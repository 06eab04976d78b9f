"""The rules of one exam, which no later version of the course changes, and what it may ask."""

from dataclasses import dataclass
from functools import lru_cache

from pydantic import BaseModel, ConfigDict

from maxgrad.contract.course import ExamRules
from maxgrad.courses.bank import Bank, ByClass


class ExamPlan(BaseModel):
    """A session stores this."""

    model_config = ConfigDict(frozen=True)

    pass_mark: float
    class_pass_mark: float | None = None
    critical: frozenset[int] = frozenset()
    valid_days: int | None = None
    images: tuple[int, ...] | None = None
    """A fixed exam's questions. With None, the exam goes on until its verdict is clear."""


def rules_as_plan(bank: Bank, rules: ExamRules) -> ExamPlan:
    """A fixed exam's images are still to be drawn."""
    return ExamPlan(
        pass_mark=rules.pass_mark,
        class_pass_mark=rules.class_pass_mark,
        critical=frozenset(n for n, name in enumerate(bank.classes) if name in rules.critical),
        valid_days=rules.valid_days,
    )


@dataclass(frozen=True)
class ExamPool:
    unseen: frozenset[int]
    """The images that no tutor shows."""
    images: frozenset[int]
    """Those, and the practice images of a class that has none of those."""
    holding: ByClass
    """For each class, the `images` that it is in."""
    empty: tuple[int, ...]


@lru_cache(maxsize=32)
def exam_pool(bank: Bank) -> ExamPool:
    contents = bank.contents
    unseen = frozenset(
        image for images in (*contents.exam, contents.empty_exam) for image in images
    )
    taught = {it for lesson in contents.practice.values() for images in lesson for it in images}
    holding = tuple(
        own or spare
        for own, spare in zip(_holding(bank, unseen), _holding(bank, taught), strict=True)
    )
    return ExamPool(unseen, unseen.union(*holding), holding, contents.empty_exam)


def _holding(bank: Bank, images: frozenset[int] | set[int]) -> ByClass:
    found: list[list[int]] = [[] for _ in bank.classes]
    for image in sorted(images):
        for label in bank.images[image].labels:
            found[label].append(image)
    return tuple(map(tuple, found))
