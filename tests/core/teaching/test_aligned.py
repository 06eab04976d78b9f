from dataclasses import replace

import pytest
import torch
from torch.nn.functional import cross_entropy, one_hot

from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.teaching.classes import balanced_weights, open_rows
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import Blend, UnitSpace
from maxgrad.teaching.students import exemplar, prototype, ridge
from tests.core.teaching.blobs import blobs, mislabel

ALIGNED = AlignedTeacher()


def risk(pool, taught):
    """The three students' risks, each refitted from nothing."""
    taught, rows = torch.tensor(taught, dtype=torch.int64), torch.arange(len(pool))
    unit, blend = UnitSpace.of(pool.pooled)(pool.pooled), Blend(pool.features[0].layers)[rows]
    answers = one_hot(pool.labels, pool.class_count).float()

    def log_loss(logits):
        losses = cross_entropy(logits, pool.labels, reduction="none")
        return losses.double() @ balanced_weights(pool.labels)

    kernel = unit[taught] @ unit[taught].T + ridge.RIDGE * torch.eye(len(taught))
    rule = unit[taught].T @ torch.linalg.solve(kernel, answers[taught] - 1 / pool.class_count)
    votes = (10 * blend @ blend[taught].T).exp() * (rows[:, None] != taught)
    distances = []
    for label in range(pool.class_count):
        mean, shown = blend[pool.labels == label].mean(0), taught[pool.labels[taught] == label]
        error = blend[shown].mean(0) - mean
        distances.append(error @ error if len(shown) else 1 + mean @ mean)
    return float(
        log_loss(ridge.SHARPNESS * unit @ rule)
        + log_loss((votes @ answers[taught] + exemplar.PRIOR_VOTE).log())
        + prototype.WEIGHT * torch.stack(distances).mean()
    )


def test_each_pick_lowers_the_risk_most_and_its_score_is_the_fall_in_risk():
    pool, taught = blobs([8, 12, 15], noise=1.5), []
    for pick in choose_lesson(pool, ALIGNED, 7, suspects=()).picks:
        rivals = open_rows(pool, taught, balance=True).nonzero()[:, 0].tolist()
        risks = {row: risk(pool, [*taught, row]) for row in rivals}
        assert pick.index == min(risks, key=risks.get)
        assert pick.score == pytest.approx(risk(pool, taught) - risks[pick.index], abs=1e-4)
        taught.append(pick.index)


def test_it_teaches_better_than_random_even_students_on_a_layer_that_it_did_not_see():
    def with_layers(examples, layers):
        seen = examples.features[0]
        return replace(examples, features=(replace(seen, layers=layers(seen.layers[0].float())),))

    mixing = torch.randn(24, 24, generator=torch.Generator().manual_seed(0))
    pool, held_out = (blobs([150] * 4, widths=(24,), noise=1.2, seed=seed) for seed in (0, 1))
    rows = choose_lesson(pool, ALIGNED, 12).rows
    for layers in (lambda it: (it,), lambda it: (((it - 2) @ mixing).relu(),)):
        result = evaluate(with_layers(pool, layers), with_layers(held_out, layers), rows, 0)
        assert result.accuracy > result.random_accuracy + 0.1


@pytest.mark.parametrize("seed", range(3))
def test_wrong_labels_are_not_taught(seed):
    pool = mislabel(blobs([60] * 3, seed=seed), 18)
    assert min(choose_lesson(pool, ALIGNED, 30).rows) >= 18


def test_a_suspect_is_taught_only_when_its_class_has_nothing_else_left():
    pool = mislabel(blobs([25, 25], noise=0.4), 1)
    rows = choose_lesson(pool, ALIGNED, 50).rows
    assert [row for row in rows if pool.labels[row] == pool.labels[0]][-1] == 0


def test_any_image_of_a_large_pool_can_be_taught():
    pool = blobs([10, 5000], noise=1.5)
    members = (pool.labels == 1).nonzero()[:, 0]
    ideal = int(members[-1])  # in no sample
    for layer in pool.features[0].layers:
        layer[ideal] = layer[members].float().mean(0)
    assert ideal in choose_lesson(pool, ALIGNED, 2).rows
