"""One step of a session: what it shows, the answer that it takes, and the feedback."""

from typing import Annotated

from pydantic import Field

from maxgrad.contract.base import Input, Output
from maxgrad.contract.tasks import FoundObject

MOST_TAPS = 300

OwnerOnly = Annotated[str | None, Field(exclude_if=lambda value: value is None)]
_ClassName = Annotated[str, Field(max_length=10_000)]


Boxes = list[Annotated[list[float], Field(min_length=4, max_length=4)]]
"""Each is x, y, width and height, in fractions of the picture."""


class Comparison(Output):
    """An image of another class, to set beside one."""

    label: str
    image_url: str
    boxes: Boxes = []
    """Under `find`: where that class is in the image."""
    note: str | None = None
    """The guide's note on that class."""
    look_alike: bool = False
    """Whether the two classes really resemble each other."""


class Introduction(Output):
    """A class, to be shown before it is asked."""

    label: str
    note: str | None
    image_urls: list[str]
    """A few typical images."""
    boxes: list[Boxes] = []
    """For each of them: under `find`, where the class is."""
    look_alike: Comparison | None


class Pair(Output):
    """A second image. One of the two is of each class; name the class of the step's own."""

    image_url: str
    classes: list[str] = Field(min_length=2, max_length=2)


class Step(Output):
    number: int
    """From 1, counting on through the exam."""
    image_url: str
    photo_url: str | None = None
    """The whole photo, where `image_url` shows one box of it."""
    introductions: list[Introduction] = []
    """Show these before the question."""
    pair: Pair | None = None
    group: str | None = None
    """The group of classes that practice has reached. The image may be of an earlier one."""
    id: OwnerOnly = None
    """Only for the owner."""


class Tap(Input):
    """A point, in fractions of the picture from its top left, and the class named there."""

    x: float = Field(ge=0, le=1)
    y: float = Field(ge=0, le=1)
    label: _ClassName


Sent = (
    _ClassName
    | Annotated[list[_ClassName], Field(max_length=1000)]
    | Annotated[list[Tap], Field(max_length=MOST_TAPS)]
    | None
)


class Answer(Input):
    """The body of POST /sessions/<id>/answers."""

    step: int = Field(ge=1, le=1_000_000)
    answer: Sent
    """By the session's `task`: one of its `classes`, a list of them, or a list of taps.
    Null is "not sure", which is wrong."""
    milliseconds: int | None = Field(None, ge=0, le=2**31 - 1)
    """From the image's appearing to the answer."""
    image_url: str | None = Field(None, max_length=4096)
    """The step's, as it was shown. The answer is refused if the step now has another image,
    because the session was moved to another phase or the image was struck."""


class ShownMark(Output):
    """What the course's owner points out in an image."""

    box: list[float] = Field(min_length=4, max_length=4)
    """x, y, width and height, in fractions of the picture."""
    text: str


class RealBox(FoundObject):
    found: bool


class MarkedTap(Output):
    x: float
    y: float
    label: str
    hit: bool
    """False for a false alarm."""


class Feedback(Output):
    correct: bool
    label: str
    """The right class. Several are joined by commas, and none is empty text."""
    labels: list[str] = []
    """Every class in the image."""
    note: str | None
    """The guide's note on the image, else on its class."""
    class_note: str | None = None
    """The guide's note on the class, even where the image has one of its own."""
    heatmap_url: str | None
    """Null where there are `marks`."""
    marks: list[ShownMark] = []
    compare: Comparison | None
    """An image of the class that the learner chose. Null after a right answer."""
    boxes: list[RealBox] = []
    """This and `taps` are only for the task `find`."""
    taps: list[MarkedTap] = []


class ReviewedAnswer(Output):
    """`label` and `answer` are written as `Feedback.label` is."""

    image_url: str
    label: str
    answer: str
    correct: bool = False
