"""The body of POST /teach, and of a revision."""

import json
from typing import Annotated

from pydantic import AfterValidator, Field, JsonValue

from maxgrad.contract.base import Input
from maxgrad.contract.dataset import DatasetSpec, InlineItem
from maxgrad.contract.guide import Guide
from maxgrad.contract.teachers import AlignedTeacher, Seed, TeacherSpec

DISPLAY_SIZE, LARGEST_DISPLAY_SIZE = 1024, 2560
MAX_METADATA_BYTES = 16 * 1024
MAX_METADATA_DEPTH = 64  # JSON parsers limit depth, and the job wraps the metadata in more


def _small_metadata(metadata: JsonValue) -> JsonValue:
    text = json.dumps(metadata, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    if len(text.encode()) > MAX_METADATA_BYTES:
        raise ValueError("it is over 16 KB; keep the data elsewhere and send its key")
    if _depth(metadata) > MAX_METADATA_DEPTH:
        raise ValueError(f"it is nested over {MAX_METADATA_DEPTH} levels deep; flatten it")
    return metadata


Metadata = Annotated[JsonValue, AfterValidator(_small_metadata)]


class TeachRequest(Input):
    """A dataset, and how to choose a lesson from it."""

    dataset: DatasetSpec
    teacher: TeacherSpec = Field(default_factory=AlignedTeacher)
    holdout: float = Field(0.2, ge=0, lt=1)
    """The share of each class to hold out, when the dataset has no test or validation split."""
    split_seed: Seed = 0
    quiz_size: int = Field(20, ge=0, le=1000)
    guide: Guide | None = None
    display_size: int = Field(DISPLAY_SIZE, ge=256, le=LARGEST_DISPLAY_SIZE)
    """The longer side of a display copy, in pixels. A smaller image is never enlarged."""
    hide_heatmaps: list[str] = []
    """Ids of images to teach without a heat map."""
    metadata: Metadata = None
    """Any JSON up to 16 KB, returned as sent."""
    callback_url: str | None = Field(None, min_length=1, max_length=2048)
    """Gets a signed POST when the job reaches a final state."""
    time_limit_seconds: float | None = Field(None, gt=0)
    """Fail the job if it runs longer. The operator's limit is the default and the most."""


class Revision(Input):
    """Changes to an earlier job's request. A field that is given replaces it; `items` adds."""

    keep: bool = False
    """Keep the split, the quiz and every slot of the lesson that need not change."""
    swap: dict[str, str] = {}
    """For an id in the lesson, the id of the image that takes its slot. It implies `keep`."""
    items: list[InlineItem] | None = None
    """More `dataset.items`."""
    exclude: list[str] | None = None
    """`dataset.exclude`"""
    relabel: dict[str, str] | None = None
    """`dataset.relabel`"""
    confirm: list[str] | None = None
    """`dataset.confirm`"""
    include: list[str] | None = None
    """`teacher.include`"""
    budget: int | None = Field(None, ge=1)
    """`teacher.budget`"""
    guide: Guide | None = None
    hide_heatmaps: list[str] | None = None

    def apply_to(self, request: TeachRequest) -> TeachRequest:
        def given(*names: str) -> dict[str, object]:
            return {name: value for name, value in self if name in names and value is not None}

        dataset = request.dataset.model_copy(update=given("exclude", "relabel", "confirm"))
        teacher = request.teacher.model_copy(update=given("include", "budget"))
        changes = {"dataset": dataset, "teacher": teacher, **given("guide", "hide_heatmaps")}
        return request.model_copy(update=changes)


def _depth(value: JsonValue) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
