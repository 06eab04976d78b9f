"""Where an image shows its own class rather than another.

A class activation map (Zhou et al., CVPR 2016) applies a linear classifier of pooled features to
each place of the image before pooling. The heat is the difference of two classes' maps.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import interpolate

from maxgrad.teaching.classes import balanced_sample, rows_by_class
from maxgrad.teaching.records import Examples

LAYERS = 2
"""The last layer tells classes apart best, and the one before it has a finer grid."""
SAMPLE = 2048
SAMPLE_PER_CLASS = 16
SHRINKAGE = 1.0
SIDE = 56


class Contrast:
    """A linear discriminant for each of the last layers of one backbone, fitted to a pool."""

    def __init__(self, pool: Examples) -> None:
        # A convolutional network's features are the means of its maps, so it explains them best.
        seen = max(pool.features, key=lambda each: len(each.layers))
        self.backbone = seen.backbone
        groups = [rows for rows in rows_by_class(pool) if len(rows)]
        sample = balanced_sample(groups, max(SAMPLE, SAMPLE_PER_CLASS * len(groups)))
        self._weights = [_discriminant(layer, pool, sample) for layer in seen.layers[-LAYERS:]]

    def heat(self, maps: Sequence[Tensor], label: int, rival: int) -> Tensor:
        """[SIDE, SIDE], from 0 to 1: what speaks for `label` against `rival` in one image.

        `maps` holds the image's activations [D, h, w] in every layer.
        """
        heat = torch.zeros(SIDE, SIDE)
        for weights, layer in zip(self._weights, maps[-LAYERS:], strict=True):
            lead = torch.einsum("d,dhw->hw", weights[label] - weights[rival], layer)
            lead = interpolate(lead[None, None], SIDE, mode="bicubic")[0, 0]
            heat += _above_median(lead)
        return _above_median(heat)


def _discriminant(features: Tensor, pool: Examples, sample: Tensor) -> Tensor:
    """[C, D]: class means, whitened so that what varies inside a class counts for little."""
    labels, deviations = pool.labels[sample], features[sample].float()
    sums = torch.zeros(pool.class_count, features.shape[1]).index_add_(0, labels, deviations)
    means = sums / labels.bincount(minlength=pool.class_count).clamp(min=1)[:, None]
    deviations = deviations - means[labels]

    # Scale and covariance are both pulled towards their average: a pool may be far smaller than D.
    scale = deviations.square().mean(dim=0).sqrt()
    scale = (scale + scale.mean()).clamp(min=1e-6)
    deviations = (deviations / scale)[:: max(1, len(sample) // SAMPLE)]
    covariance = deviations.T @ deviations / len(deviations)
    covariance += (SHRINKAGE * covariance.diagonal().mean() + 1e-3) * torch.eye(len(covariance))
    weights: Tensor = torch.linalg.solve(covariance, (means / scale).T).T / scale
    return weights


def _above_median(values: Tensor) -> Tensor:
    """0 up to the median, and 1 at the peak."""
    excess = (values - values.median()).clamp(min=0)
    return excess / excess.max().clamp(min=1e-12)
