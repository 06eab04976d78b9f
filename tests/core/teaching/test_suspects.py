import pytest

from maxgrad.teaching.suspects import find_suspects, likeliest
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


def test_a_class_of_under_20_images_is_not_screened():
    assert find_suspects(mislabel(blobs([12, 12], noise=0.4), 2), NOTHING) == []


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
