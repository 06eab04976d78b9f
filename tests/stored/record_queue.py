"""`python -m tests.stored.record_queue FOLDER` saves a sample of jobs, uploads and the outbox.

Run it into a new folder when one of their versions rises. Never change an old sample.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.processes import RedisServer
from tests.service.rig import Rig
from tests.stored.record import _READ, _as_json

EXCLUDED = [f"class/{number}.jpg" for number in range(300)]


def record(sample, folder):
    """A canceled job whose callback is pending, and its queued revision, on one named upload."""
    with RedisServer(folder / "redis") as server:
        rig, redis = (
            Rig(folder, server.url, retention_days=36500, fetch_hosts=["127.0.0.1"]),
            server.client,
        )
        upload = rig.http.post("/uploads?name=草.zip", data=b"zip").json["uri"]
        request = {"guide": {"title": "Moths"}, "callback_url": "http://127.0.0.1/hook"}
        first = rig.submit({"dataset": {"uri": upload}, "metadata": [7], **request})
        rig.repository.cancel(first)
        rig.http.post(f"/jobs/{first}/revise", json={"exclude": EXCLUDED})
        keys = sorted(redis.keys())
        commands = [command for key in keys for command in _READ[redis.type(key)](redis, key)]
    shutil.copytree(folder / "home" / "store", sample / "store")
    lines = (json.dumps(list(map(_as_json, command))) + "\n" for command in commands)
    (sample / "redis.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(sys.argv[1]), Path(scratch))
