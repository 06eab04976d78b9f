"""An API and two workers with a home each, which share only Redis and an S3-compatible server."""

import socket
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest

import maxgrad
from maxgrad.jobs import keys
from maxgrad.jobs.record import Ticket
from rigs.pictures import write_classes
from rigs.processes import MAXGRAD, RedisServer, environment, eventually, running
from tests.s3_server import s3_server  # noqa: F401

SHARD_IMAGES, LARGE = 16, 160


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, s3_server):  # noqa: F811
    folder, bucket = tmp_path_factory.mktemp("cluster"), s3_server.new_bucket()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis"))
        shared = {
            "MAXGRAD_REDIS_URL": redis.url,
            "MAXGRAD_STORE": f"s3://{bucket}/store",
            "MAXGRAD_SHARD_IMAGES": str(SHARD_IMAGES),
            "MAXGRAD_LEASE_SECONDS": "4",
            "MAXGRAD_THREADS": "1",
            "MAXGRAD_CACHE_BYTES": "0",
        }

        def start(name, *arguments):
            env = environment(folder / name, shared)
            return stack.enter_context(running([*MAXGRAD, *arguments], folder / f"{name}.log", env))

        def workers_are_ready():
            with suppress(httpx.TransportError):
                return "maxgrad_workers 2.0" in httpx.get(f"http://127.0.0.1:{port}/metrics").text

        start("api", "serve", "--port", str(port))
        workers = {name: start(name, "worker") for name in ("first", "second")}
        eventually(workers_are_ready)
        client = stack.enter_context(maxgrad.Client(f"http://127.0.0.1:{port}"))
        large = write_classes(folder / "large", per_class=LARGE // 2)
        yield SimpleNamespace(
            client=client,
            redis=redis.client,
            workers=workers,
            folder=folder,
            large=client.upload(large),
            small=client.upload(write_classes(folder / "small", per_class=2)),
            alone=maxgrad.teach(large),
            stored=lambda: s3_server.client.list_objects_v2(Bucket=bucket).get("Contents", []),
        )


def lesson(result):
    return [(item.id, item.score) for item in result.teaching_set], result.evaluation


def shards_running(cluster):
    tickets = map(Ticket.parse, cluster.redis.zrange(keys.LEASES, 0, -1))
    return sum(ticket.task.startswith("embed") for ticket in tickets)


def large_job_caught(cluster, condition):
    """The id of a large job once `condition` holds. A job that ends first is sent anew."""
    jobs = []

    def is_caught():
        if not jobs or cluster.client.job(jobs[-1]).status.is_final:
            jobs.append(cluster.client.submit(cluster.large).id)
        return condition()

    eventually(is_caught)
    return jobs[-1]


def test_two_workers_share_a_large_job_and_let_a_small_one_past(cluster):
    client, embedded = cluster.client, []
    large = client.submit(cluster.large).id
    eventually(lambda: shards_running(cluster))
    small = client.submit(cluster.small).id

    def is_final():
        job = client.job(large)
        if job.progress.stage == "embedding":
            embedded.append((job.progress.done, job.progress.total))
        return job.status.is_final

    eventually(is_final)
    job = client.wait(large)
    assert lesson(job.result) == lesson(cluster.alone)
    assert client.wait(small).started_at < job.finished_at
    assert embedded == sorted(embedded)
    assert {total for _, total in embedded} == {LARGE}
    assert embedded[-1][0] > SHARD_IMAGES
    for name in cluster.workers:
        assert "task embedded" in (cluster.folder / f"{name}.log").read_text()
    assert client.export(large, "sheet").startswith(b"\x89PNG")
    eventually(lambda: not any("/work/" in file["Key"] for file in cluster.stored()))


def test_cancel_reaches_every_shard(cluster):
    job_id = large_job_caught(cluster, lambda: shards_running(cluster) == 2)

    assert cluster.client.cancel(job_id).status == "canceled"

    assert shards_running(cluster) == cluster.redis.scard(keys.WAITING) == 0
    cluster.client.teach(cluster.small)
    assert cluster.client.job(job_id).status == "canceled"


def test_a_lost_shard_runs_again_and_the_worker_that_is_left_finishes_alone(cluster):
    doomed = cluster.workers["first"]

    def is_frozen_inside_a_shard():
        doomed.suspend()
        return shards_running(cluster) == 2 or doomed.resume()

    job_id = large_job_caught(cluster, is_frozen_inside_a_shard)
    doomed.kill()

    job = cluster.client.wait(job_id)
    assert (job.attempts, lesson(job.result)) == (2, lesson(cluster.alone))
