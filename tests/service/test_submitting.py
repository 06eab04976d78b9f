import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from maxgrad.jobs.files import load_request
from rigs.service import DEMO, problem_of


def test_a_job_is_accepted_with_its_location_and_defaults(rig):
    response = rig.http.post("/teach", json={**DEMO, "teacher": {"budget": 6}})

    assert response.status_code == 202
    assert response.headers["Retry-After"] == "1"
    job = rig.http.get(response.headers["Location"]).json
    assert job == response.json
    assert (job["status"], job["attempts"], job["result"], job["error"]) == (
        "queued",
        0,
        None,
        None,
    )
    assert job["request"]["teacher"]["method"] == "maxgrad-aligned"
    assert job["request"]["teacher"]["budget"] == 6


@pytest.mark.parametrize(
    "metadata", [{"a": [1, 2.5, None, "草"], "b": {}}, [], "text", 2**70, False]
)
def test_metadata_comes_back_as_sent(rig, metadata):
    assert rig.job(rig.submit({**DEMO, "metadata": metadata}))["request"]["metadata"] == metadata


def test_the_echo_counts_items_and_hides_credentials_that_the_worker_still_gets(make_rig):
    rig = make_rig(fetch_hosts=["127.0.0.1"])
    url = "https://me:hunter2@127.0.0.1/a.zip?token=hunter2"
    by_url = rig.submit({"dataset": {"uri": url, "labels": url}, "callback_url": url})
    by_items = rig.submit({"dataset": {"items": [{"uri": url, "label": "a"}] * 3}})

    assert "hunter2" not in rig.http.get("/jobs").text
    assert rig.job(by_url)["request"]["dataset"]["uri"] == "https://127.0.0.1/a.zip"
    assert rig.job(by_items)["request"]["dataset"]["item_count"] == 3
    assert "items" not in rig.job(by_items)["request"]["dataset"]
    assert load_request(rig.backend.store, by_url).dataset.uri == url


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ({}, "invalid_request", "'dataset' is required"),
        ([], "invalid_request", "JSON object"),
        ({"dataset": {}}, "invalid_request", "either 'uri' or 'items'"),
        ({"datset": {"uri": "x"}}, "unknown_field", "Did you mean 'dataset'?"),
        (
            {**DEMO, "teacher": {"budgte": 5}},
            "unknown_field",
            "'teacher.budgte'. Did you mean 'budget'",
        ),
        ({**DEMO, "budget": 5}, "unknown_field", "'teacher.budget'"),
        ({**DEMO, "teacher": {"per_round": 2}}, "unknown_field", "the method 'maxgrad'"),
        (
            {**DEMO, "teacher": {"method": "maxgrad", "training": {"epoch": 1}}},
            "unknown_field",
            "'epochs'",
        ),
        ({"dataset": {"items": [{"uri": "a", "lable": "b"}]}}, "unknown_field", "'label'?"),
        ({**DEMO, "teacher": {"random": 1}}, "unknown_field", "'teacher.random'"),
        ({**DEMO, "teacher": {"budget": 0}}, "invalid_request", "'teacher.budget'"),
        ({**DEMO, "teacher": {"budget": True}}, "invalid_request", "'teacher.budget'"),
        ({**DEMO, "teacher": {"method": "best"}}, "invalid_request", "maxgrad-aligned, maxgrad"),
        ({**DEMO, "teacher": {"method": ["x"]}}, "invalid_request", "maxgrad-aligned, maxgrad"),
        ({**DEMO, "holdout": 1}, "invalid_request", "'holdout'"),
        ({**DEMO, "metadata": "x" * 17_000}, "invalid_request", "16 KB"),
        ({**DEMO, "metadata": nested(100)}, "invalid_request", "nested"),
        ({**DEMO, "metadata": float("nan")}, "invalid_request", "'metadata"),
        ({"dataset": {"uri": "ftp://example.org/a"}}, "unsupported_scheme", "ftp"),
        ({"dataset": {"uri": "upload:0123"}}, "unknown_upload", "POST /uploads"),
    ],
)
def test_a_faulty_request_is_refused_with_its_cause(rig, body, code, words):
    assert words in problem_of(rig.http.post("/teach", json=body), 422, code)
    assert rig.http.get("/jobs").json["jobs"] == []


@pytest.mark.parametrize(
    "text", [b'{"dataset": ', b"", b"\xff\xfe", b'{"a": "\\ud800"}', b"[" * 9999]
)
def test_broken_json_is_a_400(rig, text):
    response = rig.http.post("/teach", data=text, content_type="application/json")
    assert "not valid JSON" in problem_of(response, 400, "invalid_json")


def test_a_body_that_is_not_sent_as_json_is_a_415(rig):
    response = rig.http.post("/teach", data=json.dumps(DEMO), content_type="text/plain")
    assert "application/json" in problem_of(response, 415, "unsupported_media_type")


def test_a_body_past_the_limit_is_a_413(make_rig):
    response = make_rig(max_body_bytes=100).http.post("/teach", json={**DEMO, "metadata": "x" * 99})
    assert "MAXGRAD_MAX_BODY_BYTES" in problem_of(response, 413, "body_too_large")


def test_a_path_must_exist_and_lie_under_a_root(rig):
    def post(path):
        return rig.http.post("/teach", json={"dataset": {"uri": str(path)}})

    (rig.data / "link").symlink_to(rig.folder)
    assert "does not exist" in problem_of(post(rig.data / "none"), 422, "path_not_found")
    for outside in (rig.folder, rig.data / "..", rig.data / "link"):
        assert "--data-root" in problem_of(post(outside), 403, "outside_data_roots")


def test_the_operator_says_which_backbones_and_callback_hosts_are_allowed(rig):
    backbone = rig.http.post("/teach", json={**DEMO, "teacher": {"backbones": ["resnet50"]}})
    callback = rig.http.post("/teach", json={**DEMO, "callback_url": "https://127.0.0.1/hook"})

    assert "MAXGRAD_BACKBONES" in problem_of(backbone, 403, "backbone_not_allowed")
    assert "MAXGRAD_FETCH_HOSTS" in problem_of(callback, 403, "forbidden_host")


def test_the_same_key_and_body_give_one_job_even_when_racing(rig):
    def post(_):
        http = rig.app.test_client()
        return http.post("/teach", json=DEMO, headers={"Idempotency-Key": "k"}).json["id"]

    with ThreadPoolExecutor(12) as threads:
        assert len(set(threads.map(post, range(24)))) == 1
    assert len(rig.http.get("/jobs").json["jobs"]) == rig.repository.queue.rq.count == 1


def test_a_key_refuses_another_body_until_its_job_is_deleted(rig):
    headers, other = {"Idempotency-Key": "k"}, {**DEMO, "quiz_size": 3}
    first = rig.submit({"holdout": 0.3, **DEMO}, headers)

    assert rig.submit({**DEMO, "holdout": 0.3}, headers) == first
    problem_of(rig.http.post("/teach", json=other, headers=headers), 422, "idempotency_key_reused")
    rig.http.delete(f"/jobs/{first}")
    assert rig.submit(other, headers) != first


def test_a_full_queue_answers_429_but_still_replays(make_rig):
    rig = make_rig(max_queued_jobs=2)
    first = rig.submit(headers={"Idempotency-Key": "k"})
    rig.submit()

    refused = rig.http.post("/teach", json=DEMO)
    assert "limit of 2" in problem_of(refused, 429, "queue_full")
    assert int(refused.headers["Retry-After"]) > 0
    assert rig.submit(headers={"Idempotency-Key": "k"}) == first
    rig.claim(first)
    rig.submit()


def test_a_revision_keeps_all_of_the_request_that_it_does_not_replace(rig):
    teacher = {"method": "maxgrad", "student": "frozen", "budget": 6}
    first = rig.submit({"dataset": {"uri": "demo:moths", "exclude": ["a"]}, "teacher": teacher})

    response = rig.http.post(f"/jobs/{first}/revise", json={"include": ["b"], "budget": 8})

    assert response.status_code == 202
    request = load_request(rig.backend.store, response.json["id"])
    assert (request.dataset.exclude, request.teacher.include) == (["a"], ["b"])
    assert (request.teacher.student, request.teacher.budget) == ("frozen", 8)


def test_a_revision_of_a_job_that_named_no_teacher_reaches_the_worker(rig):
    revised = rig.http.post(f"/jobs/{rig.submit()}/revise", json={"budget": 8, "exclude": ["a"]})

    request = load_request(rig.backend.store, revised.json["id"])
    assert (request.teacher.budget, request.dataset.exclude) == (8, ["a"])
