"""A ridge-regression student whose answer to any next image is known in closed form."""

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from maxgrad.teaching.classes import balanced_weights
from maxgrad.teaching.space import UnitSpace

RIDGE = 0.5
SHARPNESS = 8.0


class RidgeStudent:
    def __init__(self, features: Tensor, labels: Tensor, class_count: int, sample: Tensor) -> None:
        self._features, self._labels, self._class_count = features, labels, class_count
        self._space = UnitSpace.of(features)
        self._sample = self._space(features[sample])
        self._truth = one_hot(labels[sample], class_count).float()
        self._weights = balanced_weights(labels[sample]).float()
        self._covariance = torch.eye(features.shape[1])
        self._map = torch.zeros(features.shape[1], class_count)
        self._directions = torch.zeros(features.shape[1], 0)
        self._look()

    def _look(self) -> None:
        self._logits = SHARPNESS * self._sample @ self._map
        errors = (self._truth - self._logits.softmax(1)) * self._weights[:, None]
        self._descent = self._covariance @ (self._sample.T @ errors)

    def _steps(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        inputs = self._space(self._features[rows])
        targets = one_hot(self._labels[rows], self._class_count) - 1 / self._class_count
        variance = inputs.square().sum(1) - (inputs @ self._directions).square().sum(1)
        return inputs, (targets - inputs @ self._map) / (variance[:, None] + RIDGE)

    def alignment(self, rows: Tensor) -> Tensor:
        inputs, steps = self._steps(rows)
        return (inputs @ self._descent * steps).sum(1)

    def _risk(self, logits: Tensor) -> Tensor:
        return -(logits.log_softmax(-1) * self._truth).sum(-1) @ self._weights

    def gains(self, rows: Tensor) -> Tensor:
        inputs, steps = self._steps(rows)
        reach = SHARPNESS * inputs @ self._covariance @ self._sample.T
        risks = [
            self._risk(self._logits + torch.outer(*pair)) for pair in zip(reach, steps, strict=True)
        ]
        return self._risk(self._logits) - torch.stack(risks)

    def learn(self, row: int) -> None:
        (seen,), (step,) = self._steps(torch.tensor([row]))
        reach = self._covariance @ seen
        direction = reach / (seen @ reach + RIDGE).sqrt()
        self._map += torch.outer(reach, step)
        self._covariance -= torch.outer(direction, direction)
        self._directions = torch.cat([self._directions, direction[:, None]], 1)
        self._look()
