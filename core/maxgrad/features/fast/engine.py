"""Runs a ResNet's stages, 8-bit or Winograd, on batches of a fixed shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

Step = Callable[[Tensor], Tensor]

# The early maps are large, and stay in the CPU's cache only a few images at a time. The late
# weights are large, and worth reading from memory only for many images at once.
_BATCH = 8
_EARLY_BATCH = 2


@dataclass(frozen=True)
class Stage:
    """Maps are [B, C, H, W], channels last in memory."""

    blocks: Sequence[Step]
    unit: Tensor
    """[C]: what 1 in the stage's output stands for."""

    def __call__(self, maps: Tensor) -> Tensor:
        for block in self.blocks:
            maps = block(maps)
        return maps


class ResNetEngine:
    batch = _BATCH

    def __init__(self, stem: Step, stages: Sequence[Stage]) -> None:
        """`stem` takes uint8 crops [B, H, W, 3] through the first convolution and its pooling."""
        self._stem = stem
        self._stages = stages

    def layers(self, crops: Tensor) -> tuple[Tensor, ...]:
        return self._in_batches(crops, lambda maps, unit: maps.mean((2, 3)) * unit)

    def activation_maps(self, crops: Tensor) -> tuple[Tensor, ...]:
        return self._in_batches(crops, lambda maps, unit: maps * unit[:, None, None])

    def _in_batches(
        self, crops: Tensor, keep: Callable[[Tensor, Tensor], Tensor]
    ) -> tuple[Tensor, ...]:
        parts = [
            [keep(maps.float(), stage.unit) for stage, maps in self._run(some)]
            for some in crops.split(_BATCH)
        ]
        return tuple(torch.cat(layer)[: len(crops)] for layer in zip(*parts, strict=True))

    def _run(self, crops: Tensor) -> list[tuple[Stage, Tensor]]:
        first, *later = self._stages
        early = [first(self._stem(_filled(few, _EARLY_BATCH))) for few in crops.split(_EARLY_BATCH)]
        outputs = [(first, _filled(torch.cat(early), _BATCH))]
        for stage in later:
            outputs.append((stage, stage(outputs[-1][1])))
        return outputs


def _filled(batch: Tensor, size: int) -> Tensor:
    """Kernels are chosen by shape and round differently, so a short batch is filled with copies."""
    return batch if len(batch) == size else torch.cat([batch, *[batch[:1]] * (size - len(batch))])
