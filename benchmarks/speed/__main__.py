"""Measure maxgrad and its peers, and write the tables of docs/performance.md. Linux only."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import (
    courses,
    drawn,
    growth,
    jobs,
    page,
    pictures,
    sampling,
    selection,
    startup,
)
from benchmarks.speed.measuring import KEPT, Row, in_new_process
from benchmarks.speed.runtimes import Runtime, compare_runtimes

ROOT = Path(__file__).resolve().parents[2]
USUAL_PARTS = ("runtimes", "job", "course", "photos", "sample")
PARTS = (
    *USUAL_PARTS,
    "drawn",
    "apricot",
    "growth",
    "growth-cached",
    "pool",
    "classes",
    "workers",
    "help",
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.speed",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", default=USUAL_PARTS, help=f"any of {', '.join(PARTS)}")
    add("--data", type=Path, default=ROOT.parent / "shared/data/flowers", help="class folders")
    add("--repeats", type=int, default=3, help="rounds of each race")
    add("--crops", type=int, default=64, help="images for `runtimes`")
    add("--photos", type=int, default=300, help="12-megapixel files for `photos`")
    add("--vectors", type=int, default=20_000, help="for `apricot`")
    add("--images", type=int, default=100_000, help="for `sample` and both `growth` parts")
    add("--sample", type=int, default=300, help="images of each class in `sample`")
    add("--stock", type=int, default=10_000, help="images that the stock loop embeds in `sample`")
    add("--moths", type=int, default=500, help="of each species, for `drawn`")
    add("--pool", type=int, default=1_000_000, help="for `pool`; `classes` takes a tenth")
    add("--shared", type=int, default=4000, help="images for `workers`")
    add("--no-docs", action="store_true", help="only print the tables")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part {', '.join(sorted(unknown))}. Choose from {', '.join(PARTS)}")
    needs_data = {"runtimes", "job", "course", "photos"} & set(arguments.parts)
    if needs_data and not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not there. Give class folders of photos with --data")
    return arguments


def main() -> None:
    given = parse_arguments()
    data, repeats = given.data, given.repeats
    runtimes: list[Runtime] = []

    def race_runtimes() -> list[Row]:
        with TemporaryDirectory() as scratch:
            # Apart, so that the peers' threads are gone when the stock loop forks.
            arguments = (data, given.crops, repeats, Path(scratch))
            runtimes.extend(in_new_process(compare_runtimes, *arguments))
        return []

    parts: dict[str, Callable[[], list[Row]]] = {
        "runtimes": race_runtimes,
        "job": lambda: jobs.on_photos(data, repeats, runtimes),
        "course": lambda: courses.against_its_job(data, repeats),
        "photos": lambda: jobs.on_large_photos(
            pictures.large_photos(data, given.photos, KEPT), repeats
        ),
        "sample": lambda: sampling.on_a_sample(given.images, given.sample, given.stock, KEPT),
        "drawn": lambda: drawn.on_drawn_moths(given.moths, repeats),
        "apricot": lambda: selection.against_apricot(given.vectors, repeats),
        "growth": lambda: growth.on_ten_times_the_images(given.images, KEPT, is_cached=False),
        "growth-cached": lambda: growth.on_ten_times_the_images(given.images, KEPT, is_cached=True),
        "pool": lambda: selection.on_a_large_pool(given.pool, classes=10, budget=20),
        "classes": lambda: selection.on_a_large_pool(given.pool // 10, classes=200, budget=400),
        "workers": lambda: jobs.with_two_workers(
            pictures.small_pictures(given.shared, KEPT), repeats
        ),
        "help": lambda: startup.against_importing_torch(repeats),
    }
    machine, rows = page.machine_table(), []
    for name in (name for name in PARTS if name in given.parts):
        print(name, file=sys.stderr, flush=True)
        rows += parts[name]()
        tables = {"results": page.results_table(rows), "runtimes": page.runtimes_table(runtimes)}
        if not given.no_docs:  # after each part, so that a run that is cut short still counts
            page.update_page(ROOT / "docs" / "performance.md", machine, tables)
    print(*(page.markdown(table) for table in (machine, *tables.values()) if table[1:]), sep="\n")


if __name__ == "__main__":
    main()
