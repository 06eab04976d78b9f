"""200 learners at once, with no worker, while the API and the database are killed."""

import http.client
import json
import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from rigs.api_server import ApiServer
from rigs.processes import PATIENCE, eventually
from tests.courses.post import waiting

LEARNERS, STEPS = 200, 6


def post_until_answered(server, path, body, headers):
    """As the player does: the same request again, after a broken connection or a 503."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=60)
        with closing(connection), suppress(OSError, http.client.HTTPException):
            connection.request(
                "POST", path, json.dumps(body), {"Content-Type": "application/json", **headers}
            )
            response = connection.getresponse()
            reply = json.loads(response.read())
            if response.status != 503:
                assert response.status in (200, 201), reply
                return reply
        time.sleep(0.5)
    raise TimeoutError(path)


def test_every_acknowledged_answer_is_kept_exactly_once(school, database_url, request):
    hook = "http://127.0.0.1:1/hook"  # never called: no worker runs here
    course = school.publish(bank={"lesson": 3}, exam={"size": 3}, callback_url=hook)
    link, acknowledged = school.link(course), []
    school.close()  # so that SQLite has to recover from its log, as after a real crash

    def take(learner):
        once = {"Idempotency-Key": str(uuid.uuid4())}
        session = post_until_answered(server, f"{link}/sessions", {"learner": learner}, once)
        token, chance = {"Authorization": f"Bearer {session['token']}"}, random.Random(learner)
        while session["step"]:
            given = {"step": session["step"]["number"], "answer": chance.choice(session["classes"])}
            path = f"/sessions/{session['id']}/answers"
            session = post_until_answered(server, path, given, token)["session"]
            acknowledged.append((learner, given["step"], given["answer"]))
        return session["phase"]

    def once_answered(share):
        eventually(lambda: len(acknowledged) >= share * LEARNERS * STEPS)

    with ApiServer(school) as server, ThreadPoolExecutor(LEARNERS) as threads:
        phases = threads.map(take, [f"p{n}" for n in range(LEARNERS)])
        once_answered(0.2)
        server.kill()
        server.start()
        once_answered(0.5)
        if database_url:
            postgres = request.getfixturevalue("postgres")
            postgres.kill()
            postgres.start()
        once_answered(0.8)
        server.kill()
        server.start()

        assert list(phases) == ["finished"] * LEARNERS
        assert len(waiting(school)) == LEARNERS

    kept = [
        (row["learner"], int(row["step"]), row["answer"]) for row in school.table(course, "trials")
    ]
    assert sorted(kept) == sorted(acknowledged)
    assert len(kept) == LEARNERS * STEPS
