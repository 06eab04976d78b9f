"""What a job returns."""

from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import JsonValue

from maxgrad.contract.base import Notice, Output
from maxgrad.contract.dataset import DatasetReport
from maxgrad.contract.guide import Guide
from maxgrad.contract.tasks import FoundObject, Task


class LabelledImage(Output):
    id: str
    """The caller's own id where one was given, else the path inside the dataset."""
    label: str
    """Under `all` and `find`, a caption: `labels`, joined by commas."""
    labels: list[str] | None = None
    """Under `all` and `find`: every class that is in the picture, which may be none."""
    objects: list[FoundObject] | None = None
    """Under `find`: every object in the picture. Empty under `all`."""
    uri: str
    """Where the original lies."""
    image_url: str | None = None
    """The job's own display copy. A box is outlined, with some of its photo around it."""
    photo_url: str | None = None
    """For a box: its whole photo, with the box outlined."""
    digest: str | None = None
    """SHA-256 of the file, in hex; a crop's also covers its box."""

    @property
    def classes(self) -> list[str]:
        """Every class in it, under any task."""
        return [self.label] if self.labels is None else self.labels


class TeachingItem(LabelledImage):
    rank: int
    """Its position in the lesson, from 1."""
    score: float | None = None
    """Why the teacher chose it, on that teacher's own scale."""
    confused_with: str | None = None
    """The class that the simulated student most mistakes it for at this point."""
    counter_example: LabelledImage | None = None
    """A clear image of `confused_with` that looks most like this one. Never in the quiz."""
    look_alike: bool | None = None
    """Whether it really resembles `confused_with`."""
    heatmap_url: str | None = None
    """A transparent PNG to lay over the image: what separates it from `confused_with`."""


class Suspect(LabelledImage):
    """An image whose label may be wrong."""

    resembles: str
    score: float
    """How far `resembles` leads the given label; larger is likelier wrong."""


class SuspectPage(Output):
    """Likeliest first. The first 100 are the result's `suspects`."""

    suspects: list[Suspect]
    total: int
    next_cursor: str | None


class ImageLabel(Output):
    id: str
    label: str
    resembles: str | None
    """Null unless the image is a suspect."""


class Alternatives(Output):
    """Images to swap into the lesson. None is taught already, held out or a suspect."""

    alternatives: dict[str, list[LabelledImage]]
    """For each class, its next-best images, best first."""


class CurvePoint(Output):
    size: int
    accuracy: float
    random_accuracy: float


class Evaluation(Output):
    """Class-balanced accuracy of simulated students on held-out images.

    Under `all` and `find` they say of each class whether it is present, and 0.5 is chance.
    """

    students: Literal["simulated"] = "simulated"
    accuracy: float
    random_accuracy: float
    """The same after class-balanced random lessons of the same size."""
    curve: list[CurvePoint]
    held_out: int
    """How many images the students were tested on."""
    student_accuracy: float | None = None
    """Under `maxgrad`: the accuracy of the student that the teacher itself trained."""


class Profile(Output):
    """How the features were computed. The same request and profile give the same set."""

    device: str
    backend: str
    precision: str


class Provenance(Output):
    version: str
    teacher: dict[str, JsonValue]
    """The teacher's parameters, with every default filled in."""
    backbones: list[str]
    weights: dict[str, str] = {}
    """Which weights each backbone had."""
    seconds: dict[str, float]
    profile: Profile


class TeachResult(Output):
    task: Task = "name"
    teaching_set: list[TeachingItem]
    """In teaching order."""
    quiz: list[LabelledImage]
    suspects: list[Suspect] = []
    """The likeliest wrong labels, likeliest first, and at most 100."""
    suspect_count: int | None = None
    """How many suspects there are in all. Null in an older result."""
    dataset: DatasetReport
    class_groups: dict[str, list[str]] = {}
    """The classes of each group: the dataset's own groups, or else classes that look alike. Empty
    if there are few classes and no groups. Otherwise every class is in exactly one group."""
    evaluation: Evaluation | None
    """Null when no image is held out."""
    guide: Guide | None = None
    parent: str | None = None
    """The id of the job of which this is a revision."""
    warnings: list[Notice] = []
    provenance: Provenance

    def with_urls(self, rewrite: Callable[[str], str | None]) -> Self:
        """A copy in which every image and heat map URL has been passed through `rewrite`."""

        def rewritten(image: LabelledImage) -> Any:
            changes: dict[str, Any] = {
                field: rewrite(url)
                for field in ("image_url", "photo_url", "heatmap_url")
                if (url := getattr(image, field, None))
            }
            if isinstance(image, TeachingItem) and image.counter_example:
                changes["counter_example"] = rewritten(image.counter_example)
            return image.model_copy(update=changes)

        return self.model_copy(
            update={
                field: [rewritten(image) for image in getattr(self, field)]
                for field in ("teaching_set", "quiz", "suspects")
            }
        )
