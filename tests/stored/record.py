"""`python -m tests.stored.record FOLDER` saves what this release stores, for later ones to open.

Run it into a new folder when a stored format's version rises. Never change an old sample.
"""

import json
import shutil
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

import maxgrad
from maxgrad.jobs.connection import connect
from maxgrad.settings import Settings
from tests.pictures import write_classes
from tests.processes import run_service

ENV = {"MAXGRAD_RETENTION_DAYS": "36500"}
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


def _as_json(word):
    try:
        return word if isinstance(word, str) else word.decode()
    except UnicodeDecodeError:
        return {"base64": b64encode(word).decode()}


def record(sample, folder):
    """One job that succeeded, and one that still waits, both on the same upload."""
    with run_service(folder, ENV) as service, maxgrad.Client(service.url) as client:
        upload = client.upload(
            shutil.make_archive(folder / "set", "zip", write_classes(folder / "set"))
        )
        client.teach(upload, budget=2, metadata={"course": "草"}, idempotency_key="first")
    with run_service(folder, ENV, workers=0) as service, maxgrad.Client(service.url) as client:
        client.submit(upload, budget=3)
        redis = connect(Settings(home=service.home), timeout=10)
        ours = ("maxgrad:", "rq:job:", "rq:queue")
        kept = [key for key in sorted(redis.keys()) if key.decode().startswith(ours)]
        kept.remove(b"maxgrad:secrets")
        commands = [command for key in kept for command in _READ[redis.type(key)](redis, key)]
    shutil.copytree(service.home / "store", sample / "store")
    lines = (json.dumps(list(map(_as_json, command))) + "\n" for command in commands)
    (sample / "redis.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(sys.argv[1]), Path(scratch))
