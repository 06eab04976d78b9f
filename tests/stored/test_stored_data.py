import json
import shutil
from base64 import b64decode
from pathlib import Path

import pytest

import maxgrad
from maxgrad.exports import EXPORTS
from tests.processes import run_service


@pytest.mark.parametrize("sample", ["v1"])
def test_what_an_earlier_release_stored_opens_whole_and_its_queued_job_runs(
    sample, redis_server, tmp_path
):
    folder = Path(__file__).with_name(sample)
    for line in (folder / "redis.jsonl").read_text().splitlines():
        words = [b64decode(w["base64"]) if isinstance(w, dict) else w for w in json.loads(line)]
        redis_server.client.execute_command(*words)
    store = shutil.copytree(folder / "store", tmp_path / "store")
    [stored] = (json.loads(path.read_text()) for path in folder.rglob("result.json"))
    env = {"MAXGRAD_REDIS_URL": redis_server.url, "MAXGRAD_STORE": str(store)}

    with run_service(tmp_path, env) as service, maxgrad.Client(service.url) as client:
        queued, done = client.jobs()
        upload = done.request["dataset"]["uri"]
        bundle = client.bundle(done.id)

        assert done.request["metadata"] == {"course": "草"}
        assert_holds(bundle.result.model_dump(mode="json") | {"format_version": 1}, stored)
        bundle.result.with_urls(bundle.read_image)
        assert all(client.export(done.id, name) for name in EXPORTS)
        assert len(client.wait(queued.id).result.teaching_set) == 3
        again = client.submit(upload, budget=2, metadata={"course": "草"}, idempotency_key="first")
        assert again.id == done.id
        assert client.teach(upload).dataset.images == 10
        course = client.publish(done.id, tutor="fixed")
        assert client.start_session(course.id, "ana").step.id == stored["teaching_set"][0]["id"]


def assert_holds(served, stored):
    """A later release may add fields, and may drop or change none."""
    if isinstance(stored, dict):
        for name, value in stored.items():
            assert_holds(served[name], value)
    elif isinstance(stored, list):
        for pair in zip(served, stored, strict=True):
            assert_holds(*pair)
    else:
        assert served == stored
