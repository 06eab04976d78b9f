"""Changes that make no new version: the guide, the addresses, the review and closing."""

import json

from maxgrad.contract.codes import Code
from maxgrad.contract.course import CourseChange, CourseStatus
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.guide import Guide
from maxgrad.courses.course_record import CourseRecord


def edited(course: CourseRecord, change: CourseChange) -> CourseRecord:
    rules = change.model_dump(include={"callback_url", "return_url"}, exclude_unset=True)
    if "guide" in change.model_fields_set:
        rules["guide"] = merged_guide(course.guide, change.guide) if change.guide else Guide()
    if change.exam:
        rules["exam"] = course.rules.exam.model_copy(update=change.exam.model_dump())
    if change.status:
        course.check_prepared()
    status = CourseStatus(change.status or course.status)
    return course.model_copy(
        update={"rules": course.rules.model_copy(update=rules), "status": status}
    )


def edit_tag(course: CourseRecord) -> str:
    """For an ETag: it changes with whatever a `CourseChange` can change, and with nothing else."""
    rules = course.rules
    editable = [
        course.guide.model_dump(mode="json"),
        rules.callback_url,
        rules.return_url,
        rules.exam.review,
        course.status is CourseStatus.CLOSED,
    ]
    return course.sign("etag", json.dumps(editable, sort_keys=True))


def merged_guide(guide: Guide, changes: Guide) -> Guide:
    given = changes.model_dump(include=changes.model_fields_set)
    try:
        return Guide.model_validate(guide.model_dump() | given)
    except ValueError:
        detail = "With the notes that it has already, the guide would be too long. Cut some."
        raise MaxgradError(Code.INVALID_REQUEST, detail) from None
