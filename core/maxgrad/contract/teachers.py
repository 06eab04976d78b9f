"""The teachers that a request can name, with their parameters."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from maxgrad.contract.base import Input

DEFAULT_METHOD = "maxgrad-aligned"
METHODS = (DEFAULT_METHOD, "maxgrad", "coverage", "random")

BackboneName = Literal["resnet18", "resnet50", "dinov2-small"]
Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]


class _Teacher(Input):
    budget: int | None = Field(None, ge=1)
    """Images in the lesson. By default 20, or two a class if that is more, within the pool."""
    seed: Seed = 0
    balance: bool = True
    """Pick only among the classes taught least so far."""
    backbones: list[BackboneName] = Field(["resnet18"], min_length=1, max_length=3)
    """Whose features the students see. With several, one student for each is taught at once."""
    include: list[str] = []
    """Ids of images to teach first, in this order. They count against the budget."""


class AlignedTeacher(_Teacher):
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


class MaxGradTeacher(_Teacher):
    """The paper's algorithm: teaches the images whose loss has the largest gradient."""

    method: Literal["maxgrad"]
    balance: bool = False
    """Pick only among the classes taught least so far. The paper does not."""
    student: Literal["finetune", "frozen"] = "finetune"
    per_round: int = Field(1, ge=1)
    """Images added before the student learns again."""
    training: Training = Training()


class CoverageTeacher(_Teacher):
    """Greedy facility location inside each class."""

    method: Literal["coverage"]


class RandomTeacher(_Teacher):
    """A seeded random lesson."""

    method: Literal["random"]


def _method_of(teacher: Any) -> str:
    # Pydantic's plain discriminator would refuse a teacher that leaves `method` out.
    if isinstance(teacher, dict):
        return str(teacher.get("method", DEFAULT_METHOD))
    return str(getattr(teacher, "method", DEFAULT_METHOD))


TeacherSpec = Annotated[
    Annotated[AlignedTeacher, Tag("maxgrad-aligned")]
    | Annotated[MaxGradTeacher, Tag("maxgrad")]
    | Annotated[CoverageTeacher, Tag("coverage")]
    | Annotated[RandomTeacher, Tag("random")],
    Discriminator(
        _method_of,
        custom_error_type="unknown_method",
        custom_error_message=f"'method' must be one of {', '.join(METHODS)}",
    ),
]
