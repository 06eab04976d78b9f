import errno
import os
import shutil
import signal
from types import SimpleNamespace

import pytest

from maxgrad.support.disk import RESERVE_BYTES
from rigs.service import DEMO, Rig, problem_of


@pytest.fixture
def rig(redis_server, tmp_path):
    return Rig(tmp_path, redis_server.url)


def test_while_redis_is_down_the_api_says_so_and_then_picks_up_with_every_job(rig, redis_server):
    job_id = rig.submit()
    redis_server.kill()

    for response in (
        rig.http.post("/teach", json=DEMO),
        rig.http.post("/uploads", data=b"zip"),
        rig.http.get(f"/jobs/{job_id}"),
        rig.http.get("/readyz"),
    ):
        problem_of(response, 503, "redis_unavailable")
        assert int(response.headers["Retry-After"]) > 0
    assert rig.http.get("/healthz").status_code == 200
    assert "maxgrad_redis_up 0.0" in rig.http.get("/metrics").text

    redis_server.start()
    assert rig.job(job_id)["status"] == "queued"
    assert rig.repository.queue.rq.count == 1


def test_a_redis_that_hangs_is_a_503_too(rig, redis_server):
    job_id = rig.submit()
    redis_server.process.send_signal(signal.SIGSTOP)
    problem_of(rig.http.get(f"/jobs/{job_id}"), 503, "redis_unavailable")

    redis_server.process.send_signal(signal.SIGCONT)
    assert rig.job(job_id)["id"] == job_id


def test_a_full_redis_refuses_new_jobs_and_lets_old_ones_be_read_and_deleted(rig, redis_server):
    done = rig.succeed(rig.submit())
    rig.job(done)
    redis_server.client.config_set("maxmemory", 1)

    assert "maxmemory" in problem_of(rig.http.post("/teach", json=DEMO), 507, "redis_full")
    problem_of(rig.http.get("/readyz"), 507, "redis_full")
    assert rig.job(done)["status"] == "succeeded"
    assert rig.http.delete(f"/jobs/{done}").status_code == 204
    assert rig.stored_files() == []


def test_a_full_disk_is_named_and_leaves_nothing_half_written(rig, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)

    problem_of(rig.http.post("/teach", json=DEMO), 507, "disk_full")
    problem_of(rig.http.post("/uploads", data=b"zip"), 507, "disk_full")
    assert rig.stored_files() == rig.http.get("/jobs").json["jobs"] == []


def leave_free(monkeypatch, *amounts):
    """The disk has each amount free in turn, and then the last for good."""
    left = list(amounts)

    def usage(_):
        return SimpleNamespace(total=10**12, free=left.pop(0) if len(left) > 1 else left[0])

    monkeypatch.setattr(shutil, "disk_usage", usage)


def test_an_upload_stops_while_redis_still_has_room(rig, monkeypatch):
    done = rig.succeed(rig.submit())
    leave_free(monkeypatch, RESERVE_BYTES, RESERVE_BYTES - 1)

    problem_of(rig.http.post("/uploads", data=bytes(3 << 20)), 507, "disk_full")
    problem_of(rig.http.post("/teach", json=DEMO), 507, "disk_full")
    assert rig.http.delete(f"/jobs/{done}").status_code == 204
    assert rig.stored_files() == []


def test_an_embedded_redis_that_a_full_disk_stopped_is_a_507(tmp_path, monkeypatch):
    rig = Rig(tmp_path, None)
    problem_of(rig.http.get("/jobs"), 503, "redis_unavailable")

    leave_free(monkeypatch, 0)
    problem_of(rig.http.get("/jobs"), 507, "disk_full")


def test_the_service_is_ready_only_with_a_worker_that_is(rig):
    rig.backend.leases.heartbeat("worker", ready=False)
    problem_of(rig.http.get("/readyz"), 503, "no_worker")

    rig.backend.leases.heartbeat("worker", ready=True)
    assert rig.http.get("/readyz").status_code == 200
