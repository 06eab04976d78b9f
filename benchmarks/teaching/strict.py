"""STRICT: Singla, Bogunovic, Bartók, Karbasi and Krause, ICML 2014.

One class against the rest, with the hypothesis space and constants of Mac Aodha, Su, Chen, Perona
and Yue, CVPR 2018. The student holds a weight on each of many linear rules; an image discounts the
rules that get it wrong; the teacher greedily lowers the weighted error.
"""

from itertools import combinations, islice

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.cluster import KMeans
from sklearn.svm import LinearSVC

HYPOTHESES = 100
CONFIDENCE = 0.5


def strict(features: NDArray, labels: NDArray, budget: int, seed: int) -> list[int]:
    inputs = np.c_[features, np.ones(len(features))]
    outputs = _hypotheses(inputs, labels, seed) @ inputs.T  # [H, N]
    signs = np.where(labels == np.unique(labels)[:, None], 1, -1)  # [C, N]
    margins = signs[:, None] * outputs  # [C, H, N]

    # The guarantee assumes a rule without error, so images that the best rules miss are dropped.
    best = (margins <= 0).mean(2).argmin(1)
    is_open = (margins[np.arange(len(signs)), best] > 0).all(0)
    weighted_error = (margins[:, :, is_open] <= 0).mean(2)  # [C, H]
    likelihood = np.where(margins > 0, 1, expit(CONFIDENCE * margins))

    taught: list[int] = []
    while len(taught) < budget:
        remaining = np.einsum("ch,chn->n", weighted_error, likelihood)
        remaining[taught] = np.inf
        row = int(np.lexsort((remaining, ~is_open))[0])
        weighted_error *= likelihood[:, :, row]
        is_open[row] = False
        taught.append(row)
    return taught


def _hypotheses(inputs: NDArray, labels: NDArray, seed: int) -> NDArray:
    """Rules for each class, each half of a class and pairs of classes; then random ones."""
    classes = [labels == label for label in np.unique(labels)]
    concepts = list(classes)
    for members in classes:
        if members.sum() > 1:
            halves = KMeans(2, random_state=seed).fit(inputs[members]).predict(inputs)
            concepts += [members & (halves == half) for half in (0, 1)]
    if len(classes) > 2:
        pairs = islice(combinations(classes, 2), max(0, HYPOTHESES - len(concepts)))
        concepts += [first | second for first, second in pairs]
    machine = LinearSVC(fit_intercept=False, dual=True, random_state=seed)
    rules = [machine.fit(inputs, concept).coef_[0] for concept in concepts]
    shape = (max(0, HYPOTHESES - len(rules)), inputs.shape[1])
    return np.vstack([rules, np.random.default_rng(seed).normal(size=shape)])
