"""Publishing a course and correcting it, against the job that it was made from."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx

from benchmarks.speed.measuring import Row, Times, figure
from benchmarks.speed.service import warm_service
from maxgrad.features.cache import FILE_NAME

_WAIT = {"Prefer": "wait=60"}


def against_its_job(folder: Path, repeats: int) -> list[Row]:
    times = {name: Times([]) for name in ("job", "first", "second", "label")}
    with (
        warm_service(folder) as service,
        httpx.Client(base_url=service.url, timeout=90, headers=_WAIT) as http,
    ):

        def timed(name: str, path: str, body: object, is_done: Callable[[Any], bool]) -> Any:
            started = time.perf_counter()
            accepted = http.post(path, json=body).raise_for_status()
            made = accepted.json()
            while not (made["error"] or is_done(made)):
                made = http.get(accepted.headers["Location"]).raise_for_status().json()
            if made["error"]:
                raise RuntimeError(made["error"]["detail"])
            times[name].seconds.append(time.perf_counter() - started)
            return made

        for _ in range(repeats):
            (service.home / "cache" / FILE_NAME).unlink(missing_ok=True)
            request = {"dataset": {"uri": str(service.data_root)}}
            job = timed("job", "/teach", request, lambda it: it["status"] == "succeeded")
            # The second comes while the worker draws the first one's heat maps.
            courses = [
                timed(name, "/courses", {"job": job["id"]}, lambda it: it["status"] == "ready")
                for name in ("first", "second")
            ]
            image, classes = job["result"]["teaching_set"][0], courses[0]["classes"]
            relabel = {image["id"]: classes[classes.index(image["label"]) - 1]}
            path = f"/courses/{courses[0]['id']}/revise"
            timed("label", path, {"relabel": relabel}, lambda it: it["version"] == 2)
            for course in courses:
                http.delete(f"/courses/{course['id']}").raise_for_status()

    basis = f"{job['result']['dataset']['images']:,} images of `{folder.name}`"
    measures = {
        "first": "Publishing a course, until its link works",
        "second": "Publishing the same job again at once",
        "label": "Correcting a label in that course",
    }
    return [
        Row(
            measure,
            f"{figure(100 * times[name].median / times['job'].median)}% of its job's time",
            f"{basis}: {times[name]} against {times['job']}",
        )
        for name, measure in measures.items()
    ]
