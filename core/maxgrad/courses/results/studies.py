"""A study's statistics, from each arm's exam scores. SciPy is imported only when they are asked."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean, median, stdev, variance
from typing import NamedTuple

from maxgrad.contract.course_report import ArmComparison, ArmReport, PeopleNeeded, ScoreBin

BINS = 10
ALPHA, POWER = 0.05, 0.8
ASSUMED_DEVIATION = 0.22  # of people's scores on a 20-question test, in Mac Aodha et al.'s trials
_SCORES_TO_MEASURE_DEVIATION = 10  # in each arm
FEWEST_FOR_A_VERDICT = 5  # scores in each arm; a few equal ones would look far too certain


class ArmScores(NamedTuple):
    name: str
    started: int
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
    best = max(arms, key=lambda arm: fmean(arm.scores or [0]))
    # The best arm is picked after the fact, so every pair counts as a comparison.
    alpha = ALPHA / math.comb(len(arms), 2)
    wins = all(_compared(best, arm, alpha).clear for arm in arms if arm is not best)
    winner = best.name if wins else None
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


def _arm_report(arm: ArmScores) -> ArmReport:
    count, interval = len(arm.scores), None
    if count >= 2:
        low, high = _interval(fmean(arm.scores), stdev(arm.scores) / count**0.5, count - 1, ALPHA)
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
    """Welch's interval. `clear` holds it to the stricter level `alpha` (Bonferroni)."""
    both = (arm.scores, against.scores)
    fewest = min(map(len, both))
    difference = fmean(arm.scores) - fmean(against.scores) if fewest else None
    interval, clear = None, False
    if difference is not None and fewest >= 2:
        parts = [(variance(scores) / len(scores), len(scores) - 1) for scores in both]
        squared = sum(part for part, _ in parts)
        freedom = squared**2 / sum(part**2 / n for part, n in parts) if squared else 1
        interval = _interval(difference, squared**0.5, freedom, ALPHA)
        low, high = _interval(difference, squared**0.5, freedom, alpha)
        clear = fewest >= FEWEST_FOR_A_VERDICT and not low <= 0 <= high
    return ArmComparison(
        arm=arm.name, against=against.name, difference=difference, interval=interval, clear=clear
    )


def _interval(centre: float, error: float, freedom: float, alpha: float) -> list[float]:
    from scipy.special import (
        stdtrit,
    )  # Student's quantile, and far lighter to load than scipy.stats

    reach = error * float(stdtrit(freedom, 1 - alpha / 2))
    return [centre - reach, centre + reach]


def _conclusion(
    arms: Sequence[ArmScores], comparisons: Sequence[ArmComparison], winner: str | None
) -> str:
    if winner:
        return f"'{winner}' scored clearly higher than every other arm."
    if min(len(arm.scores) for arm in arms) < FEWEST_FOR_A_VERDICT:
        return "Too few people have finished to compare every arm."
    if clear := [f"'{comparison.arm}'" for comparison in comparisons if comparison.clear]:
        return (
            f"No arm is clearly the best. Clearly different from '{arms[-1].name}': "
            f"{', '.join(clear)}."
        )
    return "The scores show no clear difference. That does not show that the arms are equal."
