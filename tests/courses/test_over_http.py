"""From a dataset to the roster on a real worker, by the command and the Client."""

import json
import secrets
import shutil
import subprocess

import httpx
import pytest
from click.testing import CliRunner
from standardwebhooks import Webhook

import maxgrad
from maxgrad.cli import main
from maxgrad.client import NotFound, RequestRefused
from rigs.pictures import write_classes
from rigs.processes import MAXGRAD, environment, eventually
from tests.core.outgoing.web_server import web_server


def command(service, *words):
    return subprocess.run(
        [*MAXGRAD, *words],
        env=environment(service.home),
        capture_output=True,
        text=True,
        check=True,
    )


def test_a_published_course_outlives_its_job_and_dataset_and_calls_back(service):
    folder = write_classes(service.data_root / secrets.token_hex(4), 12)

    with maxgrad.Client(service.url) as client, web_server({"/hook": b""}) as platform:
        guide = {"title": "From the job"}
        job = client.wait(client.submit(folder, upload=False, budget=4, guide=guide).id)
        hook = f"{platform.url}/hook"
        printed = command(
            service, "publish", f"{service.url}/#/jobs/{job.id}", "--json", "--exam-size", "2",
            "--tutor", "fixed", "--callback-url", hook, "--learner", "ana.b/1",
        )  # fmt: skip
        assert "only on the machine that runs maxgrad" in printed.stderr
        course_id = json.loads(printed.stdout)["course"]["id"]
        client.delete(job.id)
        shutil.rmtree(folder)

        session = opened = client.start_session(course_id, "ana.b/1", resume=True)
        assert (opened.url, opened.title) == (
            json.loads(printed.stdout)["learners"]["ana.b/1"],
            "From the job",
        )
        asked = []
        with maxgrad.Client(service.url, opened.token) as learner:
            while session.step:
                asked.append(client.session(session.id).step.id)
                assert httpx.get(service.url + session.step.image_url).is_success
                session = learner.answer(
                    session.id, session.step.number, asked[-1].split("/")[0]
                ).session
            assert learner.next_session(session.id).id == session.id

        assert asked[:4] == [item.id for item in job.result.teaching_set]
        assert [(it.learner, it.status) for it in client.learners(course_id)] == [
            ("ana.b/1", "passed")
        ]
        assert client.report(course_id).learners.passed == 1
        assert client.export_course(course_id, "trials").count(b"\n") == 7
        secret = command(service, "webhook-secret").stdout.strip()
        [(_, headers, body)] = eventually(lambda: platform.requests)
        assert Webhook(secret).verify(body, dict(headers))["id"] == session.id

        client.revoke_link(course_id, client.create_link(course_id).id)
        assert client.links(course_id) == []
        client.change_course(course_id, status="closed")
        with pytest.raises(RequestRefused, match="closed"):
            client.start_session(course_id, "ben")
        with pytest.raises(NotFound):
            client.erase_learner(course_id, "..")
        assert client.learner(course_id, "ana.b/1").answers == 6
        client.erase_learner(course_id, "ana.b/1")
        assert [it.learners.passed for it in client.courses() if it.id == course_id] == [0]
        client.delete_course(course_id)
        assert not (service.home / "store" / "courses" / course_id).exists()


@pytest.mark.parametrize(
    ("content", "said"),
    [("[1", "one JSON object"), ('{"exam": {"sise": 3}}', "Did you mean 'size'?")],
)
def test_publish_finds_a_faulty_request_file_before_it_runs_a_job(tmp_path, content, said):
    (file := tmp_path / "course.json").write_text(content)
    words = ["publish", "demo:moths", "--request", str(file), "--server", "no server"]

    outcome = CliRunner().invoke(main, words)

    assert outcome.exit_code != 0
    assert said in outcome.output
