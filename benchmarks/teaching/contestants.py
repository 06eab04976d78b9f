"""Every teacher in the benchmark: ours through the product, and the peers' own libraries."""

import hashlib
import json
import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from inspect import getsource
from itertools import zip_longest
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.teaching.corpus import REFERENCE, TEACHER, Trial
from benchmarks.teaching.strict import strict
from maxgrad.contract.teachers import AlignedTeacher, CoverageTeacher, MaxGradTeacher, TeacherSpec
from maxgrad.teaching import risk
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.space import UnitSpace
from maxgrad.teaching.students import frozen
from maxgrad.teaching.teachers import maxgrad

DEFAULT = "maxgrad-aligned"
RANDOM = "random"
FLOAT32 = "maxgrad-aligned, float32"

Select = Callable[[NDArray, NDArray, int, int], list[int]]
"""(unit features, labels, budget, seed) to rows."""


@dataclass(frozen=True)
class Contestant:
    name: str
    choose: Callable[[Trial, int], list[int]]
    views: tuple[str, ...] = (TEACHER,)
    is_peer: bool = False
    has_prefixes: bool = True
    """A smaller budget gives the start of a larger one's lesson."""

    def lessons(self, trial: Trial, budgets: Sequence[int]) -> list[list[int]]:
        if not self.has_prefixes:
            return [self.choose(trial, budget) for budget in budgets]
        longest = self.choose(trial, max(budgets))
        return [longest[:budget] for budget in budgets]


def contestants(cache: Path, views: Collection[str]) -> list[Contestant]:
    """Those whose features are among `views`. The slow ones' lessons are kept in `cache`."""

    def remembered(contestant: Contestant, code: str) -> Contestant:
        def choose(trial: Trial, budget: int) -> list[int]:
            key = f"{contestant.name} {code} {budget} {trial.fingerprint}"
            path = cache / "lessons" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
            if not path.exists():
                rows = contestant.choose(trial, budget)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(json.dumps(rows))
            return list(json.loads(path.read_text()))

        return replace(contestant, choose=choose)

    def peer(name: str, select: Select, library: str, has_prefixes: bool = True) -> Contestant:
        def choose(trial: Trial, budget: int) -> list[int]:
            pool = trial.pool()
            features = UnitSpace.of(pool.pooled)(pool.pooled).double().numpy()
            return select(features, pool.labels.numpy(), budget, trial.seed)

        contestant = Contestant(name, choose, is_peer=True, has_prefixes=has_prefixes)
        return remembered(contestant, version(library) + getsource(select))

    paper = ours("maxgrad, frozen", MaxGradTeacher(method="maxgrad", student="frozen"))
    package = "".join(
        it.read_text("utf-8") for it in sorted(Path(risk.__file__).parent.rglob("*.py"))
    )
    field = [
        remembered(ours(DEFAULT, AlignedTeacher()), package),
        remembered(ours(FLOAT32, AlignedTeacher(), (REFERENCE,)), package),
        remembered(
            ours(f"{DEFAULT} + ResNet-50", AlignedTeacher(), (TEACHER, "resnet50")), package
        ),
        ours("coverage", CoverageTeacher(method="coverage")),
        remembered(paper, "".join(map(getsource, (maxgrad, frozen, risk)))),
        peer("apricot, by class", facility_location, "apricot-select"),
        peer("TypiClust, by class", typiclust_by_class, "scikit-activeml", has_prefixes=False),
        peer("TypiClust", typiclust, "scikit-activeml", has_prefixes=False),
        peer("STRICT", strict, "scikit-learn"),
    ]
    return [it for it in field if set(it.views) <= set(views)]


def ours(name: str, spec: TeacherSpec, views: tuple[str, ...] = (TEACHER,)) -> Contestant:
    def choose(trial: Trial, budget: int) -> list[int]:
        return choose_lesson(trial.pool(views), spec, budget).rows

    return Contestant(name, choose, views)


def facility_location(features: NDArray, labels: NDArray, budget: int, seed: int) -> list[int]:
    # apricot compiles itself anew for each fit, which takes far longer than the fit.
    os.environ.setdefault("NUMBA_DISABLE_JIT", "1")
    from apricot import FacilityLocationSelection

    return _by_class(
        labels, budget, lambda rows, n: FacilityLocationSelection(n).fit(features[rows]).ranking
    )


def typiclust(features: NDArray, labels: NDArray, budget: int, seed: int) -> list[int]:
    """As published: it does not look at the labels."""
    from skactiveml.pool import TypiClust

    unlabelled = np.full(len(features), np.nan)
    return list(
        TypiClust(random_state=seed).query(features, unlabelled, batch_size=budget).tolist()
    )


def typiclust_by_class(features: NDArray, labels: NDArray, budget: int, seed: int) -> list[int]:
    return _by_class(labels, budget, lambda rows, n: typiclust(features[rows], labels, n, seed))


def _by_class(
    labels: NDArray, budget: int, select: Callable[[NDArray, int], Sequence[int]]
) -> list[int]:
    """Give the classes equal shares of the budget, and take their picks in turn."""
    classes = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    turns = sorted((turn, label) for label, rows in enumerate(classes) for turn in range(len(rows)))
    shares = np.bincount([label for _, label in turns[:budget]], minlength=len(classes))
    picks = [rows[select(rows, int(n))] for rows, n in zip(classes, shares, strict=True) if n]
    return [int(row) for turn in zip_longest(*picks) for row in turn if row is not None]
