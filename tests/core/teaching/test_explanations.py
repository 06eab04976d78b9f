from dataclasses import replace

import torch

from maxgrad.features.embedding import BackboneFeatures
from maxgrad.teaching import likeness
from maxgrad.teaching.explanations import explain
from maxgrad.teaching.records import Examples
from tests.core.teaching.small_pools import clusters


def compass(*classes):
    """A pool of directions in a plane: each argument lists one class's, in degrees."""
    angles = torch.tensor([each for degrees in classes for each in degrees]).deg2rad()
    labels = torch.tensor([label for label, degrees in enumerate(classes) for _ in degrees])
    points = torch.stack([angles.cos(), angles.sin()], dim=1)
    # A last, far class cancels the others' mean, so that centring changes no direction.
    points = torch.cat([points, -points.sum(0, keepdim=True)])
    labels = torch.cat([labels, torch.tensor([len(classes)])])
    return Examples((BackboneFeatures("plane", (points.half(),)),), labels, len(classes) + 1)


def reasons(pool, taught, suspects=()):
    return explain(pool, taught, suspects, lambda: None)


def test_an_image_is_confused_with_what_the_student_has_seen_so_far():
    pool = compass([0.0], [20.0], [-60.0])

    assert reasons(pool, [2, 0])[-1].confused_with == 2
    assert reasons(pool, [2, 1, 0])[-1].confused_with == 1


def test_while_nothing_taught_resembles_an_image_its_rival_comes_from_the_whole_pool():
    pool = compass([0.0], [20.0], [-110.0])

    assert reasons(pool, [0])[0].confused_with == 1
    assert reasons(pool, [2, 0])[-1].confused_with == 1


def test_the_counter_example_is_the_nearest_image_that_is_clear_and_not_a_suspect():
    pool = compass([0.0], [5.0, 30.0, 50.0, 60.0, 70.0])

    assert reasons(pool, [0])[0].counter_example == 3
    assert reasons(pool, [0], suspects=[3, 1])[0].counter_example == 4


def test_every_image_is_explained_by_another_class_and_a_shorter_lesson_gives_a_prefix():
    pool, taught = clusters(0, size=200, classes=20), list(range(0, 120, 3))
    explanations = reasons(pool, taught)

    assert [why.row for why in explanations] == taught
    for why in explanations:
        assert pool.labels[why.counter_example] == why.confused_with != pool.labels[why.row]
    assert reasons(pool, taught[:7]) == explanations[:7]


def test_a_pool_read_in_chunks_is_explained_as_a_whole_one_is(monkeypatch):
    pool = clusters(1, size=90)
    whole = reasons(pool, range(12))
    monkeypatch.setattr(likeness, "CHUNK", 4)

    assert reasons(pool, range(12)) == whole


def test_a_class_with_no_image_in_the_pool_is_never_the_rival():
    two_of_three = replace(clusters(2, classes=2), class_count=3)
    one_of_three = two_of_three.take(torch.arange(0, 30, 2))

    assert [why.confused_with for why in reasons(two_of_three, range(4))] == [1, 0, 1, 0]
    assert reasons(one_of_three, range(4)) == []
