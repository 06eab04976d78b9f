"""The teachers that a request can name. Each subclass of `TeacherParameters` is one method."""

import math
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args

from pydantic import Discriminator, Field, Tag

from maxgrad.contract.base import Input
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

DEFAULT_METHOD = "maxgrad-aligned"

BackboneName = Literal["resnet18", "resnet50", "dinov2-small"]
Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]


class TeacherParameters(Input):
    method: str
    budget: int | None = Field(None, ge=1)
    """Images in the lesson. By default 20, or two a class if that is more, within the pool."""
    seed: Seed = 0
    balance: bool = True
    """Pick only among the classes taught least so far."""
    backbones: list[BackboneName] = Field(["resnet18"], min_length=1, max_length=3)
    """Whose features the students see. With several, one student for each is taught at once."""
    include: list[str] = []
    """Ids of images to teach first, in this order. They count against the budget."""

    def check_workload(self, pool_size: int, picks: int, max_passes: int) -> None:
        """Refuse work that cannot be done, before any time is spent on it."""


class AlignedTeacher(TeacherParameters):
    """Teaches the image that most lowers the risk of students who generalise."""

    method: Literal["maxgrad-aligned"] = "maxgrad-aligned"


class Training(Input):
    """How the fine-tuned student learns in each round."""

    epochs: int = Field(10, ge=1, le=1000)
    learning_rate: float = Field(1e-3, ge=0, le=1)
    head_learning_rate: float = Field(1e-2, gt=0, le=10)
    momentum: float = Field(0.9, ge=0, lt=1)
    weight_decay: float = Field(1e-4, ge=0, le=1)
    augment: bool = True
    """Train on random crops and flips."""


class MaxGradTeacher(TeacherParameters):
    """The paper's algorithm: teaches the images whose loss has the largest gradient."""

    method: Literal["maxgrad"]
    balance: bool = False
    """Pick only among the classes taught least so far. The paper does not."""
    student: Literal["finetune", "frozen"] = "finetune"
    per_round: int = Field(1, ge=1)
    """Images added before the student learns again."""
    training: Training = Field(default_factory=Training)

    def check_workload(self, pool_size: int, picks: int, max_passes: int) -> None:
        if self.student != "finetune":
            return
        if len(set(self.backbones)) > 1:
            raise MaxgradError(
                Code.FINETUNE_NEEDS_ONE_BACKBONE,
                "The fine-tuned student is a single network, and teacher.backbones names several. "
                "Name one, or set teacher.student to 'frozen'.",
            )
        rounds = math.ceil(picks / self.per_round)
        if pool_size * rounds > max_passes:
            raise MaxgradError(
                Code.FINETUNE_TOO_LARGE,
                f"The fine-tuned student would look at {pool_size:,} pool images in each of "
                f"{rounds:,} rounds, and the limit on images × rounds is {max_passes:,} "
                "(MAXGRAD_MAX_FINETUNE_PASSES). Set teacher.student to 'frozen', raise "
                "teacher.per_round, or lower the budget.",
            )


class CoverageTeacher(TeacherParameters):
    """Greedy facility location inside each class."""

    method: Literal["coverage"]


class RandomTeacher(TeacherParameters):
    """A seeded random lesson."""

    method: Literal["random"]


def _method_of(teacher: Any) -> str:
    # Pydantic's plain discriminator would refuse a teacher that leaves `method` out.
    if isinstance(teacher, dict):
        return str(teacher.get("method", DEFAULT_METHOD))
    return str(getattr(teacher, "method", DEFAULT_METHOD))


TEACHER_MODELS: dict[str, type[TeacherParameters]] = {
    get_args(model.model_fields["method"].annotation)[0]: model
    for model in TeacherParameters.__subclasses__()
}

METHODS = tuple(TEACHER_MODELS)

if TYPE_CHECKING:  # mypy cannot follow a union that is built at run time
    TeacherSpec = TeacherParameters
else:
    TeacherSpec = Annotated[
        Union[*(Annotated[model, Tag(method)] for method, model in TEACHER_MODELS.items())],
        Discriminator(
            _method_of,
            custom_error_type="unknown_method",
            custom_error_message=f"'method' must be one of {', '.join(METHODS)}",
        ),
    ]
