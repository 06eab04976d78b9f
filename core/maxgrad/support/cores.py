"""How many cores this process may really use. It imports no torch, so a launcher can ask too."""

import math
import os
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """The cores that the process may run on, or its container's CPU quota if that is less."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = (_quota(folder) for folder in _control_groups(root))
    return min([allowed or 1, *(math.ceil(quota) for quota in quotas if quota)])


def _control_groups(root: Path) -> list[Path]:
    """This process's groups and all above them, since a quota on any of them binds."""
    try:
        lines = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return []
    folders: list[Path] = []
    for line in lines:
        _, controllers, name = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            mount = root / "sys/fs/cgroup" / ("cpu" if controllers else "")
            group = Path(name.lstrip("/"))
            folders += [mount / each for each in (group, *group.parents)]
    return folders


def _quota(folder: Path) -> float | None:
    for names in (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us")):  # cgroup v2, v1
        try:
            allowed, period = " ".join((folder / name).read_text() for name in names).split()
            return max(int(allowed), 0) / int(period)
        except (OSError, ValueError):  # no such file, or "max"
            continue
    return None
