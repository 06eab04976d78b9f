import threading
import time

import pytest

from maxgrad.contract.job import Progress
from maxgrad.jobs.retention import remove_expired_jobs
from maxgrad_service import waiting
from rigs.processes import eventually
from rigs.service import DEMO, problem_of

DAY = 24 * 3600


def test_a_running_job_shows_its_progress(rig):
    job_id = rig.submit()
    rig.backend.leases.renew(rig.claim(job_id), Progress(stage="embedding", done=3, total=9))

    job = rig.job(job_id)
    assert (job["status"], job["attempts"], job["finished_at"]) == ("running", 1, None)
    assert job["progress"] == {"stage": "embedding", "done": 3, "total": 9}


def test_a_result_comes_with_its_images_and_exports(rig):
    job = rig.job(rig.succeed(rig.submit()))

    image = rig.http.get(job["result"]["teaching_set"][0]["image_url"])
    table = rig.http.get(f"/jobs/{job['id']}/export?format=csv")
    assert (image.content_type, image.data[:4]) == ("image/png", b"\x89PNG")
    assert "red/1.png" in table.text
    assert table.headers["Content-Disposition"].startswith("attachment")


def test_urls_are_absolute_under_a_public_url(make_rig):
    rig = make_rig(public_url="https://teach.example.org/base/")
    response = rig.http.post("/teach", json=DEMO)
    job = rig.job(rig.succeed(response.json["id"]))

    root = f"https://teach.example.org/base/jobs/{job['id']}"
    assert response.headers["Location"] == root
    assert job["result"]["teaching_set"][0]["image_url"].startswith(f"{root}/images/")


def test_what_does_not_exist_is_a_problem_that_says_so(rig):
    waiting_id, done = rig.submit(), rig.succeed(rig.submit())

    assert "no job 'nope'" in problem_of(rig.http.get("/jobs/nope"), 404, "unknown_job")
    assert "queued" in problem_of(
        rig.http.get(f"/jobs/{waiting_id}/export?format=csv"), 409, "no_result"
    )
    assert "scorm" in problem_of(
        rig.http.get(f"/jobs/{done}/export?format=x"), 422, "unknown_format"
    )
    for name in ("ab.png", "..", "..%5Crequest.json"):
        problem_of(rig.http.get(f"/jobs/{done}/images/{name}"), 404, "unknown_image")
    problem_of(rig.http.get("/nowhere"), 404, "not_found")
    assert "POST" in problem_of(rig.http.get("/teach"), 405, "method_not_allowed")


def test_the_list_is_paged_newest_first_without_results(rig):
    sent = [rig.submit() for _ in range(5)]
    rig.succeed(sent[1])

    first = rig.http.get("/jobs?limit=3").json
    rig.submit()
    rest = rig.http.get(f"/jobs?limit=3&cursor={first['next_cursor']}").json

    assert [job["id"] for job in first["jobs"] + rest["jobs"]] == sent[::-1]
    assert rest["next_cursor"] is None
    [succeeded] = rig.http.get("/jobs?status=succeeded").json["jobs"]
    assert (succeeded["id"], succeeded["result"]) == (sent[1], None)


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "limit=x", "status=done", "cursor=x"])
def test_a_faulty_list_query_is_named(rig, query):
    detail = problem_of(rig.http.get(f"/jobs?{query}"), 422, "invalid_request")
    assert query.partition("=")[0] in detail


def test_cancel_empties_the_queue_and_leaves_a_final_job_alone(rig):
    queued, done = rig.submit(), rig.succeed(rig.submit())

    assert rig.http.post(f"/jobs/{queued}/cancel").json["status"] == "canceled"
    assert rig.http.post(f"/jobs/{done}/cancel").json["status"] == "succeeded"
    assert rig.repository.queue.rq.count == 0


def test_delete_removes_the_record_and_the_files_of_a_job_in_any_state(rig):
    queued, running, done = rig.submit(), rig.submit(), rig.succeed(rig.submit())
    ticket = rig.claim(running)

    for job_id in (queued, running, done):
        assert rig.http.delete(f"/jobs/{job_id}").status_code == 204
        problem_of(rig.http.get(f"/jobs/{job_id}"), 404, "unknown_job")
    assert rig.stored_files() == rig.http.get("/jobs").json["jobs"] == []
    assert not rig.backend.leases.renew(ticket, Progress(stage="reading", done=0, total=0))


def test_retention_removes_final_jobs_with_their_files_and_nothing_else(rig):
    done, queued = rig.succeed(rig.submit(headers={"Idempotency-Key": "k"})), rig.submit()

    remove_expired_jobs(rig.repository, rig.backend.store, time.time() + 29 * DAY)
    assert rig.job(done)["status"] == "succeeded"
    remove_expired_jobs(rig.repository, rig.backend.store, time.time() + 31 * DAY)

    assert [job["id"] for job in rig.http.get("/jobs").json["jobs"]] == [queued]
    assert [path.parent.name for path in rig.stored_files()] == [queued]
    assert (
        rig.repository.redis.keys(f"maxgrad:*{done}*")
        == rig.repository.redis.keys("*idempotency*")
        == []
    )


def test_a_wait_ends_with_the_final_job(rig):
    job_id = rig.submit()
    threading.Timer(0.2, rig.succeed, [job_id]).start()

    response = rig.http.get(f"/jobs/{job_id}", headers={"Prefer": "respond-async, wait=999"})

    assert response.json["status"] == "succeeded"
    assert response.headers["Preference-Applied"] == "wait=60"


def test_a_post_that_outlasts_its_wait_is_still_a_202(rig):
    response = rig.http.post("/teach", json=DEMO, headers={"Prefer": "wait=1"})
    assert (response.status_code, response.headers["Preference-Applied"]) == (202, "wait=1")


def test_waiters_past_their_share_of_threads_are_answered_at_once(make_rig, monkeypatch):
    monkeypatch.setattr(waiting, "MOST_WAITERS", 2)
    rig = make_rig()
    job_id, statuses = rig.submit(), []

    def wait():
        response = rig.app.test_client().get(f"/jobs/{job_id}", headers={"Prefer": "wait=60"})
        statuses.append(response.json["status"])

    for _ in range(5):
        threading.Thread(target=wait).start()
    eventually(lambda: len(statuses) == 3)
    rig.succeed(job_id)
    eventually(lambda: len(statuses) == 5)

    assert statuses == ["queued"] * 3 + ["succeeded"] * 2
