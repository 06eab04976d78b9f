"""Seeded pools small enough for brute force, for the tests of the paper's algorithm."""

import torch

from maxgrad.contract.teachers import MaxGradTeacher
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.records import Examples


def clusters(seed, size=30, classes=3, width=8, spread=1.0, backbones=1):
    """A Gaussian cloud for each class. The clouds' centres are the same for every seed."""
    centres = torch.randn(backbones, classes, width, generator=torch.Generator().manual_seed(0))
    labels = torch.arange(size) % classes
    noise = torch.randn(backbones, size, width, generator=torch.Generator().manual_seed(seed + 1))
    points = (centres[:, labels] + spread * noise).half()
    features = tuple(BackboneFeatures(f"view{n}", (each,)) for n, each in enumerate(points))
    return Examples(features, labels, classes)


def teach_frozen(pool, budget, required=(), held_out=None, report=None, **parameters):
    spec = MaxGradTeacher(method="maxgrad", student="frozen", **parameters)
    return choose_lesson(pool, spec, budget, required, Progress(report), held_out=held_out)
