"""Callbacks that outlast Redis and their receivers' outages, and arrive in order."""

import json
import socket

import pytest
from standardwebhooks import Webhook

from maxgrad.courses.messages.saving import save_message
from maxgrad.jobs import delivery
from maxgrad.jobs.signing_keys import webhook_secret
from rigs.school import STRANGER, wrong
from rigs.service import problem_of
from tests.core.outgoing.web_server import Answer, web_server
from tests.courses.post import send_all, send_until, waiting

DOWN = Answer(status=503)
on_sqlite = pytest.mark.parametrize("database_url", [None])


@pytest.fixture
def receiver(monkeypatch):
    monkeypatch.setattr(delivery, "BACK_OFF_SECONDS", (3600,))
    with web_server({"/hook": DOWN, "/other": b""}) as server:
        yield server


def heard(receiver, path="/hook"):
    bodies = (json.loads(body) for at, _, body in receiver.requests if at == path)
    return [(body["learner"], body["status"]) for body in bodies]


def fail_once(school):
    send_until(school, lambda: all(message.tries for message in waiting(school)))


def test_results_and_the_secret_outlast_the_data_of_redis(school, receiver):
    secret = webhook_secret(school.backend.redis, school.settings)
    course = school.publish(callback_url=f"{receiver.url}/hook")
    for number in range(5):
        school.start(course, f"p{number}").finish()
    fail_once(school)

    school.backend.redis.flushall()
    assert "maxgrad_callbacks_pending 5.0" in school.http.get("/metrics").text
    receiver.routes["/hook"] = b""
    receiver.requests.clear()
    assert school.owner.post(f"/courses/{course['id']}/resend").status_code == 204
    send_all(school)

    signed = [Webhook(secret).verify(body, dict(headers)) for _, headers, body in receiver.requests]
    assert sorted(body["learner"] for body in signed) == ["p0", "p1", "p2", "p3", "p4"]
    assert webhook_secret(school.backend.redis, school.settings) == secret


def test_a_learners_messages_arrive_in_order_and_hold_up_nobody_elses(school, receiver):
    course = school.publish(callback_url=f"{receiver.url}/hook", bank={"exam": 12})
    ana = school.start(course).finish(wrong)
    fail_once(school)
    receiver.routes["/hook"] = b""
    receiver.requests.clear()
    ana.next("exam").finish()
    school.start(course, "ben").finish()

    send_until(school, lambda: len(waiting(school)) == 2)
    first, second = school.read(course, "messages")["messages"]
    school.owner.post(f"/courses/{course['id']}/resend")
    send_all(school)

    assert heard(receiver) == [("ben", "passed"), ("ana", "failed"), ("ana", "passed")]
    assert (first["learner"], first["kind"], first["tries"]) == ("ana", "callback", 1)
    assert "503" in first["error"]
    assert (second["tries"], second["next_try_at"]) == (0, None)


@on_sqlite
def test_a_corrected_url_gets_the_retries_at_once(school, receiver):
    course = school.publish(callback_url=f"{receiver.url}/hook")
    school.start(course).finish()
    fail_once(school)

    school.owner.patch(f"/courses/{course['id']}", json={"callback_url": f"{receiver.url}/other"})
    send_all(school)

    assert heard(receiver) == heard(receiver, "/other") == [("ana", "passed")]
    assert school.read(course, "messages")["total"] == 0


def test_the_owner_pages_through_messages_and_discards_one(school, receiver):
    course = school.publish(callback_url=f"{receiver.url}/hook")
    for learner in ("ana", "ben"):
        school.start(course, learner).finish()
    page = school.read(course, "messages?limit=1")
    path = f"/courses/{course['id']}/messages/{page['messages'][0]['id']}"
    [ben] = school.read(course, f"messages?cursor={page['next_cursor']}")["messages"]

    problem_of(school.http.delete(path, headers=STRANGER), 404, "unknown_course")
    assert school.owner.delete(path).status_code == 204

    problem_of(school.owner.delete(path), 404, "not_found")
    assert (page["total"], school.read(course, "messages")["messages"]) == (2, [ben])


@on_sqlite
def test_a_receiver_that_hangs_delays_only_itself(school, receiver, monkeypatch):
    monkeypatch.setattr(delivery, "TIMEOUT_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        slow = school.publish(callback_url=f"http://127.0.0.1:{silent.getsockname()[1]}")
        with school.courses.database.write() as connection:
            for number in range(48):
                save_message(connection, slow["id"], None, f"slow-{number}", "{}")
        school.courses.do_chores()
        school.start(school.publish(callback_url=f"{receiver.url}/other")).finish()

        send_until(school, lambda: len(waiting(school)) == 48)

        assert heard(receiver, "/other") == [("ana", "passed")]
        school.owner.delete(f"/courses/{slow['id']}")
