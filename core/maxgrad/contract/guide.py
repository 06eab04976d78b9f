"""What an expert writes for learners to read. All of it is plain text."""

from collections.abc import Mapping
from typing import Annotated, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from maxgrad.contract.base import Input

MAX_GUIDE_CHARACTERS = 500_000
MAX_MARKS_ON_AN_IMAGE = 20
_ROUNDING = 0.011  # a box drawn to the edge, with its numbers rounded

Value = TypeVar("Value")
Note = Annotated[str, Field(max_length=2000)]


class Mark(Input):
    """A box on an image, and what to see there."""

    box: list[Annotated[float, Field(ge=0, le=1)]] = Field(min_length=4, max_length=4)
    """x, y, width and height, in fractions of the picture."""
    text: Note = ""

    @field_validator("box")
    @classmethod
    def _lies_in_the_picture(cls, box: list[float]) -> list[float]:
        x, y, width, height = box
        if min(width, height) == 0 or max(x + width, y + height) > 1 + _ROUNDING:
            raise ValueError(
                "give x, y, width and height as fractions, of a box inside the picture"
            )
        return box


class Guide(Input):
    """Learners read it first, and see its notes again in feedback."""

    title: str | None = Field(None, max_length=200)
    introduction: str | None = Field(None, max_length=10_000)
    classes: dict[str, Note] = {}
    """A note for each class, by its name."""
    images: dict[str, Note] = {}
    """A note for single images, by their id."""
    marks: dict[str, Annotated[list[Mark], Field(max_length=MAX_MARKS_ON_AN_IMAGE)]] = {}
    """Boxes on single images, by their id. In feedback they replace the heat map."""

    def following(self, classes: Mapping[str, str], images: Mapping[str, str] = {}) -> Self:
        """With each note under its class's new name, or its image's new id."""
        moved = {
            "classes": _moved(self.classes, classes),
            "images": _moved(self.images, images),
            "marks": _moved(self.marks, images),
        }
        return self.model_copy(update=moved)

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        notes = [*self.classes.items(), *self.images.items()]
        notes += [(id, mark.text) for id, marks in self.marks.items() for mark in marks]
        if sum(len(key) + len(note) for key, note in notes) > MAX_GUIDE_CHARACTERS:
            raise ValueError(f"its notes have over {MAX_GUIDE_CHARACTERS:,} characters; cut some")
        return self


def _moved(notes: Mapping[str, Value], names: Mapping[str, str]) -> dict[str, Value]:
    """A note that already stands under the new name stays."""
    staying = {key: note for key, note in notes.items() if key not in names}
    return {names.get(key, key): note for key, note in notes.items()} | staying
