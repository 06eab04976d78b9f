"""Where an image shows its own class rather than another.

A class activation map (Zhou et al., CVPR 2016) applies a linear classifier of pooled features to
each place of the image before pooling. The heat is the difference of two classes' maps. It is
computed twice, the second time on the image turned by 180°: true evidence turns with the image,
and the network's noise does not.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import interpolate

from maxgrad.teaching.classes import balanced_sample, rows_by_class
from maxgrad.teaching.records import Examples

LAYER_WEIGHTS = (0.5, 1.0, 1.0)
"""Of the last layers, shallow to deep. Deep ones tell classes apart; shallow ones place a mark."""
FADE = 0.15
"""The share of each side over which heat fades out. Most false peaks lie at the border."""
LEAST_AGREEMENT = 0.4
"""The correlation between the two views' maps below which no map is shown."""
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
        layers = seen.layers[-len(LAYER_WEIGHTS) :]
        self._weights = [_discriminant(layer, pool, sample) for layer in layers]

    def heat(
        self, upright: Sequence[Tensor], turned: Sequence[Tensor], label: int, rival: int
    ) -> Tensor | None:
        """[SIDE, SIDE], from 0 to 1: what speaks for `label` against `rival`. None if in doubt.

        `upright` and `turned` hold each layer's activations [D, h, w] for one image's two views.
        """
        views = torch.stack(
            [self._one_view(upright, label, rival), self._one_view(turned, label, rival).flip(0, 1)]
        )
        if not views.flatten(1).corrcoef()[0, 1] >= LEAST_AGREEMENT:  # NaN for a blank map
            return None
        return views.sum(0) / views.sum(0).max()

    def _one_view(self, layers: Sequence[Tensor], label: int, rival: int) -> Tensor:
        heat = torch.zeros(SIDE, SIDE)
        for back, weights in enumerate(reversed(self._weights), start=1):
            lead = torch.einsum("d,dhw->hw", weights[label] - weights[rival], layers[-back])
            lead = interpolate(lead[None, None], SIDE, mode="bicubic")[0, 0]
            heat += LAYER_WEIGHTS[-back] * _above_median(lead)
        middles = (torch.arange(SIDE) + 0.5) / SIDE
        fade = (torch.minimum(middles, 1 - middles) / FADE).clamp(max=1)
        return _above_median(heat) * fade.outer(fade)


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
