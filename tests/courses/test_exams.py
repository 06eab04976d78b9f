"""Balanced exams of unseen images, attempts, and what a small bank says."""

import time
from collections import Counter

import pytest

from rigs.school import right, wrong
from rigs.service import problem_of


def codes(course):
    return {warning["code"] for warning in course["warnings"]}


def test_each_attempt_is_balanced_and_unseen_until_none_is_left(school):
    course = school.publish(bank={"exam": 7}, exam={"size": 7, "attempts": 3})
    assert course["warnings"] == []

    exams = [school.start(course, kind="exam").finish(wrong).asked for _ in range(3)]

    assert [sorted(Counter(id[0] for id in exam).values()) for exam in exams] == [[2, 2, 3]] * 3
    assert len({id for exam in exams for id in exam}) == 21
    refused = school.owner.post(f"/courses/{course['id']}/sessions", json={"learner": "ana"})
    problem_of(refused, 409, "no_attempts_left")


def test_more_practice_and_a_retest_are_one_call_each_by_the_learner(school):
    course = school.publish(exam={"size": 3, "attempts": 2, "review": True})
    first = school.start(course).finish(wrong)
    assert (first.session["attempts_left"], first.session["review"]) == (1, None)
    assert first.session["next"] == ["practice", "exam", "full"]

    practice = first.next("practice")
    assert first.next("exam").path == practice.path, "a repeat returns the unfinished one"
    assert practice.finish().session["result"] is None
    retest = first.next("exam").finish(right)

    assert first.next(None).path == retest.path
    assert (retest.session["attempts_left"], retest.session["next"]) == (0, ["practice"])
    assert [it["label"] for it in first.read()["review"]] == [id[0] for id in first.asked[6:]]
    [row] = school.read(course, "learners")["learners"]
    assert (row["status"], row["attempts"], row["answers"]) == ("passed", 2, 18)
    problem_of(
        retest.http.post(f"{retest.path}/next", json={"kind": "exam"}), 409, "no_attempts_left"
    )


def test_a_month_after_a_pass_a_refresher_has_fresh_attempts(school, monkeypatch):
    course = school.publish(exam={"size": 3, "attempts": 1})
    passed = school.start(course, kind="exam").finish(right)
    failed = school.start(course, "ben", kind="exam").finish(wrong)
    later = time.time() + 30 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)

    refresher = passed.next("full").finish()

    assert not set(refresher.asked) & set(passed.asked)
    assert (refresher.session["result"]["passed"], refresher.session["attempts_left"]) == (True, 0)
    assert failed.read()["next"] == ["practice"]


def test_sessions_opened_together_get_no_extra_attempt(school):
    course = school.publish(exam={"size": 3, "attempts": 1})
    one, other = school.start(course), school.start(course)

    waiting = school.start(course, kind="exam")
    one.go_to("exam").answer()

    problem_of(waiting.send(1, "a"), 409, "no_attempts_left")
    assert (waiting.read()["phase"], waiting.read()["result"]) == ("finished", None)
    assert other.finish().session["result"] is None
    assert one.finish().session["result"]["asked"] == 3


def test_one_weak_class_fails_a_learner_only_under_a_class_pass_mark(school):
    def never_c(label, classes):
        return "a" if label == "c" else label

    for class_mark, passed in ((None, True), (0.5, False)):
        course = school.publish(exam={"size": 6, "pass_mark": 0.6, "class_pass_mark": class_mark})
        result = school.start(course, kind="exam").finish(never_c).session["result"]
        assert (result["right"], result["passed"]) == (4, passed)


@pytest.mark.parametrize("database_url", [None])
@pytest.mark.parametrize(
    ("exam", "questions", "expected"),
    [
        ({"size": 24, "attempts": 1}, 18, {"exam_shortened"}),
        ({"size": 9, "attempts": 3}, 9, {"attempts_repeat_images"}),
        ({"size": 6, "class_pass_mark": 0.5}, 6, {"class_pass_mark_unreliable"}),
        ({"size": 2}, 2, {"exam_skips_classes"}),
        ({"size": 15, "attempts": 1, "class_pass_mark": 0.5}, 15, set()),
    ],
)
def test_a_course_says_when_its_bank_is_too_small(school, exam, questions, expected):
    course = school.publish(exam=exam)

    assert (course["status"], course["questions"], codes(course)) == ("ready", questions, expected)
    result = school.start(course, kind="exam").finish().session["result"]
    assert (result["asked"], list(result["classes"])) == (questions, ["a", "b", "c"])


def test_a_course_with_no_image_for_an_exam_fails_and_names_the_remedy(school):
    course = school.publish(bank={"exam": 0})

    assert (course["status"], course["error"]["code"]) == ("failed", "bank_too_small")
    assert "'holdout'" in course["error"]["detail"]
    refused = school.owner.post(f"/courses/{course['id']}/sessions", json={"learner": "ana"})
    problem_of(refused, 409, "course_not_ready")
