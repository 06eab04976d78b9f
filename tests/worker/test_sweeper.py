import json
import time

import pytest

from maxgrad.contract.job import Progress
from maxgrad.jobs import keys, transitions
from maxgrad.support.logs import JsonFormatter
from maxgrad_worker.sweeper import Sweeper
from rigs.processes import eventually
from rigs.service import Rig

PROGRESS = Progress(stage="embedding", done=1, total=2)


@pytest.fixture
def rig(redis_server, tmp_path):
    return Rig(tmp_path, redis_server.url, lease_seconds=1)


def sweep_until(rig, condition):
    sweeper = Sweeper("sweeper", rig.repository, rig.settings)
    eventually(lambda: sweeper.sweep() or condition())


def test_a_lapsed_lease_requeues_the_job_first_in_line_and_fences_its_old_worker(rig):
    job_id, later = rig.submit(), rig.submit()
    stale = rig.claim(job_id)

    sweep_until(rig, lambda: rig.job(job_id)["status"] == "queued")
    assert [ticket[:32] for ticket in rig.repository.queue.rq.job_ids] == [job_id, later]

    rig.claim(job_id, "second worker")
    rig.repository.update(job_id, lambda job, _: transitions.succeed(job, stale, "stale bundle", 1))
    assert not rig.backend.leases.renew(stale, PROGRESS)
    assert (rig.job(job_id)["status"], rig.job(job_id)["attempts"]) == ("running", 2)


def test_a_ticket_that_was_popped_and_never_claimed_is_queued_again(rig):
    job_id, queue = rig.submit(), rig.repository.queue.rq
    rig.repository.redis.lmove(queue.key, queue.intermediate_queue_key)

    sweep_until(rig, lambda: queue.count == 1)

    assert rig.repository.redis.llen(queue.intermediate_queue_key) == 0
    assert rig.repository.get(job_id).tasks["read"].losses == 0


def test_after_an_outage_a_worker_has_a_whole_lease_to_come_back(redis_server, tmp_path):
    rig = Rig(tmp_path, redis_server.url, lease_seconds=60)
    ticket, redis, long_ago = rig.claim(rig.submit()), rig.repository.redis, time.time() - 600
    redis.zadd(keys.LEASES, {str(ticket): long_ago})

    redis.hset(keys.HEARTBEAT, mapping={"last": time.time(), "since": long_ago})
    assert rig.backend.leases.heartbeat("sweeper", ready=True) == [ticket]

    redis.hset(keys.HEARTBEAT, "last", long_ago)
    assert rig.backend.leases.heartbeat("sweeper", ready=True) == []
    assert rig.backend.leases.renew(ticket, PROGRESS)


def test_a_recovery_is_logged_under_the_request_that_sent_the_job(rig, caplog):
    job_id = rig.submit(headers={"X-Request-ID": "from-the-lms"})
    rig.claim(job_id)
    caplog.clear()
    caplog.set_level("INFO", "maxgrad")
    caplog.handler.setFormatter(JsonFormatter())

    sweep_until(rig, lambda: rig.repository.get(job_id).status == "queued")

    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert [(line["message"], line["job_id"], line["request_id"]) for line in lines] == [
        (message, job_id, "from-the-lms") for message in ("a lease lapsed", "job queued")
    ]
