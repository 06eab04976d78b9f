"""`maxgrad up` with warm workers, and jobs posted to it over HTTP."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from benchmarks.speed.measuring import KEPT
from maxgrad.contract.job import Job
from maxgrad.contract.result import TeachResult
from maxgrad.features.cache import FILE_NAME
from maxgrad.launcher.embedded_redis import find_server


@dataclass(frozen=True)
class Service:
    url: str
    data_root: Path
    home: Path


@contextmanager
def warm_service(
    data_root: Path, env: dict[str, str] | None = None, workers: int = 1
) -> Iterator[Service]:
    command = [Path(sys.executable).with_name("maxgrad"), "up", "--port", "0"]
    command += ["--data-root", data_root.resolve(), "--workers", str(workers)]
    path = os.environ["PATH"] + os.pathsep + str(find_server(KEPT / "redis").parent)
    with TemporaryDirectory() as home:
        env = {**os.environ, "PATH": path, "MAXGRAD_HOME": home, **(env or {})}
        with psutil.Popen(command, env=env, stdout=PIPE, stderr=DEVNULL, text=True) as process:
            try:
                if not (banner := re.search(r"http://\S+", process.stdout.readline())):
                    raise RuntimeError("`maxgrad up` did not start. Run it to see why.")
                while httpx.get(f"{banner[0]}/readyz").is_error or not _is_idle(process):
                    time.sleep(0.2)
                yield Service(banner[0], data_root.resolve(), Path(home))
            finally:
                process.terminate()


def teach(service: Service, dataset: dict[str, Any] | None = None, **teacher: int) -> TeachResult:
    """By default, on the service's whole data root."""
    request = {"dataset": dataset or {"uri": str(service.data_root)}, "teacher": teacher}
    with httpx.Client(base_url=service.url, timeout=60) as http:
        job = Job.model_validate(http.post("/teach", json=request).raise_for_status().json())
        while not job.status.is_final:
            time.sleep(0.1)
            job = Job.model_validate(http.get(f"/jobs/{job.id}").raise_for_status().json())
    if job.result is None:
        raise RuntimeError(f"the job ended as {job.status}: {job.error}")
    return job.result


def teach_anew(service: Service, dataset: dict[str, Any] | None = None) -> TeachResult:
    """With an empty feature cache."""
    (service.home / "cache" / FILE_NAME).unlink(missing_ok=True)
    return teach(service, dataset)


def _is_idle(process: psutil.Process) -> bool:
    """True once every worker has loaded its model and nothing else is starting."""

    def cpu_seconds() -> float:
        return sum(sum(it.cpu_times()[:2]) for it in process.children(recursive=True))

    before = cpu_seconds()
    time.sleep(1)
    return cpu_seconds() - before < 0.05
