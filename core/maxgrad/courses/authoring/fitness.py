"""Whether a bank can serve a course's rules."""

from collections.abc import Sequence

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.course import ExamRules
from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.corrections import class_index
from maxgrad.courses.bank import Bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.grading.exam_sizes import exam_length, exam_problem, exam_warnings

_LEAST_SHARE_OUTSIDE_LESSON = 0.5  # of the images that a study's random arm draws from


def with_bank(course: CourseRecord, bank: Bank, folder: str) -> CourseRecord:
    """Raises if the course could not examine anyone on it."""
    rules = course.rules.exam
    if problem := exam_problem(bank, rules):
        raise problem
    changes = {
        "bank_folder": folder,
        "classes": list(bank.classes),
        "warnings": [
            *_about_the_rules(course),
            *bank.contents.warnings,
            *exam_warnings(bank, rules),
        ],
        "questions": exam_length(bank, rules).most,
    }
    return course.model_copy(update=changes)


def _about_the_rules(course: CourseRecord) -> list[Notice]:
    """The warnings that a new bank does not replace."""
    return [warning for warning in course.warnings if warning.code == "one_attempt"]


def with_known_classes(exam: ExamRules, classes: Sequence[str]) -> ExamRules:
    """Refuses a `critical` name that is no class."""
    critical = sorted({class_index("exam.critical", name, classes) for name in exam.critical})
    return exam.model_copy(update={"critical": [classes[label] for label in critical]})


def check_control(course: CourseRecord, bank: Bank) -> None:
    """A random arm that mostly draws another arm's lesson says nothing about that lesson."""
    arms = course.rules.study.arms if course.rules.study else []
    if not any(arm.tutor == "random" for arm in arms):
        return
    drawn = {image for images in bank.contents.random_sample for image in images}
    for arm in arms:
        others = drawn.difference(bank.contents.lessons[arm.job or course.rules.job])
        if arm.tutor != "random" and len(others) < _LEAST_SHARE_OUTSIDE_LESSON * len(drawn):
            detail = (
                f"The random arm would be no control: of the {len(drawn)} images that it could "
                f"draw, {len(drawn) - len(others)} are the lesson of the arm '{arm.name}'. Run the "
                "job on more images or with a smaller 'budget', and publish it while its dataset "
                "is still there."
            )
            raise MaxgradError(Code.NO_CONTROL, detail)
