"""Checks that a platform sends, and the loop from a slip to a pass."""

import json
from itertools import count

from benchmarks.work.slips import share_flagged
from rigs.school import STRANGER, wrong
from tests.courses.post import waiting

HOOK = "http://127.0.0.1:9/never-sent"
_ids = count()


def send(school, course, learner, pairs, **more):
    """`pairs` is like "aa ab": each check's label and answer."""
    checks = [
        {"id": f"check-{next(_ids)}", "learner": learner, "label": label, "answer": answer, **more}
        for label, answer in pairs.split()
    ]
    return school.owner.post(f"/courses/{course['id']}/checks", json={"checks": checks})


def told(school, *types):
    bodies = [json.loads(message.body) for message in waiting(school)]
    return [body for body in bodies if body["type"] in types]


def test_checks_enrol_and_show_on_the_roster_and_in_the_csv(school):
    course = school.publish()
    school.start(course, "ben")
    receipt = send(school, course, "Ana@Example.org", "aa bb ab ab bc").json
    send(school, course, "ana@example.ORG", "cc", answer=None)
    ben, ana = school.read(course, "learners")["learners"]
    row = school.table(course, "learners")[1]

    assert (receipt["saved"], receipt["enrolled"], receipt["slipped"]) == (5, 1, [])
    assert (ben["work"], ana["status"], ana["work"]["slipped"]) == (None, "invited", False)
    assert (ana["work"]["right"], ana["work"]["asked"]) == (2, 6)
    assert ana["work"]["interval"] == [0.0968, 0.7]
    assert [tuple(it.values()) for it in ana["work"]["confused"]] == [("a", "b", 2), ("b", "c", 1)]
    assert (row["work_right"], row["work_confused"], row["slipped"]) == ("2", "a as b; b as c", "0")


def test_an_id_sent_again_replaces_its_check_and_keeps_its_time(school):
    course = school.publish()
    send(school, course, "ana", "ab", id="one")
    before = school.read(course, "learners/ana")["work"]
    send(school, course, "ana", "ab aa", id="one")
    after = school.read(course, "learners/ana")["work"]

    assert (before["right"], after["right"], after["asked"]) == (0, 1, 1)
    assert after["last_check_at"] == before["last_check_at"]


def test_only_recent_checks_count_in_the_order_of_their_times(school):
    course = school.publish()
    send(school, course, "ana", "aa " * 40)
    receipt = send(school, course, "ana", "ab " * 60, at="2020-01-01T00:00:00Z").json
    work = school.read(course, "learners/ana")["work"]

    assert (work["right"], work["asked"], work["trend"]) == (40, 40, "rising")
    assert receipt["slipped"] == []


def test_a_faulty_batch_saves_nothing_and_a_stranger_can_send_none(school):
    course = school.publish()
    refusal = send(school, course, "ana", "aa az").json
    path = f"/courses/{course['id']}/checks"

    assert (refusal["code"], "'z'" in refusal["detail"]) == ("unknown_class", True)
    assert school.read(course, "learners")["learners"] == []
    assert school.owner.post(path, json={"checks": []}, headers=STRANGER).status_code == 404


def test_a_slip_keeps_the_pass_and_leads_to_a_refresher_and_an_exam_that_clears_it(school):
    course = school.publish(
        {"classes": tuple("abcde"), "practice": 12},
        callback_url=HOOK,
        exam={"size": 10, "attempts": 1},
    )
    passed = school.start(course).finish()
    assert send(school, course, "ana", "aa de ed " * 6).json["slipped"] == ["ana"]
    assert send(school, course, "ana", "de").json["slipped"] == []
    [slipped], row = told(school, "learner.slipped"), school.read(course, "learners/ana")
    assert (slipped["url"], slipped["status"], row["status"]) == (row["url"], "passed", "passed")

    refresher = passed.next("full").go_to("exam")
    asked = [id[0] for id in refresher.asked]
    assert asked.count("d") + asked.count("e") > len(asked) / 2
    refresher.finish()
    assert len(told(school, "learner.recovered")) == 1
    assert send(school, course, "ana", "aa").json["slipped"] == []
    assert not school.read(course, "learners/ana")["work"]["slipped"]
    assert send(school, course, "ana", "ab " * 10).json["slipped"] == ["ana"]


def test_neither_good_work_nor_a_failed_exam_clears_a_slip(school):
    course = school.publish()
    passed = school.start(course).finish()
    send(school, course, "ana", "ab " * 10)
    send(school, course, "ana", "aa " * 40)
    passed.next("exam").finish(wrong)
    row = school.read(course, "learners/ana")

    assert (row["status"], row["work"]["slipped"]) == ("passed", True)


def test_checks_take_no_pass_from_someone_who_typed_their_address(school):
    course = school.publish()
    school.join(school.link(course), learner="ana@example.org").finish()
    send(school, course, "ANA@example.org", "aa")
    [row] = school.read(course, "learners")["learners"]

    assert (row["learner"], row["status"], row["work"]["asked"]) == ("ana@example.org", "passed", 1)


def test_checks_and_a_slip_go_to_the_person_whom_the_owner_then_enrols(school):
    course = school.publish()
    school.join(school.link(course), learner="ana").answer()
    send(school, course, "ana", "ab " * 10)
    school.start(course, "ana")
    typed, real = school.read(course, "learners")["learners"]

    assert (typed["work"], real["work"]["asked"], real["work"]["slipped"]) == (None, 10, True)


def test_a_correction_of_the_course_marks_checks_on_its_images_again(school):
    course = school.publish()
    for image in ("a/6.png", "a/7.png", "elsewhere.png"):
        send(school, course, "ana", "ab", image=image)
    changes = {"relabel": {"a/6.png": "Bee"}, "exclude": ["a/7.png"], "class_names": {"b": "Bee"}}
    revised = school.owner.post(f"/courses/{course['id']}/revise", json=changes)
    assert revised.status_code == 202, revised.text
    send(school, course, "ana", "ab", image="a/6.png", answer=" b\u00a0")
    work = school.read(course, "learners/ana")["work"]

    assert (work["right"], work["asked"], work["confused"][0]["answer"]) == (2, 3, "Bee")


def test_erasing_a_learner_erases_their_checks(school):
    course = school.publish()
    send(school, course, "ana", "ab ab")
    school.owner.delete(f"/courses/{course['id']}/learners/ana")
    send(school, course, "ana", "aa")

    assert school.read(course, "learners/ana")["work"]["asked"] == 1


def cvat(*tags):
    images = "".join(
        f'<image id="{n}" name="{name}" width="9" height="9"><tag label="{label}"/></image>'
        for n, (name, label) in enumerate(tags)
    )
    return f"<annotations><version>1.1</version><meta/>{images}</annotations>"


def test_one_persons_export_gives_checks_on_the_images_that_the_course_knows(school):
    course = school.publish()

    def send_file(content, headers=None):
        uri = school.owner.post("/uploads?name=ana.xml", data=content, headers=headers).json["uri"]
        body = {"learner": "ana", "uri": uri}
        return school.owner.post(f"/courses/{course['id']}/checks/file", json=body).json

    export = cvat(("a/1.png", "a"), ("b/1.png", "c"), ("c/2.png", "z"), ("new.png", "a"))
    send_file(export)
    receipt, work = send_file(export), school.read(course, "learners/ana")["work"]

    assert (receipt["saved"], receipt["warnings"][0]["code"]) == (3, "unknown_classes")
    assert (work["right"], work["asked"], work["confused"][0]["answer"]) == (1, 3, "c")
    assert "none of this course's images" in send_file(cvat(("new.png", "a")))["detail"]
    for namesake in ("1.png", "d/1.png"):
        assert send_file(cvat((namesake, "a")))["code"] == "no_labels"
    assert "not the course's" in send_file(cvat(("a/1.png", "y"), ("b/1.png", "z")))["detail"]
    two_columns = "image,first,second\n" + "".join(
        f"a/{n}.png,{'ab'[n % 2]},{'bc'[n % 2]}\n" for n in range(6)
    )
    assert {"label_column": "first"} in [it["fields"] for it in send_file(two_columns)["choices"]]
    assert send_file(export, STRANGER)["code"] == "unknown_upload"


def test_steady_work_is_seldom_flagged_and_a_fall_is_flagged_soon():
    assert share_flagged([0.9] * 500, runs=200) < 0.05
    assert share_flagged([0.9] * 100 + [0.6] * 50, runs=200) >= 0.9
