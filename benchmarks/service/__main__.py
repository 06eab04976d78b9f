import argparse
import tempfile
from pathlib import Path

from benchmarks.service import (
    course_answers,
    course_regrading,
    course_reports,
    exports,
    memory,
    polling,
    recovery,
    sharing,
    stalling,
    strain,
)

PARTS = {
    "polling": polling,
    "recovery": recovery,
    "memory": memory,
    "exports": exports,
    "stalling": stalling,
    "answers": course_answers,
    "reports": course_reports,
    "regrading": course_regrading,
    "sharing": sharing,
    "strain": strain,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.service")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
chosen = parser.parse_args().parts or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    parser.error(f"unknown part: {', '.join(unknown)}")
for name in chosen:
    with tempfile.TemporaryDirectory() as folder:
        for measure, figure in PARTS[name].measure(Path(folder)):
            print(f"| {measure} | {figure} |", flush=True)
