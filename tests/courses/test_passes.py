"""A pass: its date, its end, and the attempts that lead to it."""

import json
import time

import pytest

from rigs.school import right, wrong
from rigs.service import problem_of
from tests.courses.post import waiting

DAY = 24 * 3600
HOOK = "http://127.0.0.1:9/hook"

on_sqlite = pytest.mark.parametrize("database_url", [None])


def callbacks(school):
    return [json.loads(message.body) for message in waiting(school)]


@pytest.fixture
def let_days_pass(monkeypatch):
    def let_pass(days):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + days * DAY)

    return let_pass


@on_sqlite
def test_the_default_exam_says_how_long_it_may_take_and_what_to_practise(school):
    course = school.publish(bank={"exam": 30}, exam={})
    ana = school.start(course)
    assert course["exam"]["size"] is None
    assert (ana.session["progress"]["exam_fewest"], ana.session["progress"]["exam_size"]) == (
        12,
        60,
    )

    ana.go_to("exam").finish(lambda label, _: "a" if label == "c" else label)

    assert (ana.session["result"]["passed"], ana.session["result"]["practise"]) == (False, ["c"])
    assert ana.next("exam").finish().session["result"]["asked"] == 12


def test_a_failed_retest_is_told_apart_from_the_pass_that_stands(school):
    course = school.publish(exam={"size": 3}, callback_url=HOOK)
    first = school.start(course, kind="exam").finish(wrong)
    passed = first.next("exam").finish(right)

    retest = passed.next("exam").finish(wrong).session

    assert (retest["result"]["passed"], retest["status"]) == (False, "passed")
    assert first.read()["certificate"] == retest["certificate"] == passed.session["certificate"]
    assert retest["certificate"]["passed_at"] == passed.session["finished_at"]
    told = callbacks(school)[-1]
    assert (told["exam_verdict"], told["status"]) == ("missed_the_mark", "passed")
    assert told["summary"].startswith("They missed the mark in this exam. They hold a pass")


@on_sqlite
def test_guessing_through_every_attempt_reveals_no_answer_unless_the_owner_allows_it(school):
    course = school.publish(exam={"size": 3, "attempts": 1})

    guesser = school.join(school.link(course)).go_to("exam").finish(wrong)

    assert (guesser.session["review"], guesser.session["mastery"]["confused"]) == (None, [])
    school.owner.patch(f"/courses/{course['id']}", json={"exam": {"review": True}})
    assert len(guesser.read()["review"]) == 3


@on_sqlite
def test_an_earlier_token_does_not_open_the_guide_during_a_retest(school):
    first = school.start(school.publish(), kind="exam").finish(wrong)
    example = first.read("/guide")["classes"][0]["image_url"]

    retest = first.next("exam")

    assert first.read("/guide")["classes"] == []
    retest.answer()
    problem_of(school.http.get(example), 404, "unknown_image")
    retest.finish()
    assert len(first.read("/guide")["classes"]) == 3


def test_an_attempt_is_used_by_its_first_answer_and_the_owner_can_give_one(school):
    course = school.publish(exam={"size": 3, "attempts": 2})
    first = school.start(course, kind="exam").finish(wrong)

    tapped = first.next("exam")
    practice = first.next("practice").finish()
    retest = practice.next("exam")

    assert (practice.session["kind"], retest.session["attempts_left"]) == ("practice", 1)
    assert retest.image_id() == tapped.image_id(), "opening it again shows no other image"
    assert retest.answer(wrong)["session"]["attempts_left"] == 0
    retest.finish(wrong)
    for _ in "twice":
        assert school.change(course, "ana", extra_attempts=1)["attempts_left"] == 1
    assert first.next("exam").finish(right).session["status"] == "passed"


def test_a_pass_runs_out_and_the_next_exam_decides_anew(school, let_days_pass):
    course = school.publish(exam={"size": 3, "attempts": 2, "valid_days": 10}, callback_url=HOOK)
    ana = school.start(course, kind="exam").finish(right)
    let_days_pass(9)
    assert ana.next("exam").finish(wrong).session["status"] == "passed"

    let_days_pass(2)

    assert school.owner.get(f"/courses/{course['id']}").json["learners"]["expired"] == 1
    assert (ana.read()["status"], ana.read()["attempts_left"]) == ("expired", 2)
    for _ in "twice":
        school.courses.regrading.catch_up_all()
    assert [it.get("cause") for it in callbacks(school)] == [None, None, "expired"]
    assert len(school.read(course, "learners?status=expired")["learners"]) == 1
    failed = ana.next("exam").finish(wrong).session
    assert (failed["status"], failed["certificate"]) == ("failed", None)
    renewed = ana.next("exam").finish(right).session["certificate"]
    assert renewed["expires_at"] > ana.session["certificate"]["expires_at"]


@on_sqlite
def test_a_platform_hears_of_an_expiry_though_the_learner_has_begun_again(school, let_days_pass):
    course = school.publish(exam={"size": 3, "valid_days": 10}, callback_url=HOOK)
    ana = school.start(course, kind="exam").finish(right)
    let_days_pass(11)

    ana.next("exam").answer()
    for _ in "twice":
        school.courses.regrading.catch_up_all()

    assert [it["status"] for it in callbacks(school)] == ["passed", "expired"]


@on_sqlite
def test_undoing_a_revocation_leaves_an_earlier_one(school):
    course = school.publish(exam={"size": 3})
    ana = school.start(course, kind="exam").finish(right)
    school.change(course, "ana", revoke="Had help")
    school.owner.post(f"/courses/{course['id']}/revise", json={"exam": {"valid_days": 10}})
    honest = ana.next("exam").finish(right).session["certificate"]

    for reason in ("By mistake", "In other words", None, None):
        now = school.change(course, "ana", revoke=reason)

    assert honest["expires_at"]
    assert now["certificate"] == honest


def test_a_pass_can_be_revoked_given_back_and_earned_again(school):
    course = school.publish(exam={"size": 3}, callback_url=HOOK)
    ana = school.start(course, kind="exam")
    refused = school.owner.patch(f"/courses/{course['id']}/learners/ana", json={"revoke": "Why"})
    problem_of(refused, 409, "no_pass")
    ana.finish(right)

    revoked = school.change(course, "ana", revoke="Had help")

    assert (revoked["status"], revoked["certificate"]["revoked"]) == ("failed", "Had help")
    assert school.change(course, "ana", name="Ana")["status"] == "failed"
    assert school.change(course, "ana", revoke=None)["certificate"] == ana.session["certificate"]
    school.change(course, "ana", revoke="After all")
    assert ana.next("exam").finish(right).session["certificate"]["revoked"] is None
    assert [(it.get("cause"), it["status"]) for it in callbacks(school)[1:]] == [
        ("revoked", "failed"),
        ("restored", "passed"),
        ("revoked", "failed"),
        (None, "passed"),
    ]
