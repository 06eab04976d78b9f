"""The simulated students of the evaluation. Each learns a batch of lessons at once.

All take `shown` [B, n, D] unit features with `answers` [B, n, C] one-hot, and `asked` [M, D] or
[B, M, D]. They give [B, M, C] scores. The largest is the answer; an untaught class scores -inf.
"""

from collections.abc import Callable, Mapping
from typing import Protocol

import torch
from torch import Tensor
from torch.nn.functional import pad

from maxgrad.support.progress import SILENT, Progress

LOGISTIC_RIDGE = 0.01
"""scikit-learn's C = 100."""
INTERCEPT_SCALE = 10.0
"""A constant feature this large acts as an intercept that the ridge hardly shrinks."""
LOGISTIC_STEPS = 100
EXEMPLAR_SHARPNESS = 10.0

Errors = Callable[[Tensor], Tensor]
"""From a lesson's logits [B, C, n] to its probabilities less its answers."""


class Student(Protocol):
    def __call__(
        self, shown: Tensor, answers: Tensor, asked: Tensor, progress: Progress = SILENT
    ) -> Tensor: ...


def logistic(shown: Tensor, answers: Tensor, asked: Tensor, progress: Progress = SILENT) -> Tensor:
    """Multinomial logistic regression, by Böhning's bound on the Hessian, with momentum."""
    untaught = _untaught(answers)
    targets = answers.mT.contiguous()  # with classes as rows, products are several times faster

    def errors(logits: Tensor) -> Tensor:
        progress.check()
        return (logits + untaught.mT).softmax(1).sub_(targets)

    return fitted_logits(shown, errors, answers.shape[2], asked) + untaught


def fitted_logits(shown: Tensor, errors: Errors, classes: int, asked: Tensor) -> Tensor:
    """[B, M, C]: the logits for `asked`, of the linear rule that fits each lesson."""
    inputs = pad(shown, (0, 1), value=INTERCEPT_SCALE)
    fit = _fit_by_image if inputs.shape[1] <= inputs.shape[2] else _fit_by_feature
    return (fit(inputs, errors, classes) @ pad(asked, (0, 1), value=INTERCEPT_SCALE).mT).mT


def _fit_by_feature(inputs: Tensor, errors: Errors, classes: int) -> Tensor:
    """The weights [B, C, D]."""
    inverse = _inverse_bound(inputs.mT)

    def step(weights: Tensor) -> Tensor:
        gradient = errors(weights @ inputs.mT) @ inputs + LOGISTIC_RIDGE * weights
        return weights - gradient @ inverse

    return _with_momentum(step, torch.zeros(len(inputs), classes, inputs.shape[2]))


def _fit_by_image(inputs: Tensor, errors: Errors, classes: int) -> Tensor:
    """The same steps for a lesson shorter than D, with the weights as a mix of its images.

    The bound is K / 2 + λ for K = XXᵀ. So a change Δ = g bound⁻¹ of the mix changes the logits by
    ΔK = 2 (g − λΔ), and a step needs only one matrix product.
    """
    inverse = _inverse_bound(inputs)

    def step(state: Tensor) -> Tensor:
        mix, logits = state
        gradient = errors(logits).add_(mix, alpha=LOGISTIC_RIDGE)
        change, stepped = gradient @ inverse, torch.empty_like(state)
        torch.sub(mix, change, out=stepped[0])
        torch.sub(logits, gradient.sub_(change, alpha=LOGISTIC_RIDGE), alpha=2, out=stepped[1])
        return stepped

    mix = _with_momentum(step, torch.zeros(2, len(inputs), classes, inputs.shape[1]))[0]
    return mix @ inputs


def _inverse_bound(rows: Tensor) -> Tensor:
    wide = rows.double()  # the intercept dwarfs the ridge
    bound = wide @ wide.mT / 2 + LOGISTIC_RIDGE * torch.eye(rows.shape[1])
    return torch.cholesky_inverse(torch.linalg.cholesky(bound)).float().contiguous()


def _with_momentum(step: Callable[[Tensor], Tensor], start: Tensor) -> Tensor:
    latest = ahead = start
    for number in range(LOGISTIC_STEPS):
        stepped = step(ahead)
        latest, ahead = stepped, latest.lerp_(stepped, 1 + number / (number + 3))
    return latest


def prototype(shown: Tensor, answers: Tensor, asked: Tensor, progress: Progress = SILENT) -> Tensor:
    """The nearest class mean."""
    means = shown.mT @ answers / answers.sum(1, keepdim=True).clamp(min=1)
    return asked @ means - means.square().sum(1, keepdim=True) / 2 + _untaught(answers)


def exemplar(shown: Tensor, answers: Tensor, asked: Tensor, progress: Progress = SILENT) -> Tensor:
    """A vote of the images shown, each weighted by its likeness to the one asked about."""
    return ((EXEMPLAR_SHARPNESS * asked @ shown.mT).exp() @ answers).log()


def _untaught(answers: Tensor) -> Tensor:
    return answers.amax(1, keepdim=True).log()


STUDENTS: Mapping[str, Student] = {
    "logistic": logistic,
    "prototype": prototype,
    "exemplar": exemplar,
}


def judge_presence(shown: Tensor, present: Tensor, asked: Tensor, progress: Progress) -> Tensor:
    """[B, students, M, C], bool. Each student is copied for each class: is it there, or not?

    `present` [B, n, C] is 1 or 0.
    """
    targets = present.mT.contiguous()

    def errors(logits: Tensor) -> Tensor:  # the softmax of the two logits z and −z
        progress.check()
        return (2 * logits).sigmoid_().sub_(targets)

    leads = [fitted_logits(shown, errors, present.shape[2], asked)]
    for student in (prototype, exemplar):
        leads.append(student(shown, present, asked) - student(shown, 1 - present, asked))
    return torch.stack(leads, 1) > 0
