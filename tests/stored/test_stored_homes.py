"""Whole homes, as `record.py` saved them."""

import csv
import io
import json

import pytest

import maxgrad
from maxgrad.jobs import keys
from rigs.processes import eventually, run_service
from rigs.school import Learner, School
from tests.core.outgoing.web_server import web_server
from tests.courses.post import send_until, waiting
from tests.stored.homes import assert_holds, restore
from tests.stored.record import ENV

LEARNERS_OWN = (
    "learner",
    "name",
    "cohort",
    "status",
    "answers",
    "result",
    "attempts",
    "started_at",
)
LINKS_OWN = ("id", "created_at", "learners", "max_learners")


@pytest.fixture(params=["release-0.2", "release-0.3"])
def facts(request, redis_server, tmp_path):
    return restore(request.param, tmp_path, redis_server.client)


@pytest.fixture
def school(facts, redis_server, tmp_path):
    return School(tmp_path, redis_server.url, retention_days=36500)


def test_a_stored_course_has_its_rules_learners_answers_links_and_platform(school, facts):
    path, then = f"/courses/{facts['course']}", facts["served"]
    now = {path: school.owner.get(path).json for path in then}

    assert_holds(now[path], {it: then[path][it] for it in ("status", "exam", "guide", "classes")})
    learners = then[f"{path}/learners"]["learners"]
    assert_holds(
        now[f"{path}/learners"]["learners"],
        [{name: learner[name] for name in LEARNERS_OWN} for learner in learners],
    )
    [link] = then[f"{path}/links"]["links"]
    assert_holds(now[f"{path}/links"]["links"], [{name: link[name] for name in LINKS_OWN}])
    assert_holds(now["/lti/platforms"]["platforms"], then["/lti/platforms"]["platforms"])
    trials = list(csv.DictReader(io.StringIO(facts["trials"].removeprefix("\ufeff"))))
    assert_holds(school.table({"id": facts["course"]}, "trials"), trials)


def test_stored_sessions_go_on_with_their_tokens(school, facts):
    for name, phase in (("practising", "practice"), ("in_exam", "exam")):
        learner = Learner(school, facts["sessions"][name])
        learner.session = learner.read()
        assert learner.session["phase"] == phase
        assert school.http.get(learner.session["step"]["image_url"]).status_code == 200
        result = learner.finish().session["result"]
        assert (result["passed"], result["asked"]) == (True, 6)
    assert Learner(school, facts["sessions"]["by_link"]).read()["result"]["passed"]
    assert school.join(f"/learn/{facts['link']}", name="Late").answer()


def test_stored_messages_move_to_the_database_and_reach_a_corrected_url(school, facts):
    school.owner.get(f"/courses/{facts['course']}")
    send_until(school, lambda: all(message.body for message in waiting(school)))
    assert not school.backend.redis.keys(keys.message("*"))

    with web_server({"/hook": b""}) as server:
        school.owner.patch(
            f"/courses/{facts['course']}", json={"callback_url": f"{server.url}/hook"}
        )
        send_until(school, lambda: len(waiting(school)) == 1)

    statuses = sorted(json.loads(body)["status"] for _, _, body in server.requests)
    assert statuses == ["failed", "passed", "passed", "passed"]
    assert [message.kind for message in waiting(school)] == ["lti-score"]


# It needs a worker, so the sample of the current formats is left out.
@pytest.mark.parametrize("facts", ["release-0.2"], indirect=True)
def test_a_stored_revision_and_an_unprepared_course_are_finished(facts, redis_server, tmp_path):
    env = {**ENV, "MAXGRAD_REDIS_URL": redis_server.url, "MAXGRAD_API_PROCESSES": "1"}
    with run_service(tmp_path, env) as service, maxgrad.Client(service.url, "ours") as client:
        result = client.job(facts["job"]).result
        assert (len(result.teaching_set), result.dataset.reading["format"]) == (2, "folders")
        assert len(client.wait(facts["queued_job"]).result.teaching_set) == 4
        course = facts["preparing_course"]
        eventually(lambda: client.course(course).status != "preparing")
        assert client.course(course).status == "ready"
        assert client.start_session(course, "ana").step
