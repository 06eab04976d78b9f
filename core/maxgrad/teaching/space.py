"""The space in which simulated students compare images."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn.functional import normalize

CHUNK = 8192
"""Rows widened from float16 at a time, so that a large pool is never held twice."""


@dataclass(frozen=True)
class UnitSpace:
    """Features centred on a pool's mean and scaled to length 1."""

    centre: Tensor

    @classmethod
    def of(cls, features: Tensor) -> Self:
        sums = [chunk.sum(0, dtype=torch.float64) for chunk in features.split(CHUNK)]
        return cls((torch.stack(sums).sum(0) / len(features)).float())

    def __call__(self, features: Tensor) -> Tensor:
        """[..., D] of any float type to [..., D] float32."""
        return normalize(features.float() - self.centre, dim=-1)
