"""Refusals that need no features, so that a job that cannot succeed fails in seconds."""

from collections.abc import Sequence

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import TeachRequest
from maxgrad.contract.teachers import MaxGradTeacher
from maxgrad.datasets import Access, Dataset
from maxgrad.features.embedding import labelled
from maxgrad.results.sides import take_sides
from maxgrad.settings import Settings
from maxgrad.teaching.lesson import resolve_budget
from maxgrad.teaching.teachers.maxgrad import check_workload


def check_backbones(names: Sequence[str], access: Access) -> None:
    allowed = access.settings.backbones
    if access.confined and (refused := [name for name in names if name not in allowed]):
        detail = (
            f"This server does not offer the backbone {refused[0]}. Choose from "
            f"{', '.join(allowed)}, or have the operator add it to MAXGRAD_BACKBONES."
        )
        raise MaxgradError("backbone_not_allowed", detail, 403)


def check_lesson(request: TeachRequest, dataset: Dataset, settings: Settings) -> None:
    """Judge the budget, `include` and the cost of fine-tuning as if every image were readable."""
    sides, teacher = take_sides(request, dataset, faults={}), request.teacher
    budget = resolve_budget(teacher, labelled((), sides.pool.labels, len(sides.classes)))
    if isinstance(teacher, MaxGradTeacher):
        limit = settings.max_finetune_passes
        check_workload(teacher, len(sides.pool.items), budget, len(sides.required), limit)
