"""Refusals that need no features, so that a job that cannot succeed fails in seconds."""

from collections.abc import Sequence

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.teachers import MaxGradTeacher
from maxgrad.datasets import Access, Dataset
from maxgrad.pipeline.data_split import split_data
from maxgrad.settings import Settings
from maxgrad.teaching.lesson import resolve_budget
from maxgrad.teaching.records import labelled
from maxgrad.teaching.teachers import presence


def check_backbones(names: Sequence[str], access: Access) -> None:
    allowed = access.settings.backbones
    if access.confined and (refused := [name for name in names if name not in allowed]):
        detail = (
            f"This server does not offer the backbone {refused[0]}. Choose from "
            f"{', '.join(allowed)}, or have the operator add it to MAXGRAD_BACKBONES."
        )
        raise MaxgradError(Code.BACKBONE_NOT_ALLOWED, detail)


def check_teacher(request: TeachRequest) -> None:
    teacher, task = request.teacher, request.task
    if task != "name" and teacher.method not in presence.TEACHERS:
        detail = (
            f"The method {teacher.method!r} needs one class an image, so it cannot teach the task "
            f"{task!r}. Choose from {', '.join(presence.TEACHERS)}."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    if task != "name" and isinstance(teacher, MaxGradTeacher) and teacher.student != "frozen":
        detail = (
            f"The task {task!r} has a student for each class, which is too many to fine-tune. "
            "Set 'teacher.student' to 'frozen'."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)


def check_lesson(request: TeachRequest, dataset: Dataset, settings: Settings) -> None:
    """Judge the budget, `include` and the cost of fine-tuning as if every image were readable."""
    split, teacher = split_data(request, dataset, faults={}), request.teacher
    budget = resolve_budget(teacher, labelled((), split.pool.labels, len(split.classes)))
    picks = budget - len(split.required)
    teacher.check_workload(len(split.pool.items), picks, settings.max_finetune_passes)
