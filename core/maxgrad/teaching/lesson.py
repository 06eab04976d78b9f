"""From a request's teacher to a lesson."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import MaxGradTeacher, TeacherSpec
from maxgrad.support.progress import SILENT, Progress
from maxgrad.teaching.records import Examples, Lesson
from maxgrad.teaching.teachers.aligned import teach_aligned
from maxgrad.teaching.teachers.coverage import teach_coverage
from maxgrad.teaching.teachers.random import teach_random

if TYPE_CHECKING:
    from maxgrad.teaching.students.finetune import Trainee

DEFAULT_BUDGET = 20
DEFAULT_PER_CLASS = 2

TEACHERS: Mapping[str, Callable[..., Lesson]] = {
    "maxgrad-aligned": teach_aligned,
    "coverage": teach_coverage,
    "random": teach_random,
}


def resolve_budget(spec: TeacherSpec, pool: Examples) -> int:
    """The lesson's length. Only a budget that the caller set can be refused."""
    included = len(set(spec.include))
    if spec.budget is None:
        return min(max(DEFAULT_BUDGET, DEFAULT_PER_CLASS * pool.class_count, included), len(pool))
    if spec.budget > len(pool):
        raise MaxgradError(
            Code.BUDGET_TOO_LARGE,
            f"The budget is {spec.budget}, but the pool has only {len(pool)} images that can be "
            f"taught (held-out images cannot). Ask for at most {len(pool)}, or hold out fewer.",
        )
    if spec.budget < included:
        raise MaxgradError(
            Code.BUDGET_TOO_SMALL,
            f"The budget is {spec.budget}, but 'include' names {included} images, which count "
            f"against it. Ask for at least {included}, or include fewer.",
        )
    return spec.budget


def choose_lesson(
    pool: Examples,
    spec: TeacherSpec,
    budget: int,
    required: Sequence[int] = (),
    progress: Progress = SILENT,
    trainee: "Trainee | None" = None,
    held_out: Examples | None = None,
) -> Lesson:
    """`budget` rows of the pool in teaching order, starting with the `required` ones.

    `trainee` and `held_out` serve the paper's students, which are trained and then tested.
    """
    required = list(dict.fromkeys(required))[:budget]
    progress.update("selecting", 0, budget)
    if isinstance(spec, MaxGradTeacher):
        from maxgrad.teaching.teachers.maxgrad import teach_maxgrad

        return teach_maxgrad(pool, spec, budget, required, progress, trainee, held_out)
    return TEACHERS[spec.method](pool, spec, budget, required, progress)


def lesson_warnings(pool: Examples, lesson: Lesson, class_names: Sequence[str]) -> list[Notice]:
    """The teacher's own warnings, and one that names the classes that the lesson leaves out."""
    taught = set(pool.labels[lesson.rows].tolist())
    left_out = [repr(name) for label, name in enumerate(class_names) if label not in taught]
    if not left_out:
        return list(lesson.warnings)
    if len(pool.labels.unique()) < len(class_names):
        remedy = "Give every class an image outside the test and validation splits."
    elif len(lesson.picks) < len(class_names):
        remedy = f"Raise the budget to at least {len(class_names)}, the number of classes."
    else:
        remedy = "Set 'balance' to true, or raise the budget."
    detail = f"The lesson shows no image of {', '.join(left_out)}. {remedy}"
    return [*lesson.warnings, Notice(code="classes_left_out", detail=detail)]
