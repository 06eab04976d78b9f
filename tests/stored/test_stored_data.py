import json
from pathlib import Path

import pytest

import maxgrad
from maxgrad.exports import EXPORTS
from rigs.processes import run_service
from tests.stored.homes import assert_holds, restore


@pytest.mark.parametrize("sample", ["v1"])
def test_what_an_earlier_release_stored_opens_whole_and_its_queued_job_runs(
    sample, redis_server, tmp_path
):
    folder = Path(__file__).with_name(sample)
    restore(sample, tmp_path, redis_server.client)
    [stored] = (json.loads(path.read_text()) for path in folder.rglob("result.json"))
    env = {"MAXGRAD_REDIS_URL": redis_server.url}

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
        course = client.publish(done.id, tutor="fixed", exam={"size": 4})
        assert client.start_session(course.id, "ana").step.id == stored["teaching_set"][0]["id"]
