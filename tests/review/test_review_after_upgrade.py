import json
import shutil
from base64 import b64decode
from pathlib import Path

import pytest

import maxgrad
from rigs.processes import run_service

SAMPLE = Path(__file__).parents[1] / "stored/v1"


def test_a_lesson_from_before_reviews_is_kept_and_says_how_to_get_its_labels(
    redis_server, tmp_path
):
    for line in (SAMPLE / "redis.jsonl").read_text().splitlines():
        words = [b64decode(w["base64"]) if isinstance(w, dict) else w for w in json.loads(line)]
        redis_server.client.execute_command(*words)
    store = shutil.copytree(SAMPLE / "store", tmp_path / "store")
    env = {"MAXGRAD_REDIS_URL": redis_server.url, "MAXGRAD_STORE": str(store)}

    with run_service(tmp_path, env) as service, maxgrad.Client(service.url) as client:
        parent = client.job(list(client.jobs())[1].id)
        struck, staying = parent.result.teaching_set
        with pytest.raises(maxgrad.MaxgradError, match='"keep": true') as refusal:
            client.export(parent.id, "labels")
        assert refusal.value.code == "no_review"
        assert client.export(parent.id, "suspects").decode("utf-8-sig").startswith("id,label,")

        revised = client.wait(client.revise(parent.id, keep=True, exclude=[struck.id]).id)

        new, kept = revised.result.teaching_set
        assert (new.id != struck.id, new.label, kept.id) == (True, struck.label, staying.id)
        assert [it.id for it in revised.result.quiz] == [it.id for it in parent.result.quiz]
        assert len(client.export(revised.id, "labels").splitlines()) == 11
