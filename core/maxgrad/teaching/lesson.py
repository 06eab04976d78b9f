"""From a request's teacher to a lesson."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from torch import Tensor

from maxgrad.contract.base import Notice
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import TeacherSpec
from maxgrad.features.training import Trainee
from maxgrad.support.progress import SILENT, Progress
from maxgrad.teaching.records import Examples, Lesson, SuspectRow
from maxgrad.teaching.suspects import find_suspects
from maxgrad.teaching.teachers import (
    Teacher,
    TeachingTask,
    aligned,
    coverage,
    maxgrad,
    presence,
    random,
)

DEFAULT_BUDGET = 20
DEFAULT_PER_CLASS = 2

TEACHERS: Mapping[str, Teacher[Any]] = {
    "maxgrad-aligned": aligned.teach,
    "maxgrad": maxgrad.teach,
    "coverage": coverage.teach,
    "random": random.teach,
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
    *,
    suspects: Sequence[SuspectRow] | None = None,
    barred: Sequence[int] = (),
    classes: Sequence[int | None] = (),
    held_out: Examples | None = None,
    make_trainee: Callable[[], Trainee] | None = None,
) -> Lesson:
    """Give a `TeachingTask` to the teacher of `spec`. Without `suspects`, the pool is screened."""
    required = list(dict.fromkeys(required))[:budget]
    progress.update("selecting", 0, budget)
    if suspects is None:
        suspects = find_suspects(pool, progress=progress) if pool.present is None else ()
    task = TeachingTask(
        pool,
        budget,
        required,
        progress,
        spec.balance,
        suspects,
        barred,
        classes,
        held_out,
        make_trainee,
    )
    return (TEACHERS if pool.present is None else presence.TEACHERS)[spec.method](spec, task)


def lesson_warnings(pool: Examples, lesson: Lesson, class_names: Sequence[str]) -> list[Notice]:
    """Names the classes that the lesson leaves out."""
    if pool.present is not None:
        return list(_one_sided(pool.present, lesson, class_names))
    taught = set(pool.labels[lesson.rows].tolist())
    left_out = [repr(name) for label, name in enumerate(class_names) if label not in taught]
    if not left_out:
        return []
    if len(pool.labels.unique()) < len(class_names):
        remedy = "Give every class an image outside the test and validation splits."
    elif len(lesson.picks) < len(class_names):
        remedy = f"Raise the budget to at least {len(class_names)}, the number of classes."
    else:
        remedy = "Set 'balance' to true, or raise the budget."
    detail = f"The lesson shows no image of {', '.join(left_out)}. {remedy}"
    return [Notice(code="classes_left_out", detail=detail)]


def _one_sided(present: Tensor, lesson: Lesson, class_names: Sequence[str]) -> Iterator[Notice]:
    for code, shows, how in (
        ("classes_left_out", present, "with"),
        ("classes_always_present", ~present, "without"),
    ):
        lacking = ~shows[lesson.rows].any(0)
        if names := [repr(class_names[label]) for label in lacking.nonzero()[:, 0].tolist()]:
            remedy = "Add such photos to the dataset."
            if shows[:, lacking].any():
                remedy = "Raise the budget, and leave 'balance' true."
            detail = f"The lesson shows no photo {how} {', '.join(names)}. {remedy}"
            yield Notice(code=code, detail=detail)
