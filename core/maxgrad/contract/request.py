"""The body of POST /teach, and of a revision."""

import json

from pydantic import Field, JsonValue, field_validator

from maxgrad.contract.base import Input
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.guide import Guide
from maxgrad.contract.teachers import AlignedTeacher, Seed, TeacherSpec

MAX_METADATA_BYTES = 16 * 1024
MAX_METADATA_DEPTH = 64  # JSON parsers limit depth, and the job wraps the metadata in more


class TeachRequest(Input):
    """A dataset, and how to choose a lesson from it."""

    dataset: DatasetSpec
    teacher: TeacherSpec = AlignedTeacher()
    holdout: float = Field(0.2, ge=0, lt=1)
    """The share of each class to hold out, when the dataset has no test or validation split."""
    split_seed: Seed = 0
    quiz_size: int = Field(20, ge=0, le=1000)
    guide: Guide | None = None
    metadata: JsonValue = None
    """Any JSON up to 16 KB, returned as sent."""
    callback_url: str | None = Field(None, min_length=1, max_length=2048)
    """Gets a signed POST when the job reaches a final state."""
    time_limit_seconds: float | None = Field(None, gt=0)
    """Fail the job if it runs longer. The operator's limit is the default and the most."""

    @field_validator("metadata")
    @classmethod
    def _metadata_is_small(cls, metadata: JsonValue) -> JsonValue:
        text = json.dumps(metadata, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        if len(text.encode()) > MAX_METADATA_BYTES:
            raise ValueError("it is over 16 KB; keep the data elsewhere and send its key")
        if _depth(metadata) > MAX_METADATA_DEPTH:
            raise ValueError(f"it is nested over {MAX_METADATA_DEPTH} levels deep; flatten it")
        return metadata


class Revision(Input):
    """Each field that is given replaces that field of an earlier job's request."""

    exclude: list[str] | None = None
    """`dataset.exclude`"""
    include: list[str] | None = None
    """`teacher.include`"""
    budget: int | None = Field(None, ge=1)
    """`teacher.budget`"""

    def apply_to(self, request: TeachRequest) -> TeachRequest:
        dataset = self.model_dump(include={"exclude"}, exclude_none=True)
        teacher = self.model_dump(include={"include", "budget"}, exclude_none=True)
        return request.model_copy(
            update={
                "dataset": request.dataset.model_copy(update=dataset),
                "teacher": request.teacher.model_copy(update=teacher),
            }
        )


def _depth(value: JsonValue) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
