"""The roster, one learner, the report and the CSV files."""

from urllib.parse import quote

from rigs.school import right, wrong
from rigs.service import problem_of


def b_as_c(label, classes):
    return "c" if label == "b" else label


def three_learners(school):
    course = school.publish(exam={"size": 6})
    school.start(course, "good", cohort="day").finish(right)
    school.start(course, "muddled", name="Mo", cohort="night").finish(b_as_c)
    school.start(course, "slow", cohort="night").answer(wrong)
    return course


def test_the_roster_says_who_passed_and_what_they_confuse(school):
    course = three_learners(school)

    first = school.read(course, "learners?limit=2")
    rest = school.read(course, f"learners?cursor={first['next_cursor']}")

    rows = first["learners"] + rest["learners"]
    assert [(row["learner"], row["status"], row["answers"]) for row in rows] == [
        ("good", "passed", 12),
        ("muddled", "failed", 12),
        ("slow", "started", 1),
    ]
    assert (rows[1]["result"]["right"], rows[2]["result"], rest["next_cursor"]) == (4, None, None)
    assert rows[0]["mastery"]["mastered"] == ["a", "b", "c"]
    assert [(it["label"], it["answer"]) for it in rows[1]["mastery"]["confused"]] == [("b", "c")]
    assert school.read(course, "learners?cohort=night&status=failed")["learners"] == [rows[1]]
    detail = school.read(course, "learners/muddled")
    assert detail["confusions"] == [{"label": "b", "answer": "c", "count": 4}]
    assert [session["url"] for session in detail["sessions"]] == [rows[1]["url"]]


def test_a_failed_retest_does_not_undo_a_pass(school):
    course = school.publish(exam={"size": 3})
    school.start(course, kind="exam").finish(right).next("exam").finish(wrong)

    learner = school.read(course, "learners/ana")

    assert (learner["status"], learner["result"]["score"]) == ("passed", 1)


def test_the_report_adds_up_everyones_answers(school, monkeypatch):
    monkeypatch.setattr("maxgrad.courses.results.answer_counts._AT_A_TIME", 2)

    report = school.read(three_learners(school), "report")

    assert report["learners"] == {
        "invited": 0,
        "started": 1,
        "passed": 1,
        "failed": 1,
        "expired": 0,
    }
    assert report["classes"][1] == {
        "label": "b",
        "asked": 8,
        "right": 4,
        "exam_asked": 4,
        "exam_right": 2,
        "false_alarms": 0,
        "difficulty": None,
    }
    assert [tuple(it.values()) for it in report["confusions"]] == [("b", "c", 4), ("a", "c", 1)]
    assert [it["missed"] for it in report["images"][:6]] == [1, 1, 1, 1, 1, 0]
    assert (report["images"][0]["label"], report["images"][0]["called"]) == ("b", "c")
    assert school.http.get(report["images"][0]["image_url"]).mimetype == "image/png"
    assert [(it["asked"], it["right"]) for it in report["curve"][:3]] == [(3, 2), (2, 1), (2, 2)]
    assert {it["low"]: it["count"] for it in report["histogram"] if it["count"]} == {0.6: 1, 0.9: 1}


def test_an_image_that_passing_learners_keep_calling_another_class_is_disputed(school):
    course = school.publish(bank={"lesson": 11}, exam={"size": 3})
    for name in "wxyz":
        learner = school.start(course, name)
        for choose in [wrong] * 9 + [right, right if name == "w" else b_as_c]:
            learner.answer(choose)
        learner.finish(right)
    school.start(course, "failing").finish(wrong)

    [disputed] = school.read(course, "report")["disputed"]

    assert (disputed["id"], disputed["resembles"]) == ("b/3.png", "c")
    assert (disputed["count"], disputed["asked"]) == (3, 4)


def test_a_wrong_label_that_is_met_first_in_practice_is_disputed_too(school):
    course = school.publish(exam={"size": 3})
    for name in "xyz":
        learner = school.start(course, name)
        learner.answer(wrong)
        learner.finish(right).next("practice").finish(right)

    [disputed] = school.read(course, "report")["disputed"]

    assert (disputed["id"], disputed["count"], disputed["asked"]) == ("a/0.png", 3, 3)


def test_the_csv_files_have_a_row_a_learner_and_a_row_an_answer(school):
    course = three_learners(school)

    learners, trials = school.table(course, "learners"), school.table(course, "trials")

    assert [(row["name"], row["status"], row["score"]) for row in learners] == [
        ("", "passed", "1.0"),
        ("Mo", "failed", "0.6666"),
        ("", "started", ""),
    ]
    assert len(trials) == 25
    shown = ("learner", "step", "phase", "image", "label", "answer", "correct", "milliseconds")
    assert [trials[-1][name] for name in shown] == [
        "slow",
        "1",
        "practice",
        "a/0.png",
        "a",
        "c",
        "0",
        "1500",
    ]
    response = school.owner.get(f"/courses/{course['id']}/export?format=trials")
    assert "Content-Length" not in response.headers, "it is streamed"
    problem_of(school.owner.get(f"/courses/{course['id']}/export"), 422, "unknown_format")


def test_any_printable_id_works_and_stays_text_in_a_spreadsheet(school):
    course = school.publish()
    ids = ["=1+1", 'a/b?c#d%20 "e",f', "Łucja 草", "Ana", "ana"]
    ids += ["https://lms.example/users/7/", "/q8//w==", "..."]
    for learner in ids:
        school.start(course, learner, name="@SUM(A1)").answer()

    assert [school.read(course, f"learners/{quote(it, safe='')}")["learner"] for it in ids] == ids
    for format in ("learners", "trials"):
        rows = school.table(course, format)
        assert [row["learner"] for row in rows] == ["'=1+1", *ids[1:]]
        assert {row["name"] for row in rows} == {"'@SUM(A1)"}
    for learner in ("", " ", "..", "a/../b", "a\nb", "a\0b", "x" * 201):
        refused = school.owner.post(f"/courses/{course['id']}/sessions", json={"learner": learner})
        problem_of(refused, 422, "invalid_request")
    problem_of(school.owner.get(f"/courses/{course['id']}/learners/%00"), 404, "unknown_learner")
