"""Practice, feedback, and answers that count exactly once."""

import time
from concurrent.futures import ThreadPoolExecutor

from maxgrad.courses.tutors import TUTORS
from rigs.school import STRANGER, right, wrong
from rigs.service import key, problem_of

GUIDE = {
    "title": "Letters",
    "introduction": "Three of them.",
    "classes": {"a": "Round.", "b": "Tall.", "c": "Open."},
    "images": {"b/0.png": "A typical one."},
}


def test_a_session_is_the_jobs_lesson_in_order_and_then_an_exam(school):
    course = school.publish()
    ana = school.start(course, name="Ana")
    assert ana.read()["progress"] == {
        "done": 0,
        "total": 6,
        "exam_size": 6,
        "exam_fewest": 6,
        "classes_met": 0,
    }

    feedback = [ana.answer()["feedback"] for _ in range(12)]

    assert ana.asked[:6] == [f"{label}/{n}.png" for n in range(2) for label in "abc"]
    assert [bool(it) for it in feedback] == [True] * 6 + [False] * 6
    assert (ana.session["phase"], ana.session["step"]) == ("finished", None)
    assert ana.session["result"] == {
        "score": 1,
        "right": 6,
        "asked": 6,
        "interval": [0.6097, 1],
        "passed": True,
        "practise": [],
        "version": 1,
        "attempt_returned": False,
        "classes": {label: {"right": 2, "asked": 2, "false_alarms": 0} for label in "abc"},
    }
    assert ana.read() == ana.session


def test_feedback_has_the_note_and_an_image_of_the_class_that_was_chosen(school):
    ana = school.start(school.publish(guide=GUIDE))
    examples = {it["label"]: it["image_url"] for it in ana.read("/guide")["classes"]}

    mistake, success = ana.answer(wrong)["feedback"], ana.answer(right)["feedback"]

    assert (mistake["correct"], mistake["label"], mistake["note"]) == (False, "a", "Round.")
    assert (mistake["compare"]["label"], mistake["compare"]["note"]) == ("c", "Open.")
    shown = school.http.get(mistake["compare"]["image_url"])
    assert (shown.mimetype, shown.data) == ("image/png", school.http.get(examples["c"]).data)
    assert school.http.get(mistake["heatmap_url"]).status_code == 200
    assert (success["correct"], success["note"], success["compare"]) == (
        True,
        "A typical one.",
        None,
    )


def test_label_feedback_is_the_right_class_and_nothing_else(school):
    ana = school.start(school.publish(guide=GUIDE, feedback="label"))

    feedback = ana.answer(wrong)["feedback"]

    assert {name: it for name, it in feedback.items() if it} == {"label": "a", "labels": ["a"]}
    for name in ("heatmap-1", "compare-1"):
        problem_of(ana.http.get(f"{ana.path}/images/{name}"), 404, "unknown_image")


def test_the_same_answer_again_gets_the_same_reply_even_much_later(school, monkeypatch):
    course = school.publish()
    ana = school.start(course)
    replies = [ana.answer(wrong) for _ in range(12)]
    ana.next("exam").finish(right)
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)

    again = [ana.send(step, wrong(id[0], "abc")).json for step, id in enumerate(ana.asked, 1)]

    assert again == replies
    assert len(school.table(course, "trials")) == 18


def test_another_answer_or_a_later_step_is_refused(school):
    ana = school.start(school.publish())
    ana.answer()

    problem_of(ana.send(1, "b"), 409, "already_answered")
    assert "at step 2" in problem_of(ana.send(3, "b"), 409, "wrong_step")
    assert "'classes'" in problem_of(ana.send(2, "zebra"), 422, "unknown_class")
    problem_of(ana.finish().send(13, "a"), 409, "wrong_step")


def test_of_many_answers_at_once_to_one_step_exactly_one_counts(school):
    course = school.publish()
    ana = school.start(course)

    with ThreadPoolExecutor(6) as threads:
        for step in range(1, 13):
            replies = list(threads.map(ana.send, [step] * 6, "abcabc"))
            taken = {
                a for a, reply in zip("abcabc", replies, strict=True) if reply.status_code == 200
            }
            assert sorted(reply.status_code for reply in replies) == [200] * 2 + [409] * 4
            assert {school.table(course, "trials")[-1]["answer"]} == taken

    assert [row["step"] for row in school.table(course, "trials")] == [str(n) for n in range(1, 13)]


def test_nothing_that_a_token_fetches_tells_an_answer_early(school):
    course = school.publish(guide=GUIDE)
    ana = school.start(course)
    examples = {school.http.get(it["image_url"]).data for it in ana.read("/guide")["classes"]}

    while step := ana.read()["step"]:
        number = step["number"]
        assert {name for name in step if step[name]} <= {"number", "image_url", "introductions"}
        assert len(step["introductions"]) in (0, 3), "one class alone would be the answer"
        assert step["image_url"].startswith(f"{ana.path}/images/step-{number}?")
        picture = school.http.get(step["image_url"])
        assert picture.data not in examples
        assert not {"ETag", "Last-Modified", "Content-Disposition"} & set(picture.headers.keys())
        for name in (f"step-{number + 1}", f"heatmap-{number}", f"compare-{number}"):
            problem_of(ana.http.get(f"{ana.path}/images/{name}"), 404, "unknown_image")
        assert (ana.read()["result"], ana.read()["mastery"]) == (None, None)
        ana.answer(wrong)

    problem_of(ana.http.get(f"{ana.path}/images/compare-7"), 404, "unknown_image")
    assert ana.session["review"] is None


def test_the_guide_is_closed_during_the_exam(school):
    ana = school.start(school.publish(guide=GUIDE))
    guide = ana.read("/guide")
    assert (guide["title"], guide["introduction"]) == ("Letters", "Three of them.")
    assert {it["label"]: it["note"] for it in guide["classes"]} == GUIDE["classes"]

    assert ana.go_to("exam").read("/guide")["classes"] == []


def test_an_open_exam_does_not_show_in_another_sessions_mastery(school):
    course = school.publish()
    practised = school.start(course, kind="practice").finish()
    exam = school.start(course, kind="exam")

    exam.answer(wrong)

    assert practised.read()["mastery"] == practised.session["mastery"]
    assert practised.session["mastery"]["mastered"] == ["a", "b", "c"]


def test_an_exams_mistakes_are_named_to_the_learner_only_after_the_last_attempt(school):
    course = school.publish(exam={"size": 3, "attempts": 2, "review": True})
    ana = school.start(course).go_to("exam", lambda label, _: "a" if label == "b" else label)

    ana.finish(wrong)

    assert ana.session["mastery"]["confused"] == [{"label": "b", "answer": "a", "count": 1}]
    assert len(school.read(course, "learners/ana")["mastery"]["confused"]) == 3
    assert len(ana.next("exam").finish(wrong).session["mastery"]["confused"]) == 3


def test_a_token_opens_its_own_session_and_nothing_else(school):
    course = school.publish()
    ana, ben = school.start(course), school.start(course, "ben")

    problem_of(ana.http.get(ben.path), 403, "wrong_token")
    problem_of(ana.http.post(f"{ben.path}/next"), 403, "wrong_token")
    problem_of(ana.http.get(f"/courses/{course['id']}/learners"), 401, "unauthorized")
    problem_of(ana.http.get("/jobs"), 401, "unauthorized")
    problem_of(school.http.get(ana.path), 401, "unauthorized")
    problem_of(school.http.get(ana.path, headers=STRANGER), 404, "unknown_session")


def test_without_keys_a_token_still_gets_only_the_learners_view(make_school):
    school = make_school(api_keys=[])
    course = school.publish()
    ana = school.start(course)

    assert "id" in school.http.get(ana.path).json["step"]
    assert "id" not in ana.read()["step"]
    problem_of(ana.http.get(f"/courses/{course['id']}/report"), 403, "wrong_token")
    problem_of(school.http.get(ana.path, headers=key("mgs_guess")), 403, "wrong_token")


def test_an_altered_or_old_image_url_is_refused(school, monkeypatch):
    url = school.start(school.publish()).session["step"]["image_url"]

    problem_of(school.http.get(url.replace("step-1", "step-2")), 403, "bad_signature")
    problem_of(school.http.get(url.partition("?")[0]), 401, "unauthorized")
    later = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    problem_of(school.http.get(url), 403, "url_expired")


def test_the_adaptive_tutor_is_the_default_and_its_version_is_recorded(school):
    accepted = school.owner.post("/courses", json={"job": school.finished_job()}).json
    assert accepted["tutor"] == "adaptive"
    course = school.publish(tutor="adaptive", max_practice=25)

    quick = school.start(course, "quick").go_to("exam")
    slow = school.start(course, "slow").go_to("exam", wrong)

    assert len(quick.asked) < len(slow.asked) == 25
    recorded = {(row["tutor"], row["tutor_version"]) for row in school.table(course, "trials")}
    assert recorded == {("adaptive", str(TUTORS["adaptive"].version))}


def test_the_random_tutor_draws_for_each_learner(school):
    course = school.publish(tutor="random")

    lessons = [school.start(course, name, kind="practice").finish().asked for name in "xyz"]

    assert [len(lesson) for lesson in lessons] == [6] * 3
    assert len(set(map(tuple, lessons))) > 1


def test_a_repeated_key_or_resume_starts_no_second_session(school):
    path, once = f"/courses/{school.publish()['id']}/sessions", {"Idempotency-Key": "k"}
    first = school.owner.post(path, json={"learner": "ana"}, headers=once).json

    repeated = school.owner.post(path, json={"learner": "ana"}, headers=once)
    resumed = school.owner.post(path, json={"learner": "ana", "resume": True})

    assert (repeated.status_code, repeated.json["token"]) == (201, first["token"])
    assert (resumed.status_code, resumed.json["token"]) == (200, first["token"])
    other = school.owner.post(path, json={"learner": "ben"}, headers=once)
    problem_of(other, 422, "idempotency_key_reused")
