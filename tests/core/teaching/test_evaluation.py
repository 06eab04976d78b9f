from dataclasses import replace

import pytest
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from torch.nn.functional import one_hot

from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.students.simulated import STUDENTS
from tests.core.teaching.blobs import blobs, identical

REFERENCES = {
    "logistic": LogisticRegression(C=100, tol=1e-6, max_iter=1000),
    "prototype": NearestCentroid(),
    "exemplar": KNeighborsClassifier(
        metric="cosine", weights=lambda distance: torch.tensor(-10 * distance).exp().numpy()
    ),
}


@pytest.mark.parametrize("name", STUDENTS)
@pytest.mark.parametrize("sizes", [[4, 7, 9], [3, 0, 2, 4], [30] * 4, [2] * 40])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_students_answer_as_scikit_learn_does(name, sizes):
    lesson, test = blobs(sizes, noise=1.5), blobs([400 // len(sizes)] * len(sizes), seed=1)
    space = UnitSpace.of(test.pooled)
    shown, asked = space(lesson.pooled), space(test.pooled)
    reference = REFERENCES[name]
    reference.n_neighbors = len(lesson)
    expected = reference.fit(shown.double(), lesson.labels).predict(asked.double())
    scores = STUDENTS[name](shown[None], one_hot(lesson.labels, len(sizes)).float()[None], asked)
    assert (scores[0].argmax(1).numpy() == expected).mean() >= 0.98


def test_the_curve_has_up_to_six_sizes_and_ends_at_the_headline():
    pool, held_out = blobs([40] * 3, noise=1.5), blobs([30] * 3, noise=1.5, seed=1)
    result = evaluate(pool, held_out, list(range(20)), seed=0, student_accuracy=0.5)
    assert [point.size for point in result.curve] == [4, 7, 10, 14, 17, 20]
    last = result.curve[-1]
    assert (last.accuracy, last.random_accuracy) == (result.accuracy, result.random_accuracy)
    assert result.curve[0].random_accuracy < result.random_accuracy
    assert (result.held_out, result.student_accuracy) == (90, 0.5)
    assert [point.size for point in evaluate(pool, held_out, [0, 1], 0).curve] == [1, 2]


def test_accuracy_is_balanced_over_the_classes_that_are_held_out():
    pool, held_out = blobs([10, 10, 10]), blobs([90, 10, 0], seed=1)
    only_the_large_class = (pool.labels == 0).nonzero()[:3, 0].tolist()
    assert evaluate(pool, held_out, only_the_large_class, 0).accuracy == 0.5


def test_the_baseline_depends_on_the_size_and_not_on_the_lesson():
    pool, held_out = blobs([40] * 3, noise=1.5), blobs([30] * 3, noise=1.5, seed=1)
    short, long = (evaluate(pool, held_out, rows, 0) for rows in (range(6), range(50, 62)))
    assert short.random_accuracy == {it.size: it.random_accuracy for it in long.curve}[6]


def test_several_backbones_give_the_mean_of_their_students():
    both = [blobs([30] * 3, noise=1.5, seed=seed, backbones=2) for seed in (0, 1)]
    alone = [
        evaluate(*(replace(it, features=(it.features[n],)) for it in both), range(9), 0).accuracy
        for n in (0, 1)
    ]
    assert alone[0] != alone[1]
    assert evaluate(*both, range(9), 0).accuracy == pytest.approx(sum(alone) / 2, abs=1e-4)


def test_identical_features_leave_students_at_chance():
    pool = identical([10] * 4)
    assert evaluate(pool, pool, range(8), 0).accuracy == 0.25


def test_there_is_no_evaluation_when_nothing_is_held_out():
    assert evaluate(blobs([5, 5]), blobs([0, 0]), [0, 1], 0) is None


@pytest.mark.parametrize("student", STUDENTS.values(), ids=STUDENTS)
def test_each_lesson_may_have_questions_of_its_own(student):
    chance = torch.Generator().manual_seed(0)
    shown, asked = (0.3 * torch.randn(2, count, 8, generator=chance) for count in (6, 5))
    answers = torch.eye(3).repeat(2, 2, 1)
    alone = student(shown[1:], answers[1:], asked[1])
    assert torch.allclose(student(shown, answers, asked)[1:], alone, atol=1e-2)
