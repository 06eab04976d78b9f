"""Convolutions in 8-bit integers, on the oneDNN kernels that torch ships.

No image is needed for calibration: batch norm recorded each channel's mean and deviation in
training, and the ranges follow from those, as in Nagel et al., "Data-Free Quantization Through
Weight Equalization and Bias Correction", ICCV 2019. The residual sums stay in float32.
"""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import torch
from torch import Tensor

from maxgrad.features.fast.blueprint import Block, Blueprint, Convolution
from maxgrad.features.fast.engine import Residual, ResNetEngine, Step
from maxgrad.features.preprocessing import Preprocessing

_DEVIATIONS = 9.0
"""How far above its mean a channel is clipped. Activations have long tails."""
_PAIR_LIMIT = 126
"""Without VNNI, the products of two neighbouring channels are added in 16 bits. Weights whose
sizes sum to at most 128 after rounding cannot overflow that, so all CPUs give the same sums."""


@dataclass(frozen=True)
class Spread:
    """Each channel's mean and variance [C] before a ReLU."""

    mean: Tensor
    variance: Tensor

    @classmethod
    def after(cls, convolution: Convolution) -> Self:
        return cls(convolution.mean, convolution.deviation**2)

    def plus(self, other: Self) -> Self:
        return type(self)(self.mean + other.mean, self.variance + other.variance)

    def rectified(self) -> Self:
        """After the ReLU, had the channel been normal."""
        deviation = self.variance.sqrt().clamp(min=1e-12)
        ratio = self.mean / deviation
        share = torch.special.ndtr(ratio)
        edge = deviation * (-(ratio**2) / 2).exp() / math.sqrt(2 * math.pi)
        mean = self.mean * share + edge
        square = (self.mean**2 + self.variance) * share + self.mean * edge
        return type(self)(mean, (square - mean**2).clamp(min=0))

    @property
    def steps(self) -> Tensor:
        """[C]: what one of a byte's 255 steps stands for."""
        top = self.mean.clamp(min=0) + _DEVIATIONS * self.variance.sqrt()
        return top.clamp(min=1e-6) / 255


def int8_engine(blueprint: Blueprint, preprocessing: Preprocessing) -> ResNetEngine:
    spread = Spread.after(blueprint.stem)
    stages: list[list[Residual]] = []
    for stage in blueprint.stages:
        stages.append([])
        for block in stage:
            stages[-1].append(_residual(block, spread))
            carried = Spread.after(block.shortcut) if block.shortcut else spread.rectified()
            spread = Spread.after(block.path[-1]).plus(carried)
    return ResNetEngine(_stem(blueprint.stem, preprocessing), stages)


class IntegerConvolution:
    """Takes bytes [B, C, H, W] that count `steps` [C]. Gives float32, or bytes of `output_steps`.

    `typical` [C] is the mean input, on which the rounding of the weights is made to cancel.
    """

    def __init__(
        self,
        convolution: Convolution,
        steps: Tensor,
        typical: Tensor,
        output_steps: Tensor | None = None,
        padded: bool = True,
    ) -> None:
        weight = convolution.weight * steps[:, None, None]
        levels, scales = _quantised(weight)
        lost = weight.sum((2, 3)) - levels.sum((2, 3)) * scales[:, None]
        bias = convolution.bias + lost @ (typical / steps)
        if output_steps is not None:
            scales, bias = scales / output_steps, bias / output_steps
        self._output = (torch.float32, "none") if output_steps is None else (None, "relu")
        padding = weight.shape[-1] // 2 if padded else 0
        self._geometry = ([convolution.stride] * 2, [padding] * 2, [1, 1], 1)
        packed = torch.ops.onednn.qconv_prepack(levels.char(), scales, 1.0, 0, *self._geometry)
        self._weights = (packed, scales, torch.zeros(len(weight), dtype=torch.int64), bias)

    def __call__(self, levels: Tensor) -> Tensor:
        maps: Tensor = torch.ops.onednn.qconv2d_pointwise(
            levels, 1.0, 0, *self._weights, *self._geometry, 1.0, 0, *self._output, [], ""
        )
        return maps


@cache
def int8_works() -> bool:
    """Whether this torch has the kernels, and they add the largest products exactly."""
    ones = torch.ones(16)
    convolution = Convolution(torch.ones(16, 16, 3, 3), 0 * ones, 1, ones, ones)
    brightest = torch.full((1, 3, 3, 16), 255, dtype=torch.uint8).permute(0, 3, 1, 2)
    try:
        sums = IntegerConvolution(convolution, ones, ones, padded=False)(brightest)
    except (AttributeError, RuntimeError):
        return False
    return torch.allclose(sums, torch.tensor(255.0 * 16 * 9))


def _quantised(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Whole numbers [K, C, k, k] and a scale [K] for each output channel."""
    sizes = weight.abs()
    # With an odd number of channels, which products are neighbours depends on the kernel.
    pairs = 2 * sizes if sizes.shape[1] % 2 else sizes[:, ::2] + sizes[:, 1::2]
    scales = pairs.flatten(1).amax(1).clamp(min=1e-20) / _PAIR_LIMIT
    # Neighbouring pixels are alike, so each tap hands its rounding error on to the next.
    running = (weight / scales[:, None, None, None]).flatten(2).cumsum(2).round_()
    levels = running.diff(dim=2, prepend=torch.zeros_like(running[..., :1]))
    return levels.view_as(weight), scales


def _stem(stem: Convolution, preprocessing: Preprocessing) -> Step:
    """Takes the picture's own bytes: normalisation is folded into the weights."""
    mean, steps = 255 * torch.tensor(preprocessing.mean), 1 / 255 / torch.tensor(preprocessing.std)
    centred = replace(stem, bias=stem.bias - stem.weight.sum((2, 3)) @ (mean * steps))
    convolve = IntegerConvolution(centred, steps, mean * steps, padded=False)
    margin, grey = stem.weight.shape[-1] // 2, mean.round().byte()

    def run(crops: Tensor) -> Tensor:
        side = crops.shape[1] + 2 * margin
        framed = grey.repeat(side).expand(len(crops), side, -1).clone().view(-1, side, side, 3)
        framed[:, margin:-margin, margin:-margin] = crops
        return convolve(framed.permute(0, 3, 1, 2))

    return run


def _residual(block: Block, entering: Spread) -> Residual:
    def chain(*convolutions: Convolution) -> Step:
        spreads = [entering, *map(Spread.after, convolutions[:-1])]
        onward = [*(spread.steps for spread in spreads[1:]), None]
        steps = [
            IntegerConvolution(convolution, spread.steps, spread.rectified().mean, output_steps)
            for convolution, spread, output_steps in zip(convolutions, spreads, onward, strict=True)
        ]
        per_step = 1 / entering.steps[:, None, None]

        def run(maps: Tensor) -> Tensor:
            maps = (maps * per_step).add_(0.5).clamp_(max=255).byte()
            for step in steps:
                maps = step(maps)
            return maps

        return run

    return Residual(chain(*block.path), chain(block.shortcut) if block.shortcut else None)
