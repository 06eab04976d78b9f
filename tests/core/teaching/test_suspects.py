import pytest

from maxgrad.teaching.suspects import Screening, find_suspects, likeliest, screen_labels
from tests.core.teaching.blobs import blobs, identical, mislabel

NOTHING = blobs([0, 0])


def test_wrong_labels_are_found_on_both_sides_with_the_class_that_they_resemble():
    pool, held_out = blobs([80] * 3, noise=0.4), blobs([20] * 3, noise=0.4, seed=1)
    suspects = find_suspects(mislabel(pool, 12), mislabel(held_out, 3))
    assert {(it.held_out, it.index, it.resembles) for it in suspects} == {
        *((False, row, int(pool.labels[row])) for row in range(12)),
        *((True, row, int(held_out.labels[row])) for row in range(3)),
    }
    scores = [it.score for it in suspects]
    assert scores == sorted(scores, reverse=True)
    assert scores[-1] > 0


@pytest.mark.parametrize("sizes", [[10, 10_000], [20, 2000], [1, 100]])
def test_a_large_class_is_not_doubted_beside_a_small_one(sizes):
    assert len(find_suspects(blobs(sizes), NOTHING)) <= 0.01 * sum(sizes)


@pytest.mark.parametrize("size", [6, 12])
def test_a_small_class_is_screened(size):
    suspects = find_suspects(mislabel(blobs([size] * 3, noise=0.4), 2), NOTHING)
    assert {it.index for it in suspects[:2]} == {0, 1}


def test_the_classes_that_were_not_checked_are_named_with_the_cause():
    assert screen_labels(blobs([3, 20, 20], noise=0.4)) == Screening([], [0], [])
    assert screen_labels(identical([50, 50])) == Screening([], [], [0, 1])


def test_a_confirmed_image_is_no_suspect_on_either_side():
    pool, held_out = (mislabel(blobs([30] * 3, noise=0.4, seed=seed), 2) for seed in (0, 1))
    suspects = screen_labels(pool, held_out, confirmed=[(False, 0), (True, 1)]).suspects
    assert {(it.held_out, it.index) for it in suspects} == {(False, 1), (True, 0)}


def test_classes_that_cannot_be_told_apart_have_no_suspects():
    assert find_suspects(identical([50, 50]), identical([10, 10])) == []


def test_a_result_lists_wrong_labels_and_leaves_out_many_images_that_are_only_hard():
    suspects = find_suspects(mislabel(blobs([300] * 3, noise=1.4), 20), NOTHING)
    listed = likeliest(suspects)
    assert sum(it.index < 20 for it in listed) >= 17
    assert sum(it.index >= 20 for it in listed) < 0.7 * sum(it.index >= 20 for it in suspects)


def test_a_result_lists_at_most_100():
    suspects = find_suspects(mislabel(blobs([600] * 2, noise=0.4), 150), NOTHING)
    assert (len(suspects), likeliest(suspects)) == (150, suspects[:100])
