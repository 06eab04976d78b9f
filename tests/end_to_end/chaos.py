"""`make chaos`: small jobs and courses on real processes, which are killed at seeded moments.

Then Redis loses all its data while more learners take those courses.
"""

import argparse
import csv
import io
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
from standardwebhooks import Webhook, WebhookVerificationError

import maxgrad
from maxgrad.client import JobFailed, NotFound, WaitTimedOut
from maxgrad.jobs.connection import connect
from maxgrad.jobs.signing_keys import webhook_secret
from maxgrad.settings import Settings
from rigs.pictures import write_classes
from rigs.processes import eventually, run_service
from tests.core.outgoing.web_server import Answer, web_server

VICTIMS = ("worker", "model", "api", "redis")
FAULTS = ("lost", "stuck", "doubled", "different from a calm run")
SETTINGS = {
    "MAXGRAD_MAX_ATTEMPTS": "100",
    "MAXGRAD_LEASE_SECONDS": "5",
    "MAXGRAD_SHARD_IMAGES": "4",  # so the larger dataset is split
    "MAXGRAD_CACHE_BYTES": "0",  # so every job embeds, and can be killed at it
    "MAXGRAD_FETCH_HOSTS": "127.0.0.1",
}
LEARNERS = ("ana", "ben", "chi")
_AT_ONCE = 4
_STUCK_AFTER_SECONDS = 600


@dataclass
class Tally:
    done: Counter
    kills: Counter
    faults: dict


class Callers:
    """They send the work, and note each fault as (kind, what it befell)."""

    def __init__(self, service, client, receiver, variants, course_every):
        self.service, self.client, self.receiver = service, client, receiver
        self.course_every = course_every
        # The first is split into shards, and holds images out for an exam.
        self.datasets = [
            write_classes(service.data_root / str(n), per_class=2 if n else 5, seed=n)
            for n in range(variants)
        ]
        self.calm = [_lesson(client.teach(p, budget=2, progress=False)) for p in self.datasets]
        self.sent, self.finals, self.published, self.sessions, self.faults = [], [], [], {}, []

    def follow(self, number):
        is_published, hook = number % self.course_every == 0, f"{self.receiver.url}/hook"
        variant = 0 if is_published else number % len(self.datasets)
        dataset = self.datasets[variant]
        job_id = self.client.submit(dataset, budget=2, upload=number % 5 == 0, callback_url=hook).id
        self.sent.append(job_id)
        try:
            job = self.client.wait(job_id, timeout=_STUCK_AFTER_SECONDS)
        except NotFound:
            return self.faults.append(("lost", job_id))
        except WaitTimedOut:
            return self.faults.append(("stuck", job_id))
        except JobFailed as error:
            job = error.job
        self.finals.append(job)
        if job.result is None or _lesson(job.result) != self.calm[variant]:
            self.faults.append(("different from a calm run", f"{job_id}: {job.error}"))
        elif is_published:
            self._publish_and_take(job_id, hook)
        return None

    def _publish_and_take(self, job_id, hook):
        rules = {"max_practice": 4, "exam": {"size": 2}, "callback_url": hook}
        course_id = self.client.publish(job_id, wait=False, **rules).id
        self.published.append(course_id)
        try:
            self.client.wait_for_course(course_id, timeout=_STUCK_AFTER_SECONDS)
        except maxgrad.MaxgradError as error:
            kind = "stuck" if error.code == "wait_timed_out" else "lost"
            self.faults.append((kind, f"course {course_id}: {error}"))
            return
        for learner in LEARNERS:
            self._take(course_id, learner)

    def _take(self, course_id, learner, halfway=lambda: None):
        session, answers = self.client.start_session(course_id, learner), 0
        while session.step:
            step = session.step
            session = self.client.answer(session.id, step.number, session.classes[0]).session
            answers += 1
            if answers == 2:
                halfway()
        self.sessions[course_id, learner] = session.id, answers

    def take_courses_through_a_wipe(self, wipe):
        """The receiver is down, so each course has a result waiting at its wipe."""
        self.receiver.routes["/hook"] = Answer(status=503)
        for course_id in self.published:
            self._take(course_id, "before the wipe")
            self._take(course_id, "during the wipe", wipe)
        self.receiver.routes["/hook"] = b""
        refused = self.receiver.requests
        refused[:] = [request for request in refused if b"the wipe" not in request[2]]
        for course_id in self.published:
            self.client.resend_messages(course_id)

    def check_signatures(self, secret):
        for _, headers, body in list(self.receiver.requests):
            try:
                if b"the wipe" in body:
                    Webhook(secret).verify(body, dict(headers))
            except WebhookVerificationError:
                self.faults.append(("lost", f"the signature of {headers['webhook-id']}"))

    def check_jobs(self):
        for job in self.finals:
            if self.client.job(job.id).finished_at != job.finished_at:
                self.faults.append(("doubled", f"the ending of {job.id}"))
        lines = httpx.get(f"{self.service.url}/metrics").text.splitlines()
        counts = [line.split()[1] for line in lines if line.startswith("maxgrad_jobs_finished")]
        expected = len(self.finals) + len(self.calm) + len(self.published)  # a course is one more
        extra = int(sum(map(float, counts))) - expected
        self.faults += [("doubled", "a job or course, as by a retried POST")] * extra

    def check_answers(self):
        """Every answer that got a 200 is there exactly once."""
        stored = Counter()
        for course in self.published:
            table = self.client.export_course(course, "trials")
            rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
            stored.update((course, row["learner"]) for row in rows)
        for who, (_, answers) in self.sessions.items():
            if stored[who] != answers:
                self.faults.append(
                    ("lost" if stored[who] < answers else "doubled", f"answers {who}")
                )

    def check_callbacks(self):
        """Each arrives at least once, and always under one webhook-id."""
        expected = {job.id for job in self.finals} | {id_ for id_, _ in self.sessions.values()}

        def heard():
            requests = list(self.receiver.requests)
            pairs = {(body, headers["webhook-id"]) for _, headers, body in requests if body}
            return Counter(json.loads(body)["id"] for body, _ in pairs)

        with suppress(AssertionError):
            eventually(lambda: expected <= heard().keys())
        counts = heard()
        self.faults += [("lost", f"the callback of {id_}") for id_ in expected - counts.keys()]
        self.faults += [("doubled", f"the callback of {id_}") for id_ in counts if counts[id_] > 1]


def run(folder, jobs, kills, seed, workers=2, variants=11, course_every=20):
    chance, killed, ended = random.Random(seed), Counter(), threading.Event()
    with (
        web_server({"/hook": b""}) as receiver,
        run_service(folder, SETTINGS, workers) as service,
        maxgrad.Client(service.url) as client,
    ):
        callers = Callers(service, client, receiver, variants, course_every)

        def kill():
            # Paced by the jobs and not the clock, so that a slow machine still gets through them.
            for turn in range(kills):
                while len(callers.sent) <= turn * (jobs - _AT_ONCE) / kills:
                    if ended.wait(0.05):
                        break
                time.sleep(chance.uniform(0, 1))
                role = VICTIMS[turn % len(VICTIMS)]
                with suppress(psutil.NoSuchProcess):
                    chance.choice(eventually(lambda role=role: _alive(service, role))).kill()
                    killed[role] += 1

        with ThreadPoolExecutor(1) as killer, ThreadPoolExecutor(_AT_ONCE) as threads:
            killing = killer.submit(kill)
            try:
                list(threads.map(callers.follow, range(jobs)))
            finally:
                ended.set()
            killing.result()

        time.sleep(2 * float(SETTINGS["MAXGRAD_LEASE_SECONDS"]))  # time for a second ending to show
        eventually(service.is_ready)
        callers.check_jobs()
        callers.check_callbacks()
        settings = Settings(home=service.home)
        with connect(settings, timeout=60) as redis:
            secret = webhook_secret(redis, settings)
            callers.take_courses_through_a_wipe(redis.flushall)
        callers.check_answers()
        callers.check_callbacks()
        callers.check_signatures(secret)
        if _lesson(client.teach(callers.datasets[0], budget=2, progress=False)) != callers.calm[0]:
            callers.faults.append(("different from a calm run", "a job after the wipe"))
    done = Counter(
        {
            "jobs": len(callers.finals),
            "jobs run again": sum(job.attempts > 1 for job in callers.finals),
            "courses": len(callers.published),
            "sessions": len(callers.sessions),
            "answers": sum(answers for _, answers in callers.sessions.values()),
        }
    )
    faults = {kind: [what for found, what in callers.faults if found == kind] for kind in FAULTS}
    return Tally(done, killed, faults)


def _alive(service, role):
    with suppress(psutil.NoSuchProcess):
        if role == "model":
            return [model for worker in service.children("worker") for model in worker.children()]
        return service.children(role)


def _lesson(result):
    return [(item.id, item.score) for item in result.teaching_set], result.evaluation


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=32)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder to leave the log and the data in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = run(options.keep or Path(folder), options.jobs, options.kills, options.seed)
    print(f"done: {dict(tally.done)}; killed: {dict(tally.kills)}")
    for kind, found in tally.faults.items():
        print(f"{kind}: {len(found)}", *found, sep="\n  ")
    return int(any(tally.faults.values()))


if __name__ == "__main__":
    sys.exit(main())
