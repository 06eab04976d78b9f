"""Selecting and evaluating a long lesson, against the last release on the same features."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.growth import fill_cache
from benchmarks.speed.measuring import Row, Times, at_most, speed_up
from benchmarks.speed.pictures import small_pictures
from benchmarks.speed.release import release_environment
from maxgrad.contract.result import TeachResult
from tests.processes import environment

_JOB = """
import sys, maxgrad
print(maxgrad.teach(sys.argv[1], budget=int(sys.argv[2])).model_dump_json())
"""


def against_the_release(count: int, classes: int, budget: int, keep_in: Path) -> list[Row]:
    folder = small_pictures(count, keep_in, classes)
    with TemporaryDirectory() as home:
        fill_cache(folder, Path(home))
        ours = _teach(folder, budget, environment(home))
        theirs = _teach(folder, budget, environment(home, release_environment(keep_in)))
    measure = f"{classes} classes and a budget of {budget:,}, against the last release"
    basis = f"generated features of {count:,} images"
    loss = _gain(theirs) - _gain(ours)
    return [
        speed_up(f"{measure}: selecting and evaluating", 5, _time(ours), _time(theirs), basis),
        Row(
            f"{measure}: gain lost",
            "at most 0.5 points",
            f"{at_most(loss)} points",
            loss <= 0.5,
            f"the same runs: {_gain(ours):+.2f} over random lessons, against {_gain(theirs):+.2f}",
        ),
    ]


def _teach(folder: Path, budget: int, env: dict[str, str]) -> TeachResult:
    command = [sys.executable, "-c", _JOB, str(folder), str(budget)]
    return TeachResult.model_validate_json(subprocess.check_output(command, env=env))


def _time(result: TeachResult) -> Times:
    seconds = result.provenance.seconds
    return Times([seconds["selecting"] + seconds["evaluating"]])


def _gain(result: TeachResult) -> float:
    """In points of simulated students' accuracy, as the job itself reports it."""
    return 100 * (result.evaluation.accuracy - result.evaluation.random_accuracy)
