"""What a step costs the server in a course of 200 classes, against one of five.

Both courses are answered in turns through the real routes, in this process, on SQLite.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from flask import Flask
from sqlalchemy import insert, select

from benchmarks.tutors.banks import JOB, drawn_bank
from benchmarks.tutors.tables import markdown
from maxgrad.contract.course import CourseRequest, CourseStatus
from maxgrad.courses.bank import Bank, save_bank
from maxgrad.courses.course_record import CourseRecord
from maxgrad.courses.questions import parse_question
from maxgrad.courses.tables import courses, sessions
from maxgrad.settings import load_settings
from maxgrad_service.app import create_app

ACCURACY = {"practice": 0.8, "exam": 0.9}
PRACTICE_A_CLASS = 10
PARTS = {100: "its first 100 steps", 1000: "steps 101 to 1,000", 2000: "steps 1,001 to 2,000"}


class _Timed:
    """The CPU time of the latest request, without the client's."""

    def __init__(self, app: Flask) -> None:
        self._app, self.seconds = app.wsgi_app, 0.0

    def __call__(self, environ, start_response):
        started = time.thread_time()
        body = list(self._app(environ, start_response))
        self.seconds = time.thread_time() - started
        return body


def table() -> str:
    with TemporaryDirectory() as home:
        app = create_app(load_settings(home=Path(home), api_keys=["owner:key"]))
        app.wsgi_app = _Timed(app)
        five, many = drawn_bank(5), drawn_bank(200, groups=20)
        for name, bank in ("five", five), ("many", many):
            _publish(app, name, bank)
        usual = (step for number in count() for step in _steps(app, "five", five, number))
        costs = defaultdict(list)
        for (part, seconds), (_, baseline) in zip(
            _steps(app, "many", many, 0), usual, strict=False
        ):
            costs[part].append((seconds, baseline))
    means = {part: list(map(fmean, zip(*pairs, strict=True))) for part, pairs in costs.items()}
    return markdown(
        ["200 classes in 20 groups", "CPU time of a step, against five classes"],
        ([part, f"{ours / theirs:.1f} times"] for part, (ours, theirs) in means.items()),
    )


def _publish(app: Flask, name: str, bank: Bank) -> None:
    backend = app.extensions["backend"]
    save_bank(backend.store, f"courses/{name}", bank)
    longest = max(60, PRACTICE_A_CLASS * len(bank.classes))
    course = CourseRecord(
        id=name,
        owner="owner",
        created_at=time.time(),
        rules=CourseRequest(job=JOB, max_practice=longest),
        secret=name,
        status=CourseStatus.READY,
        bank_folder=f"courses/{name}",
        classes=list(bank.classes),
    )
    row = {"id": name, "owner": course.owner, "job": JOB, "revision": 0, "enrolled": 0}
    with backend.courses.database.write() as connection:
        connection.execute(insert(courses).values(**row, record=course.model_dump_json()))


def _steps(app: Flask, course: str, bank: Bank, learner: int) -> Iterator[tuple[str, float]]:
    """Of one learner's session: the part that each step is in, and its cost."""
    http, chance = app.test_client(), Random(learner)
    session = http.post(
        f"/courses/{course}/sessions",
        json={"learner": str(learner)},
        headers={"Authorization": "Bearer key"},
    ).json
    token = {"Authorization": f"Bearer {session['token']}"}
    asked = select(sessions.c.question).filter_by(id=session["id"])
    while session["step"]:
        with app.extensions["backend"].courses.database.read() as connection:
            label = bank.images[parse_question(connection.scalar(asked)).image].label
        phase, number = session["phase"], session["step"]["number"]
        answer = bank.classes[label - (chance.random() > ACCURACY[phase])]
        body = {"step": number, "answer": answer}
        reply = http.post(f"/sessions/{session['id']}/answers", json=body, headers=token)
        session = reply.json["session"]
        part = "the exam" if phase == "exam" else PARTS[min(it for it in PARTS if it >= number)]
        yield part, app.wsgi_app.seconds
