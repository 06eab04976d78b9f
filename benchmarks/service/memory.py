"""A worker's resident memory, both of its processes together, after 20 and after 200 jobs."""

import time

import maxgrad
from rigs.pictures import write_classes
from rigs.processes import run_service


def measure(folder):
    megabytes = {}
    with run_service(folder) as service, maxgrad.Client(service.url) as client:
        [worker] = service.children("worker")
        processes = [worker, *worker.children()]  # if one were replaced, reading it would fail
        for number in range(1, 201):
            dataset = write_classes(service.data_root / str(number), 3 + number % 3, seed=number)
            client.teach(dataset, upload=False, progress=False)
            if number in (20, 200):
                time.sleep(2)
                megabytes[number] = sum(each.memory_info().rss for each in processes) / 1e6
                yield f"a worker's memory after {number} jobs", f"{megabytes[number]:.0f} MB"
    yield "their ratio", f"{megabytes[200] / megabytes[20]:.2f}"
