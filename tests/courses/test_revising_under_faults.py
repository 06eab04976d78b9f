"""A revision while people answer, and while processes are killed."""

import random
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import maxgrad
from rigs.api_server import ApiServer
from rigs.pictures import write_classes
from rigs.processes import eventually, run_service
from rigs.school import OWNER
from tests.courses.test_crowd import post_until_answered

LEARNERS, QUESTIONS = 200, 4


@pytest.mark.parametrize("database_url", [None])
def test_a_crowd_answers_through_revisions_and_a_kill_and_every_standing_follows(school):
    bank = {"classes": ("a", "b"), "lesson": 1, "exam": 3}
    course = school.publish(bank=bank, exam={"size": QUESTIONS, "pass_mark": 0.75, "attempts": 1})
    link, acknowledged, sent = school.link(course), [], []
    school.close()

    def take(learner):
        once = {"Idempotency-Key": str(uuid.uuid4())}
        session = post_until_answered(server, f"{link}/sessions", {"learner": learner}, once)
        token, chance = {"Authorization": f"Bearer {session['token']}"}, random.Random(learner)
        while session["step"]:
            given = {"step": session["step"]["number"], "answer": chance.choice("ab")}
            path = f"/sessions/{session['id']}/answers"
            session = post_until_answered(server, path, given, token)["session"]
            acknowledged.append((learner, given["step"], given["answer"]))

    def keep_revising():
        for turn in count(1):
            labels = {"a/6.png": "ab"[turn % 2], "b/6.png": "ba"[turn % 2]}
            headers = OWNER | {"Idempotency-Key": str(turn), "Prefer": "wait=1"}
            path = f"/courses/{course['id']}/revise"
            post_until_answered(server, path, {"relabel": labels}, headers)
            sent.append(labels)
            if all(it.done() for it in taking):
                return

    with ApiServer(school) as server, ThreadPoolExecutor(LEARNERS + 1) as threads:
        taking = [threads.submit(take, f"p{n}") for n in range(LEARNERS)]
        revising = threads.submit(keep_revising)
        eventually(lambda: len(acknowledged) >= 0.6 * LEARNERS * (QUESTIONS + 1))
        server.kill()
        server.start()
        for work in (*taking, revising):
            work.result()

    trials = school.table(course, "trials")
    assert sorted((it["learner"], int(it["step"]), it["answer"]) for it in trials) == sorted(
        acknowledged
    )
    versions = school.read(course, "versions")["versions"]
    assert [it["changes"]["relabel"] for it in versions[1:]] == sent
    right = Counter(
        it["learner"]
        for it in trials
        if it["phase"] == "exam" and it["answer"] == sent[-1].get(it["image"], it["image"][0])
    )
    for row in school.table(course, "learners"):
        earns_it = row["status"] == "passed" and row["pass_in_doubt"] == "0"
        assert earns_it == (right[row["learner"]] >= 3), row


def test_a_revision_outlives_its_worker_and_the_course_is_whole_meanwhile(tmp_path):
    env = {"MAXGRAD_LEASE_SECONDS": "2"}
    with run_service(tmp_path, env) as service, maxgrad.Client(service.url) as client:
        write_classes(service.data_root, 20)
        first = client.wait(client.submit(str(service.data_root), upload=False, budget=4).id)
        second = client.wait(client.revise(first.id, budget=6).id)
        course = client.publish(first.id, tutor="fixed")
        [worker] = service.children("worker")
        [model] = worker.children()
        model.suspend()

        assert client.revise_course(course.id, job=second.id, wait=False).pending
        assert client.start_session(course.id, "ana").step
        assert client.course(course.id, wait=1).version == 1
        for process in (worker, model):
            process.kill()

        eventually(lambda: not client.course(course.id).pending)
        taught = {it.id for it in client.course_images(course.id) if it.use == "lesson"}
        assert taught == {it.id for it in second.result.teaching_set}
        assert [it.version for it in client.versions(course.id)] == [1, 2]
