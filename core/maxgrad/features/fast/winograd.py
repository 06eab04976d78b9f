"""3×3 convolutions in float32 with a third to a fifth of the multiplications.

Winograd's minimal filtering, as in Lavin and Gray, "Fast Algorithms for Convolutional Neural
Networks", CVPR 2016. A convolution is a product of polynomials, so evaluate both at a few points,
multiply there, and interpolate. A tile of m × m outputs then costs (m + 2)² products, not 9m².
"""

from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import conv2d, max_pool2d, pad

from maxgrad.features.fast.blueprint import Block, Blueprint, Convolution
from maxgrad.features.fast.engine import ResNetEngine, Stage, Step
from maxgrad.features.preprocessing import Preprocessing

# Points near 1 in size keep the rounding error small. Infinity is always the last point.
_POINTS = {4: (0, 1, -1, 2, -1 / 2), 7: (1, -1, 2, -2, 1 / 2, -1 / 2, 0, 1 / 4)}
# For each stage. 7 divides every map's side, but the last stage's weights would grow ninefold
# to serve one tile an image, and reading them would cost more than it saves.
_TILES = (7, 7, 7, 4)


def winograd_engine(blueprint: Blueprint, preprocessing: Preprocessing) -> ResNetEngine:
    stem = _direct(blueprint.stem)
    stages = zip(blueprint.stages, _TILES, strict=True)
    return ResNetEngine(
        lambda crops: max_pool2d(stem(preprocessing.normalise(crops)), 3, 2, 1).relu_(),
        [Stage([_residual(it, tile) for it in stage], torch.ones(1)) for stage, tile in stages],
    )


class WinogradConvolution:
    """3×3, with stride 1 and padding 1."""

    def __init__(self, convolution: Convolution, tile: int) -> None:
        self._tile, self._span = tile, tile + 2
        self._to_points = torch.linalg.inv(_powers(tile, self._span)).T.float().contiguous()
        self._from_points = _powers(tile, tile).T.float().contiguous()
        evaluate = torch.kron(_powers(tile, 3), _powers(tile, 3)).float()
        outputs, inputs = convolution.weight.shape[:2]
        taps = convolution.weight.reshape(-1, 9).T
        self._weight = (evaluate @ taps).view(-1, outputs, inputs).mT  # [span², C, K]
        self._bias = convolution.bias

    def __call__(self, maps: Tensor) -> Tensor:
        batch, channels, side, _ = maps.shape
        tile, span = self._tile, self._span
        across = -(-side // tile)
        beyond = across * tile + 1 - side
        padded = pad(maps.permute(0, 2, 3, 1), (0, 0, 1, beyond, 1, beyond))
        tiles = padded.unfold(1, span, tile).unfold(2, span, tile).permute(4, 5, 0, 1, 2, 3)
        at_points = _on_both_axes(self._to_points, tiles).view(span * span, -1, channels)
        products = torch.bmm(at_points, self._weight)
        tiles = _on_both_axes(self._from_points, products)
        tiles = tiles.view(tile, tile, batch, across, across, -1).permute(2, 3, 0, 4, 1, 5)
        whole = torch.add(tiles, self._bias, out=torch.empty(tiles.shape))
        whole = whole.view(batch, across * tile, across * tile, -1)
        return whole[:, :side, :side].permute(0, 3, 1, 2)


def _powers(tile: int, count: int) -> Tensor:
    """[tile + 2, count]: evaluates a polynomial of `count` coefficients at each point."""
    points = torch.tensor(_POINTS[tile], dtype=torch.float64)
    at_infinity = torch.eye(count, dtype=torch.float64)[-1:]
    return torch.cat([points[:, None] ** torch.arange(count), at_infinity])


def _on_both_axes(matrix: Tensor, tiles: Tensor) -> Tensor:
    """`matrix` [n, s] applied down and across tiles [s, s, ...], giving [n, n, the rest]."""
    rows, span = matrix.shape
    down = (matrix @ tiles.reshape(span, -1)).view(rows, span, -1)
    return torch.bmm(matrix.expand(rows, rows, span), down)


def _direct(convolution: Convolution) -> Step:
    weight = convolution.weight.contiguous(memory_format=torch.channels_last)
    padding = weight.shape[-1] // 2
    return partial(
        conv2d, weight=weight, bias=convolution.bias, stride=convolution.stride, padding=padding
    )


def _residual(block: Block, tile: int) -> Step:
    first, *rest = (
        WinogradConvolution(each, tile)
        if each.weight.shape[-1] == 3 and each.stride == 1
        else _direct(each)
        for each in block.path
    )
    shortcut = _direct(block.shortcut) if block.shortcut else None

    def run(maps: Tensor) -> Tensor:
        path = first(maps)
        for step in rest:
            path = step(path.relu_())
        return path.add_(shortcut(maps) if shortcut else maps).relu_()

    return run
