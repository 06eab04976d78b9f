"""A ResNet's wiring, around convolutions that are computed in any way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import max_pool2d

Step = Callable[[Tensor], Tensor]

# The early maps are large, and stay in the CPU's cache only a few images at a time. The late
# weights are large, and worth reading from memory only for many images at once.
_BATCH = 8
_EARLY_BATCH = 2


@dataclass(frozen=True)
class Residual:
    """Maps are float32 [B, C, H, W], channels last in memory. Each step makes a new one."""

    path: Step
    shortcut: Step | None

    def __call__(self, maps: Tensor) -> Tensor:
        return self.path(maps).add_(self.shortcut(maps) if self.shortcut else maps).relu_()


class ResNetEngine:
    batch = _BATCH

    def __init__(self, stem: Step, stages: Sequence[Sequence[Residual]]) -> None:
        """`stem` takes uint8 crops [B, H, W, 3] through the first convolution."""
        self._stem = stem
        self._stages = stages

    def layers(self, crops: Tensor) -> tuple[Tensor, ...]:
        return self._in_batches(crops, lambda maps: maps.mean((2, 3)))

    def activation_maps(self, crops: Tensor) -> tuple[Tensor, ...]:
        return self._in_batches(crops, lambda maps: maps)

    def _in_batches(self, crops: Tensor, keep: Step) -> tuple[Tensor, ...]:
        parts = [[keep(maps) for maps in self._run(some)] for some in crops.split(_BATCH)]
        return tuple(torch.cat(layer)[: len(crops)] for layer in zip(*parts, strict=True))

    def _run(self, crops: Tensor) -> list[Tensor]:
        early = [self._early(_filled(few, _EARLY_BATCH)) for few in crops.split(_EARLY_BATCH)]
        outputs = [_filled(torch.cat(early), _BATCH)]
        for stage in self._stages[1:]:
            outputs.append(_through(stage, outputs[-1]))
        return outputs

    def _early(self, crops: Tensor) -> Tensor:
        return _through(self._stages[0], max_pool2d(self._stem(crops), 3, 2, 1).relu_())


def _filled(batch: Tensor, size: int) -> Tensor:
    """Kernels are chosen by shape and round differently, so a short batch is filled with copies."""
    return batch if len(batch) == size else torch.cat([batch, *[batch[:1]] * (size - len(batch))])


def _through(stage: Sequence[Residual], maps: Tensor) -> Tensor:
    for block in stage:
        maps = block(maps)
    return maps
