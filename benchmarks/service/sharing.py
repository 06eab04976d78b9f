"""What one key's backlog, and its long lists, cost the others."""

import httpx

import maxgrad
from benchmarks.service.watching import api_memory
from rigs.pictures import write_classes
from rigs.processes import run_service


def measure(folder, backlog=50, ids=700_000):
    with (
        run_service(folder, {"MAXGRAD_API_KEYS": "busy:a,other:b"}) as service,
        maxgrad.Client(service.url, "a") as busy,
        maxgrad.Client(service.url, "b") as other,
    ):
        dataset = write_classes(service.data_root / "set")
        [worker] = service.children("worker")
        worker.suspend()  # so that the whole backlog is there, however quick the jobs are
        for _ in range(backlog):
            busy.submit(dataset, upload=False)
        worker.resume()
        job = other.wait(other.submit(dataset, upload=False).id)
        ends = [each.finished_at for each in busy.jobs() if each.finished_at]
        waited_for = sum(job.created_at < end <= job.started_at for end in ends)
        yield f"jobs waited for, behind {backlog} of another key", waited_for

        worker.suspend()
        excluded = [f"some_class/image_number_{number:07}.jpg" for number in range(ids)]
        with api_memory(service) as memory:
            for _ in range(5):
                busy.submit("demo:moths", exclude=excluded)
            page = httpx.get(f"{service.url}/jobs", headers={"Authorization": "Bearer a"})
        worker.resume()
    yield f"`GET /jobs` after five requests with {ids:,} ids", f"{len(page.content) / 1e3:.0f} kB"
    added = (memory.added(memory.peak), memory.added(memory.after))
    yield (
        "what they added to an API process: at most; afterwards",
        "{:.0f} MB; {:.0f} MB".format(*added),
    )
