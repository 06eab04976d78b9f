import json

import pytest

from rigs.service import Rig
from tests.stored import homes

EXCLUDED = [f"class/{number}.jpg" for number in range(300)]


@pytest.fixture
def restore(redis_server, tmp_path):
    def rig_on(sample):
        homes.restore(sample, tmp_path, redis_server.client)
        return Rig(tmp_path, redis_server.url, retention_days=36500)

    return rig_on


@pytest.mark.parametrize(("sample", "name"), [("v1", None), ("queue-v2", "草.zip")])
def test_a_stored_upload_is_listed_and_is_held_by_its_queued_job(restore, sample, name):
    rig = restore(sample)
    [content] = (path for path in rig.stored_files() if path.name == "content")
    queued, final = (job["id"] for job in rig.http.get("/jobs").json["jobs"])

    [upload] = rig.http.get("/uploads").json["uploads"]

    assert (upload["name"], upload["size"]) == (name, content.stat().st_size)
    assert upload["jobs"] == sorted([queued, final])
    assert rig.http.delete(f"/uploads/{upload['uri']}").status_code == 204
    assert content.exists()
    rig.http.delete(f"/jobs/{queued}")
    assert not content.exists()


def test_a_stored_revision_and_a_pending_callback_open_whole(restore):
    rig = restore("queue-v2")
    queued, canceled = (job["id"] for job in rig.http.get("/jobs").json["jobs"])
    rig.backend.redis.zadd("maxgrad:outbox:default", {f"msg_{canceled}": 0}, xx=True)  # due now

    job, message = rig.job(queued), rig.backend.outbox.take("default")

    assert (job["title"], job["parent"]) == ("Moths", canceled)
    assert job["request"]["dataset"]["exclude"] == EXCLUDED
    assert (message.url, json.loads(message.body)["metadata"]) == ("http://127.0.0.1/hook", [7])
