"""Which dataset to teach, and the report of what was found in it."""

import re
from typing import Self

from pydantic import Field, JsonValue, field_validator, model_validator

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.errors import Choice
from maxgrad.contract.pictures import PictureOptions, PictureReport

Headers = dict[str, str | dict[str, str]]

# The fields that say where a dataset's labels are.
READING_FIELDS = ("format", "label_files", "label_column", "image_column", "label_separator")

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[ -~]*")
_HOST = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::[0-9]{1,5})?")
# They say where a request goes and how it is framed, which the downloader decides.
_RESERVED_HEADERS = {"host", "content-length", "transfer-encoding", "connection", "range"}


class InlineItem(Input):
    """One labelled image."""

    uri: str = Field(min_length=1)
    label: str = Field(min_length=1)
    id: str | None = Field(None, min_length=1)
    split: str | None = None
    group: str | None = None
    """Images of one group, such as views of one lesion, stay on one side of the split."""


class DatasetSpec(PictureOptions):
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
    label_separator: str | None = None
    """What stands between the labels in a cell that holds several. Default: detected.
    The empty string makes each cell one label."""
    label_files: list[str] = []
    """Read only these label files, or folders of them, named as they are inside the dataset."""
    image_folder: str | None = None
    """Use only the images in this folder of the dataset."""
    class_names: dict[str, str] = {}
    """The name that a learner sees, for each code in the dataset."""
    class_groups: dict[str, list[str]] = {}
    """Classes that are shown and practised together, as in `{"Gulls": ["Herring", "Common"]}`.
    Default: the dataset's own taxonomy, if it has one."""
    relabel: dict[str, str] = {}
    """The right class, for each id whose label is wrong. Such an image counts as confirmed."""
    confirm: list[str] = []
    """Ids of images whose labels are right. They are never suspects."""
    sample: int | None = Field(None, ge=1)
    """Use at most this many images of each class, drawn by `split_seed`. Default: every image."""
    group_column: str | None = None
    """The column that ties related images together. Default: a usual name such as `patient_id`.
    The empty string groups nothing."""
    encoding: str | None = None
    """The encoding of label files and of a ZIP's names, such as `cp1251`. Default: detected."""
    headers: Headers = Field({}, repr=False)
    """Sent with downloads: `{"Authorization": "…"}` to the host of `uri`, or by host, as
    `{"images.example": {"Authorization": "…"}}`. They are never shown or logged."""
    token: str | None = Field(None, pattern=r"^\s*[ -~]+\s*$", repr=False, exclude=True)
    """For a Label Studio project as `uri`, of either kind. It is kept as one of `headers`."""

    @field_validator("encoding")
    @classmethod
    def _encoding_is_known(cls, encoding: str | None) -> str | None:
        try:
            b"text".decode("utf-8" if encoding is None else encoding, "replace")
        except (LookupError, ValueError):
            raise ValueError("it is no known encoding; give one like utf-8 or cp1251") from None
        return encoding

    @field_validator("headers")
    @classmethod
    def _headers_can_be_sent(cls, headers: Headers) -> Headers:
        for key, value in headers.items():
            if isinstance(value, dict) and not _HOST.fullmatch(key):
                raise ValueError("give a host like images.example or 10.0.0.5:9000, with no scheme")
            for name, text in value.items() if isinstance(value, dict) else [(key, value)]:
                if not (_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(text)):
                    raise ValueError("a header is one line of ASCII, under a name such as X-Token")
                if name.lower() in _RESERVED_HEADERS:
                    raise ValueError(f"the header {name} cannot be set; leave it out")
        return headers

    @model_validator(mode="after")
    def _token_is_a_header(self) -> Self:
        if self.token:
            self.headers["Authorization"] = self.token.strip()
            self.model_fields_set.add("headers")
        return self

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


class Sample(Output):
    """What the dataset held before `dataset.sample`. Only the sample's labels were checked."""

    per_class: int
    total_images: int
    total_classes: dict[str, int]
    """Images listed in each class. Those outside the sample were not opened."""


class DatasetReport(PictureReport):
    format: str
    classes: dict[str, int]
    """Images used in each class, in natural order."""
    images: int
    """Images used, in all splits."""
    splits: dict[str, int] = {}
    """Images in each of the dataset's own splits."""
    skipped: Skipped = Skipped()
    label_files: list[str] = []
    """The files that gave the labels, at most 20. Empty for class folders and inline items."""
    label_column: str | None = None
    group_column: str | None = None
    reading: dict[str, JsonValue] = {}
    """The fields of `dataset` that ask for the reading that was used."""
    class_groups: dict[str, list[str]] = {}
    """A class is in one group at most."""
    empty_images: int = 0
    """Under `all` and `find`: the images used that the dataset marks as holding nothing."""
    choices: list[Choice] = []
    """Other ways to read the dataset, such as by another column."""
    sample: Sample | None = None
    """Null when every image was used."""
    digest: str | None = None
    """SHA-256 of the images used and their labels, whatever their names and order."""

    def same_reading(self) -> dict[str, JsonValue]:
        """Classes that were numbers stay so, though names may since have been found for them."""
        if not all(map(str.isdecimal, self.classes)):
            return self.reading
        return self.reading | {"class_names": {name: name for name in self.classes}}


class Inspection(DatasetReport):
    """What `maxgrad inspect` finds, without running the model."""

    warnings: list[Notice] = []
