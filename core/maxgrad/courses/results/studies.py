"""A study's statistics, from each arm's exam scores. SciPy is imported only when they are asked."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean, median, variance
from typing import NamedTuple
from warnings import catch_warnings

from maxgrad.contract.course_report import ArmComparison, ArmReport, PeopleNeeded, ScoreBin

BINS = 10
ALPHA, POWER = 0.05, 0.8
ASSUMED_DEVIATION = 0.22  # of people's scores on a 20-question test, in Mac Aodha et al.'s trials
_SCORES_TO_MEASURE_DEVIATION = 10  # in each arm
FEWEST_FOR_A_VERDICT = 5  # scores in each arm; a few equal ones would look far too certain


class ArmScores(NamedTuple):
    name: str
    started: int
    """Those who have answered."""
    scores: Sequence[float]
    seconds: Sequence[float] = ()


class StudyReport(NamedTuple):
    """The study's fields of a `CourseReport`."""

    arms: list[ArmReport]
    comparisons: list[ArmComparison]
    people_needed: list[PeopleNeeded]
    winner: str | None
    conclusion: str


def study_report(arms: Sequence[ArmScores], difference: float | None = None) -> StudyReport:
    """The last arm is the control."""
    *others, control = arms
    comparisons = [_compared(arm, control, ALPHA / len(others)) for arm in others]
    winner = _winner(arms)
    differences = sorted({0.05, 0.1, 0.2, difference or 0.1})
    return StudyReport(
        arms=[_arm_report(arm) for arm in arms],
        comparisons=comparisons,
        people_needed=[people_needed(it, _deviation(arms), len(others)) for it in differences],
        winner=winner,
        conclusion=_conclusion(arms, comparisons, winner),
    )


def histogram(scores: Sequence[float]) -> list[ScoreBin]:
    counts = Counter(min(int(round(score * BINS, 9)), BINS - 1) for score in scores)
    return [ScoreBin(low=n / BINS, high=(n + 1) / BINS, count=counts[n]) for n in range(BINS)]


def people_needed(difference: float, deviation: float, comparisons: int = 1) -> PeopleNeeded:
    z = NormalDist().inv_cdf(1 - ALPHA / comparisons / 2) + NormalDist().inv_cdf(POWER)
    per_arm = max(math.ceil(2 * (z * deviation / difference) ** 2), FEWEST_FOR_A_VERDICT)
    return PeopleNeeded(difference=difference, per_arm=per_arm, standard_deviation=deviation)


def _deviation(arms: Sequence[ArmScores]) -> float:
    if min(len(arm.scores) for arm in arms) < _SCORES_TO_MEASURE_DEVIATION:
        return ASSUMED_DEVIATION
    return round(math.sqrt(fmean(variance(arm.scores) for arm in arms)), 4)


def _winner(arms: Sequence[ArmScores]) -> str | None:
    best = max(arms, key=lambda arm: fmean(arm.scores or [0]))
    # The best arm is picked after the fact, so every pair counts as a comparison.
    alpha = ALPHA / math.comb(len(arms), 2)
    wins = all(_compared(best, arm, alpha).clear for arm in arms if arm is not best)
    return best.name if wins else None


def _arm_report(arm: ArmScores) -> ArmReport:
    from scipy.stats import ttest_1samp

    count, interval = len(arm.scores), None
    if count >= 2:
        with catch_warnings(action="ignore"):  # that the scores are all alike
            low, high = ttest_1samp(arm.scores, -1).confidence_interval(1 - ALPHA)
        interval = [max(low, 0), min(high, 1)]
    return ArmReport(
        name=arm.name,
        started=arm.started,
        finished=count,
        dropped_out=arm.started - count,
        mean=fmean(arm.scores) if count else None,
        interval=interval,
        histogram=histogram(arm.scores),
        median_seconds=median(arm.seconds) if arm.seconds else None,
    )


def _compared(arm: ArmScores, against: ArmScores, alpha: float) -> ArmComparison:
    """`clear` holds the difference to the stricter level `alpha` (Bonferroni)."""
    fewest = min(len(arm.scores), len(against.scores))
    difference = fmean(arm.scores) - fmean(against.scores) if fewest else None
    ahead, behind = (arm, against) if (difference or 0) > 0 else (against, arm)
    return ArmComparison(
        arm=arm.name,
        against=against.name,
        difference=difference,
        interval=_welch(arm.scores, against.scores, ALPHA) if fewest >= 2 else None,
        clear=fewest >= FEWEST_FOR_A_VERDICT and _welch(*_at_worst(ahead, behind), alpha)[0] > 0,
    )


def _at_worst(ahead: ArmScores, behind: ArmScores) -> tuple[list[float], list[float]]:
    """Each arm's scores, had its drop-outs been as unfavourable as anyone who finished.

    Equal numbers of drop-outs are not enough: one arm may bore the strong, and the other lose
    the weak.
    """
    seen = [*ahead.scores, *behind.scores]
    return (
        [*ahead.scores, *[min(seen)] * (ahead.started - len(ahead.scores))],
        [*behind.scores, *[max(seen)] * (behind.started - len(behind.scores))],
    )


def _welch(scores: Sequence[float], others: Sequence[float], alpha: float) -> list[float]:
    from scipy.stats import ttest_ind

    with catch_warnings(action="ignore"):
        test = ttest_ind(scores, others, equal_var=False)
        interval = test.confidence_interval(1 - alpha)
    difference = fmean(scores) - fmean(others)
    return [difference if math.isnan(end) else float(end) for end in interval]


def _conclusion(
    arms: Sequence[ArmScores], comparisons: Sequence[ArmComparison], winner: str | None
) -> str:
    if winner:
        return f"'{winner}' scored clearly higher than every other arm."
    if min(len(arm.scores) for arm in arms) < FEWEST_FOR_A_VERDICT:
        return "Too few people have finished to compare every arm."
    if ahead := _winner([arm._replace(started=len(arm.scores)) for arm in arms]):
        return (
            f"Among those who finished, '{ahead}' scored higher, but the people who dropped out "
            "could explain that."
        )
    if clear := [f"'{comparison.arm}'" for comparison in comparisons if comparison.clear]:
        return (
            f"No arm is clearly the best. Clearly different from '{arms[-1].name}': "
            f"{', '.join(clear)}."
        )
    return "The scores show no clear difference. That does not show that the arms are equal."
