"""The body of POST /teach, and of a revision."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, Field, JsonValue, ValidationError

from maxgrad.contract.base import Input
from maxgrad.contract.codes import Code
from maxgrad.contract.dataset import DatasetReport, DatasetSpec, InlineItem
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.faults import explain_faults
from maxgrad.contract.guide import Guide
from maxgrad.contract.pictures import PictureOptions
from maxgrad.contract.tasks import Task
from maxgrad.contract.teachers import AlignedTeacher, Seed, TeacherSpec

DISPLAY_SIZE, LARGEST_DISPLAY_SIZE = 1024, 2560
KEPT_DIGEST_LENGTH = 16
MAX_METADATA_BYTES = 16 * 1024
MAX_METADATA_DEPTH = 64  # JSON parsers limit depth, and the job wraps the metadata in more
# The fields of `dataset` that have no say in where its labels are found.
_AFTER_READING = {"exclude", "relabel", "confirm", "sample", "class_names", "class_groups"}
_AFTER_READING |= {"headers", *PictureOptions.model_fields}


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
    task: Task = "name"
    """What a learner does: `name` the image's one class, tick `all` the classes in it, or `find`
    each object in the whole photo."""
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


class KeptImage(Input):
    id: str
    digest: str | None = None
    """If it is known, the image is found by this, whatever its name is now."""
    label: str | None = None
    """Its class in the parent. None for an image that has just been swapped in."""


class KeptSlot(KeptImage):
    score: float | None = None
    counter_example: KeptImage | None = None


class KeptLesson(Input):
    """All that a revision keeps of its parent, which may be deleted before the revision runs."""

    slots: list[KeptSlot]
    swapped_out: list[KeptImage]
    quiz: list[KeptImage]
    quiz_size: int
    pool: list[str]
    """The first `KEPT_DIGEST_LENGTH` digits of digests. Empty if the parent did not record them."""
    held_out: list[str]


class RevisedRequest(TeachRequest):
    """A revision as the service stores it. No route takes one from a caller."""

    parent: str
    kept: KeptLesson | None = None
    earlier_scale: dict[str, list[float]] = {}
    """The parent's, so that striking an image does not change how the others look."""
    reading: dict[str, JsonValue] = {}
    """The parent's, so that a later release finds the labels where that job did."""


def kept_by(request: TeachRequest) -> KeptLesson | None:
    return request.kept if isinstance(request, RevisedRequest) else None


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
    fields: dict[str, JsonValue] = {}
    """Any other part of a request, such as a choice's `fields`. A null restores the default."""

    def apply_to(self, request: TeachRequest) -> TeachRequest:
        own_fields = set(TeachRequest.model_fields)
        merged = request.model_dump(mode="json", exclude_unset=True, include=own_fields)
        dataset, given = merged["dataset"], self.model_dump(mode="json", exclude_unset=True)
        _merge(merged, {"dataset": _among(given, "exclude", "relabel", "confirm")})
        _merge(merged, {"teacher": _among(given, "include", "budget")})
        _merge(merged, _among(given, "guide", "hide_heatmaps"))
        _merge(merged, self.fields)
        if dataset.get("uri") != request.dataset.uri and dataset.get("headers") == (
            earlier := request.dataset.headers
        ):  # those that name no host were meant for the earlier `uri` alone
            dataset["headers"] = {key: it for key, it in earlier.items() if isinstance(it, dict)}
        if self._brings_images(request) and "allow_burned_in_text" not in self._dataset_fields:
            dataset.pop("allow_burned_in_text", None)  # nobody has looked at the new ones
        if self.items:
            dataset["items"] = _with_items(request.dataset, self.items)
        try:
            return TeachRequest.model_validate_json(json.dumps(merged), strict=True)
        except ValidationError as error:
            raise explain_faults(TeachRequest, error) from None

    def inherited(self, request: TeachRequest, report: DatasetReport | None) -> dict[str, Any]:
        """The fields of a `RevisedRequest` that keep what was decided for `request`, and holds."""
        decided: dict[str, Any] = {"earlier_scale": {}, "reading": {}}
        if report:
            decided = {"earlier_scale": report.scale, "reading": report.same_reading()}
        elif isinstance(request, RevisedRequest):
            decided = {"earlier_scale": request.earlier_scale, "reading": request.reading}
        if self._changes(request, "uri", "bands") or "scale" in self._dataset_fields:
            del decided["earlier_scale"]
        is_other_task = self.fields.get("task", request.task) != request.task
        if is_other_task or self._changes(
            request, *DatasetSpec.model_fields.keys() - _AFTER_READING
        ):
            del decided["reading"]
        return decided

    def _brings_images(self, request: TeachRequest) -> bool:
        sources = ("uri", "labels", "items", "image_folder", "label_files", "classes", "sample")
        return bool(self.items) or self._changes(request, *sources)

    def _changes(self, request: TeachRequest, *names: str) -> bool:
        before = request.dataset.model_dump(mode="json", include=set(names))
        return any(self._dataset_fields.get(name, it) != it for name, it in before.items())

    @property
    def _dataset_fields(self) -> dict[str, JsonValue]:
        given = self.fields.get("dataset")
        return given if isinstance(given, dict) else {}


def _among(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if fields.get(name) is not None}


def _merge(request: dict[str, Any], changes: dict[str, Any]) -> None:
    for name, value in changes.items():
        if name in ("dataset", "teacher") and isinstance(value, dict):
            part = request.setdefault(name, {})
            part.update(value)
            for field in [field for field, it in value.items() if it is None]:
                del part[field]
        elif value is None:
            request.pop(name, None)
        else:
            request[name] = value


def _with_items(dataset: DatasetSpec, more: list[InlineItem]) -> list[dict[str, Any]]:
    """An item with the id of an earlier one, or its URI if neither has an id, replaces it."""
    if dataset.items is None:
        detail = (
            "'items' adds to a dataset that was given as items, and this one was given by 'uri'. "
            "Put the new files there and revise without 'items', or name a new 'uri' in 'fields'."
        )
        raise MaxgradError(Code.INVALID_REQUEST, detail)
    replaced = {item.id or item.uri for item in more}
    items = [*(item for item in dataset.items if (item.id or item.uri) not in replaced), *more]
    return [item.model_dump(mode="json", exclude_unset=True) for item in items]


def _depth(value: JsonValue) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
