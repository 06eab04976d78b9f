"""The teaching benchmark's own statistics, on cases whose answers are known."""

import numpy as np
import pytest

from benchmarks.teaching.contest import Standing, lead
from benchmarks.teaching.people import held_out_likelihood
from benchmarks.teaching.tables import fill_in


def test_a_lead_is_paired_so_that_a_hard_split_does_not_widen_it():
    splits = np.array([50.0, 70, 90]).reshape(1, 3, 1, 1)
    better = splits + np.array([1, 2, 3]).reshape(splits.shape)
    first, second = (Standing(["net"], [20], it, it[..., 0]) for it in (better, splits))
    result = lead(first, second, budget=20, judge=0)
    assert (result.mean, result.margin) == pytest.approx((2, 4.303 / 3**0.5), abs=1e-3)


def test_only_a_term_that_drives_the_answers_predicts_held_out_people():
    chance = np.random.default_rng(0)
    cause, noise = chance.normal(size=(40, 20, 3, 1)), chance.normal(size=(40, 20, 3, 30))
    answered = (cause[..., 0] + chance.gumbel(size=(40, 20, 3))).argmax(2)
    guessing = 1000 * np.log(1 / 3)
    assert held_out_likelihood(cause, answered).mean() > guessing + 100
    assert held_out_likelihood(noise, answered).mean() < guessing


def test_the_docs_keep_their_prose_and_the_tables_that_were_not_measured():
    page = "Intro\n<!-- a -->\n| old |\n| old |\n\nProse\n<!-- b -->\n| kept |\n"
    expected = "Intro\n<!-- a -->\n| new |\n\nProse\n<!-- b -->\n| kept |\n"
    assert fill_in(page, {"a": "| new |"}) == expected
