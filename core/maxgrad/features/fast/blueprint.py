"""A ResNet read straight from its weights, with batch norm folded into each convolution.

Importing torchvision takes over half as long as importing torch, and inference needs none of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, takewhile

from torch import Tensor

_EPSILON = 1e-5  # torchvision's and timm's


@dataclass(frozen=True)
class Convolution:
    weight: Tensor
    """[K, C, k, k], padded by k // 2."""
    bias: Tensor
    stride: int
    mean: Tensor
    """[K]: of each output channel on the training images, as batch norm fixed it."""
    deviation: Tensor


@dataclass(frozen=True)
class Block:
    path: tuple[Convolution, ...]
    """With a ReLU between each and the next."""
    shortcut: Convolution | None


@dataclass(frozen=True)
class Blueprint:
    stem: Convolution
    stages: tuple[tuple[Block, ...], ...]


def read_blueprint(weights: Mapping[str, Tensor]) -> Blueprint:
    """`weights` has the names of torchvision's ResNets."""

    def folded(conv: str, norm: str, stride: int) -> Convolution:
        gain, shift, mean, variance = (
            weights[f"{norm}.{name}"].float()
            for name in ("weight", "bias", "running_mean", "running_var")
        )
        scale = gain / (variance + _EPSILON).sqrt()
        weight = weights[f"{conv}.weight"].float() * scale[:, None, None, None]
        return Convolution(
            weight, shift - mean * scale, stride, shift, scale.abs() * variance.sqrt()
        )

    def block(name: str, stride: int) -> Block:
        # The stride belongs to the first 3×3 convolution, which a bottleneck has in the middle.
        strides = (1, stride, 1) if f"{name}.conv3.weight" in weights else (stride, 1)
        path = (folded(f"{name}.conv{n}", f"{name}.bn{n}", s) for n, s in enumerate(strides, 1))
        if f"{name}.downsample.0.weight" not in weights:
            return Block(tuple(path), None)
        return Block(tuple(path), folded(f"{name}.downsample.0", f"{name}.downsample.1", stride))

    def stage(number: int) -> tuple[Block, ...]:
        numbers = takewhile(lambda n: f"layer{number}.{n}.conv1.weight" in weights, count())
        return tuple(block(f"layer{number}.{n}", 2 if number > 1 and not n else 1) for n in numbers)

    return Blueprint(folded("conv1", "bn1", 2), tuple(stage(number) for number in (1, 2, 3, 4)))
