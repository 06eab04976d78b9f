"""Arms, consent and the completion code."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from rigs.school import right, wrong
from rigs.service import problem_of

ARMS = [
    {"name": "maxgrad", "tutor": "fixed", "feedback": "label"},
    {"name": "random", "tutor": "random"},
]


def test_a_hundred_learners_who_arrive_together_fill_the_arms_evenly(make_school):
    schools = [make_school(), make_school()]  # as two processes would
    course = schools[0].publish(study={"arms": [*ARMS, {"name": "third"}]})
    link = schools[0].link(course)

    with ThreadPoolExecutor(100) as threads:
        list(threads.map(lambda n: schools[n % 2].join(link, learner=f"p{n}"), range(100)))

    arms = [row["arm"] for row in schools[0].table(course, "learners")]
    blocks = [arms[start : start + 6] for start in range(0, 96, 6)]
    assert len(arms) == 100
    assert all(Counter(block) == {"maxgrad": 2, "random": 2, "third": 2} for block in blocks)
    assert len(set(map(tuple, blocks))) > 8


@pytest.mark.parametrize("database_url", [None])
def test_the_seed_decides_the_arms_and_an_arm_is_for_good(school):
    def arms_under(seed):
        course = school.publish(study={"arms": ARMS, "seed": seed})
        first, again = ([school.start(course, it).opened["arm"] for it in "abcdefgh"] for _ in "12")
        assert first == again
        return first

    assert arms_under(1) == arms_under(1) != arms_under(2)


def test_a_participant_goes_from_consent_to_the_completion_code_once(school):
    study = {"arms": ARMS, "consent": "May we?", "completion_code": "C0DE"}
    course = school.publish(study=study, return_url="https://example.org/done?cc=C0DE")
    link, prolific = school.link(course), {"pid": "p1", "study_id": "s1", "session_id": "x1"}
    assert school.http.get(f"{link}/course").json["consent"] == "May we?"
    problem_of(
        school.http.post(f"{link}/sessions", json={"prolific": prolific}), 422, "consent_required"
    )

    person = school.join(link, prolific=prolific, consent=True).go_to("exam")
    seen_so_far = json.dumps([person.opened, person.read(), person.read("/guide")])
    end = person.finish().session

    assert not any(word in seen_so_far for word in ("C0DE", '"arm"', "maxgrad", "random"))
    assert (end["completion_code"], end["return_url"]) == ("C0DE", course["return_url"])
    assert (end["next"], end["review"], course["exam"]["attempts"]) == ([], None, 1)
    problem_of(
        person.http.post(f"{person.path}/next", json={"kind": "exam"}), 409, "no_attempts_left"
    )
    again = school.http.post(f"{link}/sessions", json={"prolific": prolific, "consent": True})
    problem_of(again, 409, "learner_exists")
    [row] = school.table(course, "learners")
    assert (row["learner"], row["prolific_study_id"], row["prolific_session_id"]) == (
        "p1",
        "s1",
        "x1",
    )
    assert row["consented_at"]


@pytest.mark.parametrize("database_url", [None])
def test_a_personal_link_asks_for_consent_and_a_study_gives_no_certificate(school):
    course = school.publish(study={"arms": ARMS, "consent": "May we?"}, exam={"size": 3})
    ana, asked_before = school.enrol(course, "ana"), school.start(course, "ben", consent=True)

    assert (ana.session["consent"], asked_before.session["consent"]) == ("May we?", None)
    problem_of(ana.send(1, "a"), 422, "consent_required")
    assert ana.http.post(f"{ana.path}/consent").json["consent"] is None
    assert ana.session["choices"] == []
    assert (ana.finish().session["is_study"], ana.session["certificate"]) == (True, None)
    assert school.read(course, "learners/ana")["consented_at"]
    refused = school.owner.patch(
        f"/courses/{course['id']}/learners/ana", json={"extra_attempts": 1}
    )
    problem_of(refused, 409, "study_is_fixed")


def test_each_arm_is_taught_its_own_way_and_the_report_compares_them(school):
    course = school.publish(study={"arms": ARMS}, exam={"size": 3})
    before = school.read(course, "report?difference=0.15")
    assert [it["per_arm"] for it in before["people_needed"]] == [304, 76, 34, 19]

    for n in range(4):
        person = school.start(course, f"p{n}")
        is_first_arm = person.opened["arm"] == "maxgrad"
        assert (person.answer()["feedback"]["heatmap_url"] is None) == is_first_arm
        assert (person.read("/guide")["classes"][0]["image_url"] is None) == is_first_arm
        person.finish(right if is_first_arm else wrong)
    leaver = school.start(course, "leaver")
    leaver.answer()
    school.start(course, "never began")

    report = school.read(course, "report")
    assert [(arm["name"], arm["finished"], arm["mean"]) for arm in report["arms"]] == [
        ("maxgrad", 2, 1),
        ("random", 2, 0),
    ]
    assert [arm["name"] for arm in report["arms"] if arm["dropped_out"]] == [leaver.opened["arm"]]
    assert sum(arm["started"] for arm in report["arms"]) == 5
    assert all(arm["median_seconds"] > 0 for arm in report["arms"])
    [comparison] = report["comparisons"]
    assert (comparison["arm"], comparison["against"], comparison["difference"]) == (
        "maxgrad",
        "random",
        1,
    )
    assert report["winner"] is None, "two people an arm support no verdict"
    assert {row["arm"] for row in school.table(course, "trials")} == {"maxgrad", "random"}


@pytest.mark.parametrize("database_url", [None])
def test_arms_that_cannot_share_one_exam_are_refused(school):
    def job_on(**dataset):
        job = school.finished_job()
        file = f"{school.repository.get(job).bundle}/result.json"
        result = json.loads(school.backend.store.read(file))
        result["dataset"] |= dataset
        school.backend.store.write(file, [json.dumps(result).encode()])
        return job

    def publish(other, **fields):
        arms = [{"name": "one"}, {"name": "other", "job": other}]
        return school.owner.post("/courses", json={"job": job, "study": {"arms": arms}, **fields})

    job = job_on(digest="1")

    assert publish(job_on(digest="1")).status_code == 202
    assert "different images" in problem_of(publish(job_on(digest="2")), 422, "invalid_request")
    other_classes = job_on(classes={"red": 1, "green": 1})
    assert "different classes" in problem_of(publish(other_classes), 422, "invalid_request")


@pytest.mark.parametrize("database_url", [None])
def test_a_study_that_asks_for_more_attempts_gets_one_and_is_told(school):
    course = school.publish(study={"arms": ARMS}, exam={"size": 6, "attempts": 3})

    assert course["exam"]["attempts"] == 1
    assert [warning["code"] for warning in course["warnings"]] == ["one_attempt"]
