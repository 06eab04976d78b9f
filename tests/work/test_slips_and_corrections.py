"""A slip, together with corrections, retests and shared links."""

import time

from rigs.school import wrong
from tests.work.test_checks import HOOK, send, told


def revise(school, course, **changes):
    response = school.owner.post(f"/courses/{course['id']}/revise", json=changes)
    assert response.status_code == 202, response.json
    school.courses.regrading.catch_up_all()


def test_a_slip_that_a_wrong_label_caused_ends_with_its_correction(school):
    course = school.publish(callback_url=HOOK)
    send(school, course, "ana", "ab " * 12, image="a/6.png")
    send(school, course, "ben", "ab " * 12)

    revise(school, course, relabel={"a/6.png": "b"})

    assert [it["work"]["slipped"] for it in school.read(course, "learners")["learners"]] == [0, 1]
    assert [it["learner"] for it in told(school, "learner.recovered")] == ["ana"]


def test_a_retest_that_passes_by_regrading_ends_the_slip_and_renews_the_certificate(school):
    course = school.publish(bank={"exam": 1}, exam={"size": 3, "valid_days": 9}, callback_url=HOOK)
    ana = school.start(course, kind="exam").finish()
    send(school, course, "ana", "ab " * 12)
    retest = ana.next("exam").finish(lambda label, _: "b" if label == "a" else label).session

    revise(school, course, exclude=["a/6.png"])

    [changed] = told(school, "learner.changed")
    assert changed["certificate"]["passed_at"] == retest["finished_at"]
    assert (ana.read()["slipped"], len(told(school, "learner.recovered"))) == (False, 1)


def test_a_retest_that_was_only_opened_gives_way_to_the_refresher(school):
    course = school.publish(callback_url=HOOK)
    school.start(course, kind="exam").finish(wrong).next("exam")

    send(school, course, "ana", "ab " * 12)

    assert school.follow(told(school, "learner.slipped")[0]["url"]).session["phase"] == "practice"


def test_a_check_on_a_photo_that_turns_out_empty_stops_counting(school):
    course = school.publish(bank={"task": "all"})
    send(school, course, "ana", "aa", image="a/0.png")
    send(school, course, "ana", "bb")

    revise(school, course, relabel={"a/0.png": []})

    assert school.read(course, "learners/ana")["work"]["asked"] == 1


def test_someone_with_checks_is_not_forgotten_as_an_idle_join(school):
    course = school.publish()
    school.join(school.link(course), learner="ana")
    send(school, course, "ana", "aa")

    school.courses.enrolment.forget_idle_joins(time.time() + 30 * 24 * 3600)

    assert school.read(course, "learners/ana")["work"]["asked"] == 1
