"""A course, as its owner sees it."""

import time
from collections.abc import Iterable

from maxgrad.contract.base import Notice
from maxgrad.contract.course import BankClass, Course, LearnerCounts
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exam_sizes import exam_length
from maxgrad.courses.learning.pictures import ImageUrls
from maxgrad.settings import Settings
from maxgrad.support.redaction import redact

_LEAST_PRACTICE_PER_CLASS = 4


def course_view(
    course: CourseRecord, learners: LearnerCounts, settings: Settings, bank: Bank | None = None
) -> Course:
    rules = course.rules
    shown = {
        "callback_url": rules.callback_url and redact(rules.callback_url),
        "bank": _bank_classes(course, bank, settings) if bank else [],
        "learners": learners,
        "pending": course.pending and {**vars(course.pending), "version": course.version + 1},
        **(_of_bank(course, bank) if bank else {}),
        "warnings": [*course.warnings, *_practice_warnings(course), *_guide_warnings(course, bank)],
    }
    return Course.model_validate({**vars(course), **vars(rules), **shown})


def _of_bank(course: CourseRecord, bank: Bank) -> dict[str, object]:
    groups = bank.contents.groups
    return {
        "task": bank.contents.task,
        "groups": {name: [bank.classes[label] for label in groups[name]] for name in groups},
        "exam_length": exam_length(bank, course.rules.exam),
    }


def _bank_classes(course: CourseRecord, bank: Bank, settings: Settings) -> list[BankClass]:
    contents, urls = bank.contents, ImageUrls(course, settings, time.time())
    return [
        BankClass(
            label=name,
            practice=len(contents.practice[course.rules.job][label]),
            exam=len(contents.exam[label]),
            example_url=next((urls.for_owner(bank, it) for it in contents.examples[label]), None),
        )
        for label, name in enumerate(bank.classes)
    ]


def _practice_warnings(course: CourseRecord) -> list[Notice]:
    needed = _LEAST_PRACTICE_PER_CLASS * len(course.classes)
    if "adaptive" not in course.tutors or course.rules.max_practice >= needed:
        return []
    detail = (
        f"{course.rules.max_practice} practice images are few for {len(course.classes)} classes: "
        f"the exam may ask about classes that were hardly taught. Set 'max_practice' to {needed} "
        "or more."
    )
    return [Notice(code="practice_too_short", detail=detail)]


def _guide_warnings(course: CourseRecord, bank: Bank | None) -> list[Notice]:
    if bank is None:
        return []
    strays = _absent(course.guide.classes, bank.classes)
    strays += _absent(
        [*course.guide.images, *course.guide.marks], (image.id for image in bank.images)
    )
    names = ", ".join(f"'{name[:100]}'" for name in strays[:10]) + ", …" * (len(strays) > 10)
    detail = f"Nobody will see the notes on {names}: the course has no such class or image."
    return [Notice(code="unused_notes", detail=detail)] if strays else []


def _absent(names: Iterable[str], known: Iterable[str]) -> list[str]:
    return sorted(set(names).difference(known))
