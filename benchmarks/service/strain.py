"""Refusing huge faulty requests, and a backup of a large database while a class answers."""

import json
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import httpx

import maxgrad
from benchmarks.service.watching import api_memory
from rigs.processes import MAXGRAD, RedisServer, environment, eventually, run_service
from rigs.school import OWNER, School

_DATASET = '"dataset": {"uri": "demo:moths"}'
BODIES = {
    "ten million `{}` as `metadata`": lambda: f'{{{_DATASET}, "metadata": [{"{}," * 10**7}0]}}',
    "a million of them": lambda: f'{{{_DATASET}, "metadata": [{"{}," * 10**6}0]}}',
    "a million unknown fields": lambda: json.dumps({f"f{n}": 0 for n in range(10**6)}),
    "a million empty items": lambda: json.dumps({"dataset": {"items": [{}] * 10**6}}),
}


def measure(folder, learners=200, megabytes=110):
    with RedisServer(folder / "home") as redis:
        school = School(folder, redis.url)
        course = school.publish()["id"]
        school.close()
    with closing(sqlite3.connect(school.courses.database.file)) as connection, connection:
        connection.execute("CREATE TABLE padding (bytes)")
        rows = [[]] * (megabytes * 1000)
        connection.executemany("INSERT INTO padding VALUES (randomblob(1000))", rows)
    with run_service(folder, {"MAXGRAD_API_KEYS": "us:ours"}, workers=0) as service:
        yield from _refusals(service)
        calm = _backup_seconds(service, folder / "calm.tar")
        busy, answers = _backup_under_load(service, course, learners, folder / "busy.tar")
    yield (
        f"`maxgrad backup` of {megabytes} MB while {learners} scripted learners answer; with none",
        f"{busy:.1f} s, with {answers} answers meanwhile; {calm:.1f} s",
    )


def _refusals(service):
    headers = {**OWNER, "Content-Type": "application/json"}
    with httpx.Client(base_url=service.url, headers=headers, timeout=600) as http:
        for name, make in BODIES.items():
            body = make().encode()
            with api_memory(service) as memory:
                refusal = http.post("/teach", content=body)
            assert refusal.status_code == 422, refusal.text
            seconds, peak = refusal.elapsed.total_seconds(), max(memory.peak.values(), default=0)
            yield f"refusing {name}", f"{seconds:.2f} s; an API process held {peak:.0f} MB"


def _backup_seconds(service, file):
    started = time.perf_counter()
    command = [*MAXGRAD, "backup", file]
    subprocess.run(command, env=environment(service.home), check=True, capture_output=True)
    return time.perf_counter() - started


def _backup_under_load(service, course, learners, file):
    answered, stop = [], threading.Event()

    def learn(number):
        for turn in count():
            session = client.start_session(course, f"{number}-{turn}")
            while session.step:
                session = client.answer(session.id, session.step.number, session.classes[0]).session
                answered.append(number)
                if stop.wait(1):
                    return

    with maxgrad.Client(service.url, "ours") as client, ThreadPoolExecutor(learners) as threads:
        learning = threads.map(learn, range(learners))
        try:
            eventually(lambda: len(set(answered)) == learners)
            before = len(answered)
            figures = _backup_seconds(service, file), len(answered) - before
        finally:
            stop.set()
        list(learning)
    return figures
