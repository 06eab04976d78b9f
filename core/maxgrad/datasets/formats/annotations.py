"""What annotation tools have in common: records, tags on an image, and shapes drawn on it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar
from xml.etree.ElementTree import ParseError

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from maxgrad.contract.errors import Choice
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.formats.reading import (
    UNLABELLED,
    Ambiguous,
    LabelRow,
    Labels,
    NotLabels,
    Reading,
    SkipReason,
    labels_in,
    offer,
)
from maxgrad.datasets.formats.tables.rows import bad_file
from maxgrad.datasets.images.boxes import box_of
from maxgrad.datasets.items import Box
from maxgrad.datasets.text import as_typed, clean_label, listed, quoted

# The values of `label_column` that choose between the two.
TAG, BOX = "tag", "box"
TRACK = "track_id"
_PLURAL = {TAG: "tags", BOX: "boxes"}
NO_AREA = SkipReason("unsupported_shape", "It is a point, a line or another shape with no area.")
_NO_NUMBERS = SkipReason("bad_box", "The shape's corners are not numbers.")


class Record(BaseModel):
    """Tools add fields of their own, write ids as numbers or text, and write null for nothing."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {key.lower(): value for key, value in fields.items() if value is not None}


R = TypeVar("R", bound=Record)


def checked(model: type[R], records: object, what: str, file: LabelFile) -> Iterator[R]:
    if not isinstance(records, list):
        raise bad_file(file.name, f"it has no list of {what} records")
    for number, record in enumerate(records, 1):
        try:
            yield model.model_validate(record)
        except ValidationError as error:
            fault = error.errors()[0]
            field = as_typed(".".join(map(str, fault["loc"])))[:100]
            raise bad_file(file.name, f"{what} {number}, '{field}': {fault['msg']}") from None


@contextmanager
def xml_errors(file: LabelFile) -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        raise bad_file(file.name, f"it is not valid XML at line {error.position[0]}") from None
    except (ValueError, LookupError):
        raise bad_file(file.name, "it declares entities, or an unknown encoding") from None


def one_field(
    answers: Mapping[str, Iterable[str]], what: str, file: LabelFile
) -> tuple[str | None, list[Choice]]:
    """Of the questions that annotators answered: the one that gives the classes, and the others."""
    names, wanted, choices = sorted(answers), file.spec.label_column, {}
    for name in names:
        text = f"The answers under {quoted(name)}: {listed(dict.fromkeys(answers[name]), 3)}"
        choices[name] = offer(text.removesuffix(": "), label_column=as_typed(name))
    fits = [name for name in names if not wanted or name.lower() == clean_label(wanted).lower()]
    if names and len(fits) != 1:
        raise Ambiguous(
            f"{quoted(file.name)} has answers under the {what}s {listed(names, 30)}. "
            "Set 'dataset.label_column' to the one that holds the classes.",
            list(choices.values()),
        )
    return next(iter(fits), None), [choices[name] for name in names if name not in fits]


class Shape(NamedTuple):
    labels: Labels
    box: Box | None = None
    track: object = None
    """The same for one object in every frame of a video."""


@dataclass(frozen=True, slots=True)
class Annotated:
    image: LabelRow
    """With the labels that its tags give."""
    shapes: Sequence[Shape] = ()
    is_done: bool = True
    """False for tools that list every image, so that one without shapes may be untouched."""

    def crops(self) -> list[LabelRow]:
        crops = [replace(self.image, labels=s.labels, box=s.box) for s in self.shapes]
        crops = [in_track(crop, s.track) for crop, s in zip(crops, self.shapes, strict=True)]
        return crops or [replace(self.image, labels=() if self.is_done else UNLABELLED)]


def in_track(row: LabelRow, track: object) -> LabelRow:
    """Each video counts its tracks from 0. Joining two by mistake is safer than parting one."""
    if row.group or track in (None, "", -1, "-1") or not isinstance(row.labels, tuple):
        return row
    return replace(row, group=f"{TRACK} {track} of {', '.join(row.labels)}")


def shape(label: str, box: Box | None, unless: SkipReason = _NO_NUMBERS) -> Shape:
    """`unless`: why it is of no use without a box."""
    labels = labels_in([label])
    if box:
        return Shape(labels, box)
    return Shape(replace(unless, labels=labels if isinstance(labels, tuple) else ()))


def bad_line(file: LabelFile, number: int, what: str) -> Shape:
    return Shape(SkipReason("bad_box", f"Line {number} of {quoted(file.name)} is not {what}."))


def box_around(points: Sequence[float]) -> Box | None:
    """The upright box around x1, y1, x2, y2 and so on."""
    xs, ys = points[0::2], points[1::2]
    return box_of([min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]) if ys else None


def box_about(numbers: Sequence[float], times: float = 1) -> Box | None:
    """From a centre, and a width and a height to take so many times."""
    if not (box := box_of(numbers)):
        return None
    x, y, width, height = box
    return x - times * width / 2, y - times * height / 2, times * width, times * height


def turned(box: Box | None, degrees: float, ellipse: bool = False) -> Box | None:
    """The upright box around a box, or the ellipse in it, that is turned about its centre."""
    if not (box and degrees and math.isfinite(degrees)):
        return box
    x, y, width, height = box
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    across, down = (width * cos, height * sin), (width * sin, height * cos)
    wide, high = (math.hypot(*across), math.hypot(*down)) if ellipse else (sum(across), sum(down))
    return x + (width - wide) / 2, y + (height - high) / 2, wide, high


def attribute_wanted(file: LabelFile) -> str | None:
    return None if file.spec.label_column in (TAG, BOX) else file.spec.label_column


def tags_or_shapes(
    images: Sequence[Annotated], file: LabelFile, attribute: str | None = None
) -> Reading:
    """Tags win if they give two classes: a lone tag such as `blurry` does not hide the shapes."""
    wanted, finds = file.spec.label_column, file.work.task == "find"
    tags = [each.image for each in images]
    crops = [crop for each in images for crop in each.crops()]
    tagged, drawn = (any(r.labels not in (UNLABELLED, ()) for r in rows) for rows in (tags, crops))
    tags_suffice = len({row.labels for row in tags if isinstance(row.labels, tuple)}) > 1
    if tagged and wanted != BOX and (wanted or (tags_suffice and not finds) or not drawn):
        reading, used, unused = Reading(tags), TAG, BOX if drawn else None
    elif drawn and wanted != TAG:
        reading, used, unused = Reading(crops), BOX, TAG if tagged else None
    else:
        what = f"nothing for the 'label_column' {quoted(wanted)}" if wanted else "no tag or box"
        raise NotLabels(f"{quoted(file.name)} has {what} on any image.")
    reading.column = attribute or (used if unused or wanted == used else None)
    if any(shape.track is not None for each in images for shape in each.shapes) and used == BOX:
        reading.group_column = TRACK
    if unused and not attribute:
        reading.choices = [offer(f"The {_PLURAL[unused]}", label_column=unused)]
    if unused and not (wanted or attribute):
        reading.log.warn(
            f"{_PLURAL[unused]}_ignored",
            f"The {_PLURAL[used]} were read, and the {_PLURAL[unused]} were not. "
            f"For those, set 'dataset.label_column' to {unused!r}.",
        )
    return reading
