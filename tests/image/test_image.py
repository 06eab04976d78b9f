"""The real Dockerfile, with Redis, the API and a worker apart. Run it with `make test-image`."""

import os
import socket
from contextlib import suppress

import httpx
import pytest

from maxgrad.client import Client
from maxgrad.settings import EXIT_BAD_SETTING
from rigs.processes import PATIENCE, RedisServer, eventually, is_gone
from tests.image import containers

pytestmark = [pytest.mark.heavy, pytest.mark.timeout(3600)]

USER = 10001


@pytest.fixture(scope="module", autouse=True)
def image():
    """With KEEP_IMAGE=1, it is left in buildah's storage, and used again."""
    is_kept = os.getenv("KEEP_IMAGE")
    if not (is_kept and containers.is_here(containers.IMAGE)):
        containers.build()
    yield
    if not is_kept:
        containers.buildah("rmi", containers.IMAGE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def start(tmp_path):
    """Starts a role. All share a volume, and a Redis that they reach over TCP."""
    home, port = tmp_path / "volume", free_port()
    home.mkdir(mode=0o700)
    os.chown(home, USER, USER)

    def role(*arguments, **settings):
        settings["MAXGRAD_REDIS_URL"] = f"redis://127.0.0.1:{port}/0"
        return containers.started(arguments, home, tmp_path / f"{arguments[0]}.log", settings)

    with RedisServer(tmp_path / "redis") as redis:
        redis.client.config_set("bind", "127.0.0.1")
        redis.client.config_set("port", port)
        yield role


def test_a_job_and_a_course_run_as_the_images_own_user(start, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with (
        start("serve", "--port", str(port), MAXGRAD_API_KEYS="owner:secret") as api,
        start("worker") as worker,
        Client(url, "secret") as client,
    ):

        def is_ready():
            assert not is_gone(api), (tmp_path / "serve.log").read_text()
            assert not is_gone(worker), (tmp_path / "worker.log").read_text()
            with suppress(httpx.TransportError):
                return httpx.get(f"{url}/readyz").is_success

        eventually(is_ready)
        job = client.wait(client.submit("demo:moths", sample=30, budget=8).id)
        course = client.publish(job.id, tutor="fixed", exam={"size": 4})
        session = client.start_session(course.id, "ana")
        while step := session.step:
            session = client.answer(session.id, step.number, step.id.partition("/")[0]).session

        assert session.result.passed
        assert client.export(job.id, "sheet")
        assert [httpx.get(url + it).status_code for it in ("/", "/lti/keys")] == [200, 200]
        roles = [it for role in (api, worker) for it in role.children(recursive=True)]
        assert {it.uids().real for it in roles if "-m" in it.cmdline()} == {USER}


def test_a_gpu_worker_without_a_gpu_stops_and_says_why(start, tmp_path):
    with start("worker", MAXGRAD_DEVICE="cuda", CUDA_VISIBLE_DEVICES="") as worker:
        assert worker.wait(PATIENCE) == EXIT_BAD_SETTING

    assert "driver 580" in (tmp_path / "worker.log").read_text()
