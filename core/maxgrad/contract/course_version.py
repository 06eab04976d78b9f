"""Correcting a course, its history, and browsing the images of a course or a job."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from maxgrad.contract.base import Input, Notice, Output
from maxgrad.contract.course import (
    MAX_PRACTICE,
    ClassName,
    ExamRules,
    FeedbackMode,
    JobId,
    TutorName,
)
from maxgrad.contract.course_roster import Regraded
from maxgrad.contract.tasks import FoundObject

Fraction = Annotated[float, Field(ge=0, le=1)]
ImageUse = Literal["lesson", "practice", "example", "exam", "spare", "unused", "struck"]


class CorrectedObject(Input):
    """Its box is in fractions of the picture's width and height, from the top left."""

    label: ClassName
    x: Fraction
    y: Fraction
    width: float = Field(gt=0, le=1)
    height: float = Field(gt=0, le=1)


RightLabel = ClassName | list[ClassName] | list[CorrectedObject]


class CourseRevision(Input):
    """The body of POST /courses/<id>/revise. It adds to the earlier revisions."""

    relabel: dict[str, RightLabel] = {}
    """The right class for each id. Under `all`, a list of classes; under `find`, of objects."""
    confirm: list[str] = []
    """Images whose label is right, however many learners dispute it."""
    exclude: list[str] = []
    """Images to strike: nobody sees them again, and answers on them stop counting."""
    restore: list[str] = []
    """Struck images to put back where they were."""
    include: list[str] = []
    """Images to add to the lesson: the course's own, or any of its job's."""
    swap: dict[str, str] = {}
    """For an image of the lesson or of practice, the id of the image that takes its place."""
    class_names: dict[str, ClassName] = {}
    """A new name for each class, by its present one. The other fields use the new names."""
    tutor: TutorName | None = None
    feedback: FeedbackMode | None = None
    max_practice: int | None = Field(None, ge=1, le=MAX_PRACTICE)
    exam: ExamRules | None = None
    """Each field that is given replaces that field, for exams that start later."""
    job: JobId | None = None
    """Take the lesson of this job, which has the course's classes or more."""


class RevisionPreview(Output):
    """What a revision would do, if it were sent now."""

    regraded: Regraded


class CourseVersion(Output):
    version: int
    created_at: datetime
    changes: dict[str, JsonValue]
    """The revision, as it was asked for. Empty for version 1."""
    before: dict[str, JsonValue]
    """What `relabel`, `tutor`, `feedback`, `max_practice`, `exam` and `job` replaced."""
    regraded: Regraded


class VersionList(Output):
    """Oldest first."""

    versions: list[CourseVersion]


class BrowsedImage(Output):
    id: str
    label: str
    """Under `all` and `find`, a caption: `labels`, joined by commas."""
    labels: list[str] | None = None
    objects: list[FoundObject] | None = None
    image_url: str | None
    """Null for a job's image whose picture could not be made yet: see `warnings`."""
    use: ImageUse
    """A job's images are `lesson`, `exam` (held out), `practice` (the rest) or `unused`."""


class ImagePage(Output):
    """Class by class."""

    images: list[BrowsedImage]
    total: int
    next_cursor: str | None
    warnings: list[Notice] = []
