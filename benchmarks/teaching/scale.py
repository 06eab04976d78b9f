"""Time and memory of selection, suspects and evaluation on large generated pools.

Each case runs in a fresh process, at a tenth of its size and then whole.
"""

import argparse
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import process_time

import torch

from maxgrad.contract.teachers import AlignedTeacher, CoverageTeacher, MaxGradTeacher, RandomTeacher
from maxgrad.teaching.evaluation import evaluate
from maxgrad.teaching.lesson import choose_lesson
from maxgrad.teaching.records import BackboneFeatures, Examples
from maxgrad.teaching.space import CHUNK
from maxgrad.teaching.suspects import find_suspects

WIDTH = 512
CASES = ((1_000_000, 10, 20), (100_000, 200, 400))
"""Images, classes and budget."""
TEACHERS = {
    "maxgrad-aligned": AlignedTeacher(),
    "coverage": CoverageTeacher(method="coverage"),
    "random": RandomTeacher(method="random"),
    "maxgrad": MaxGradTeacher(method="maxgrad", student="frozen"),
}
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def generate(size: int, classes: int, seed: int) -> Examples:
    centres = torch.randn(classes, WIDTH, generator=torch.Generator().manual_seed(0)) / 6
    chance, labels = torch.Generator().manual_seed(seed), torch.arange(size) % classes
    features = torch.empty(size, WIDTH, dtype=torch.float16)
    for chunk, answers in zip(features.split(CHUNK), labels.split(CHUNK), strict=True):
        chunk.copy_(centres[answers] + torch.randn(chunk.shape, generator=chance))
    return Examples((BackboneFeatures("generated", (features,)),), labels, classes)


def measure(size: int, classes: int, budget: int, methods: list[str]) -> list[str]:
    torch.set_num_threads(1)  # as in a job
    pool, held_out = generate(size, classes, 1), generate(size // 10, classes, 2)
    reports, seconds = [process_time()], []

    def report(*progress: object) -> None:
        reports.append(process_time())

    def timed(work, *arguments):
        started = process_time()
        result = work(*arguments, report=report)
        seconds.append(process_time() - started)
        return result

    lessons = [timed(choose_lesson, pool, TEACHERS[method], budget) for method in methods]
    timed(find_suspects, pool, held_out)
    timed(evaluate, pool, held_out, lessons[0].rows, 0)
    silence = torch.tensor(reports, dtype=torch.float64).diff().max()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RSS_UNIT
    return [
        f"{size:,} / {classes} / {budget}",
        *(f"{it:.1f}" for it in [*seconds, silence]),
        f"{peak / 1e9:.2f} of {2 * pool.pooled.nbytes / 1e9 + 1:.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.teaching.scale", description=__doc__)
    parser.add_argument("--methods", nargs="+", choices=TEACHERS, default=list(TEACHERS))
    methods = parser.parse_args().methods
    header = ["images / classes / budget", *methods, "suspects", "evaluation", "longest silence"]
    print("CPU seconds on one thread. The memory allowed is twice the features plus 1 GB.\n")
    print(f"| {' | '.join(header)} | peak GB |\n{'| --- ' * (len(header) + 1)}|", flush=True)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for size, classes, budget in CASES:
            for images in (size // 10, size):
                row = fresh.submit(measure, images, classes, budget, methods).result()
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
