"""Lessons for photos with several labels, and groups of classes, on made-up features."""

from dataclasses import replace

import pytest
import torch

from maxgrad.contract.teachers import AlignedTeacher, MaxGradTeacher, RandomTeacher
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.support.progress import SILENT
from maxgrad.teaching.class_groups import group_classes
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.lesson import choose_lesson, lesson_warnings
from maxgrad.teaching.records import Examples
from maxgrad.teaching.students.two_class import RuleStudents
from maxgrad.teaching.turned_copies import find_turned_copies

TEACHERS = [
    AlignedTeacher(),
    MaxGradTeacher(method="maxgrad", student="frozen", balance=True),
    RandomTeacher(method="random"),
]


def seeded(seed):
    return torch.Generator().manual_seed(seed)


def examples(vectors, labels, classes):
    return Examples((BackboneFeatures("made up", (vectors.half(),)),), labels, classes)


def photos(chances, count=300, seed=1):
    present = torch.rand(count, len(chances), generator=seeded(seed)) < torch.tensor(chances)
    looks = torch.randn(len(chances), 32, generator=seeded(0))
    vectors = present.float() @ looks + 1.5 * torch.randn(count, 32, generator=seeded(seed))
    rarest = torch.where(present.any(1), (present / (1 + present.sum(0))).argmax(1), len(chances))
    return replace(examples(vectors, rarest, len(chances)), present=present)


@pytest.mark.parametrize("teacher", TEACHERS, ids=lambda it: it.method)
def test_each_class_is_shown_present_and_absent_however_rare_either_is(teacher):
    pool = photos([0.02, 0.98, 0.02, 0.5, 0.98])
    lesson = choose_lesson(pool, teacher, 6, required=[7])
    shown = pool.present[lesson.rows]
    assert (lesson.rows[0], len(set(lesson.rows))) == (7, 6)
    assert shown.any(0).all() and not shown.all(0).any()
    assert not lesson_warnings(pool, lesson, "abcde")


def test_a_class_that_is_in_every_photo_is_named_and_not_scored():
    pool, held_out = photos([1, 0.5]), photos([1, 1], seed=2)
    lesson = choose_lesson(pool, AlignedTeacher(), 4)
    (warning,) = lesson_warnings(pool, lesson, ["cell", "platelet"])
    assert (warning.code, "'cell'" in warning.detail) == ("classes_always_present", True)
    assert evaluate(pool, held_out, lesson.rows, 0) is None


def test_the_default_teaches_simulated_students_better_than_random_lessons():
    pool, held_out = (photos([0.3, 0.2, 0.4, 0.3], seed=seed) for seed in (1, 2))
    found = evaluate(pool, held_out, choose_lesson(pool, AlignedTeacher(), 12).rows, 0)
    assert found.accuracy > found.random_accuracy + 0.03 > 0.6


def test_students_who_never_saw_a_rare_class_score_chance_and_not_its_rarity():
    pool, held_out = (photos([0.05], seed=seed) for seed in (1, 2))
    without = (~pool.present[:, 0]).nonzero()[:4, 0].tolist()
    assert evaluate(pool, held_out, without, 0).accuracy == 0.5


def test_a_gain_is_the_fall_in_the_two_class_loss():
    pool, rows = photos([0.5, 0.2], 40), torch.arange(40)
    students = RuleStudents(pool.pooled, pool.present, rows)

    def risk():
        losses = students.log_losses(rows).exp()
        sides = (side for column in pool.present.T for side in (column, ~column))
        return sum(losses[side, at // 2].mean() for at, side in enumerate(sides)) / 4

    for row in (3, 11, 20):
        before, promised = risk(), students.gains(rows)[row]
        students.learn(row)
        assert before - risk() == pytest.approx(float(promised), abs=1e-4)


@pytest.mark.parametrize("teacher", TEACHERS, ids=lambda it: it.method)
def test_an_augmented_copy_waits_while_its_class_has_a_plain_photo(teacher):
    pool = examples(torch.randn(20, 8, generator=seeded(0)), torch.arange(20) % 2, 2)
    pool = replace(pool, is_augmented=~torch.isin(torch.arange(20), torch.tensor([4, 8])))
    rows = choose_lesson(pool, teacher, 6, suspects=()).rows
    assert sorted([row for row in rows if row % 2 == 0][:2]) == [4, 8]
    assert sum(row % 2 for row in rows) == 3


def families(count, size):
    """Class k belongs to the family k % count."""
    labels = torch.arange(5 * count * size) % (count * size)
    noise = torch.randn(len(labels), 64, generator=seeded(1))
    vectors = torch.randn(count, 64, generator=seeded(0))[labels % count] + 0.3 * noise
    return examples(vectors, labels, count * size), [str(k) for k in range(count * size)]


def test_many_classes_are_grouped_by_their_looks_and_few_are_not():
    groups = group_classes(*families(5, 6), {}).values()
    assert sorted(sorted(map(int, it)) for it in groups) == [[*range(k, 30, 5)] for k in range(5)]
    assert group_classes(*families(2, 6), {}) == {}


def test_the_datasets_own_groups_come_first_and_every_class_gets_one():
    groups = group_classes(*families(2, 2), {"Gulls": ["3", "0"], "Gone": ["9"]})
    assert groups == {"Gulls": ["3", "0"], "1, 2": ["1", "2"]}


def test_turned_copies_are_found_in_a_large_class_and_round_things_are_not_copies():
    pictures = torch.rand(5000, 14, 14, generator=seeded(0))
    pictures[4000] = 0.8 * pictures[5].rot90() + 0.1
    offsets = (torch.arange(14) - 6.5).square()
    pictures[:3] = (offsets[:, None] + offsets < 20) + 0.02 * pictures[:3]
    pairs = find_turned_copies(pictures.flatten(1).half(), [torch.arange(5000)], SILENT)
    assert {tuple(sorted(pair)) for pair in pairs} == {(5, 4000)}
