"""Who a learner is, enrolling a list of them, cohorts, and a supervisor's link."""

from datetime import UTC, datetime
from urllib.parse import quote

import pytest

from rigs.school import right, wrong
from rigs.service import key, problem_of

on_sqlite = pytest.mark.parametrize("database_url", [None])


def enrol(school, course, *people):
    response = school.owner.post(f"/courses/{course['id']}/learners", json={"learners": people})
    assert response.status_code == 200, response.json
    return response.json["learners"]


def ids(school, course, query=""):
    return [it["learner"] for it in school.read(course, f"learners?{query}")["learners"]]


@pytest.mark.parametrize("choose", [right, wrong])
def test_what_a_stranger_did_under_an_id_is_nothing_to_the_person_who_is_enrolled(school, choose):
    course = school.publish(exam={"size": 3, "attempts": 1})
    stranger = school.join(school.link(course), learner="u-19").finish(choose)

    real = school.enrol(course, "u-19", name="Real Name")

    assert (real.session["status"], real.session["attempts_left"]) == ("invited", 1)
    assert "Real Name" not in str([stranger.read(), stranger.next(None).opened])
    theirs, ours = school.read(course, "learners")["learners"]
    assert (theirs["verified"], theirs["typed_id"], theirs["attempts"]) == (False, "u-19", 1)
    assert (ours["verified"], ours["learner"], ours["answers"]) == (True, "u-19", 0)


def test_spaces_unicode_spelling_and_an_emails_case_make_no_new_person(school):
    course = school.publish(exam={"size": 3, "attempts": 1})
    school.start(course, "ana@example.org", kind="exam").finish(wrong)
    spellings = ["Ana@Example.ORG ", "\u00a0Jose\u0301", "\ufeffJos\u00e9", "jos\u00e9"]

    people = enrol(school, course, *({"learner": it} for it in spellings))

    assert [it["is_new"] for it in people] == [False, True, False, True]
    assert ids(school, course) == ["ana@example.org", "Jos\u00e9", "jos\u00e9"]
    again = school.owner.post(f"/courses/{course['id']}/sessions", json={"learner": spellings[0]})
    problem_of(again, 409, "no_attempts_left")
    assert school.read(course, f"learners/{quote(spellings[0])}")["attempts"] == 1
    typed = school.http.post(f"{school.link(course)}/sessions", json={"learner": spellings[0]})
    problem_of(typed, 409, "learner_exists")


def test_five_thousand_are_enrolled_in_one_call_which_can_be_sent_again(school):
    course = school.publish()
    people = [{"learner": f"u-{n}", "cohort": "day"} for n in range(5000)]
    people[0] |= {"name": "Ana", "metadata": {"row": 1}, "return_url": "https://lms.example/ana"}

    first = enrol(school, course, *people)
    again = enrol(school, course, {"learner": "u-0", "cohort": "night"}, *people[1:])

    assert [it["url"] for it in again] == [it["url"] for it in first]
    assert school.read(course, "overview")["learners"]["invited"] == 5000
    ana = school.read(course, "learners/u-0")
    assert (ana["name"], ana["cohort"], ana["metadata"]) == ("Ana", "night", {"row": 1})
    assert school.follow(ana["url"]).finish().session["return_url"] == "https://lms.example/ana"


@on_sqlite
def test_one_personal_link_leads_to_where_they_stand_until_it_is_replaced(school):
    course = school.publish(exam={"size": 3})
    [ana] = enrol(school, course, {"learner": "ana"})
    school.follow(ana["url"]).finish(wrong)
    retest = school.start(course, kind="exam")
    retest.answer()
    school.start(course, kind="practice")

    assert school.follow(ana["url"]).path == retest.path, "an exam under way comes first"
    assert school.read(course, "learners/ana")["url"] == ana["url"]

    new_url = school.change(course, "ana", new_link=True)["url"]

    problem_of(retest.http.get(retest.path), 403, "wrong_token")
    assert school.follow(new_url).finish().session["status"] == "passed"


def test_the_roster_gives_those_who_changed_since_a_time_or_match_a_text(school):
    course = school.publish()
    _, answers, _ = (school.start(course, name, name=name.title()) for name in ("a%", "ben", "cy"))
    answers.answer()
    since = quote(datetime.now(UTC).isoformat())

    answers.answer()
    school.change(course, "cy", cohort="night")

    assert ids(school, course, f"changed_since={since}") == ["ben", "cy"]
    assert (ids(school, course, "q=BE"), ids(school, course, "q=%25")) == (["ben"], ["a%"])


def two_shifts(school):
    course = school.publish(exam={"size": 3})
    school.start(course, "ana", cohort="night", kind="exam").finish(right)
    school.start(course, "ben", cohort="day", kind="exam").finish(wrong)
    return course


def test_the_report_and_the_exports_take_a_cohort_and_refuse_an_unknown_filter(school):
    course = two_shifts(school)

    report = school.read(course, "report?cohort=night")

    assert (report["learners"]["passed"], report["learners"]["failed"]) == (1, 0)
    assert (report["confusions"], len(report["images"])) == ([], 3)
    for format in ("learners", "trials"):
        assert {row["learner"] for row in school.table(course, f"{format}&cohort=day")} == {"ben"}
    assert [it["name"] for it in school.read(course, "overview")["cohorts"]] == ["day", "night"]
    for part in (
        "/report?status=passed",
        "/learners?group=day",
        "/links?cohort=day",
        "?cohort=day",
    ):
        refused = school.owner.get(f"/courses/{course['id']}{part}")
        assert "has no filter" in problem_of(refused, 422, "unknown_field")
    problem_of(school.owner.get("/jobs?state=failed"), 422, "unknown_field")


@on_sqlite
def test_a_viewer_reads_their_cohorts_results_and_no_answer_and_changes_nothing(school):
    course = two_shifts(school)
    path = f"/courses/{course['id']}"
    link = school.owner.post(f"{path}/links", json={"role": "viewer", "cohort": "day"}).json
    viewer = key(link["url"].rpartition("/")[2])

    def ask(part, method="GET"):
        return school.http.open(path + part, method=method, headers=viewer, json={})

    parts = ("/overview", "/learners", "/learners/ben", "/report", "/export?format=learners")
    for response in map(ask, parts):
        assert response.status_code == 200
        for secret in ('"ana"', "night", "token", "/images/", ".png"):
            assert secret not in response.text
    before = [ask(part).json["confusions"] for part in ("/learners/ben", "/report")]
    school.start(course, "ben", kind="exam").answer(wrong)
    assert [ask(part).json["confusions"] for part in ("/learners/ben", "/report")] == before
    assert [it["learner"] for it in ask("/learners").json["learners"]] == ["ben"]
    problem_of(ask("/learners/ana"), 404, "unknown_learner")
    for part in ("", "/links", "/images", "/export?format=trials", "/report?cohort=night"):
        problem_of(ask(part), 403, "wrong_token")
    for part, method in (("/learners/ben", "PATCH"), ("/learners/ben", "DELETE"), ("", "DELETE")):
        problem_of(ask(part, method), 403, "wrong_token")
    other = school.http.get(f"/courses/{school.publish()['id']}/learners", headers=viewer)
    problem_of(other, 403, "wrong_token")
    problem_of(school.http.post(f"/learn/{link['id']}/sessions"), 404, "unknown_link")
    school.owner.delete(f"{path}/links/{link['id']}")
    problem_of(ask("/learners"), 410, "link_revoked")
