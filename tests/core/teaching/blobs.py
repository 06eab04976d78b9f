"""Pools whose classes are noisy clouds around known centres."""

from dataclasses import replace

import torch

from maxgrad.features.embedding import BackboneFeatures
from maxgrad.teaching.records import Examples


def blobs(sizes, *, widths=(16, 24, 32), noise=0.7, seed=0, backbones=1):
    """Shuffled, non-negative like a ResNet's, and with the same centres under every seed."""
    fixed, chance = torch.Generator().manual_seed(99), torch.Generator().manual_seed(seed)
    labels = torch.arange(len(sizes)).repeat_interleave(torch.tensor(sizes))
    labels = labels[torch.randperm(len(labels), generator=chance)]

    def layer(width):
        centres = torch.randn(len(sizes), width, generator=fixed) / 2
        scatter = noise * torch.randn(len(labels), width, generator=chance)
        return (2 + centres[labels] + scatter).relu().half()

    features = (BackboneFeatures(f"net{n}", tuple(map(layer, widths))) for n in range(backbones))
    return Examples(tuple(features), labels, len(sizes))


def mislabel(examples, count):
    """The first `count` rows move to the next class."""
    labels = examples.labels.clone()
    labels[:count] = (labels[:count] + 1) % examples.class_count
    return replace(examples, labels=labels)


def identical(sizes):
    pool = blobs(sizes)
    same = pool.features[0].take(torch.zeros(len(pool), dtype=torch.int64))
    return replace(pool, features=(same,))
