"""Watching a project, and giving it gold tasks."""

from collections import Counter

import pytest

from maxgrad.courses.work.gold import choose_gold
from rigs.banks import made_up_bank
from tests.courses.post import send_until
from tests.work.studio import LEGACY, PERSONAL, choice, running_studio

ANA, BEN = "ana@example.org", "ben@example.org"


class Watched:
    def __init__(self, school, studio):
        self.school, self.studio = school, studio
        self.course = school.publish({"spare": 4})
        self.path = f"/courses/{self.course['id']}/watches"
        self.id = self.watch().json["id"]

    def watch(self, token=PERSONAL, url=None):
        body = {"url": url or f"{self.studio.url}/data?tab=1", "token": token}
        return self.school.owner.post(self.path, json=body)

    def add_gold(self, **fields):
        return self.school.owner.post(f"{self.path}/{self.id}/gold", json=fields).json

    def shown(self):
        return self.school.owner.get(self.path).json["watches"][0]

    def poll(self):
        """Each learner's right and asked."""
        self.school.courses.poller.poll(self.id)
        rows = self.school.read(self.course, "learners")["learners"]
        return {
            it["learner"]: it["work"] and (it["work"]["right"], it["work"]["asked"]) for it in rows
        }


@pytest.fixture
def studio():
    with running_studio(["a", "b", "c", "other"]) as studio:
        yield studio


@pytest.fixture
def watched(school, studio):
    return Watched(school, studio)


def test_annotations_of_tasks_with_ground_truth_are_checks_as_they_now_stand(watched, studio):
    watched.school.start(watched.course, "Ana@Example.org")
    first, second, third, plain = (studio.add_task(truth=it) for it in ("a", "b", "c", None))
    edited, _ = studio.annotate(first, ANA, "b"), studio.annotate(first, BEN, "other")
    studio.annotate(second, ANA, "b")
    studio.annotate(second, BEN, "b", was_cancelled=True)
    studio.annotate(third, ANA, "c")
    studio.annotate(plain, ANA, "a")
    assert watched.poll() == {"Ana@Example.org": (2, 3), BEN: (0, 1)}

    edited["result"] = choice("a")
    studio.tasks[first]["annotations"].pop()
    studio.touch(first)
    del studio.tasks[third]
    assert watched.poll() == {"Ana@Example.org": (2, 2), BEN: None}
    assert watched.shown()["checks"] == 2


def test_a_poll_reads_only_what_is_new_and_brings_back_nobody_who_was_erased(watched, studio):
    tasks = [studio.add_task(truth="a") for _ in range(260)]
    studio.annotate(tasks[-1], ANA, "a")
    assert watched.poll() == {ANA: (1, 1)}
    watched.school.owner.delete(f"/courses/{watched.course['id']}/learners/{ANA}")
    studio.served.clear()
    studio.annotate(tasks[-1], BEN, "a")

    assert watched.poll() == {BEN: (1, 1)}
    assert studio.served == [tasks[-1]]


def test_a_watch_outlasts_an_outage_and_a_restart(watched, studio, make_school):
    for _ in range(10):
        studio.annotate(studio.add_task(truth="a"), ANA, "b")
    studio.is_down = True
    assert watched.poll() == {}
    assert (
        watched.shown()["last_success_at"],
        "502" in watched.shown()["last_error"]["detail"],
    ) == (None, True)

    studio.is_down, watched.school = False, make_school()
    assert watched.watch(LEGACY).status_code == 200
    send_until(watched.school, lambda: watched.shown()["last_success_at"])
    assert watched.school.read(watched.course, f"learners/{ANA}")["work"]["slipped"]


def test_a_watch_that_cannot_work_is_refused_and_no_token_is_ever_shown(watched, studio, caplog):
    refusals = [watched.watch("wrong-secret"), watched.watch(url=studio.root)]
    refusals.append(watched.watch(url=studio.url.replace("127.0.0.1", "127.0.0.2")))
    refusals.append(watched.watch(["secret"]))
    studio.classes = ["x", "y"]
    refusals.append(watched.watch())

    assert [it.json["code"] for it in refusals] == [
        *("label_studio_unauthorized", "bad_uri", "forbidden_host"),
        *("invalid_request", "invalid_request"),
    ]
    assert "secret" not in f"{[it.json for it in refusals]} {watched.shown()} {caplog.text}"
    assert watched.school.owner.delete(f"{watched.path}/{watched.id}").status_code == 204
    assert watched.school.owner.get(watched.path).json == {"watches": []}


def test_gold_tasks_are_spare_images_that_reach_everyone_and_hold_no_answer(watched, studio):
    receipt = watched.add_gold(count=6)
    tasks = list(studio.tasks.values())
    for task in tasks:
        assert (task["annotations"], list(task["data"]), task["overlap"] > 100) == (
            [],
            ["pic"],
            True,
        )
        studio.annotate(task["id"], ANA, "a")

    assert (receipt["added"], studio.settings["sampling"]) == (6, "Uniform sampling")
    assert watched.poll() == {ANA: (2, 6)}
    assert watched.add_gold(count=6)["added"] == 0
    more = watched.add_gold(count=30)
    assert (more["watch"]["gold_tasks"], more["warnings"][0]["code"]) == (12, "few_spare_images")


def test_a_gold_task_has_the_other_fields_that_the_project_shows(watched, studio):
    studio.settings["label_config"] += '<Text value="$site"/>'
    studio.add_task({"pic": "/a.png", "site": "north", "hint": "b"})
    watched.add_gold(count=1, keep_order=True)
    data = list(studio.tasks.values())[-1]["data"]

    assert (data.keys(), data["site"], data["pic"][:11]) == (
        {"pic", "site"},
        "north",
        "data:image/",
    )
    assert studio.settings["sampling"] == "Sequential sampling"


def test_gold_covers_every_class_and_gives_what_is_over_to_the_confused():
    bank = made_up_bank(tuple("abcd"), spare=5)
    chosen = choose_gold(bank, range(4), {(2, 3): 9})

    assert sorted(chosen) == sorted(image for images in bank.contents.spare for image in images)
    assert Counter(bank.images[image].label for image in chosen[:6]) == {0: 1, 1: 1, 2: 2, 3: 2}
