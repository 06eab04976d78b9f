"""Which images serve what, on made-up candidates."""

from collections import Counter
from typing import get_args

import numpy as np

from maxgrad.contract.course import ExamRules
from maxgrad.courses.authoring.preparation import BankOrder
from maxgrad.courses.bank import Use
from maxgrad.pipeline.bank_plan import Candidate, listed_under, plan_bank


def plan(classes, each, describe=lambda n: {}, vectors=None, critical=()):
    """Of each class, the first four images are the lesson and the last fifth is held out."""
    order = BankOrder(tutors=[], exam=ExamRules())
    candidates = [
        Candidate(
            **{
                "label": label,
                "family": label * each + n,
                "picture": label * each + n,
                "use": "lesson" if n < 4 else None,
                "is_held_out": n >= 0.8 * each,
                **describe(n),
            }
        )
        for label in range(classes)
        for n in range(each)
    ]
    has = {use: Counter(it.label for it in candidates if it.use == use) for use in get_args(Use)}
    wanted = {it: order.exam_images(classes, is_critical=it in critical) for it in range(classes)}
    if vectors is None:
        vectors = np.random.default_rng(0).normal(size=(len(candidates), 8))
    return candidates, plan_bank(candidates, vectors, has, wanted, keeps_spare=True)


def test_the_exam_gets_three_attempts_worth_and_more_of_a_critical_class():
    candidates, planned = plan(6, 200, critical=[2])
    assert Counter(candidates[it].label for it in planned.exam) == {
        label: 90 if label == 2 else 40 for label in range(6)
    }

    candidates, planned = plan(200, 40)
    assert set(Counter(candidates[it].label for it in planned.exam).values()) == {12}


def test_the_exam_keeps_images_that_the_model_gets_wrong_and_drops_only_listed_suspects():
    candidates, planned = plan(2, 50, lambda n: {"is_doubted": n % 2, "is_suspect": n == 49})

    assert {it for it in range(100) if 40 <= it % 50 < 49} <= set(planned.exam)
    assert not {49, 99} & set(planned.exam)
    assert not any(candidates[it].is_doubted for it in (*planned.teachable, *planned.spare))


def test_related_images_serve_one_use():
    candidates, planned = plan(3, 100, lambda n: {"family": n // 5})

    taught = [*range(4), *planned.teachable, *planned.examples]
    sides = [{candidates[it].family for it in use} for use in (taught, planned.exam, planned.spare)]
    assert all(sides) and sum(map(len, sides)) == len(set.union(*sides))
    assert len(planned.exam) == 150


def test_a_classs_examples_show_each_of_its_looks():
    looks = np.eye(8)[[n % 3 + 3 * (n // 150) for n in range(300)]]

    _, planned = plan(2, 150, vectors=looks)

    assert sorted(looks[planned.examples].argmax(1)) == [0, 1, 2, 3, 4, 5]


def test_a_class_that_never_comes_alone_gets_its_share_of_the_photos():
    assert Counter(listed_under([(0, 1)] * 10 + [(0,)] * 10 + [()])) == {0: 10, 1: 10, -1: 1}
