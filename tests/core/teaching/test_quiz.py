import torch

from maxgrad.teaching.quiz import draw_quiz
from maxgrad.teaching.records import SuspectRow
from tests.core.teaching.blobs import blobs


def test_the_quiz_is_as_balanced_as_the_classes_allow():
    held_out = blobs([2, 30, 300])
    quiz = draw_quiz(held_out, 20, seed=0)
    assert len(set(quiz)) == 20
    assert torch.bincount(held_out.labels[quiz]).tolist() == [2, 9, 9]


def test_the_seed_decides_the_quiz():
    held_out = blobs([30, 30])
    assert draw_quiz(held_out, 10, 1) == draw_quiz(held_out, 10, 1) != draw_quiz(held_out, 10, 2)


def test_the_order_gives_no_answer_away():
    held_out = blobs([100, 100])
    labels = held_out.labels[draw_quiz(held_out, 200, seed=0)]
    repeats = (labels[0::2] == labels[1::2]).float().mean()  # 1 if sorted, 0 if in turns
    assert 0.35 < repeats < 0.65


def test_a_quiz_larger_than_the_held_out_set_has_all_but_its_suspects():
    suspects = [SuspectRow(True, 2, 0, 1.0), SuspectRow(False, 4, 0, 1.0)]
    assert sorted(draw_quiz(blobs([3, 3]), 20, 0, suspects)) == [0, 1, 3, 4, 5]


def test_there_is_no_quiz_without_images_or_without_a_size():
    assert draw_quiz(blobs([0, 0]), 20, 0) == draw_quiz(blobs([5, 5]), 0, 0) == []
