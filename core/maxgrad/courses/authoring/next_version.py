"""A course's record after a revision, as a pure function of the record and the two banks."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import JsonValue

from maxgrad.contract.course import MAX_PRACTICE, ExamRules
from maxgrad.contract.course_version import CourseRevision
from maxgrad.courses.authoring.fitness import with_bank, with_known_classes
from maxgrad.courses.bank import Bank, BankImage
from maxgrad.courses.course_record import CourseRecord


class NextVersion(NamedTuple):
    course: CourseRecord
    before: dict[str, JsonValue]
    """What the revision replaced."""


def next_version(
    course: CourseRecord, revision: CourseRevision, old: Bank, new: Bank, folder: str
) -> NextVersion:
    """Raises if the course would be unfit to take. `folder` is where `new` will lie."""
    names = _changed(old.classes, new.classes)
    ids = _changed(*([image.id for image in bank.images] for bank in (old, new)))
    replaced = revision.model_dump(
        include={"tutor", "feedback", "max_practice", "job"}, exclude_none=True
    )
    rules = course.rules.model_copy(
        update={
            "guide": course.guide.following(names, ids),
            "exam": with_known_classes(revised_exam(course, revision, names), new.classes),
            "max_practice": _fitting_practice(course, old, new),
            **replaced,
        }
    )
    before = course.rules.model_dump(
        mode="json", include={*replaced, "exam"} & revision.model_fields_set
    )
    if relabelled := [image for image in old.images if image.id in revision.relabel]:
        before["relabel"] = {image.id: _label_of(image, old) for image in relabelled}
    changes = {
        "rules": rules,
        "version": course.version + 1,
        "pending": None,
        "error": None,
    }
    return NextVersion(with_bank(course.model_copy(update=changes), new, folder), before)


def revised_exam(
    course: CourseRecord, revision: CourseRevision, names: dict[str, str]
) -> ExamRules:
    """`names` has the new name of each renamed class."""
    exam = course.rules.exam
    given = revision.exam.model_dump(exclude_unset=True) if revision.exam else {}
    return exam.model_copy(
        update={"critical": [names.get(it, it) for it in exam.critical], **given}
    )


def _changed(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    return {before: after for before, after in zip(old, new, strict=False) if before != after}


def _fitting_practice(course: CourseRecord, old: Bank, new: Bank) -> int:
    """A limit that let the whole lesson be shown still does."""
    was, now = (max(map(len, bank.contents.lessons.values())) for bank in (old, new))
    most = course.rules.max_practice
    return min(max(most, now), MAX_PRACTICE) if most >= was else most


def _label_of(image: BankImage, bank: Bank) -> JsonValue:
    if bank.contents.task == "name":
        return bank.classes[image.label]
    return [bank.classes[label] for label in image.labels]
