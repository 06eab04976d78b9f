"""The paper's loss and score, in logarithms so that neither can overflow.

Wang, Nagrecha and Vasconcelos, "Gradient-based Algorithms for Machine Teaching", CVPR 2021.

Class k has a codeword y^k. An image of class c on which the student outputs f has a term
e_k = exp(−½ ⟨f, y^c − y^k⟩) for each rival k ≠ c, and the loss w = Σ e_k. With two classes and the
codewords ±1 that is the paper's binary loss, exp(−y·f).

Shapes: `outputs` [N, E], `codewords` [C, E], `labels` [N].
"""

import math

import torch
from torch import Tensor


def simplex_codewords(class_count: int, dtype: torch.dtype = torch.float64) -> Tensor:
    """[C, C]: the corners of a regular simplex around the origin, each of length 1."""
    corners = torch.eye(class_count, dtype=dtype) - 1 / class_count
    return corners * math.sqrt(class_count / (class_count - 1))


def log_losses(outputs: Tensor, codewords: Tensor, labels: Tensor) -> Tensor:
    """[N]: log w. The risk on a set of images is the sum of their w."""
    return _log_terms(outputs, codewords, labels).logsumexp(dim=1)


def log_scores(outputs: Tensor, codewords: Tensor, labels: Tensor) -> Tensor:
    """[N]: log of w² ‖y^c − Σ ε_k y^k‖², where ε_k = e_k / w. The score is 4 ‖∂w/∂f‖²."""
    terms = _log_terms(outputs, codewords, labels)
    pulls = codewords[labels] - terms.softmax(dim=1) @ codewords
    # Learned codewords can coincide, and JSON cannot hold minus infinity.
    squared_pulls = pulls.square().sum(dim=1).clamp_min(torch.finfo(pulls.dtype).tiny)
    return 2 * terms.logsumexp(dim=1) + squared_pulls.log()


def _log_terms(outputs: Tensor, codewords: Tensor, labels: Tensor) -> Tensor:
    """[N, C]: log e_k, with minus infinity at each image's own class."""
    agreement = outputs @ codewords.T
    own = labels[:, None]
    margins = agreement.gather(1, own) - agreement
    return (-margins / 2).scatter(1, own, -math.inf)
