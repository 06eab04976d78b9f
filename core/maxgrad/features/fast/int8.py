"""A ResNet in 8-bit integers: every map between two convolutions is bytes.

No image is needed for calibration: batch norm recorded each channel's mean and deviation in
training, and the ranges follow from those, as in Nagel et al., "Data-Free Quantization Through
Weight Equalization and Bias Correction", ICCV 2019.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import torch
from torch import Tensor

from maxgrad.features.fast.blueprint import Block, Blueprint, Convolution
from maxgrad.features.fast.engine import ResNetEngine, Stage, Step
from maxgrad.features.fast.integer_convolution import IntegerConvolution
from maxgrad.features.preprocessing import Preprocessing

_DEVIATIONS = 7.0
"""How far above its mean a channel is clipped. Activations have long tails."""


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
        """After the ReLU, assuming that each channel is normally distributed."""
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
    stages: list[Stage] = []
    for blocks in blueprint.stages:
        spreads = _along(blocks, spread)
        # A stage's blocks add to one running sum, which has the same steps throughout.
        summed = spreads[1:] if stages else spreads
        unit = torch.stack([each.steps for each in summed]).amax(0)
        steps = [stages[-1].unit if stages else unit, *[unit] * (len(blocks) - 1)]
        is_last = [block is blueprint.stages[-1][-1] for block in blocks]
        parts = zip(blocks, spreads[:-1], steps, is_last, strict=True)
        stages.append(Stage([_residual(*part, unit) for part in parts], unit))
        spread = spreads[-1]
    return ResNetEngine(_stem(blueprint.stem, preprocessing, stages[0].unit), stages)


def _along(blocks: Sequence[Block], entering: Spread) -> list[Spread]:
    """Before the first block, and after each."""
    spreads = [entering]
    for block in blocks:
        carried = Spread.after(block.shortcut) if block.shortcut else spreads[-1].rectified()
        spreads.append(Spread.after(block.path[-1]).plus(carried))
    return spreads


def _stem(stem: Convolution, preprocessing: Preprocessing, unit: Tensor) -> Step:
    """Takes the picture's own bytes: normalisation is folded into the weights."""
    mean, steps = 255 * torch.tensor(preprocessing.mean), 1 / 255 / torch.tensor(preprocessing.std)
    centred = replace(stem, bias=stem.bias - stem.weight.sum((2, 3)) @ (mean * steps))
    convolve = IntegerConvolution(centred, steps, mean * steps, unit, padded=False)
    margin, grey = stem.weight.shape[-1] // 2, mean.round().byte()

    def run(crops: Tensor) -> Tensor:
        side = crops.shape[1] + 2 * margin
        framed = grey.repeat(side).expand(len(crops), side, -1).clone().view(-1, side, side, 3)
        framed[:, margin:-margin, margin:-margin] = crops
        return _max_pooled(convolve.rectified(framed.permute(0, 3, 1, 2)))

    return run


def _max_pooled(maps: Tensor) -> Tensor:
    """3×3 with stride 2, of an even side. Torch's own refuses channels-last bytes."""
    maps = maps.permute(0, 2, 3, 1)
    for axis in (1, 2):
        even, odd = maps.unflatten(axis, (-1, 2)).unbind(axis + 1)
        maps, inner = torch.maximum(even, odd), even.shape[axis] - 1
        later = maps.narrow(axis, 1, inner)
        torch.maximum(later, odd.narrow(axis, 0, inner), out=later)
    return maps.permute(0, 3, 1, 2)


def _residual(block: Block, entering: Spread, steps: Tensor, is_last: bool, unit: Tensor) -> Step:
    """From bytes of `steps` to bytes of `unit`. The last block's output is not clipped to bytes."""
    between = [Spread.after(convolution) for convolution in block.path[:-1]]
    counted = [steps, *(spread.steps for spread in between), unit]
    typical = [spread.rectified().mean for spread in (entering, *between)]
    *inner, closing = map(IntegerConvolution, block.path, counted, typical, counted[1:])
    shortcut = block.shortcut and IntegerConvolution(block.shortcut, steps, typical[0], unit)

    def run(maps: Tensor) -> Tensor:
        path = maps
        for convolve in inner:
            path = convolve.rectified(path)
        total = shortcut.linear(maps) if shortcut else maps
        if is_last:
            return closing.add_to(total.float(), path)
        total = closing.add_to(total, path)
        return total.add_(0.5).clamp_(max=255).byte() if shortcut else total

    return run
