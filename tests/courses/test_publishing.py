"""Making, listing, changing and deleting courses."""

import json
import time

import pytest

from rigs.banks import made_up_bank, put_bank
from rigs.school import OWNER, STRANGER
from rigs.service import DEMO, problem_of, write_bundle


def test_a_course_is_accepted_once_and_is_ready_when_its_bank_is(school):
    body, once = (
        {"job": school.finished_job(), "metadata": {"team": "草"}},
        {"Idempotency-Key": "k"},
    )

    accepted = school.owner.post("/courses", json=body, headers=once)

    course = accepted.json
    assert (accepted.status_code, accepted.location) == (202, f"/courses/{course['id']}")
    assert (course["status"], course["max_practice"]) == ("preparing", 60)
    assert (course["exam"]["pass_mark"], course["exam"]["attempts"]) == (0.8, 3)
    early = school.owner.post(f"{accepted.location}/sessions", json={"learner": "ana"})
    problem_of(early, 409, "course_not_ready")
    other = school.owner.post("/courses", json=body | {"tutor": "fixed"}, headers=once)
    problem_of(other, 422, "idempotency_key_reused")

    put_bank(school.backend.store, course["id"], made_up_bank(jobs=[body["job"]], exam=4))
    again = school.owner.post("/courses", json=body, headers=once | {"Prefer": "wait=5"})
    assert (again.status_code, again.headers["Preference-Applied"]) == (200, "wait=5")
    assert (again.json["id"], again.json["status"]) == (course["id"], "ready")
    assert again.json["metadata"] == {"team": "草"}
    assert school.http.get(again.json["bank"][0]["example_url"]).mimetype == "image/png"


@pytest.mark.parametrize("database_url", [None])
def test_a_faulty_request_names_its_cause(school):
    def refused(status, code, **fields):
        return problem_of(school.owner.post("/courses", json={"job": job, **fields}), status, code)

    job, theirs = school.finished_job(), school.succeed(school.submit(headers=STRANGER))

    refused(422, "unknown_job", job=theirs)
    assert "queued" in refused(
        409, "no_result", job=school.owner.post("/teach", json=DEMO).json["id"]
    )
    assert "'exam.pass_mark'" in refused(422, "unknown_field", pass_mark=0.5)
    assert "exam.pass_mark" in refused(422, "invalid_request", exam={"pass_mark": 80})
    assert "return_url" in refused(422, "invalid_request", return_url="javascript:alert(1)")
    refused(403, "forbidden_host", callback_url="http://127.0.0.2:1/")
    assert school.owner.get("/courses").json["courses"] == []


def test_courses_are_listed_newest_first_in_pages_and_only_for_their_owner(school):
    job = school.finished_job()
    made = [school.owner.post("/courses", json={"job": job}).json["id"] for _ in range(3)]

    first = school.owner.get("/courses?limit=2").json
    second = school.owner.get(f"/courses?limit=2&cursor={first['next_cursor']}&job={job}").json

    assert [course["id"] for course in first["courses"] + second["courses"]] == made[::-1]
    assert second["next_cursor"] is None
    assert school.owner.get("/courses?job=%00").json["courses"] == []
    assert school.http.get("/courses", headers=STRANGER).json["courses"] == []
    for part in ("", "/learners", "/learners/ana", "/report", "/export?format=trials", "/links"):
        problem_of(
            school.http.get(f"/courses/{made[0]}{part}", headers=STRANGER), 404, "unknown_course"
        )
    problem_of(school.http.delete(f"/courses/{made[0]}", headers=STRANGER), 404, "unknown_course")


def test_a_changed_guide_reaches_a_running_session_through_any_process(make_school):
    school = make_school()
    course = school.publish(guide={"title": "Letters", "classes": {"a": "Old."}})
    ana = school.start(course)
    ana.read()

    notes = {"guide": {"classes": {"a": "New.", "typo": "Lost."}}}
    changed = make_school().owner.patch(f"/courses/{course['id']}", json=notes).json

    assert changed["guide"]["title"] == "Letters"
    assert "'typo'" in changed["warnings"][0]["detail"]
    assert ana.answer()["feedback"]["note"] == "New."


def test_a_closed_course_refuses_learners_until_it_is_opened_again(school):
    course = school.publish()
    path, link, ana = f"/courses/{course['id']}", school.link(course), school.start(course)

    assert school.owner.patch(path, json={"status": "closed"}).json["status"] == "closed"

    problem_of(ana.send(1, "a"), 409, "course_closed")
    problem_of(school.http.get(link), 409, "course_closed")
    problem_of(school.http.post(f"{link}/sessions"), 409, "course_closed")
    problem_of(school.owner.post(f"{path}/sessions", json={"learner": "b"}), 409, "course_closed")
    assert school.read(course, "report")["learners"]["invited"] == 1
    school.owner.patch(path, json={"status": "ready"})
    assert ana.send(1, "a").status_code == 200


def test_deleting_a_course_removes_its_files_and_answers_and_spares_the_rest(school):
    kept = school.publish()
    files = school.stored_files()
    course = school.publish(job=kept["job"])
    link, ana = school.link(course), school.start(course).finish()

    assert school.owner.delete(f"/courses/{course['id']}").status_code == 204

    assert school.stored_files() == files
    problem_of(ana.http.get(ana.path), 404, "unknown_session")
    problem_of(school.http.get(link), 404, "unknown_link")
    put_bank(school.backend.store, course["id"], made_up_bank(exam=1))  # a worker that was late
    school.courses.erasure.remove_unowned_folders(time.time() + 24 * 3600)
    assert school.stored_files() == files


def test_the_files_of_a_course_that_was_never_accepted_are_removed_later(make_school):
    school = make_school(max_queued_jobs=1)
    job = school.finished_job()
    school.owner.post("/teach", json=DEMO)

    problem_of(school.owner.post("/courses", json={"job": job}), 429, "queue_full")
    school.courses.erasure.remove_unowned_folders(time.time() + 24 * 3600)

    assert not [path for path in school.stored_files() if "store/courses/" in str(path)]


@pytest.mark.parametrize("database_url", [None])
def test_pictures_that_may_show_a_name_reach_no_course_until_the_owner_allows_it(school):
    def job_with_text(allowed):
        job = school.submit(headers=OWNER)
        file = write_bundle(school.folder / job) / "result.json"
        result = json.loads(file.read_text())
        result["dataset"]["burned_in_text"] = {"count": 1, "ids": ["red/1.png"], "allowed": allowed}
        file.write_text(json.dumps(result))
        return school.succeed(job, file.parent)

    course = school.publish(job=job_with_text(True), bank={"classes": ("red", "blue")})
    unseen = {"job": job_with_text(False)}

    for path in ("/courses", f"/courses/{course['id']}/revise"):
        refusal = school.owner.post(path, json=unseen).json
        assert refusal["code"] == "burned_in_text"
