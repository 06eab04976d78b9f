"""What a correction does to exams that are finished, and to sessions under way."""

import json

import pytest

from rigs.school import right, wrong
from rigs.service import problem_of
from tests.courses.post import waiting

HOOK = "http://127.0.0.1:9/hook"

on_sqlite = pytest.mark.parametrize("database_url", [None])


def revise(school, course, **changes):
    """Whom it affected, by outcome."""
    response = school.owner.post(f"/courses/{course['id']}/revise", json=changes)
    assert response.status_code == 202, response.json
    regraded = max(school.read(course, "versions")["versions"], key=lambda it: it["version"])
    return {
        outcome: [person["learner"] for person in affected["learners"]]
        for outcome, affected in regraded["regraded"].items()
        if affected["count"]
    }


def exam(school, course, name, calls=None, choose=right):
    """`calls` gives this learner's answer on some images."""
    learner = school.start(course, name, kind="exam")
    while learner.session["step"]:
        answer = (calls or {}).get(learner.image_id())
        learner.answer((lambda *_, answer=answer: answer) if answer else choose)
    return learner


def standings(school, course):
    roster = school.read(course, "learners")["learners"]
    return {it["learner"]: (it["status"], it["pass_in_doubt"]) for it in roster}


def test_a_relabelled_image_passes_some_and_puts_others_passes_in_doubt(school):
    rules = {"size": 6, "pass_mark": 1}
    course = school.publish(bank={"exam": 2}, exam=rules, callback_url=HOOK)
    knew, followed = (
        exam(school, course, "knew", {"a/6.png": "b"}),
        exam(school, course, "followed"),
    )
    exam(school, course, "weak", choose=wrong)
    answers = [row["answer"] for row in school.table(course, "trials")]

    affected = revise(school, course, relabel={"a/6.png": "b"})

    assert affected == {"passed": ["knew"], "pass_in_doubt": ["followed"]}
    assert standings(school, course) == {
        "knew": ("passed", False),
        "followed": ("passed", True),
        "weak": ("failed", False),
    }
    assert (knew.read()["result"]["score"], knew.read()["certificate"]["version"]) == (1, 2)
    assert followed.read()["certificate"] == followed.session["certificate"]
    assert [row["answer"] for row in school.table(course, "trials")] == answers
    told = [json.loads(message.body) for message in waiting(school)][3:]
    assert [(it["learner"], it["cause"], it["status"], it["pass_in_doubt"]) for it in told] == [
        ("knew", "regraded", "passed", False),
        ("followed", "regraded", "passed", True),
    ]

    assert revise(school, course, relabel={"a/6.png": "a"}) == {"pass_in_doubt": ["knew"]}
    doubted = school.read(course, "learners?in_doubt=true")["learners"]
    assert [(it["learner"], it["status"]) for it in doubted] == [("knew", "passed")]


@on_sqlite
def test_a_failed_exam_that_would_have_gone_on_gives_its_attempt_back(school):
    course = school.publish(bank={"exam": 30}, exam={"attempts": 1})
    ana = exam(school, course, "ana", choose=lambda label, _: "b" if label == "a" else label)
    ben = exam(school, course, "ben")
    assert (ana.session["status"], ana.session["attempts_left"]) == ("failed", 0)
    missed = [image for image in ana.asked if image.startswith("a")]

    affected = revise(school, course, exclude=[*missed, ben.asked[0]])

    assert affected == {"attempt_returned": ["ana"]}, (
        "a struck image casts no doubt on a clean pass"
    )
    assert (ana.read()["status"], ana.read()["result"]["attempt_returned"]) == ("started", True)
    assert ana.next("exam").finish().session["status"] == "passed"
    assert not {it["id"] for it in school.read(course, "report")["images"]} & set(missed)


@on_sqlite
def test_a_change_of_rules_or_names_regrades_nobody_and_spares_an_exam_under_way(school):
    course = school.publish(exam={"size": 6, "pass_mark": 0.8})
    exam(school, course, "failed", choose=lambda label, _: "b" if label == "a" else label)
    under_way, offered = (school.start(course, name, kind="exam") for name in ("one", "other"))
    under_way.answer()

    assert revise(school, course, exam={"size": 3, "pass_mark": 0.5}, class_names={"a": "A"}) == {}

    assert standings(school, course)["failed"] == ("failed", False)
    assert [it.finish().session["result"]["asked"] for it in (under_way, offered)] == [6, 3]
    assert (under_way.session["classes"][0], under_way.session["status"]) == ("A", "passed")


@on_sqlite
def test_a_struck_image_leaves_the_screen_and_an_answer_to_it_does_not_count(school):
    course = school.publish()
    reads, answers = (school.start(course, name, kind="exam") for name in ("reads", "answers"))
    struck = {reads.image_id(), answers.image_id()}

    revise(school, course, exclude=sorted(struck))

    problem_of(school.http.get(reads.session["step"]["image_url"]), 404, "unknown_image")
    assert reads.image_id() not in struck
    problem_of(reads.send(1, "a", image_url=reads.session["step"]["image_url"]), 409, "wrong_step")
    assert reads.send(1, "a", image_url=reads.read()["step"]["image_url"]).status_code == 200
    answers.session = answers.send(1, None).json["session"]
    assert answers.finish().session["result"]["score"] == 1


@on_sqlite
def test_a_learner_whom_regrading_has_not_reached_is_regraded_when_they_look(school, monkeypatch):
    course = school.publish(bank={"exam": 2}, exam={"size": 6, "pass_mark": 1}, callback_url=HOOK)
    looks, _ = (exam(school, course, name, {"a/6.png": "b"}) for name in ("looks", "away"))
    with monkeypatch.context() as killed:
        killed.setattr(type(school.courses.regrading), "catch_up", lambda _, course: course)
        revise(school, course, relabel={"a/6.png": "b"})

    assert looks.read()["status"] == "passed"
    assert len(waiting(school)) == 3
    for _ in "twice":
        school.courses.regrading.catch_up_all()

    assert [json.loads(it.body)["learner"] for it in waiting(school)[2:]] == ["looks", "away"]
