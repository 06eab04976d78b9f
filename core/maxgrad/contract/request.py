"""The body of POST /teach."""

import json

from pydantic import Field, JsonValue, field_validator

from maxgrad.contract.base import Input
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.teachers import AlignedTeacher, Seed, TeacherSpec

MAX_METADATA_BYTES = 16 * 1024


class TeachRequest(Input):
    """A dataset, and how to choose a lesson from it."""

    dataset: DatasetSpec
    teacher: TeacherSpec = AlignedTeacher()
    holdout: float = Field(0.2, ge=0, lt=1)
    """The share of each class to hold out, when the dataset has no test or validation split."""
    split_seed: Seed = 0
    quiz_size: int = Field(20, ge=0, le=1000)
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
        return metadata
