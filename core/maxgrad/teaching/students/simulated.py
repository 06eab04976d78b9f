"""The simulated students of the evaluation. Each learns a batch of lessons at once.

All take `shown` [B, n, D] unit features with `answers` [B, n, C] one-hot, and `asked` [M, D]. They
give [B, M, C] scores, of which the largest is the answer; an untaught class scores -inf.
"""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor
from torch.nn.functional import pad

LOGISTIC_RIDGE = 0.01
"""scikit-learn's C = 100."""
INTERCEPT_SCALE = 10.0
"""A constant feature this large acts as an intercept that the ridge hardly shrinks."""
LOGISTIC_STEPS = 100
EXEMPLAR_SHARPNESS = 10.0

Student = Callable[[Tensor, Tensor, Tensor], Tensor]


def logistic(shown: Tensor, answers: Tensor, asked: Tensor) -> Tensor:
    """Multinomial logistic regression, by Böhning's bound on the Hessian, with momentum."""
    # The weights lie in the span of the lesson, which is far smaller than the feature space.
    basis, inputs = torch.linalg.qr(pad(shown, (0, 1), value=INTERCEPT_SCALE).mT)
    bound = inputs @ inputs.mT / 2 + LOGISTIC_RIDGE * torch.eye(inputs.shape[1])
    inverse, untaught = torch.linalg.inv(bound), _untaught(answers)
    weights = ahead = torch.zeros(*inputs.shape[:2], answers.shape[2])
    for step in range(LOGISTIC_STEPS):
        errors = (inputs.mT @ ahead + untaught).softmax(2) - answers
        stepped = ahead - inverse @ (inputs @ errors + LOGISTIC_RIDGE * ahead)
        weights, ahead = stepped, stepped + step / (step + 3) * (stepped - weights)
    rule: Tensor = basis @ weights
    return pad(asked, (0, 1), value=INTERCEPT_SCALE) @ rule + untaught


def prototype(shown: Tensor, answers: Tensor, asked: Tensor) -> Tensor:
    """The nearest class mean."""
    means = shown.mT @ answers / answers.sum(1, keepdim=True).clamp(min=1)
    return asked @ means - means.square().sum(1, keepdim=True) / 2 + _untaught(answers)


def exemplar(shown: Tensor, answers: Tensor, asked: Tensor) -> Tensor:
    """A vote of the images shown, each weighted by its likeness to the one asked about."""
    return ((EXEMPLAR_SHARPNESS * asked @ shown.mT).exp() @ answers).log()


def _untaught(answers: Tensor) -> Tensor:
    return answers.amax(1, keepdim=True).log()


STUDENTS: Mapping[str, Student] = {
    "logistic": logistic,
    "prototype": prototype,
    "exemplar": exemplar,
}
