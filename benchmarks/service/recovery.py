"""How long each fault takes to mend, under the default settings, with a job embedding."""

import time

import httpx

import maxgrad
from rigs.pictures import write_classes
from rigs.processes import eventually, is_gone, run_service


def measure(folder):
    env = {"MAXGRAD_SHARD_IMAGES": "100000", "MAXGRAD_CACHE_BYTES": "0"}
    with run_service(folder, env) as service, maxgrad.Client(service.url) as client:
        job_id = client.submit(write_classes(service.data_root / "set", 2000), upload=False).id
        url = f"{service.url}/jobs/{job_id}"

        def seconds(act, is_mended):
            eventually(lambda: (now := client.job(job_id).progress) and now.stage == "embedding")
            started = time.monotonic()
            act()
            eventually(is_mended)
            return f"{time.monotonic() - started:.1f} s"

        def attempt(number):
            return lambda: client.job(job_id).attempts == number

        def worker():
            return service.children("worker")[0]

        yield (
            "`kill -9` of the worker, until the job runs again",
            seconds(worker().kill, attempt(2)),
        )
        yield "the same of its model process", seconds(worker().children()[0].kill, attempt(3))

        leaving = worker()
        yield (
            "SIGTERM, until the worker has exited",
            seconds(leaving.terminate, lambda: is_gone(leaving)),
        )

        def answers(status):
            try:
                return httpx.get(url).status_code == status
            except httpx.TransportError:
                return False

        api, redis = service.children("api")[0], service.children("redis")[0]

        def is_new(role, old):
            return lambda: is_gone(old) and service.children(role) and answers(200)

        yield "`kill -9` of gunicorn, until it answers", seconds(api.kill, is_new("api", api))
        yield "Redis hangs, until the 503", seconds(redis.suspend, lambda: answers(503))
        redis.resume()
        yield "`kill -9` of Redis, until a 200", seconds(redis.kill, is_new("redis", redis))

        def has_stopped():
            return any(line["message"] == "task stopped" for line in service.log_lines()[before:])

        before = len(service.log_lines())
        yield (
            "cancel, until the model has stopped",
            seconds(lambda: client.cancel(job_id), has_stopped),
        )
