"""Health probes and a learner's answers, while connections stall and until they are dropped."""

import time
from contextlib import ExitStack
from itertools import count
from statistics import median

import httpx

import maxgrad
from benchmarks.service.watching import api_memory
from maxgrad.settings import Settings
from rigs.pictures import write_classes
from rigs.processes import run_service
from rigs.stalling import HALF_A_HEADER, HALF_AN_UPLOAD, NEVER_CLOSES, SILENT, read_to_end, stall

_FAILED_AFTER_SECONDS = 2


def measure(folder, connections=500):
    with run_service(folder) as service, maxgrad.Client(service.url) as client:
        job = client.wait(client.submit(write_classes(service.data_root / "set", 30)).id)
        requests = _probes_and_answers(service, client, client.publish(job.id).id)
        calm = _for(5, requests)
        with api_memory(service) as memory, ExitStack() as cleanup:
            openings = (SILENT, HALF_A_HEADER, HALF_AN_UPLOAD, NEVER_CLOSES) * (connections // 4)
            stalled = [cleanup.enter_context(stall(service, opening)) for opening in openings]
            busy = _for(Settings().stall_seconds + 5, requests)
            still_held = sum(map(_is_held, stalled))
    yield (
        f"probes and answers that failed or took over 2 s, with {connections} stalled connections",
        f"{busy.count(None)} of {len(busy):,}",
    )
    times = [1000 * median(filter(None, seconds)) for seconds in (busy, calm)]
    yield "their median time; the same with none stalled", "{:.1f} ms; {:.1f} ms".format(*times)
    yield "the most that this added to an API process", f"{memory.added(memory.peak):.0f} MB"
    yield "stalled connections still open 5 s after their deadline", still_held


def _probes_and_answers(service, client, course_id):
    """The seconds of each, on a new connection and with no retry. None for one that failed."""
    limits = httpx.Limits(max_keepalive_connections=0)
    with httpx.Client(base_url=service.url, timeout=_FAILED_AFTER_SECONDS, limits=limits) as http:
        for learner in count():
            session = client.start_session(course_id, str(learner))
            path, headers = f"/sessions/{session.id}", {"Authorization": f"Bearer {session.token}"}
            while session.step:
                answer = {"step": session.step.number, "answer": session.classes[0]}
                yield _seconds(http, "GET", "/healthz")
                yield _seconds(http, "POST", f"{path}/answers", json=answer, headers=headers)
                session = client.session(session.id)
                time.sleep(0.05)


def _seconds(http, method, path, **more):
    try:
        return http.request(method, path, **more).raise_for_status().elapsed.total_seconds()
    except httpx.HTTPError:
        return None


def _for(seconds, requests):
    deadline, results = time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        results.append(next(requests))
    return results


def _is_held(connection):
    connection.setblocking(False)
    try:
        read_to_end(connection)
    except BlockingIOError:
        return True
    return False
