"""What the paper proves, asked of the code that teaches."""

from itertools import combinations

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.nn.functional import cosine_similarity
from torch.testing import assert_close

from maxgrad.support.progress import Progress
from maxgrad.teaching.risk import log_losses, log_scores, simplex_codewords
from maxgrad.teaching.students.frozen import RIDGE, FrozenStudent
from tests.core.teaching.small_pools import clusters, teach_frozen

seeds, class_counts = st.integers(0, 2**31), st.integers(2, 5)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=8)


def student_of(pool, taught, ridge=RIDGE):
    student = FrozenStudent(pool, 0, Progress(), ridge)
    student.learn(taught)
    return student


def descent(student, pool, rows):
    """[N, C]: minus the gradient of the risk on `rows`, as a δ function on each image."""
    outputs = (student.inputs(pool, torch.arange(len(pool))) @ student.weights).requires_grad_()
    rows = list(rows)
    risk = log_losses(outputs[rows], student.codewords, pool.labels[rows]).exp().sum()
    return -torch.autograd.grad(risk, outputs)[0]


def weight_gradient(student, pool, rows):
    return -student.inputs(pool, torch.arange(len(pool))).T @ descent(student, pool, rows)


@seeded
@given(seeds, class_counts)
def test_corollary_1_teaching_the_whole_pool_ends_at_the_whole_pools_predictor(seed, classes):
    pool = clusters(seed, size=12, classes=classes, width=4)
    rows = teach_frozen(pool, budget=12, per_round=3).rows
    student = student_of(pool, rows[:3])
    early = student.weights
    for size in (6, 9, 12):
        student.learn(rows[:size])

    best = student_of(pool, range(12)).weights
    assert sorted(rows) == list(range(12))
    assert_close(student.weights, best, atol=1e-3, rtol=0)
    assert (early - best).abs().max() > 0.1


@seeded
@given(seeds, class_counts, st.permutations(range(20)), st.integers(1, 14))
def test_lemma_1_gradients_over_disjoint_sets_add_up(seed, classes, order, cut):
    pool = clusters(seed, size=20, classes=classes)
    student = student_of(pool, order[15:])
    first, second = order[:cut], order[cut:15]

    for gradient in (descent, weight_gradient):
        together = gradient(student, pool, first + second)
        assert together.norm() > 1e-3
        assert_close(together, gradient(student, pool, first) + gradient(student, pool, second))


@seeded
@given(seeds, class_counts, st.integers(1, 20))
def test_lemma_2_after_learning_all_the_gradient_that_remains_is_the_pools(seed, classes, size):
    pool = clusters(seed, size=40, classes=classes, width=4)
    student = student_of(pool, range(size))
    penalty = RIDGE * student.weights

    assert (weight_gradient(student, pool, range(size)) + penalty).norm() < 1e-4
    remaining = weight_gradient(student, pool, range(size, 40))
    assert remaining.norm() > 1e-2
    assert_close(weight_gradient(student, pool, range(40)) + penalty, remaining, atol=1e-4, rtol=0)


@seeded
@given(seeds, class_counts)
def test_lemma_2_on_a_separable_lesson_the_plain_gradient_vanishes_with_the_ridge(seed, classes):
    pool = clusters(seed, classes=classes, width=16)
    strong, weak, faint = (
        descent(student_of(pool, range(6), ridge), pool, range(6)).norm()
        for ridge in (1e-2, 1e-4, 1e-6)
    )
    assert faint < weak / 10 < strong / 100
    assert faint < 1e-3


@seeded
@given(seeds, class_counts, st.integers(1, 3))
def test_theorem_1_a_round_adds_the_subset_that_best_follows_the_whole_descent(seed, classes, size):
    pool, taught = clusters(seed, size=11, classes=classes), [0, 1, 2]
    student = student_of(pool, taught)
    whole = descent(student, pool, range(11)).flatten()

    cosines = {}
    for subset in combinations(range(3, 11), size):
        part = descent(student, pool, [*taught, *subset]).flatten()
        cosines[subset] = float(cosine_similarity(part, whole, dim=0))
        assert cosines[subset] == pytest.approx(float(part.norm() / whole.norm()))

    added = teach_frozen(pool, 3 + size, required=taught, per_round=size).rows[3:]
    assert tuple(sorted(added)) == max(cosines, key=cosines.get)


@seeded
@given(seeds, class_counts)
def test_the_score_is_four_times_the_squared_gradient_that_autograd_finds(seed, classes):
    generator = torch.Generator().manual_seed(seed)
    outputs = torch.randn(9, 6, generator=generator, dtype=torch.float64, requires_grad=True)
    codewords = torch.randn(classes, 6, generator=generator, dtype=torch.float64)
    labels = torch.arange(9) % classes
    losses = torch.stack(
        [
            sum(torch.exp(-f @ (codewords[c] - codewords[k]) / 2) for k in range(classes) if k != c)
            for f, c in zip(outputs, labels.tolist(), strict=True)
        ]
    )
    (gradients,) = torch.autograd.grad(losses.sum(), outputs)

    assert_close(log_losses(outputs, codewords, labels), losses.log())
    assert_close(log_scores(outputs, codewords, labels), (4 * gradients.square().sum(1)).log())


@seeded
@given(seeds)
def test_two_classes_rank_as_the_binary_rule_does(seed):
    pool = clusters(seed, classes=2)
    student, rows = student_of(pool, range(4)), torch.arange(len(pool))
    f = student.inputs(pool, rows) @ student.weights @ student.codewords[0]
    y = 1 - 2 * pool.labels
    weights = torch.exp(-y * f)

    assert_close(student.log_scores(rows).exp(), 4 * weights.square())


def test_scores_stay_finite_and_ordered_where_the_loss_itself_overflows():
    codewords = simplex_codewords(3, torch.float32)
    outputs = torch.tensor([[-1e4], [-1e3], [1e3], [1e4]]) * codewords[0]
    scores = log_scores(outputs, codewords, torch.zeros(4, dtype=torch.int64))

    assert scores.isfinite().all()
    assert (scores.diff() < 0).all()
