"""What a poll of a real Label Studio costs as its project grows: python -m benchmarks.work.polls

Every tenth task has ground truth and an annotation. Before each poll, ten more are annotated.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from rigs.label_studio_server import run_label_studio, sign_up
from rigs.processes import RedisServer
from rigs.school import School

SIZES, ROUNDS = (1000, 10_000), 9
CONFIG = """<View><Image name="image" value="$image"/><Choices name="kind" toName="image">
<Choice value="a"/><Choice value="b"/><Choice value="c"/></Choices></View>"""
ANSWER = {
    "result": [
        {"from_name": "kind", "to_name": "image", "type": "choices", "value": {"choices": ["a"]}}
    ]
}


def make_project(server, size):
    """Its URL, and its tasks that have ground truth."""
    api, answered = (
        server.api,
        {"annotations": [ANSWER | {"ground_truth": it} for it in (True, False)]},
    )
    id = api.post("/api/projects/", json={"title": "Polls", "label_config": CONFIG}).json()["id"]
    tasks = [{"data": {"image": f"/{n}.jpg"}} | ({} if n % 10 else answered) for n in range(size)]
    made = api.post(f"/api/projects/{id}/import?return_task_ids=true", json=tasks, timeout=900)
    return f"{server.url}/projects/{id}", made.json()["task_ids"][::10]


def measure(server, school):
    annotator, watched = sign_up(server), {}
    for size in SIZES:
        (url, tasks), course = make_project(server, size), school.publish()
        body = {"url": url, "token": server.api_key}
        watch = school.owner.post(f"/courses/{course['id']}/watches", json=body).json
        watched[size] = course, watch["id"], tasks

    def poll(size):
        started = time.perf_counter()
        school.courses.poller.poll(watched[size][1])
        return time.perf_counter() - started

    time.sleep(6)  # until then, a poll would leave the newest changes to be read again
    first, later = {size: poll(size) for size in SIZES}, {size: [] for size in SIZES}
    for round in range(ROUNDS):
        for _, _, tasks in watched.values():
            for task in tasks[10 * round : 10 * round + 10]:
                annotator.post(f"/api/tasks/{task}/annotations/", json=ANSWER).raise_for_status()
        time.sleep(6)
        for size in SIZES:
            later[size].append(poll(size))
    for size, (course, _, _) in watched.items():
        assert school.read(course, "watches")["watches"][0]["checks"] == size // 10 + 10 * ROUNDS
        print(f"{size:,} tasks: first poll {first[size]:.1f} s, later {median(later[size]):.3f} s")
    print(f"ratio: {median(later[SIZES[1]]) / median(later[SIZES[0]]):.2f}")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        run_label_studio(Path(folder) / "label-studio") as server,
        RedisServer(Path(folder) / "redis") as redis,
    ):
        measure(server, School(Path(folder), redis.url))
