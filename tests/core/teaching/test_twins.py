from dataclasses import replace

import pytest
import torch

from maxgrad.contract.teachers import TEACHER_MODELS
from maxgrad.support.progress import SILENT
from maxgrad.teaching import twins
from maxgrad.teaching.alternatives import next_best
from maxgrad.teaching.classes import rows_by_class
from maxgrad.teaching.lesson import choose_lesson
from tests.core.teaching.blobs import blobs, identical

WIDTHS = (64, 96, 128)
SPECS = [
    model(method=method, balance=True, **({"student": "frozen"} if method == "maxgrad" else {}))
    for method, model in TEACHER_MODELS.items()
]
every_teacher = pytest.mark.parametrize("spec", SPECS, ids=TEACHER_MODELS)


def with_copies(pool, rows, noise=0.15):
    """Noisy copies of these rows follow the pool's own."""
    longer, chance = pool.take(torch.tensor([*range(len(pool)), *rows])), torch.Generator()
    for layer in longer.features[0].layers:
        layer[len(pool) :] += noise * torch.randn(layer[len(pool) :].shape, generator=chance)
    return longer


def twins_of(pool):
    return sorted(twins.find_twins(pool.features[0].layers, rows_by_class(pool), SILENT))


@pytest.mark.parametrize("block", [2048, 100])
def test_copies_are_found_and_nothing_else_even_in_a_class_too_large_to_compare_whole(
    block, monkeypatch
):
    monkeypatch.setattr(twins, "BLOCK", block)
    pool = with_copies(blobs([300, 300], widths=WIDTHS), range(20))
    assert twins_of(pool) == [[row, 600 + row] for row in range(20)]


def test_a_long_burst_is_one_picture():
    pool = with_copies(blobs([60, 60], widths=WIDTHS), [3] * 30, noise=0.1)
    assert twins_of(pool) == [[3, *range(120, 150)]]


def test_a_class_whose_images_all_look_the_same_has_no_twins():
    assert twins_of(identical([30, 30, 1])) == []


@every_teacher
def test_no_picture_is_taught_twice_while_another_is_left(spec):
    pool = with_copies(blobs([6, 6]), [*range(12)] * 2, noise=0)
    pool = replace(pool, twins=torch.arange(36) % 12)
    rows = choose_lesson(pool, spec, 14, [12]).rows
    assert sorted(row % 12 for row in rows[:12]) == list(range(12))
    assert len(set(rows)) == 14


@every_teacher
def test_open_slots_are_filled_from_their_classes_and_never_by_a_barred_image(spec):
    pool = blobs([20] * 3)
    first = choose_lesson(pool, spec, 5, [0], classes=[2, 2, 2, 1]).rows
    second = choose_lesson(pool, spec, 5, [0], classes=[2, 2, 2, 1], barred=first[1:]).rows
    assert pool.labels[first[1:]].tolist() == pool.labels[second[1:]].tolist() == [2, 2, 2, 1]
    assert set(first) & set(second) == {0}


def test_the_next_best_images_are_new_pictures_of_their_class():
    pool = replace(with_copies(blobs([8, 8]), range(16), noise=0), twins=torch.arange(32) % 16)
    found = next_best(pool, [0], [1, 17], 20, SILENT)
    assert sorted(row % 16 for rows in found for row in rows) == list(range(2, 16))
    assert [set(pool.labels[rows].tolist()) for rows in found] == [{0}, {1}]
