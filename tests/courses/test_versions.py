"""Correcting a course while people take it."""

from unittest.mock import ANY

import pytest

from maxgrad.contract.errors import Choice, MaxgradError
from maxgrad.courses.authoring import catalog
from maxgrad.jobs import transitions
from rigs.banks import OTHER_BOX, made_up_bank, put_bank
from rigs.school import School
from rigs.service import problem_of
from tests.stored.homes import restore

on_sqlite = pytest.mark.parametrize("database_url", [None])


def send(school, course, part="revise", headers=None, **changes):
    return school.owner.post(f"/courses/{course['id']}/{part}", json=changes, headers=headers)


def revise(school, course, **changes):
    response = send(school, course, **changes)
    assert (response.status_code, response.json.get("pending")) == (202, None), response.json
    return response.json


def images(school, course, query=""):
    listed = school.read(course, f"images?limit=1000&{query}")["images"]
    return {image["id"]: image for image in listed}


def test_revisions_add_up_without_the_job_and_a_running_session_follows_them(make_school):
    school = make_school()
    course = school.publish(guide={"classes": {"a": "Pointed."}}, bank={"groups": {"g": ["a"]}})
    link, ana = school.link(course), school.start(course)
    school.owner.delete(f"/jobs/{course['job']}")

    other = make_school()
    revise(other, course, relabel={"a/0.png": "b"}, exclude=["c/7.png"])
    revised = revise(other, course, class_names={"a": "Ash"}, exam={"pass_mark": 0.5})

    assert (revised["version"], revised["classes"]) == (3, ["Ash", "b", "c"])
    assert (revised["guide"]["classes"], revised["groups"]) == ({"Ash": "Pointed."}, {"g": ["Ash"]})
    assert (revised["exam"]["size"], revised["exam"]["pass_mark"]) == (6, 0.5)
    assert ana.image_id() == "a/0.png" and ana.send(1, "b").json["feedback"]["correct"]
    assert school.join(link).session["classes"] == ["Ash", "b", "c"]
    assert [it["use"] for it in images(school, course, "id=c/7.png").values()] == ["struck"]
    moved = images(school, course, "label=b")["a/0.png"]
    assert school.http.get(moved["image_url"]).mimetype == "image/png"
    first, second, third = school.read(course, "versions")["versions"]
    assert (first["version"], first["changes"]) == (1, {})
    assert second["changes"] == {"relabel": {"a/0.png": "b"}, "exclude": ["c/7.png"]}
    assert second["before"] == {"relabel": {"a/0.png": "a"}}
    assert third["before"]["exam"]["pass_mark"] == 0.8


@on_sqlite
def test_an_image_that_was_taught_never_returns_to_the_exam(school):
    course = school.publish()

    def uses(*ids):
        return [images(school, course)[id]["use"] for id in ids]

    revise(school, course, swap={"a/0.png": "a/6.png"}, include=["b/6.png"], exclude=["c/6.png"])
    assert uses("a/0.png", "a/6.png", "b/6.png", "c/6.png") == [
        "unused",
        "lesson",
        "lesson",
        "struck",
    ]
    assert school.start(course).image_id() == "a/6.png"

    revise(school, course, exclude=["a/6.png"])
    revise(school, course, restore=["a/6.png", "c/6.png"])
    assert uses("a/6.png", "c/6.png") == ["lesson", "exam"]


@on_sqlite
def test_a_faulty_revision_names_its_cause_and_changes_nothing(school):
    course = school.publish(bank={"practice": 2})
    study = school.publish(study={"arms": [{"name": "x"}, {"name": "y"}]})

    def refused(code="invalid_request", status=422, **changes):
        detail = problem_of(send(school, course, **changes), status, code)
        assert problem_of(send(school, course, "revise/preview", **changes), status, code) == detail
        return detail

    assert "changes nothing" in refused(relabel={})
    assert "'a/1.png'" in refused("unknown_image", exclude=["a/1.jpg"])
    assert "'a', 'b', 'c'" in refused(relabel={"a/1.png": "B"})
    assert "one class" in refused(relabel={"a/1.png": ["a", "b"]})
    assert "cannot be joined" in refused(class_names={"a": "b"})
    assert "exam.critical" in refused(exam={"critical": ["d"]})
    assert "left to teach 'a'" in refused(exclude=["a/0.png", "a/1.png"])
    assert "twice" in refused(swap={"a/0.png": "a/1.png"})
    assert "no class 'a'" in refused(job=school.finished_job())
    swapped = school.publish(bank={"classes": ("red", "blue")})
    both = {"job": school.finished_job(), "class_names": {"red": "blue", "blue": "red"}}
    assert "two of this course's" in problem_of(
        send(school, swapped, **both), 422, "invalid_request"
    )
    exam = [id for id, image in images(school, course).items() if image["use"] == "exam"]
    assert "only 9" in refused("bank_too_small", exclude=exam[9:], exam={"size": None})
    school.owner.delete(f"/jobs/{course['job']}")
    assert "job is gone" in refused("unknown_image", include=["new.png"])
    assert school.owner.get(f"/courses/{course['id']}").json == course | {"bank": ANY}
    problem_of(school.owner.get(f"/courses/{course['id']}/images?lable=a"), 422, "unknown_field")
    assert "'relabel'" in problem_of(
        send(school, study, relabel={"a/1.png": "b"}), 409, "study_is_fixed"
    )
    assert revise(school, study, exclude=["a/7.png"])["version"] == 2


@on_sqlite
def test_photos_with_several_classes_are_relabelled_by_lists(school):
    ticked, found = (school.publish(bank={"task": task}) for task in ("all", "find"))
    box = dict(zip(("x", "y", "width", "height"), OTHER_BOX, strict=True), label="c")

    revise(school, ticked, relabel={"a/0.png": ["c", "b"], "a/1.png": [], "empty/0.png": "a"})
    revise(school, found, relabel={"a/0.png": "b", "a/1.png": [box]})

    now = images(school, ticked)
    assert [now[id]["labels"] for id in ("a/0.png", "a/1.png", "empty/0.png")] == [
        ["b", "c"],
        [],
        ["a"],
    ]
    now = images(school, found)
    assert [it["label"] for it in now["a/0.png"]["objects"]] == ["b"]
    assert now["a/1.png"]["objects"] == [box]
    unclear = send(school, found, relabel={"a/2.png": "c"})
    assert "list of its objects" in problem_of(unclear, 422, "invalid_request")


def test_a_repeated_revision_is_made_once(school):
    course, once = school.publish(), {"Idempotency-Key": "k"}

    for _ in range(2):
        revised = revise(school, course, headers=once, class_names={"a": "b", "b": "a"})

    assert (revised["version"], revised["classes"]) == (2, ["b", "a", "c"])
    problem_of(send(school, course, headers=once, tutor="random"), 422, "idempotency_key_reused")


@on_sqlite
def test_a_pending_revision_leaves_the_course_as_it_is_until_its_bank_is_whole(school):
    classes = {"classes": ("red", "blue")}
    course, job = school.publish(bank=classes), school.finished_job()
    path = f"/courses/{course['id']}"

    def start():
        accepted = send(school, course, job=job, class_names={"red": "Red"})
        assert (accepted.status_code, accepted.json["pending"]["version"]) == (202, 2)
        assert (accepted.json["status"], accepted.json["classes"]) == ("ready", ["red", "blue"])
        return school.courses.catalog.find(course["id"]).pending.id

    school.repository.cancel(start())
    failed = school.owner.get(path).json
    assert (failed["status"], failed["version"], failed["pending"]) == ("ready", 1, None)
    assert failed["error"]["code"] == "files_missing"

    canceled = start()
    problem_of(send(school, course, tutor="random"), 409, "revision_pending")
    assert send(school, course, "revise/cancel").json["pending"] is None
    assert school.repository.get(canceled) is None

    put_bank(school.backend.store, course["id"], made_up_bank(("Red", "blue"), [job]), start())
    school.courses.arrivals.take_all()
    assert school.start(course).session["classes"] == ["Red", "blue"]
    for taught in (job, course["job"]):
        [listed] = school.owner.get(f"/courses?job={taught}").json["courses"]
        assert (listed["version"], listed["job"], listed["error"]) == (2, job, None)


def test_two_revisions_at_once_both_count(make_school, monkeypatch):
    school, other = make_school(), make_school()
    course, save_bank = school.publish(), catalog.save_bank

    def overtaken(*arguments):
        monkeypatch.setattr(catalog, "save_bank", save_bank)
        save_bank(*arguments)
        revise(other, course, exclude=["b/7.png"])

    monkeypatch.setattr(catalog, "save_bank", overtaken)

    assert revise(school, course, exclude=["a/7.png"])["version"] == 3
    assert [id for id, it in images(school, course).items() if it["use"] == "struck"] == [
        "a/7.png",
        "b/7.png",
    ]


@on_sqlite
def test_a_guide_that_changed_since_it_was_read_is_not_overwritten(school):
    course = school.publish()
    path = f"/courses/{course['id']}"
    tag = {"If-Match": school.owner.get(path).headers["ETag"]}
    school.start(course).answer()

    first = school.owner.patch(path, json={"guide": {"title": "Ours"}}, headers=tag)
    second = school.owner.patch(path, json={"guide": {"title": "Theirs"}}, headers=tag)

    problem_of(second, 412, "precondition_failed")
    fresh = {"If-Match": first.headers["ETag"]}
    changed = school.owner.patch(path, json={"exam": {"review": True}}, headers=fresh).json
    assert (changed["guide"]["title"], changed["version"]) == ("Ours", 1)
    assert changed["exam"] == course["exam"] | {"review": True}


@on_sqlite
def test_a_lesson_lists_its_revisions_and_its_notes_follow_a_renamed_class(school):
    dataset = {"uri": "demo:moths", "relabel": {"blue/1.png": "red"}}
    body = {"dataset": dataset, "guide": {"classes": {"red": "Warm."}}}
    job = school.succeed(school.owner.post("/teach", json=body).json["id"])
    school.finished_job()
    tag = {"If-Match": school.owner.get(f"/jobs/{job}").headers["ETag"], "Idempotency-Key": "k"}
    rename = {"fields": {"dataset": {"class_names": {"red": "Scarlet"}}}}

    revised, again = (
        school.owner.post(f"/jobs/{job}/revise", json=rename, headers=tag).json for _ in "12"
    )
    stale = school.owner.post(
        f"/jobs/{job}/revise", json={}, headers=tag | {"Idempotency-Key": "l"}
    )

    assert revised["request"]["guide"]["classes"] == {"Scarlet": "Warm."}
    assert revised["request"]["dataset"]["relabel"] == {"blue/1.png": "Scarlet"}
    assert again["id"] in problem_of(stale, 412, "precondition_failed")
    listed = school.owner.get(f"/jobs?parent={job}").json["jobs"]
    assert [it["id"] for it in listed] == [revised["id"]]


@on_sqlite
def test_an_upload_goes_with_a_lesson_that_began_with_a_question(school):
    uri = school.owner.post("/uploads", data=b"a table").json["uri"]
    asked = school.owner.post("/teach", json={"dataset": {"uri": uri}}).json["id"]
    question = MaxgradError("ambiguous", "Which?", choices=[Choice(label="kind", fields={})])
    ticket = school.claim(asked)
    school.repository.update(asked, lambda job, _: transitions.fail(job, ticket, question.problem))
    lessons = [school.owner.post(f"/jobs/{asked}/revise", json={}).json["id"] for _ in "12"]

    for lesson, uploads_left in zip(lessons, (1, 0), strict=True):
        school.owner.delete(f"/jobs/{lesson}?uploads=true")
        assert len(school.owner.get("/uploads").json["uploads"]) == uploads_left


def test_a_course_of_the_last_release_can_be_revised(redis_server, tmp_path):
    facts = restore("release-0.2", tmp_path, redis_server.client)
    school, course = School(tmp_path, redis_server.url), {"id": facts["course"]}
    school.owner.delete(f"/jobs/{facts['job']}")
    failed = [it["learner"] for it in school.read(course, "learners?status=failed")["learners"]]
    exam = {id: it for id, it in images(school, course).items() if it["use"] == "exam"}
    swapped = {id: "Red" if it["label"] == "blue" else "blue" for id, it in exam.items()}

    revised = revise(school, course, class_names={"red": "Red"}, relabel=swapped)

    assert (revised["version"], revised["exam"]["size"]) == (2, 6)
    regraded = school.read(course, "versions")["versions"][1]["regraded"]
    assert [it["learner"] for it in regraded["passed"]["learners"]] == failed != []
    assert school.http.get(revised["bank"][0]["example_url"]).status_code == 200
    school.close()
