"""Answers to an adaptive course, and to a bare route that commits one row, in turns.

Each session is five classes, up to 60 practice images and a 24-question exam,
answered at random.
Set MAXGRAD_DATABASE_URL to an empty PostgreSQL database to measure that instead of SQLite.
"""

import json
import os
import random
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.service.course_baseline import rows
from benchmarks.service.polling import gunicorn
from rigs.api_server import ApiServer
from rigs.processes import RedisServer, environment, running
from rigs.school import School

ROUNDS, LEARNERS = int(os.getenv("ROUNDS", "5")), 16
CLASSES = "abcde"
BANK = {"classes": tuple(CLASSES), "practice": 60, "exam": 60}


def measure(folder):
    with RedisServer(folder / "redis") as redis, socket.create_server(("127.0.0.1", 0)) as listener:
        school = School(folder, redis.url)
        course = school.publish(bank=BANK, tutor="adaptive", exam={"size": 24})
        with school.courses.database.write() as connection:
            rows.create(connection, checkfirst=True)
        env = environment(
            school.settings.home, {"MAXGRAD_DATABASE_URL": os.getenv("MAXGRAD_DATABASE_URL", "")}
        )
        command = gunicorn(listener, "benchmarks.service.course_baseline:create_app()")
        with (
            ApiServer(school) as api,
            running(command, folder / "bare.log", env, pass_fds=[listener.fileno()]) as bare,
        ):
            runs = []
            for turn in range(ROUNDS + 1):
                people = [school.start(course, f"p{turn}-{n}").opened for n in range(LEARNERS)]
                ours = _drive(int(api.url.rpartition(":")[2]), api.process, people, 10**6)
                theirs = _drive(listener.getsockname()[1], bare, people, ours[2] // LEARNERS)
                runs.append((ours, theirs))
    runs = runs[1:]  # the first warms both up
    ratios = sorted(ours[0] / theirs[0] for ours, theirs in runs)
    for side, name in enumerate(("answers", "a bare route that commits one row")):
        rate, cpu = (median(run[side][part] for run in runs) for part in (0, 1))
        yield name, f"{rate:.0f} requests/s, {1000 * cpu:.2f} ms of the API's CPU each"
    yield "their ratio", f"{median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def _drive(port, server, people, most_steps):
    """Requests a second, the server's CPU seconds for each, and their number."""
    cpu, started = _cpu_seconds(server), time.perf_counter()
    with ThreadPoolExecutor(len(people)) as threads:
        count = sum(threads.map(lambda person: _take(port, person, most_steps), people))
    return count / (time.perf_counter() - started), (_cpu_seconds(server) - cpu) / count, count


def _take(port, person, most_steps):
    """On a plain socket: an HTTP library would take as much of the two cores as the server."""
    chance = random.Random(person["learner"])
    head = (
        f"POST /sessions/{person['id']}/answers HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {person['token']}\r\nContent-Type: application/json\r\n"
    )
    with socket.create_connection(("127.0.0.1", port)) as line, line.makefile("rb") as replies:
        for step in range(1, most_steps + 1):
            body = json.dumps({"step": step, "answer": chance.choice(CLASSES)})
            line.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            status, *headers = iter(replies.readline, b"\r\n")
            length = next(int(it[15:]) for it in headers if it.startswith(b"Content-Length:"))
            reply = json.loads(replies.read(length))
            assert b" 200 " in status, reply
            if not reply["session"]["step"]:
                break
    return step


def _cpu_seconds(server):
    return sum(sum(child.cpu_times()[:2]) for child in server.children())
