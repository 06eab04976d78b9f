"""Real processes, really killed. How long recovery takes is in `make bench-service`."""

import signal

import httpx
import pytest

import maxgrad
from maxgrad.client import JobFailed
from maxgrad.jobs.connection import connect
from maxgrad.jobs.repository import JobRepository
from maxgrad.settings import Settings
from rigs.pictures import write_classes
from rigs.processes import MAXGRAD, environment, eventually, is_gone, run_service, running


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    env = {"MAXGRAD_FETCH_HOSTS": "127.0.0.1", "MAXGRAD_LEASE_SECONDS": "4"}
    with run_service(tmp_path_factory.mktemp("faults"), env) as started:
        yield started


@pytest.fixture(scope="module")
def calm_set(service):
    with maxgrad.Client(service.url) as client:
        return chosen(client.teach(write_classes(service.data_root / "calm")))


def chosen(result):
    return [(item.id, item.score) for item in result.teaching_set]


def start(client, held_download):
    job_id = client.submit(held_download.url).id
    eventually(lambda: held_download.requests)
    return job_id


def worker_and_model(service):
    [worker] = service.children("worker")
    [model] = worker.children()
    return worker, model


def counted_losses(service, job_id):
    settings = Settings(home=service.home)
    return JobRepository(connect(settings, 10), settings).get(job_id).tasks["read"].losses


def test_a_job_whose_worker_is_killed_runs_again_and_gives_the_same_set(
    service, client, held_download, calm_set
):
    job_id = start(client, held_download)
    worker, model = worker_and_model(service)

    worker.kill()
    eventually(lambda: is_gone(model))
    held_download.release.set()

    job = client.wait(job_id)
    assert (job.attempts, chosen(job.result)) == (2, calm_set)
    scratch = service.home / "scratch"
    eventually(lambda: len(list(scratch.iterdir())) == 1)  # the API's metrics, and nothing of ours


def test_a_job_that_kills_its_worker_three_times_fails_and_blocks_nothing(
    service, client, held_download, folder
):
    deadly, next_job = start(client, held_download), client.submit(folder).id

    for attempt in (1, 2, 3):
        eventually(lambda attempt=attempt: len(held_download.requests) == attempt)
        worker_and_model(service)[1].kill()

    with pytest.raises(JobFailed) as caught:
        client.wait(deadly)
    assert (caught.value.code, caught.value.job.attempts) == ("worker_lost", 3)
    assert client.wait(next_job).attempts == 1


def test_sigterm_hands_the_job_back_and_does_not_count(service, client, held_download, calm_set):
    job_id = start(client, held_download)
    worker, model = worker_and_model(service)

    for process in (model, worker):  # as systemd does: to the whole group
        process.send_signal(signal.SIGTERM)
    eventually(lambda: is_gone(worker))

    assert (client.job(job_id).status, counted_losses(service, job_id)) == ("queued", 0)
    held_download.release.set()
    assert chosen(client.wait(job_id).result) == calm_set


def test_a_job_outlasts_the_death_of_redis_and_of_gunicorn(
    service, client, held_download, calm_set
):
    job_id = start(client, held_download)

    for role in ("redis", "api"):
        service.children(role)[0].kill()
    held_download.release.set()

    job = client.wait(job_id)
    assert (job.attempts, chosen(job.result)) == (1, calm_set)


def test_a_result_is_kept_until_redis_can_take_it(service, client, held_download, calm_set):
    job_id = start(client, held_download)
    [redis] = service.children("redis")

    redis.suspend()
    try:
        held_download.release.set()
        eventually(lambda: "cannot write to Redis" in service.log.read_text().partition(job_id)[2])
        assert httpx.get(f"{service.url}/jobs/{job_id}").status_code == 503
    finally:
        redis.resume()

    job = client.wait(job_id)
    assert (job.attempts, chosen(job.result)) == (1, calm_set)


def test_cancel_frees_the_worker_even_when_its_model_process_is_stuck(
    service, client, held_download, folder
):
    job_id = start(client, held_download)
    _, model = worker_and_model(service)

    model.suspend()
    client.cancel(job_id)

    assert client.wait(client.submit(folder).id).attempts == 1
    assert is_gone(model)
    assert client.job(job_id).status == "canceled"


def test_a_job_waits_out_a_fault_of_the_store(service, client, held_download, calm_set):
    job_id = start(client, held_download)
    in_the_way = service.home / "store" / "jobs" / job_id / "bundle-read-1"

    in_the_way.touch()
    held_download.release.set()

    job = client.wait(job_id)
    assert (job.attempts, chosen(job.result)) == (2, calm_set)


def test_a_worker_without_weights_is_not_ready_and_fails_jobs_with_the_cause(tmp_path):
    env = {
        "MAXGRAD_WEIGHTS": str(tmp_path / "mistyped.pth"),
        "MAXGRAD_MAX_ATTEMPTS": "1",
        "MAXGRAD_LEASE_SECONDS": "2",
    }
    with (
        run_service(tmp_path, env, workers=0) as service,
        running([*MAXGRAD, "worker"], service.log, environment(service.home, env)),
        maxgrad.Client(service.url) as client,
    ):
        with pytest.raises(JobFailed, match="MAXGRAD_WEIGHTS"):
            client.teach(write_classes(tmp_path / "set"))
        assert httpx.get(f"{service.url}/readyz").json()["code"] == "no_worker"
