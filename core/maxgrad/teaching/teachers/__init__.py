"""One way of choosing a lesson in each module. `teaching.lesson` has the table of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from maxgrad.contract.teachers import TeacherParameters
from maxgrad.features.training import Trainee
from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Examples, Lesson

Spec = TypeVar("Spec", bound=TeacherParameters, contravariant=True)


@dataclass(frozen=True)
class TeachingTask:
    """Choose `budget` rows of `pool` in teaching order, starting with the `required` ones."""

    pool: Examples
    budget: int
    required: Sequence[int]
    progress: Progress
    suspects: Sequence[int]
    """Pool rows whose labels may be wrong."""
    held_out: Examples | None
    """For a teacher that tests its own student. It must not affect the choice."""
    make_trainee: Callable[[], Trainee] | None
    """For a teacher that fine-tunes: loads a network and gives it the images' pixels."""


class Teacher(Protocol[Spec]):
    def __call__(self, spec: Spec, task: TeachingTask) -> Lesson:
        """`spec` holds the parameters from the request."""
