"""A convolution of bytes with 8-bit weights, on the oneDNN kernels that torch ships."""

from functools import cache

import torch
from torch import Tensor

from maxgrad.features.fast.blueprint import Convolution

_PAIR_LIMIT = 126
"""Without VNNI, the products of two neighbouring channels are added in 16 bits. Weights whose
sizes sum to at most 128 after rounding cannot overflow that, so all CPUs give the same sums."""


class IntegerConvolution:
    """Takes bytes [B, C, H, W] that count `steps` [C]. Its output counts `output_steps` [K].

    `typical` [C] is the mean input. The bias is corrected so that, on that input, the errors from
    rounding the weights cancel.
    """

    def __init__(
        self,
        convolution: Convolution,
        steps: Tensor,
        typical: Tensor,
        output_steps: Tensor,
        padded: bool = True,
    ) -> None:
        weight = convolution.weight * steps[:, None, None]
        levels, scales = _quantised(weight)
        lost = weight.sum((2, 3)) - levels.sum((2, 3)) * scales[:, None]
        bias = (convolution.bias + lost @ (typical / steps)) / output_steps
        scales = scales / output_steps
        padding = weight.shape[-1] // 2 if padded else 0
        self._geometry = ([convolution.stride] * 2, [padding] * 2, [1, 1], 1)
        packed = torch.ops.onednn.qconv_prepack(levels.char(), scales, 1.0, 0, *self._geometry)
        self._weights = (packed, scales, torch.zeros(len(weight), dtype=torch.int64))
        self._bias = bias

    def rectified(self, levels: Tensor) -> Tensor:
        """Bytes, after a ReLU."""
        return self._convolve(levels, None, "relu")

    def linear(self, levels: Tensor) -> Tensor:
        """Float32, which may be negative."""
        return self._convolve(levels, torch.float32, "none")

    def add_to(self, total: Tensor, levels: Tensor) -> Tensor:
        """The ReLU of `total` plus the output, in `total`'s own memory: bytes or float32."""
        dtype = total.dtype if total.is_floating_point() else None
        inputs = (levels, 1.0, 0, *self._weights, total, self._bias, *self._geometry)
        maps: Tensor = torch.ops.onednn.qconv2d_pointwise.binary(
            *inputs, 1.0, 0, dtype, 1.0, 0, "sum", None, "relu", [], ""
        )
        return maps

    def _convolve(self, levels: Tensor, dtype: torch.dtype | None, activation: str) -> Tensor:
        inputs = (levels, 1.0, 0, *self._weights, self._bias, *self._geometry)
        maps: Tensor = torch.ops.onednn.qconv2d_pointwise(
            *inputs, 1.0, 0, dtype, activation, [], ""
        )
        return maps


@cache
def int8_works() -> bool:
    """Whether this torch has the kernels, and they add the largest products exactly."""
    ones = torch.ones(16)
    convolution = Convolution(torch.ones(16, 16, 3, 3), 0 * ones, 1, ones, ones)
    brightest = torch.full((1, 3, 3, 16), 255, dtype=torch.uint8).permute(0, 3, 1, 2)
    try:
        # Steps that make the right output 255 × 16 × 9 / 360 = 102.
        convolve = IntegerConvolution(convolution, ones, ones, 360 * ones, padded=False)
        once = (convolve.linear(brightest), convolve.rectified(brightest))
        twice = [convolve.add_to(maps, brightest).float() for maps in once]
    except (AttributeError, RuntimeError):
        return False
    return torch.allclose(torch.cat(twice), torch.tensor(204.0))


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
