"""How files become pictures: what a request may set, and what the report says of it."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from maxgrad.contract.base import Input, Output
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

ALL_VALUES = "all"


def _rising(ends: list[float]) -> list[float]:
    if ends[0] >= ends[1]:
        raise ValueError("give the value for black first, and then a larger one for white")
    return ends


def _by_kind(scale: Any) -> Any:
    return {ALL_VALUES: list(scale)} if isinstance(scale, list | tuple) and scale else scale or {}


Ends = Annotated[list[float], Field(min_length=2, max_length=2), AfterValidator(_rising)]
Scale = Annotated[
    dict[str, Ends], BeforeValidator(_by_kind, json_schema_input_type=Ends | dict[str, Ends])
]


class PictureOptions(Input):
    """The fields of a request's `dataset` that are about its pictures."""

    scale: Scale = {}
    """The values shown as black and as white in pictures of over 8 bits: `[100, 4000]`, or a pair
    for each kind of values, as the report gives them. Default: measured on a sample."""
    bands: list[Annotated[int, Field(ge=1)]] = Field([], max_length=3)
    """The bands or channels of a TIFF to show, from 1: one as grey, or red, green and blue."""
    allow_burned_in_text: bool = False
    """You have looked at the images in the report's `burned_in_text`, and learners may see them."""


class BurnedInText(Output):
    """DICOM images that may have text, such as a patient's name, in their pixels."""

    count: int
    ids: list[str]
    """The first 100."""
    allowed: bool
    """Until the request has `dataset.allow_burned_in_text`, courses and exports are refused."""


class PictureReport(Output):
    """The fields of a dataset's report that are about its pictures."""

    scale: dict[str, list[float]] = {}
    """For each kind of values of over 8 bits, those that are shown as black and as white."""
    burned_in_text: BurnedInText | None = None

    def check_learners_may_see(self) -> None:
        """Call this before the pictures go into a course or an export."""
        if (found := self.burned_in_text) and not found.allowed:
            detail = (
                f"DICOM images such as {found.ids[0]!r} ({found.count:,} in all) may show a "
                "patient's name or other text. Look at them, and exclude any that do. Then "
                "revise the job with 'dataset.allow_burned_in_text', or run 'maxgrad teach' again "
                "with --allow-burned-in-text."
            )
            raise MaxgradError(Code.BURNED_IN_TEXT, detail)
