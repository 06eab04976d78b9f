import csv
from collections import defaultdict
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

from maxgrad.courses.results.studies import ArmScores, histogram, study_report


def report_on(**scores):
    return study_report(
        [ArmScores(name, len(theirs), list(theirs)) for name, theirs in scores.items()]
    )


def peoples_scores(shared_data, dataset, condition):
    right = defaultdict(list)
    with (shared_data / "human_trials.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if (row["dataset"], row["study"], row["condition"], row["phase"]) == (
                dataset,
                "main",
                condition,
                "test",
            ):
                right[row["learner"]].append(row["answer"] == row["label"])
    return list(map(fmean, right.values()))


@pytest.mark.parametrize(
    ("dataset", "condition", "means", "winner"),
    [
        ("butterflies", "explain", [68.3, 65.2], None),
        ("chinese", "random+explanation", [58.9, 47.1], "taught"),
    ],
)
def test_the_published_trials_give_the_published_means(
    shared_data, dataset, condition, means, winner
):
    report = report_on(
        taught=peoples_scores(shared_data, dataset, condition),
        random=peoples_scores(shared_data, dataset, "random"),
    )

    assert [round(100 * arm.mean, 1) for arm in report.arms] == means
    assert report.winner == winner


def test_between_two_equal_arms_the_interval_misses_zero_one_time_in_twenty():
    chance, misses, winners = np.random.default_rng(0), 0, 0
    for _ in range(1000):
        a, b = chance.binomial(20, chance.beta(4, 2, (2, 30))) / 20
        report = report_on(a=a, b=b)
        low, high = report.comparisons[0].interval
        misses += not low <= 0 <= high
        winners += report.winner is not None

    assert 30 <= misses == winners <= 70


def test_the_intervals_are_students_and_welchs():
    a, b = [0.9, 0.7, 0.85, 0.6, 0.75], [0.2, 0.65, 0.5, 0.9, 0.35, 0.4, 0.55]

    report = report_on(a=a, b=b)

    assert report.arms[0].interval == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    welch = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    assert report.comparisons[0].interval == pytest.approx(welch)


def test_an_arm_that_beats_only_the_control_is_no_winner():
    low = np.linspace(0.3, 0.5, 20)

    report = report_on(first=low + 0.31, second=low + 0.3, control=low)

    assert [comparison.clear for comparison in report.comparisons] == [True, True]
    assert report.winner is None


def test_no_winner_is_declared_that_the_drop_outs_could_explain():
    everyone = list(np.linspace(0.3, 1, 60))
    control = ArmScores("control", 60, everyone)

    report = study_report([ArmScores("the weak quit", 60, everyone[30:]), control])
    better = study_report([ArmScores("better", 60, list(np.linspace(0.8, 1, 56))), control])

    assert (report.winner, report.comparisons[0].clear) == (None, False)
    assert "dropped out" in report.conclusion
    assert better.winner == "better"


def test_a_score_on_a_bins_edge_falls_in_the_upper_bin():
    counts = [it.count for it in histogram([right / 20 for right in range(21)])]

    assert counts == [2] * 9 + [3]
