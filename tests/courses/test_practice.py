"""What practice shows and lets a learner choose, and the tasks `all` and `find`."""

import pytest

from rigs.banks import OTHER_BOX, OWN_BOX
from rigs.school import wrong
from rigs.service import problem_of

pytestmark = pytest.mark.parametrize("database_url", [None])


def move(learner, phase):
    response = learner.http.post(f"{learner.path}/phase", json={"phase": phase})
    learner.session = response.json if response.status_code == 200 else learner.session
    return response


def test_classes_are_introduced_with_their_notes_before_they_are_asked(school):
    ana = school.start(school.publish(tutor="adaptive", guide={"classes": {"a": "Round."}}))

    first, *others = ana.session["step"]["introductions"]

    assert (first["label"], first["note"], len(others)) == ("a", "Round.", 2)
    assert first["look_alike"]["label"] in "bc"
    for url in (*first["image_urls"], first["look_alike"]["image_url"]):
        assert school.http.get(url).mimetype == "image/png"
    assert ana.answer()["session"]["step"]["introductions"] == []


def test_not_sure_is_wrong_and_no_confusion(school):
    course = school.publish()
    ana = school.start(course)

    feedback = ana.answer(lambda *_: None)["feedback"]

    assert (feedback["correct"], feedback["label"], feedback["compare"]) == (False, "a", None)
    assert school.read(course, "report")["confusions"] == []
    assert [(it["answer"], it["not_sure"]) for it in school.table(course, "trials")] == [("", "1")]


def test_a_repeated_confusion_brings_a_pair_that_a_class_name_answers(school):
    ana = school.start(school.publish(bank={"practice": 20}, tutor="adaptive"))

    while not (pair := ana.session["step"]["pair"]):
        ana.answer(lambda label, _: "b" if label == "a" else label)

    assert pair["classes"] == ["a", "b"]
    own, other = (school.http.get(it["image_url"]).data for it in (ana.session["step"], pair))
    assert own != other
    assert ana.answer()["feedback"]["correct"]


def test_the_experts_marks_replace_the_heat_map_and_both_notes_show(school):
    mark = {"box": [0.1, 0.2, 0.3, 0.4], "text": "Here."}
    guide = {
        "classes": {"a": "Round."},
        "images": {"a/0.png": "Odd."},
        "marks": {"a/0.png": [mark]},
    }

    feedback = school.start(school.publish(guide=guide)).answer()["feedback"]

    assert (feedback["marks"], feedback["heatmap_url"]) == ([mark], None)
    assert (feedback["note"], feedback["class_note"]) == ("Odd.", "Round.")


def test_a_learner_hears_whether_they_look_ready_and_chooses(school):
    ana = school.start(school.publish(max_practice=6)).go_to("exam", wrong)
    offered = ana.session["step"]
    assert (ana.session["readiness"]["ready"], ana.session["choices"]) == (False, ["practice"])
    assert sorted(ana.session["readiness"]["weak"]) == ["a", "b", "c"]

    move(ana, "practice")

    assert ana.session["step"]["number"] == offered["number"]
    assert ana.session["step"]["image_url"] != offered["image_url"], "no browser shows the old one"
    problem_of(ana.send(offered["number"], "a", image_url=offered["image_url"]), 409, "wrong_step")
    assert ana.answer()["feedback"]["correct"]
    assert [move(ana, "exam").json["phase"] for _ in "twice"] == ["exam"] * 5
    assert ana.answer()["session"]["readiness"] is None
    problem_of(move(ana, "practice"), 409, "wrong_phase")
    assert ana.finish().session["result"]["asked"] == 6


def objects_in(image_id):
    """As `made_up_bank` places them."""
    name, number = image_id.removesuffix(".png").split("/")
    if name == "empty":
        return []
    following = "abc"["abc".index(name) - 2]
    return [(name, OWN_BOX), (following, OTHER_BOX)][: 1 + (int(number) % 3 == 2)]


def true_answer(task, image_id):
    if task == "all":
        return [name for name, _ in objects_in(image_id)]
    return [{"x": x + 0.1, "y": y + 0.1, "label": it} for it, (x, y, _, _) in objects_in(image_id)]


@pytest.mark.parametrize("task", ["all", "find"])
def test_a_course_of_another_task_runs_from_practice_to_the_report(school, task):
    course = school.publish(bank={"task": task, "exam": 12}, tutor="adaptive", exam={})
    ana, claims_nothing = school.start(course), school.start(course, "ben", kind="exam")
    problem_of(ana.send(1, "a"), 422, "invalid_request")

    while ana.session["step"]:
        image = ana.image_id()
        feedback = ana.answer(lambda *_, image=image: true_answer(task, image))["feedback"]
        if feedback:
            assert feedback["correct"]
            assert feedback["labels"] == sorted(name for name, _ in objects_in(image))
            found = [box["found"] for box in feedback["boxes"]]
            assert found == [True] * len(objects_in(image)) * (task == "find")
    claims_nothing.finish(lambda *_: [])

    assert (ana.session["status"], claims_nothing.session["status"]) == ("passed", "failed")
    assert any(image.startswith("empty") for image in claims_nothing.asked)
    occurrences = sum(len(objects_in(image)) for image in ana.asked)
    assert sum(it["right"] for it in school.read(course, "report")["classes"]) == occurrences
    assert any("; " in row["label"] for row in school.table(course, "trials"))
