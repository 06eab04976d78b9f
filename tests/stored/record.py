"""`python -m tests.stored.record FOLDER` saves a home of this release, for later ones to open.

Run it into a new folder when a stored format's version rises. Never change an old sample.
"""

import json
import shutil
import sqlite3
import sys
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import httpx

from maxgrad.jobs.connection import connect
from maxgrad.settings import Settings
from rigs.pictures import write_classes
from rigs.processes import eventually, run_service
from tests.lti.lms import running_lms
from tests.lti.test_lti import connect as register
from tests.lti.test_lti import finished, launch, session_of

ENV = {
    "MAXGRAD_RETENTION_DAYS": "36500",
    "MAXGRAD_FETCH_HOSTS": "127.0.0.1",
    "MAXGRAD_API_KEYS": "us:ours",
}
NOBODY = "http://127.0.0.1:1/hook"
_READ = {
    b"string": lambda redis, key: [["SET", key, redis.get(key)]],
    b"hash": lambda redis, key: [["HSET", key, *pair] for pair in redis.hgetall(key).items()],
    b"set": lambda redis, key: [["SADD", key, *sorted(redis.smembers(key))]],
    b"list": lambda redis, key: [["RPUSH", key, *redis.lrange(key, 0, -1)]],
    b"zset": lambda redis, key: [
        ["ZADD", key, repr(score), name]
        for name, score in redis.zrange(key, 0, -1, withscores=True)
    ],
}


def record(sample, folder):
    with run_service(folder, ENV) as service, _owner(service) as owner, running_lms() as lms:
        archive = shutil.make_archive(folder / "set", "zip", write_classes(folder / "set", 16))
        upload = owner.post("/uploads?name=草.zip", content=Path(archive).read_bytes()).json()
        request = {"dataset": {"uri": upload["uri"]}, "teacher": {"budget": 2}, "holdout": 0.5}
        job = finished(owner, "/teach", {**request, "quiz_size": 2, "metadata": [7]})
        rules = {"job": job, "tutor": "fixed", "exam": {"size": 6}, "callback_url": NOBODY}
        course = finished(owner, "/courses", {**rules, "guide": {"title": "草"}})
        facts = {"job": job, "course": course, **_take_course(owner, course, lms)}
        owner.post(f"/courses/{course}/revise", json={"max_practice": 50}).raise_for_status()
    with run_service(folder, ENV, workers=0) as service, _owner(service) as owner:
        facts["queued_job"] = owner.post(f"/jobs/{job}/revise", json={"budget": 4}).json()["id"]
        facts["preparing_course"] = owner.post("/courses", json={"job": job}).json()["id"]
        paths = [f"/courses/{course}{part}" for part in ("", "/learners", "/links", "/report")]
        facts["served"] = {path: owner.get(path).json() for path in [*paths, "/lti/platforms"]}
        facts["trials"] = owner.get(f"/courses/{course}/export?format=trials").text
        _save_redis(connect(Settings(home=service.home), timeout=10), sample / "redis.jsonl")
    shutil.copytree(service.home / "store", sample / "store")
    with closing(sqlite3.connect(service.home / "database" / "courses.sqlite")) as connection:
        lines = [it for it in connection.iterdump() if not it.startswith('INSERT INTO "secrets"')]
    (sample / "courses.sql").write_text("\n".join(lines) + "\n")
    (sample / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


def _owner(service):
    return httpx.Client(base_url=service.url, headers={"Authorization": "Bearer ours"}, timeout=90)


def _take_course(owner, course, lms):
    """Nobody receives the callbacks, and the platform refuses its grade."""

    def answer(session, count=1000, is_right=True):
        path = f"/sessions/{session['id']}"
        while count and (step := owner.get(path).json()["step"]):
            given = "red" if step["id"].startswith("red") == is_right else "blue"
            body = {"step": step["number"], "answer": given, "milliseconds": 1500}
            owner.post(f"{path}/answers", json=body).raise_for_status()
            count -= 1
        return {name: session.get(name) for name in ("id", "token")}

    def start(learner, **fields):
        return owner.post(f"/courses/{course}/sessions", json={"learner": learner, **fields}).json()

    link = owner.post(f"/courses/{course}/links", json={}).json()["id"]
    platform = register(lms, owner)
    lms.outages = 1000
    sessions = {
        "passed": answer(start("passed", name="Łucja", cohort="spring")),
        "failed": answer(start("failed"), is_right=False),
        "by_link": answer(owner.post(f"/learn/{link}/sessions", json={"name": "Guest"}).json()),
        "practising": answer(start("practising"), 1),
        "in_exam": answer(start("in_exam"), 4),
        "by_lti": answer({"id": session_of(launch(lms, course=course))}),
    }
    eventually(lambda: lms.outages < 1000)
    return {"link": link, "platform": platform, "sessions": sessions}


def _save_redis(redis, path):
    ours = ("maxgrad:", "rq:job:", "rq:queue")
    passing = (b"maxgrad:secrets", b"maxgrad:course-databases")
    kept = [it for it in sorted(redis.keys()) if it.decode().startswith(ours) and it not in passing]
    kept = [key for key in kept if redis.ttl(key) < 0]
    commands = [command for key in kept for command in _READ[redis.type(key)](redis, key)]
    path.parent.mkdir(parents=True)
    path.write_text("".join(json.dumps(list(map(_as_json, it))) + "\n" for it in commands))


def _as_json(word):
    try:
        return word if isinstance(word, str) else word.decode()
    except UnicodeDecodeError:
        return {"base64": b64encode(word).decode()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(sys.argv[1]), Path(scratch))
