"""One way of choosing a lesson in each module. `teaching.lesson` has the table of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

import torch
from torch import Tensor

from maxgrad.contract.teachers import TeacherParameters
from maxgrad.features.training import Trainee
from maxgrad.support.progress import Progress
from maxgrad.teaching.classes import open_rows, row_mask
from maxgrad.teaching.records import Examples, Lesson, SuspectRow

Spec = TypeVar("Spec", bound=TeacherParameters, contravariant=True)


@dataclass(frozen=True)
class TeachingTask:
    """Choose `budget` rows of `pool` in teaching order, starting with the `required` ones."""

    pool: Examples
    budget: int
    required: Sequence[int]
    progress: Progress
    balance: bool
    suspects: Sequence[SuspectRow]
    """Likeliest wrong first."""
    barred: Sequence[int]
    """Rows to teach only when no other is left."""
    classes: Sequence[int | None]
    """The class of each pick after the required ones, where a revision has fixed it."""
    held_out: Examples | None
    """For a teacher that tests its own student. It must not affect the choice."""
    make_trainee: Callable[[], Trainee] | None
    """For a teacher that fine-tunes: loads a network and gives it the images' pixels."""

    @cached_property
    def _is_allowed(self) -> Tensor:
        return ~row_mask(self.pool, self.barred)

    def candidates(self, taught: Sequence[int]) -> Tensor:
        """[N], bool: the rows from which the pick after `taught` must come."""
        pool, turn = self.pool, len(taught) - len(self.required)
        preferences = [self._is_allowed]
        if pool.twins is not None:
            is_shown = torch.zeros(int(pool.twins.max()) + 1, dtype=torch.bool)
            is_shown[pool.twins[list(taught)]] = True
            preferences.append(~is_shown[pool.twins])
        if turn < len(self.classes) and (label := self.classes[turn]) is not None:
            preferences.append(pool.labels == label)
        return open_rows(pool, taught, self.balance, preferences)


class Teacher(Protocol[Spec]):
    def __call__(self, spec: Spec, task: TeachingTask) -> Lesson:
        """`spec` holds the parameters from the request."""
