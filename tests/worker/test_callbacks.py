import base64
import socket

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from maxgrad.jobs import delivery, keys
from maxgrad_worker import callbacks
from rigs.processes import eventually
from rigs.service import DEMO, Rig
from tests.core.outgoing.web_server import Answer, web_server

SECRET = "whsec_" + base64.b64encode(b"twenty-four bytes of key").decode()


@pytest.fixture
def rig(redis_server, tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "BACK_OFF_SECONDS", (0, 0))
    return Rig(tmp_path, redis_server.url, fetch_hosts=["127.0.0.1"], webhook_secret=SECRET)


def cancel_and_call(rig, server, settings=None):
    job_id = rig.submit({**DEMO, "callback_url": f"{server.url}/hook?token=1", "metadata": [7]})
    rig.repository.cancel(job_id)
    sender = callbacks.CallbackSender(rig.repository, settings or rig.settings)
    eventually(lambda: sender.send_due() or not rig.backend.outbox.pending())
    return job_id


def test_a_callback_is_signed_and_sent_again_until_it_is_taken(rig):
    with web_server({"/hook": [Answer(status=500), Answer(status=204)]}) as server:
        job_id = cancel_and_call(rig, server)

    assert [path for path, _, _ in server.requests] == ["/hook?token=1"] * 2
    assert len({headers["webhook-id"] for _, headers, _ in server.requests}) == 1
    for _, headers, body in server.requests:
        payload = Webhook(SECRET).verify(body, dict(headers))
        assert payload == {
            "id": job_id,
            "status": "canceled",
            "url": f"/jobs/{job_id}",
            "metadata": [7],
        }
        with pytest.raises(WebhookVerificationError):
            Webhook(SECRET).verify(body.replace(b"canceled", b"failed"), dict(headers))


def test_a_redirect_is_not_followed_and_the_callback_is_given_up_in_the_end(rig):
    with web_server({"/hook": Answer(status=307, headers={"Location": "/other"})}) as server:
        cancel_and_call(rig, server)

    assert [path for path, _, _ in server.requests] == ["/hook?token=1"] * 3
    assert "maxgrad_callbacks_abandoned_total 1.0" in rig.http.get("/metrics").text


def test_the_worker_puts_each_callback_through_the_guard(rig):
    with web_server({"/hook": b""}) as server:
        cancel_and_call(rig, server, rig.settings.model_copy(update={"fetch_hosts": []}))

    assert server.connections == 0


def send_all(rig):
    sender = callbacks.CallbackSender(rig.repository, rig.settings)
    eventually(lambda: sender.send_due() or not rig.backend.outbox.pending())


def test_a_callback_that_the_last_release_left_pending_is_sent_under_its_id(rig):
    with web_server({"/hook": b""}) as server:
        job_id = rig.submit({**DEMO, "callback_url": f"{server.url}/hook"})
        rig.repository.cancel(job_id)
        rig.backend.outbox.withdraw("default", f"msg_{job_id}")
        rig.backend.redis.zadd("maxgrad:callbacks", {job_id: 1, "a deleted job": 1})
        rig.backend.redis.hset("maxgrad:callback-tries", job_id, 2)
        send_all(rig)

    assert [headers["webhook-id"] for _, headers, _ in server.requests] == [f"msg_{job_id}"]
    assert not rig.backend.redis.exists(keys.OLD_CALLBACKS, keys.OLD_CALLBACK_TRIES)


def test_a_receiver_that_hangs_delays_no_other(rig, monkeypatch):
    monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 600)
    sender = callbacks.CallbackSender(rig.repository, rig.settings)
    with socket.create_server(("127.0.0.1", 0)) as silent, web_server({"/hook": b""}) as server:
        for _ in range(32):
            url = f"http://127.0.0.1:{silent.getsockname()[1]}"
            rig.repository.cancel(rig.submit({**DEMO, "callback_url": url}))
        sender.send_due()
        rig.repository.cancel(rig.submit({**DEMO, "callback_url": f"{server.url}/hook"}))

        eventually(lambda: sender.send_due() or rig.backend.outbox.pending() == 32)

        assert len(server.requests) == 1
