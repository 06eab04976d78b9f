"""The client against a scripted server."""

import json
import time

import pytest

from maxgrad.client import Client, RequestRefused, ServiceUnavailable, WaitTimedOut
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.parsing import parse_request
from maxgrad.contract.teachers import RandomTeacher
from tests.core.outgoing.web_server import Answer, web_server

JOB = json.dumps(
    {
        "id": "a",
        "status": "queued",
        "progress": None,
        "created_at": "2026-01-01T00:00:00Z",
        "started_at": None,
        "finished_at": None,
        "expires_at": None,
        "attempts": 0,
        "request": {},
        "error": None,
        "result": None,
    }
).encode()
AWAY = Answer(status=503, headers={"Retry-After": 100})


def test_loopback_is_never_asked_of_a_proxy(monkeypatch):
    with web_server({"/jobs/a": JOB}) as server, web_server() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        for url in (server.url, f"http://localhost:{server.server_port}"):
            with Client(url, "secret") as client:
                assert client.job("a").id == "a"
        assert proxy.requests == []


@pytest.mark.parametrize(
    ("answers", "error"), [([JOB, AWAY], WaitTimedOut), ([AWAY], ServiceUnavailable)]
)
def test_a_wait_keeps_to_its_timeout_during_an_outage(answers, error):
    with web_server({"/jobs/a": answers}) as server, Client(server.url) as client:
        started = time.monotonic()
        with pytest.raises(error):
            client.wait("a", timeout=1.2)
        assert 1.2 <= time.monotonic() - started < 50


@pytest.mark.parametrize(
    "answer", [b"<html>", b"{}", Answer(b"not gzip", headers={"Content-Encoding": "gzip"})]
)
def test_another_programs_answer_is_a_maxgrad_error(answer):
    routes = dict.fromkeys(("/teach", "/jobs", "/jobs/a", "/jobs/a/cancel", "/uploads"), answer)
    with web_server(routes) as server, Client(server.url, retry_seconds=0) as client:
        for call in (
            lambda: client.submit("demo:moths"),
            lambda: next(client.jobs()),
            lambda: client.wait("a"),
            lambda: client.cancel("a"),
            lambda: client.upload(__file__),
        ):
            with pytest.raises(MaxgradError, match="Check the URL"):
                call()


@pytest.mark.parametrize(
    "url", ["localhost:8000", "http://localhost:80a0", "http://localhost:99999", "http://"]
)
def test_a_faulty_url_is_refused(url):
    with pytest.raises(RequestRefused, match="not a server's URL"):
        Client(url)


@pytest.mark.parametrize("key", ["sécret", "sec\nret"])
def test_a_key_that_http_cannot_carry_is_refused_and_not_shown(key):
    with web_server() as server:
        with pytest.raises(RequestRefused) as caught:
            Client(server.url, key)
        assert "ret" not in caught.value.detail
        with Client(server.url) as client, pytest.raises(RequestRefused, match="HTTP can carry"):
            client.submit("demo:moths", idempotency_key=key)


def test_a_keyword_joins_a_whole_teacher_or_request():
    teacher = RandomTeacher(method="random", budget=9, seed=3)
    whole = parse_request({"dataset": {"uri": "demo:moths"}, "teacher": teacher})
    with web_server({"/teach": JOB}) as server, Client(server.url) as client:
        client.submit("demo:moths", budget=5, teacher=teacher)
        client.submit("demo:moths", budget=5, teacher=teacher.model_dump(exclude_unset=True))
        client.submit(whole, budget=5)

    sent = [json.loads(body)["teacher"] for *_, body in server.requests]
    assert sent == [{"method": "random", "budget": 5, "seed": 3}] * 3
