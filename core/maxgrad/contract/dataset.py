"""Which dataset to teach, and the report of what was found in it."""

from typing import Self

from pydantic import Field, model_validator

from maxgrad.contract.base import Input, Notice, Output


class InlineItem(Input):
    """One labelled image."""

    uri: str = Field(min_length=1)
    label: str = Field(min_length=1)
    id: str | None = Field(None, min_length=1)
    split: str | None = None


class DatasetSpec(Input):
    """Give either `uri` or `items`."""

    uri: str | None = Field(None, min_length=1)
    """A folder, archive or label file: a path, file://, https://, s3://, upload:ID, demo:moths."""
    labels: str | None = Field(None, min_length=1)
    """A label file that goes with `uri`."""
    items: list[InlineItem] | None = None
    classes: list[str] | None = None
    """Teach only these classes."""
    exclude: list[str] = []
    """Ids of images to leave out."""
    format: str | None = None
    image_column: str | None = None
    label_column: str | None = None
    class_names: dict[str, str] = {}
    """The name that a learner sees, for each code in the dataset."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.uri is None) == (self.items is None):
            raise ValueError("give either 'uri' or 'items', and not both")
        return self


class SkippedItem(Output):
    id: str
    code: str
    detail: str


class Skipped(Output):
    """Everything left out is counted, and the first 100 are named."""

    count: int = 0
    by_code: dict[str, int] = {}
    items: list[SkippedItem] = []


class DatasetReport(Output):
    format: str
    classes: dict[str, int]
    """Images used in each class, in natural order."""
    images: int
    """Images used, in all splits."""
    splits: dict[str, int] = {}
    """Images in each of the dataset's own splits."""
    skipped: Skipped = Skipped()


class Inspection(DatasetReport):
    """What `maxgrad inspect` finds, without running the model."""

    warnings: list[Notice] = []
