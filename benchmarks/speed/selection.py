"""Selection and evaluation alone, on generated features."""

from math import ceil
from time import perf_counter

import torch

from benchmarks.speed.measuring import Row, figure, in_new_process, peak_megabytes, race, speed_up
from maxgrad.contract.teachers import AlignedTeacher
from maxgrad.features.embedding import BackboneFeatures
from maxgrad.features.threads import torch_threads
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.explanations import explain
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.records import Examples
from maxgrad.teaching.suspects import find_suspects, pool_rows

WIDTH = 512
_CHUNK = 8192


def blobs(count: int, classes: int, seed: int = 0) -> Examples:
    """Overlapping Gaussian classes."""
    centres = 0.15 * torch.randn(classes, WIDTH, generator=torch.Generator().manual_seed(0))
    chance = torch.Generator().manual_seed(1 + seed)
    labels = torch.arange(count) % classes
    vectors = torch.empty(count, WIDTH, dtype=torch.float16)
    for some, their in zip(vectors.split(_CHUNK), labels.split(_CHUNK), strict=True):
        some.copy_(centres[their] + torch.randn(some.shape, generator=chance))
    return Examples((BackboneFeatures("generated", (vectors,)),), labels, classes)


def against_apricot(count: int, repeats: int) -> list[Row]:
    from apricot import FacilityLocationSelection

    pool = blobs(count, 10)
    vectors = pool.pooled.float().numpy()

    def ours() -> None:
        with torch_threads(1):  # as in a job
            choose_lesson(pool, AlignedTeacher(), 20)

    FacilityLocationSelection(2).fit(vectors[:50])
    times = race(
        {"ours": ours, "apricot": lambda: FacilityLocationSelection(20).fit(vectors)}, repeats
    )
    measure = "20 picks, against apricot's facility location"
    return [speed_up(measure, times["ours"], times["apricot"], f"{count:,} vectors")]


def on_a_large_pool(count: int, classes: int, budget: int) -> list[Row]:
    """Against a tenth of the pool. A fifth of each pool is held out."""
    (short, _), (long, peak) = (
        in_new_process(_select_and_evaluate, size, classes, budget) for size in (count // 10, count)
    )
    features = count * WIDTH * 2 / 1e6
    measure = f"Selection and evaluation, {classes} classes, budget {budget}"
    return [
        Row(
            f"{measure}: time for 10× the pool",
            f"{figure(long / short)}×",
            f"{count:,} × {WIDTH} features: {figure(long)} s against {figure(short)} s (one run)",
        ),
        Row(
            f"{measure}: peak memory",
            f"{ceil(peak):,} MB",
            f"the whole process, with torch and {features:,.0f} MB of features",
        ),
    ]


def _select_and_evaluate(count: int, classes: int, budget: int) -> tuple[float, float]:
    torch.set_num_threads(1)  # as in a job
    pool, held_out = blobs(count - count // 5, classes), blobs(count // 5, classes, seed=1)
    started = perf_counter()
    suspects = find_suspects(pool, held_out)
    lesson = choose_lesson(pool, AlignedTeacher(), budget, suspects=suspects)
    evaluate(pool, held_out, lesson.rows, 0)
    explain(pool, lesson.rows, pool_rows(suspects), lambda: None)
    return perf_counter() - started, peak_megabytes()
