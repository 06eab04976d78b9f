"""The tables of docs/performance.md. Each follows a `<!-- name -->` line."""

import platform
import re
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import psutil
import torch
from joblib import cpu_count

from benchmarks.speed.measuring import Row, figure
from benchmarks.speed.runtimes import GFLOP_AN_IMAGE, Runtime
from maxgrad.features.models import Models
from maxgrad.settings import load_settings

Table = list[list[str]]
"""The header, then the rows."""


def machine_table() -> Table:
    models = Models(load_settings())
    hardware = (
        f"{cpu_count()} cores of {_cpu_name()}, {torch.backends.cpu.get_cpu_capability()}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    )
    if models.device.type == "cuda":
        hardware += f", {torch.cuda.get_device_name(models.device)}"
    software = [f"Python {platform.python_version()}"]
    for name in ("torch", "pillow", "onnxruntime", "openvino", "apricot-select"):
        try:
            software.append(f"{name} {version(name)}")
        except PackageNotFoundError:
            continue
    profile = ", ".join(models.profile.model_dump().values())
    return [["hardware", "software", "default profile"], [hardware, ", ".join(software), profile]]


def results_table(rows: Sequence[Row]) -> Table:
    return [["measure", "result", "basis"], *([it.measure, it.measured, it.basis] for it in rows)]


def runtimes_table(runtimes: Sequence[Runtime]) -> Table:
    return [["network alone", "images a second", "as GFLOP a second", "cosine to stock"]] + [
        [
            it.name,
            figure(it.images_a_second),
            figure(it.images_a_second * GFLOP_AN_IMAGE),
            "" if it.cosine is None else f"{it.cosine:.4f}",
        ]
        for it in runtimes
    ]


def markdown(table: Table) -> str:
    lines = [table[0], ["---"] * len(table[0]), *table[1:]]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def update_page(path: Path, machine: Table, tables: dict[str, Table]) -> None:
    """Rows that this run did not measure stay, unless they come from another machine."""
    page = path.read_text(encoding="utf-8")
    is_same_machine = markdown(machine) in page

    def rewritten(old: re.Match[str]) -> str:
        header, *rows = {"machine": machine, **tables}[old[1]]
        kept = [line[2:-2].split(" | ") for line in old[2].splitlines()[2:] if is_same_machine]
        by_name = {row[0]: row for row in [*kept, *rows]}
        return f"<!-- {old[1]} -->\n{markdown([header, *by_name.values()]) if by_name else ''}"

    page = re.sub(r"^<!-- (\w+) -->\n((?:\|.*\n)*)", rewritten, page, flags=re.MULTILINE)
    path.write_text(page, encoding="utf-8")


def _cpu_name() -> str:
    cpuinfo = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", cpuinfo, re.M))
    if "cpu family" not in fields:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
