"""The optimal student of the paper's proofs: a linear map on fixed features."""

from collections.abc import Sequence

import torch
from torch import Tensor

from maxgrad.support.progress import Progress
from maxgrad.teaching.records import Examples
from maxgrad.teaching.risk import log_losses, log_scores, simplex_codewords
from maxgrad.teaching.space import CHUNK, UnitSpace

RIDGE = 1e-2
"""A lesson is nearly always separable, and then the risk alone has no minimum."""
MAX_STEPS = 500


class FrozenStudent:
    """Minimises the lesson's risk plus ½ `ridge` ‖W‖², where f(x) = x W.

    x is one backbone's pooled output, centred on the pool's mean and scaled to length 1.
    """

    def __init__(
        self, pool: Examples, backbone: int, progress: Progress, ridge: float = RIDGE
    ) -> None:
        self._pool = pool
        self._backbone = backbone
        self._progress = progress
        self._ridge = ridge
        pooled = pool.features[backbone].layers[-1]
        self._space = UnitSpace.of(pooled)
        self.codewords = simplex_codewords(pool.class_count)
        self.weights = torch.zeros(pooled.shape[1], pool.class_count, dtype=torch.float64)

    def inputs(self, examples: Examples, rows: Tensor) -> Tensor:
        """[len(rows), D]: x."""
        return self._space(examples.features[self._backbone].layers[-1][rows]).double()

    def learn(self, taught: Sequence[int]) -> None:
        rows = torch.tensor(taught)
        inputs, labels = self.inputs(self._pool, rows), self._pool.labels[rows]
        # The minimum lies in the span of the lesson, which is mostly far narrower than D.
        basis = torch.linalg.qr(inputs.T).Q
        inputs = inputs @ basis
        weights = (basis.T @ self.weights).requires_grad_()
        search = torch.optim.LBFGS(
            [weights],
            max_iter=MAX_STEPS,
            tolerance_grad=1e-8,
            tolerance_change=1e-13,
            history_size=10,
            line_search_fn="strong_wolfe",
        )

        def log_objective() -> Tensor:
            """The logarithm has the same minimum, and no trial step can overflow it."""
            self._progress.check()
            search.zero_grad()
            log_risk = log_losses(inputs @ weights, self.codewords, labels).logsumexp(dim=0)
            penalty = self._ridge / 2 * weights.square().sum()
            value = log_risk.logaddexp(penalty.clamp_min(1e-300).log())
            value.backward()
            return value

        search.step(log_objective)
        self.weights = basis @ weights.detach()

    def log_scores(self, rows: Tensor) -> Tensor:
        scores = []
        for chunk in rows.split(CHUNK):
            self._progress.check()
            outputs = self.inputs(self._pool, chunk) @ self.weights
            scores.append(log_scores(outputs, self.codewords, self._pool.labels[chunk]))
        return torch.cat(scores)

    def class_scores(self, held_out: Examples) -> Tensor:
        scores = []
        for chunk in torch.arange(len(held_out)).split(CHUNK):
            self._progress.check()
            scores.append(self.inputs(held_out, chunk) @ self.weights @ self.codewords.T)
        return torch.cat(scores)
