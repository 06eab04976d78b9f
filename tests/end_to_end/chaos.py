"""`make chaos`: small jobs on real processes, while those are killed at seeded random moments."""

import argparse
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

import maxgrad
from maxgrad.client import JobFailed, NotFound, WaitTimedOut
from tests.pictures import write_classes
from tests.processes import eventually, run_service

VICTIMS = ("worker", "model", "api", "redis")
SETTINGS = {
    "MAXGRAD_MAX_ATTEMPTS": "100",
    "MAXGRAD_LEASE_SECONDS": "5",
    "MAXGRAD_SHARD_IMAGES": "4",  # so the larger datasets are split
    "MAXGRAD_CACHE_BYTES": "0",  # so every job embeds, and can be killed at it
}
_AT_ONCE = 4
_STUCK_AFTER_SECONDS = 600


@dataclass
class Tally:
    jobs: int
    kills: Counter
    run_again: int
    faults: dict


def run(folder, jobs, kills, seed, workers=2, variants=6):
    chance = random.Random(seed)
    with run_service(folder, SETTINGS, workers) as service, maxgrad.Client(service.url) as client:
        datasets = [
            write_classes(service.data_root / str(n), per_class=3 + 2 * (n % 2), seed=n)
            for n in range(variants)
        ]
        calm = [_lesson(client.teach(path, upload=False, progress=False)) for path in datasets]
        sent, killed, ended = [], Counter(), threading.Event()

        def follow(number):
            job_id = client.submit(datasets[number % variants], upload=number % 5 == 0).id
            sent.append(job_id)
            try:
                job = client.wait(job_id, timeout=_STUCK_AFTER_SECONDS)
            except NotFound:
                return "lost", None
            except WaitTimedOut:
                return "stuck", None
            except JobFailed as error:
                return "different", error.job
            return "same" if _lesson(job.result) == calm[number % variants] else "different", job

        def kill():
            # Paced by the jobs and not the clock, so that a slow machine still gets through them.
            for turn in range(kills):
                due = turn * (jobs - _AT_ONCE) / kills
                eventually(lambda due=due: len(sent) > due or ended.is_set(), _STUCK_AFTER_SECONDS)
                time.sleep(chance.uniform(0, 1))
                role = VICTIMS[turn % len(VICTIMS)]
                with suppress(psutil.NoSuchProcess):
                    chance.choice(eventually(lambda role=role: _alive(service, role))).kill()
                    killed[role] += 1

        with ThreadPoolExecutor(1) as killer, ThreadPoolExecutor(_AT_ONCE) as callers:
            killing = killer.submit(kill)
            try:
                outcomes = list(callers.map(follow, range(jobs)))
            finally:
                ended.set()
            killing.result()

        time.sleep(2 * float(SETTINGS["MAXGRAD_LEASE_SECONDS"]))  # time for a second ending to show
        eventually(service.is_ready)
        verdicts = Counter(verdict for verdict, _ in outcomes)
        finals = [job for _, job in outcomes if job]
        return Tally(
            jobs=jobs,
            kills=killed,
            run_again=sum(job.attempts > 1 for job in finals),
            faults={
                "lost": verdicts["lost"],
                "stuck": verdicts["stuck"],
                "finished twice": _finished_twice(service, client, finals, variants),
                "different from a calm run": verdicts["different"],
            },
        )


def _alive(service, role):
    with suppress(psutil.NoSuchProcess):
        if role == "model":
            return [model for worker in service.children("worker") for model in worker.children()]
        return service.children(role)


def _lesson(result):
    return [(item.id, item.score) for item in result.teaching_set], result.evaluation


def _finished_twice(service, client, finals, calm_jobs):
    """Endings that moved, and endings beyond one a job, as from a retried POST that made two."""
    moved = sum(client.job(job.id).finished_at != job.finished_at for job in finals)
    lines = httpx.get(f"{service.url}/metrics").text.splitlines()
    endings = sum(
        float(line.split()[1]) for line in lines if line.startswith("maxgrad_jobs_finished")
    )
    return moved + max(int(endings) - len(finals) - calm_jobs, 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=200)
    parser.add_argument("--kills", type=int, default=32)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = run(Path(folder), options.jobs, options.kills, options.seed)
    print(f"{tally.jobs} jobs; killed: {dict(tally.kills)}; run again: {tally.run_again}")
    for fault, count in tally.faults.items():
        print(f"{fault}: {count}")
    return int(any(tally.faults.values()))


if __name__ == "__main__":
    sys.exit(main())
