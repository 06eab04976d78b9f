"""What every teacher promises. The paper's has the same checks beside its own."""

import math

import pytest
import torch

from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.teachers import AlignedTeacher, CoverageTeacher, RandomTeacher
from maxgrad.support.progress import Progress
from maxgrad.teaching.lesson import choose_lesson, lesson_warnings, resolve_budget
from tests.core.teaching.blobs import blobs, identical

ALIGNED = AlignedTeacher()
COVERAGE = CoverageTeacher(method="coverage")
RANDOM = RandomTeacher(method="random")


def teachers(*specs):
    return pytest.mark.parametrize("spec", specs, ids=lambda spec: spec.method)


every_teacher = teachers(ALIGNED, COVERAGE, RANDOM)


def class_counts(pool, rows):
    return torch.bincount(pool.labels[rows], minlength=pool.class_count).tolist()


@every_teacher
@pytest.mark.parametrize("balance", [True, False])
def test_a_smaller_budget_gives_a_prefix(spec, balance):
    pool, spec = blobs([40, 40, 40]), spec.model_copy(update={"balance": balance})
    assert choose_lesson(pool, spec, 7).picks == choose_lesson(pool, spec, 25).picks[:7]


@every_teacher
def test_required_rows_come_first_and_count_towards_budget_and_balance(spec):
    pool = blobs([30, 30, 30])
    required = (pool.labels == 1).nonzero()[[7, 2, 5], 0].tolist()
    rows = choose_lesson(pool, spec, 9, required).rows
    assert rows[:3] == required
    assert class_counts(pool, rows) == [3, 3, 3]


@every_teacher
@pytest.mark.parametrize("balance", [True, False])
def test_a_budget_of_the_whole_pool_teaches_each_image_once(spec, balance):
    pool = blobs([25, 1, 4], noise=2)
    lesson = choose_lesson(pool, spec.model_copy(update={"balance": balance}), 30, [3])
    assert sorted(lesson.rows) == list(range(30))
    assert all(pick.score is None or math.isfinite(pick.score) for pick in lesson.picks)


@every_teacher
@pytest.mark.parametrize(
    ("sizes", "budget", "expected"),
    [
        ([30, 30], 6, [3, 3]),
        ([1, 30, 30], 9, [1, 4, 4]),
        ([10, 10_000], 8, [4, 4]),
        ([5, 0, 5], 4, [2, 0, 2]),
    ],
)
def test_classes_take_turns_whatever_their_sizes(spec, sizes, budget, expected):
    pool = blobs(sizes)
    assert class_counts(pool, choose_lesson(pool, spec, budget).rows) == expected


@teachers(ALIGNED, COVERAGE, RANDOM)
def test_each_of_200_classes_is_taught_before_any_is_repeated(spec):
    pool = blobs([2] * 200)
    assert class_counts(pool, choose_lesson(pool, spec, 200).rows) == [1] * 200


@teachers(ALIGNED, COVERAGE)
def test_identical_features_are_taught_in_row_order(spec):
    pool = identical([30, 30, 30])
    lesson = choose_lesson(pool, spec, 6)
    assert class_counts(pool, lesson.rows) == [2, 2, 2]
    firsts = [(pool.labels == label).nonzero()[:2, 0] for label in range(3)]
    assert sorted(lesson.rows) == sorted(torch.cat(firsts).tolist())
    assert all(math.isfinite(pick.score) for pick in lesson.picks)


@teachers(ALIGNED, COVERAGE)
def test_of_two_copies_the_earlier_row_is_taught(spec):
    pool = blobs([23, 23, 23])
    doubled = pool.take(torch.arange(69).repeat(2))
    assert max(choose_lesson(doubled, spec, 3).rows) < 69


@teachers(ALIGNED, COVERAGE)
def test_the_thread_count_does_not_change_the_lesson(spec):
    pool, before = blobs([200] * 2, widths=(64, 128), noise=3), torch.get_num_threads()
    lessons = []
    try:
        for threads in (1, 2):
            torch.set_num_threads(threads)
            lessons.append(choose_lesson(pool, spec, 4).rows)
    finally:
        torch.set_num_threads(before)
    assert lessons[0] == lessons[1]


@teachers(ALIGNED, COVERAGE)
def test_every_backbone_has_a_say_in_any_order(spec):
    pool = blobs([50] * 3, backbones=2)

    def rows(*backbones):
        features = tuple(pool.features[n] for n in backbones)
        return choose_lesson(type(pool)(features, pool.labels, 3), spec, 9).rows

    assert rows(0) != rows(0, 1) != rows(1)
    assert rows(0, 1) == rows(1, 0)


@every_teacher
def test_progress_rises_to_the_budget(spec):
    calls = []
    choose_lesson(blobs([20, 20]), spec, 5, progress=Progress(lambda *call: calls.append(call)))
    assert calls == sorted(calls)
    assert (calls[0], calls[-1]) == (("selecting", 0, 5), ("selecting", 5, 5))


def test_the_seed_decides_a_random_lesson():
    pool = blobs([40, 40])
    first, again, other = (
        choose_lesson(pool, RandomTeacher(method="random", seed=seed), 10) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert {pick.score for pick in first.picks} == {None}


def test_without_balance_a_random_lesson_follows_the_class_sizes():
    pool = blobs([5, 500])
    rows = choose_lesson(pool, RandomTeacher(method="random", balance=False), 10).rows
    assert class_counts(pool, rows)[1] >= 9


@pytest.mark.parametrize(
    ("sizes", "included", "expected"),
    [([50, 50], 0, 20), ([3] * 15, 0, 30), ([4, 3], 0, 7), ([50, 50], 25, 25)],
)
def test_the_default_budget_fits_the_classes_the_pool_and_the_included(sizes, included, expected):
    spec = AlignedTeacher(include=[str(number) for number in range(included)])
    assert resolve_budget(spec, blobs(sizes)) == expected


@pytest.mark.parametrize(
    ("spec", "code", "remedy"),
    [
        (AlignedTeacher(budget=8), "budget_too_large", "at most 7"),
        (AlignedTeacher(budget=1, include=["a", "b"]), "budget_too_small", "at least 2"),
    ],
)
def test_an_impossible_budget_is_refused_with_the_limit(spec, code, remedy):
    with pytest.raises(MaxgradError, match=remedy) as caught:
        resolve_budget(spec, blobs([4, 3]))
    assert caught.value.code == code


def test_a_budget_below_the_class_count_names_the_classes_left_out():
    pool, names = blobs([9] * 4), ["ash", "elm", "fir", "oak"]
    lesson = choose_lesson(pool, ALIGNED, 2)
    (warning,) = lesson_warnings(pool, lesson, names)
    assert warning.code == "classes_left_out"
    assert [name not in warning.detail for name in names] == class_counts(pool, lesson.rows)
    assert "at least 4" in warning.detail
    assert lesson_warnings(pool, choose_lesson(pool, ALIGNED, 4), names) == []
