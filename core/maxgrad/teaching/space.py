"""The spaces in which simulated students compare images."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn.functional import normalize

CHUNK = 4096
"""Rows widened from float16 at a time, so that a large pool is never held twice."""
STATISTICS_SAMPLE = 8192
"""Rows enough for a feature's mean and spread."""
BLENDED_LAYERS = 3
"""A ResNet's first stage sees little but colour, so it is left out."""
_CACHED_ROWS = 128
"""This many rows of float64 fit in the processor's cache."""


@dataclass(frozen=True)
class UnitSpace:
    """Features centred on a pool's mean and scaled to length 1."""

    centre: Tensor

    @classmethod
    def of(cls, features: Tensor) -> Self:
        return cls(_mean(_sample(features)).float())

    def __call__(self, features: Tensor) -> Tensor:
        """[..., D] of any float type to [..., D] float32."""
        return _to_unit_length(features.to(torch.float32, copy=True).sub_(self.centre))


class Blend:
    """A pool as a backbone's last layers see it together, each feature and layer counting alike.

    Images that are alike in texture, parts and shape are likely to look alike to a person too.
    """

    def __init__(self, layers: Sequence[Tensor]) -> None:
        self._parts = []
        for layer in layers[-BLENDED_LAYERS:]:
            centre = _mean(_sample(layer))
            spread = _spread(_sample(layer), centre)
            # The floor keeps a feature that hardly ever fires from being blown up.
            spread = (spread + spread.mean() / 100).clamp(min=1e-12)
            self._parts.append((layer, centre.float(), spread.float()))

    def __getitem__(self, rows: Tensor) -> Tensor:
        """[len(rows), sum of the layers' D] float32, of length 1."""
        parts = [
            _to_unit_length(layer[rows].float().sub_(centre).div_(spread))
            for layer, centre, spread in self._parts
        ]
        return torch.cat(parts, 1).div_(len(parts) ** 0.5)


def _to_unit_length(vectors: Tensor) -> Tensor:
    """In place: fresh memory of this size costs more than the arithmetic."""
    return normalize(vectors, dim=-1, out=vectors)


def _sample(features: Tensor) -> Tensor:
    return features[:: max(1, len(features) // STATISTICS_SAMPLE)]


def _mean(rows: Tensor) -> Tensor:
    sums = [piece.double().sum(0) for piece in rows.split(_CACHED_ROWS)]
    return torch.stack(sums).sum(0) / len(rows)


def _spread(rows: Tensor, mean: Tensor) -> Tensor:
    sums = [(piece.double() - mean).square_().sum(0) for piece in rows.split(_CACHED_ROWS)]
    return (torch.stack(sums).sum(0) / len(rows)).sqrt()
