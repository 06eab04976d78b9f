"""What an expert writes for learners to read. All of it is plain text."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from maxgrad.contract.base import Input

MAX_GUIDE_CHARACTERS = 500_000

Note = Annotated[str, Field(max_length=2000)]


class Guide(Input):
    """Learners read it first, and see its notes again in feedback."""

    title: str | None = Field(None, max_length=200)
    introduction: str | None = Field(None, max_length=10_000)
    classes: dict[str, Note] = {}
    """A note for each class, by its name."""
    images: dict[str, Note] = {}
    """A note for single images, by their id."""

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        notes = [*self.classes.items(), *self.images.items()]
        if sum(len(key) + len(note) for key, note in notes) > MAX_GUIDE_CHARACTERS:
            raise ValueError(f"its notes have over {MAX_GUIDE_CHARACTERS:,} characters; cut some")
        return self
