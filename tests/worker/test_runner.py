"""The runner on a real Redis, with a script in the model process's place."""

import shutil
import threading
from types import SimpleNamespace

import pytest
from redis import ConnectionError as RedisConnectionError

from maxgrad.contract.errors import MaxgradError
from maxgrad_worker import runner
from maxgrad_worker.messages import Failed, Succeeded
from rigs.service import Rig

UNFIT = Failed(problem=MaxgradError("profile_unavailable", "No GPU here.", 503).problem)
DONE = Succeeded(bundle="bundle")


@pytest.fixture
def rig(redis_server, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_REST_SECONDS", 0)
    monkeypatch.setattr(runner, "_RETRY_EVERY_SECONDS", 0)
    monkeypatch.setattr(runner.Runner, "_pause", lambda *_: None)
    return Rig(tmp_path, redis_server.url)


def run(rig, job_id, worker, receive, stop=None):
    """One turn of the job's task. Returns the record."""
    rig.backend.leases.heartbeat(worker, ready=True)
    model = SimpleNamespace(send=lambda _: None, receive=receive, stop_task=lambda: None)
    [ticket] = rig.repository.get(job_id).tickets(claimed=False)
    runner.Runner(worker, rig.repository, model, rig.settings, stop or threading.Event()).run(
        ticket
    )
    return rig.repository.get(job_id)


def test_a_task_that_this_hardware_cannot_run_waits_for_a_worker_that_can(rig):
    job_id, later = rig.submit(), rig.submit()
    rig.backend.leases.heartbeat("busy gpu", ready=True)

    for _ in range(2 * rig.settings.max_attempts):
        run(rig, job_id, "cpu", lambda _: UNFIT)
    assert [ticket[:32] for ticket in rig.repository.queue.rq.job_ids] == [later, job_id]

    job = run(rig, job_id, "busy gpu", lambda _: DONE)
    assert (job.status, job.attempts) == ("succeeded", 1)


def test_a_task_that_no_live_worker_can_run_fails(rig):
    job_id = rig.submit()
    rig.backend.leases.heartbeat("second", ready=True)

    for worker in ("first", "second") * rig.settings.max_attempts:
        job = run(rig, job_id, worker, lambda _: UNFIT)

    assert (job.status, job.error.code) == ("failed", "profile_unavailable")


@pytest.mark.parametrize(("last_message", "status"), [(DONE, "succeeded"), (None, "queued")])
def test_a_stopping_worker_waits_for_redis(rig, monkeypatch, last_message, status):
    job_id, stop, update = rig.submit(), threading.Event(), rig.repository.update
    faults = []

    def stop_during_an_outage(_):
        stop.set()
        faults.extend([RedisConnectionError()] * 3)
        return last_message

    def update_unless_away(*arguments):
        if faults:
            raise faults.pop()
        return update(*arguments)

    monkeypatch.setattr(rig.repository, "update", update_unless_away)
    job = run(rig, job_id, "worker", stop_during_an_outage, stop)

    assert job.status == status
    assert not any(task.losses for task in job.tasks.values())


def test_a_job_is_stopped_before_it_fills_the_embedded_redis_disk(rig, monkeypatch):
    job_id = rig.submit()
    rig.settings = rig.settings.model_copy(update={"redis_url": None})
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**12, free=10**6))

    assert run(rig, job_id, "worker", lambda _: None).error.code == "disk_full"
