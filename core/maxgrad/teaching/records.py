"""What teachers take and give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import torch
from torch import Tensor

from maxgrad.features.embedding import BackboneFeatures


@dataclass(frozen=True)
class Examples:
    """Labelled images, in the order of their hashes: a pool, or a held-out set."""

    features: tuple[BackboneFeatures, ...]
    labels: Tensor
    """[N], int64, from 0 to `class_count` - 1. With `present`, it only spreads samples over the
    classes: it is a photo's rarest class, or `class_count` for a photo with none."""
    class_count: int
    twins: Tensor | None = None
    """[N], int64: near-identical pictures share a number. None if there are none."""
    is_augmented: Tensor | None = None
    """[N], bool: copies that a program recoloured or pieced together. None if there are none."""
    present: Tensor | None = None
    """[N, C], bool: the classes in each photo. None where each image has one class."""

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def pooled(self) -> Tensor:
        """[N, D]: the first backbone's pooled output."""
        return self.features[0].layers[-1]

    def take(self, rows: Tensor) -> Self:
        features = tuple(seen.take(rows) for seen in self.features)
        by_row: dict[str, Any] = {
            name: it[rows] for name, it in vars(self).items() if isinstance(it, Tensor)
        }
        return replace(self, features=features, **by_row)


def labelled(
    features: Sequence[BackboneFeatures], labels: Sequence[int], class_count: int
) -> Examples:
    return Examples(tuple(features), torch.tensor(labels, dtype=torch.int64), class_count)


@dataclass(frozen=True)
class Pick:
    index: int
    """A row of the pool."""
    score: float | None


@dataclass(frozen=True)
class Lesson:
    picks: tuple[Pick, ...]
    """In teaching order."""
    student_accuracy: float | None = None
    """Held-out accuracy of a student that the teacher itself trained, if it measured one."""

    @property
    def rows(self) -> list[int]:
        return [pick.index for pick in self.picks]


@dataclass(frozen=True)
class SuspectRow:
    """An image whose label may be wrong."""

    held_out: bool
    index: int
    """A row of the held-out set if `held_out`, else of the pool."""
    resembles: int
    score: float
    """How far `resembles` leads the given label."""
