"""Correcting a label under 500 learners and under 5,000, while someone else answers.

Every learner has answered the image, so every one's exam is judged again and saved.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import httpx

from benchmarks.service.course_reports import fill
from rigs.api_server import ApiServer
from rigs.processes import RedisServer
from rigs.school import OWNER, School

FEW, ROUNDS = 500, 4
IMAGE = "a/60.png"


def measure(folder):
    with RedisServer(folder / "redis") as redis:
        school = School(folder, redis.url)
        bank = {"classes": tuple("abcde"), "practice": 60, "exam": 5, "lesson": 20}
        courses = [school.publish(bank=bank, tutor="random", exam={"size": 25}) for _ in "ab"]
        for course, count in zip(courses, (FEW, 10 * FEW), strict=True):
            fill(school, course, count)
        with ApiServer(school) as api, httpx.Client(base_url=api.url, headers=OWNER) as http:
            http.timeout = 600
            _correct(http, courses[0], "c")  # warms the server up
            labels = "bc" * (ROUNDS // 2)
            runs = [[_correct(http, course, label) for course in courses] for label in labels]
            quiet = _answer_while(http, courses[1], lambda: time.sleep(3))
            busy = _answer_while(http, courses[1], lambda: _correct(http, courses[1], "d"))
    few, many = map(median, zip(*runs, strict=True))
    yield (
        f"regrading {FEW:,} and {10 * FEW:,} learners",
        f"{few:.2f} s and {many:.2f} s: {many / few:.1f} times",
    )
    for name, waits in (("at rest", quiet), ("during the larger one", busy)):
        figure = f"median {1000 * median(waits):.0f} ms, slowest {1000 * max(waits):.0f} ms"
        yield f"an answer {name}", figure


def _correct(http, course, label):
    """Seconds until the roster agrees with the new label."""
    path, started = f"/courses/{course['id']}", time.perf_counter()
    http.post(f"{path}/revise", json={"relabel": {IMAGE: label}}).raise_for_status()
    http.get(f"{path}/overview").raise_for_status()
    return time.perf_counter() - started


def _answer_while(http, course, work):
    waits, session = [], {"step": None}
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(work)
        while not running.done():
            if not session["step"]:
                body = {"learner": f"new-{time.time()}"}
                session = http.post(f"/courses/{course['id']}/sessions", json=body).json()
            body, started = {"step": session["step"]["number"], "answer": "a"}, time.perf_counter()
            reply = http.post(f"/sessions/{session['id']}/answers", json=body).raise_for_status()
            waits.append(time.perf_counter() - started)
            session = reply.json()["session"]
        running.result()
    return waits
