"""`maxgrad up` with warm workers, and jobs posted to it over HTTP."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from maxgrad.contract.job import Job
from maxgrad.contract.result import TeachResult
from maxgrad.features.cache import FILE_NAME
from tests.processes import Service, eventually, run_service


@contextmanager
def warm_service(
    data_root: Path, env: dict[str, str] | None = None, workers: int = 1
) -> Iterator[Service]:
    with (
        TemporaryDirectory() as scratch,
        run_service(Path(scratch), env, workers, data_root=data_root.resolve()) as service,
    ):
        eventually(lambda: _is_idle(service))
        yield service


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


def _is_idle(service: Service) -> bool:
    """True once every worker has loaded its model and nothing else is starting."""

    def cpu_seconds() -> float:
        return sum(sum(it.cpu_times()[:2]) for it in service.process.children(recursive=True))

    before = cpu_seconds()
    time.sleep(1)
    return cpu_seconds() - before < 0.05
