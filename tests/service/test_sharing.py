"""One key, or one large request, must leave room for the others."""

import shutil
import threading
import time
from types import SimpleNamespace

import pytest

from maxgrad.contract.request import TeachRequest
from maxgrad.jobs.connection import connect
from maxgrad.jobs.queue import TicketWorker
from maxgrad.jobs.record import JobRecord
from maxgrad.jobs.retention import remove_orphans, remove_shards
from maxgrad.jobs.submission import enqueue
from maxgrad.support.disk import RESERVE_BYTES
from maxgrad_worker.rq_worker import current_runner
from rigs.service import DEMO, key, problem_of

KEYS = ["lms:a", "shop:b", "lab:c"]
DAY = 24 * 3600


def accepted_until_refused(rig, secret):
    count = 0
    while (response := rig.http.post("/teach", json=DEMO, headers=key(secret))).status_code == 202:
        count += 1
    assert "MAXGRAD_MAX_QUEUED_JOBS_PER_KEY" in problem_of(response, 429, "queue_full")
    return count


def test_keys_take_turns_and_each_keeps_its_own_order(make_rig):
    rig = make_rig(api_keys=KEYS)
    sent = {
        rig.submit(headers=key(name[0])): name
        for name in ("a1", "a2", "a3", "a4", "b1", "b2", "c1")
    }

    order, stop = [], threading.Event()

    def run(ticket):
        rig.claim(ticket.job_id)
        order.append(sent[ticket.job_id])
        if len(order) == len(sent):
            stop.set()

    current_runner.set(SimpleNamespace(run=run))
    TicketWorker(connect(rig.settings, timeout=30), lambda: True, stop).work(
        logging_level="WARNING"
    )

    assert order == ["a1", "b1", "c1", "a2", "b2", "a3", "a4"]


def test_by_default_a_key_gets_half_of_the_places_that_others_leave(make_rig):
    rig = make_rig(api_keys=KEYS, max_queued_jobs=8)
    assert [accepted_until_refused(rig, secret) for secret in "abc"] == [4, 2, 1]


def test_each_key_can_have_its_own_limit_on_queued_jobs(make_rig, monkeypatch):
    monkeypatch.setenv("MAXGRAD_MAX_QUEUED_JOBS_PER_KEY", "1, lms:3")
    rig = make_rig(api_keys=KEYS)
    assert [accepted_until_refused(rig, secret) for secret in "ab"] == [3, 1]


@pytest.mark.parametrize("declared", [{}, {"wsgi.input_terminated": True, "CONTENT_LENGTH": ""}])
def test_a_key_at_its_limit_on_bytes_is_refused_until_it_deletes(make_rig, monkeypatch, declared):
    monkeypatch.setenv("MAXGRAD_MAX_STORED_BYTES_PER_KEY", "lms:10kB")
    rig = make_rig(api_keys=KEYS)

    def upload(secret):
        return rig.http.post(
            "/uploads", data=bytes(6000), headers=key(secret), environ_overrides=declared
        )

    first = upload("a")
    assert "10,000 bytes" in problem_of(upload("a"), 507, "storage_limit")
    assert [upload("b").status_code for _ in range(2)] == [201, 201]
    rig.http.delete(first.headers["Location"], headers=key("a"))
    assert upload("a").status_code == 201


def test_results_count_towards_a_keys_bytes(make_rig):
    rig = make_rig(max_stored_bytes_per_key="500")
    done = rig.succeed(rig.submit())
    remove_shards(rig.repository, rig.backend.store, time.time() + 60)

    problem_of(rig.http.post("/teach", json=DEMO), 507, "storage_limit")
    rig.http.delete(f"/jobs/{done}")
    rig.submit()


def test_by_default_a_key_gets_half_of_the_disk_that_others_leave(make_rig, monkeypatch):
    rig = make_rig(api_keys=KEYS)

    def usage(_):
        used = sum(path.stat().st_size for path in rig.stored_files())
        return SimpleNamespace(total=10**12, free=RESERVE_BYTES + 8000 - used)

    def uploads(secret):
        responses = (
            rig.http.post("/uploads", data=bytes(1000), headers=key(secret)) for _ in range(9)
        )
        return sum(response.status_code == 201 for response in responses)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    assert [uploads(secret) for secret in "abc"] == [4, 2, 1]


def test_a_long_list_stays_out_of_redis_and_of_pages_and_its_job_shows_it_whole(rig):
    ids = [f"class/{number}.jpg" for number in range(50_000)]
    job_id = rig.submit({"dataset": {"uri": "demo:moths", "exclude": ids, "classes": ["a", "b"]}})

    [listed] = rig.http.get("/jobs").json["jobs"]

    assert rig.backend.redis.memory_usage(f"maxgrad:job:{job_id}") < 10_000
    assert listed["request"]["dataset"]["exclude_count"] == 50_000
    assert listed["request"]["dataset"]["classes"] == ["a", "b"]
    assert rig.job(job_id)["request"]["dataset"]["exclude"] == ids


def test_a_large_page_ends_early_and_the_next_goes_on(rig):
    sent = [rig.submit({**DEMO, "metadata": "x" * 16_000}) for _ in range(70)]

    first = rig.http.get("/jobs?limit=100")
    rest = rig.http.get(f"/jobs?limit=100&cursor={first.json['next_cursor']}").json

    assert len(first.data) < 1_100_000
    assert [job["id"] for job in first.json["jobs"] + rest["jobs"]] == sent[::-1]


def test_download_headers_are_kept_only_in_the_stored_request(make_rig, caplog):
    rig = make_rig(fetch_hosts=["127.0.0.1"])
    caplog.set_level("DEBUG")
    dataset = {"uri": "https://127.0.0.1/a.zip", "headers": {"Authorization": "hunter2"}}
    job_id = rig.submit({"dataset": {**dataset, "exclude": ["some id"] * 5000}})

    shown = rig.http.get(f"/jobs/{job_id}").text + rig.http.get("/jobs").text + caplog.text
    assert "hunter2" not in shown + rig.repository.get(job_id).model_dump_json()
    assert [path.name for path in rig.stored_files() if b"hunter2" in path.read_bytes()] == [
        "request.json"
    ]


def test_a_job_that_prepares_a_course_is_hidden_and_takes_a_place_in_the_queue(make_rig):
    rig = make_rig(max_queued_jobs_per_key="1")
    record = JobRecord(id="c" * 32, owner="default", kind="bank", created_at=1)
    enqueue(rig.repository, rig.backend.store, record, TeachRequest.model_validate(DEMO))

    assert rig.http.get("/jobs").json["jobs"] == []
    problem_of(rig.http.get(f"/jobs/{record.id}"), 404, "unknown_job")
    problem_of(rig.http.post("/teach", json=DEMO), 429, "queue_full")


def test_folders_that_no_record_names_go_after_the_retention_period(rig):
    rig.succeed(rig.submit())
    rig.http.post("/uploads", data=b"forgotten")
    rig.backend.redis.flushall()
    store = rig.folder / "home/store"
    (store / "uploads" / ("e" * 32)).mkdir()
    rig.backend.store.write(f"courses/{'c' * 32}/bank.json", [b"{}"])
    job_id, uri = rig.submit(), rig.http.post("/uploads", data=b"known").json["uri"]

    def left_after(days):
        remove_orphans(rig.repository, rig.backend.store, time.time() + days * DAY)
        return {path.name for path in store.glob("*/*")}

    assert len(left_after(29)) == 6
    assert left_after(31) == {job_id, uri.removeprefix("upload:"), "c" * 32}
