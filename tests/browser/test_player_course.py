"""The learner's page on the real app, with keys on and a made-up bank."""

from urllib.parse import quote

import pytest

from rigs.bundles import HOSTILE, MARKS
from rigs.school import wrong
from tests.browser.classroom import (
    BANK,
    answer,
    asked,
    join,
    personal_url,
    publish,
    roster,
    take_exam,
)
from tests.browser.learner import (
    PHONE,
    assert_accessible,
    button,
    expect,
    find,
    press,
    ready,
    skip_introductions,
    take_lesson,
    tick,
)

pytestmark = pytest.mark.usefixtures("own_clock")

DESKTOP = {"width": 1280, "height": 800}
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_shared_link_leads_through_the_guide_and_a_retest_to_the_roster(page, classroom, size):
    notes = {"Monarch": "Thick veins.", "Queen": "White dots."}
    exam = {"size": 2, "attempts": 2, "review": True}
    course = publish(classroom, exam=exam, guide={"title": HOSTILE[0], "classes": notes})
    page.set_viewport_size(size)
    join(page, classroom.url + classroom.link(course), HOSTILE[0])
    expect(page.locator(".examples li")).to_have_text([name + notes[name] for name in notes])
    expect(page.locator("h1")).to_have_text(HOSTILE[0])
    assert_accessible(page)

    press(page, "Start the lesson")
    answer(page, classroom, wrong)
    for note in notes.values():
        expect(page.locator("#feedback")).to_contain_text(note)
    chosen = page.locator(".chosen strong").inner_text()
    expect(page.locator("figure").last).to_have_text(f"What you chose{chosen}")
    expect(page.locator("figure img").last).to_have_js_property("naturalWidth", 64)
    press(page, "Next")
    answer(page, classroom)
    press(page, "Next")
    take_exam(page, classroom, wrong)
    expect(page.locator(".outcome")).to_have_text("0%This exam: not passed")
    expect(page.locator("main")).not_to_contain_text("You took")  # it would tell an answer
    expect(page.locator(".next button")).to_have_text(["More practice", "Retest", "Refresher"])
    expect(page.locator("a, .missed")).to_have_count(0)  # no way out, and no answers yet
    assert_accessible(page)

    press(page, "Retest")
    take_exam(page, classroom)
    expect(page.locator(".outcome")).to_have_text("100%This exam: passed")
    expect(page.locator("main")).to_contain_text("You took Monarch for Queen")
    [learner] = roster(classroom, course)
    assert (learner["name"], learner["status"], learner["answers"]) == (HOSTILE[0], "passed", 6)
    assert all(int(row["milliseconds"]) > 0 for row in classroom.table(course, "trials"))


def test_a_lost_reply_is_explained_and_the_answer_counts_once(page, classroom):
    course = publish(classroom)
    page.goto(personal_url(classroom, classroom.start(course)))
    press(page, "Start the lesson")
    skip_introductions(page)
    page.route("**/answers", lambda route: (route.fetch(), route.abort()))
    press(page, "Queen")
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    page.unroute("**/answers")
    expect(page.locator("#feedback")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert [row["answer"] for row in classroom.table(course, "trials")] == ["Queen"]


def test_a_stale_tab_catches_up_and_changes_nothing(page, classroom):
    course = publish(classroom)
    learner = classroom.start(course)
    page.goto(personal_url(classroom, learner))
    press(page, "Start the lesson")
    skip_introductions(page)
    first = learner.image_id().partition("/")[0]
    learner.finish()
    press(page, wrong(first, BANK["classes"]))
    expect(page.get_by_role("alert")).to_contain_text("another window")
    expect(page.locator(".outcome")).to_have_text("100%This exam: passed")


def test_a_revoked_link_and_a_closed_course_are_explained(page, classroom):
    course = publish(classroom)
    link = classroom.link(course)
    join(page, classroom.url + link, "Early")
    press(page, "Start the lesson")
    skip_introductions(page)
    classroom.owner.patch(f"/courses/{course['id']}", json={"status": "closed"})
    press(page, "Queen")
    expect(page.get_by_role("alert")).to_contain_text("This course is closed")

    classroom.owner.delete(f"/courses/{course['id']}/links/{link.rpartition('/')[2]}")
    page.goto(f"{classroom.url}{link}?learner=late")
    expect(page.get_by_role("alert")).to_contain_text("withdrawn")
    assert_accessible(page)


def test_a_personal_link_works_in_a_frame_with_no_storage(page, classroom, framing_site):
    course = publish(classroom)
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{framing_site}/?{quote(personal_url(classroom, classroom.start(course)))}")
    frame = page.frame_locator("iframe")
    take_lesson(frame, BANK["classes"])
    take_exam(frame, classroom, wrong)
    press(frame, "More practice")
    press(frame, "Start the lesson")
    answer(frame, classroom)
    expect(frame.locator("#feedback")).to_be_visible()
    page.reload()  # with the first session's token
    expect(frame.locator("#position")).to_contain_text("Practice 2 of")
    assert page.context.cookies() == []


def test_without_a_pass_mark_nobody_is_told_of_passing(page, classroom):
    course = publish(classroom, exam={"size": 2, "pass_mark": 0})
    join(page, classroom.url + classroom.link(course), "Learner 1")
    press(page, "Start the lesson")
    for _ in range(2):
        answer(page, classroom)
        press(page, "Next")
    take_exam(page, classroom)
    expect(page.locator("h1")).to_have_text("You got 2 of 2 right")
    expect(page.locator("main")).not_to_contain_text("pass", ignore_case=True)


def test_a_study_goes_from_the_link_through_consent_to_the_completion_code(page, classroom):
    arms = [{"name": name, "feedback": "label"} for name in ("first-arm", "second-arm")]
    study = {"arms": arms, "consent": "We keep your answers.", "completion_code": "C0DE<1>"}
    back = "https://panel.example/complete?cc=C0DE"
    course = publish(classroom, study=study, exam={"size": 2}, return_url=back)
    link = f"{classroom.url}{classroom.link(course)}?PROLIFIC_PID=p1&STUDY_ID=s1&SESSION_ID=x1"
    page.goto(link)
    expect(page.locator("main")).to_contain_text(study["consent"])
    assert_accessible(page)
    button(page, "Take part").click()  # without the tick
    button(page, "I do not agree").click()
    expect(page.locator("h1")).to_have_text("You have not joined the study")
    assert roster(classroom, course) == []

    page.goto(link)
    page.get_by_label("I agree to take part").check()
    button(page, "Take part").click()
    take_lesson(page, BANK["classes"])
    assert "C0DE" not in page.content()
    take_exam(page, classroom)
    page.reload()
    expect(page.locator(".code code")).to_have_text("C0DE<1>")
    expect(page.get_by_role("link", name="Return to the study")).to_have_attribute("href", back)
    expect(page.locator(".next")).to_have_count(0)
    expect(page.locator(".verdict")).to_have_text("Finished")
    expect(page.locator("main")).not_to_contain_text("pass", ignore_case=True)
    assert_accessible(page)
    [learner] = roster(classroom, course)
    assert learner["prolific"] == {"pid": "p1", "study_id": "s1", "session_id": "x1"}
    assert learner["consented_at"]
    assert learner["arm"] not in page.content()


def test_a_personal_link_to_a_study_asks_for_consent(page, classroom):
    study = {"arms": [{"name": "a"}, {"name": "b", "feedback": "label"}], "consent": "We ask."}
    course = publish(classroom, study=study, exam={"size": 2})
    page.goto(personal_url(classroom, classroom.enrol(course)))
    expect(page.locator("main")).to_contain_text("We ask.")
    assert roster(classroom, course)[0]["consented_at"] is None
    page.get_by_label("I agree to take part").check()
    button(page, "Take part").click()
    take_lesson(page, BANK["classes"])
    assert roster(classroom, course)[0]["consented_at"]


def test_classes_are_introduced_a_confusion_brings_a_pair_and_the_learner_chooses(page, classroom):
    notes = {"Monarch": "Thick veins.", "Queen": "White dots."}
    marks = {f"{name}/{n}.png": MARKS for name in notes for n in range(6)}
    course = publish(classroom, tutor="adaptive", guide={"classes": notes, "marks": marks})
    page.goto(personal_url(classroom, classroom.start(course)))
    press(page, "Start the lesson")
    for note in notes.values():  # its own, and its look-alike's
        expect(page.locator(".introduction")).to_contain_text(note)
    expect(page.locator(".typical img").first).to_have_js_property("naturalWidth", 64)
    assert_accessible(page)

    for _ in range(10):
        label, *_ = asked(page, classroom)
        is_pair = page.locator(".stage img").count() == 2
        press(page, wrong(label, BANK["classes"]))
        expect(page.locator(".region")).to_have_count(2)
        if is_pair:
            break
        press(page, "Next")
    other = wrong(label, BANK["classes"])
    expect(page.locator("figcaption")).to_have_text(
        [f"This image{label}", f"The second image{other}"]
    )

    press(page, "Go to the exam")
    expect(page.locator(".notice")).to_contain_text("You do not look ready")
    expect(page.locator(".notice strong")).to_have_count(2)
    assert_accessible(page)
    press(page, "Keep practising")
    skip_introductions(page)
    press(page, "Not sure")
    expect(page.locator(".verdict")).to_have_text("Not sure")


def test_the_guide_is_whole_on_the_last_feedback_of_practice(page, classroom):
    learner = classroom.start(publish(classroom))
    learner.answer()
    page.goto(personal_url(classroom, learner))
    answer(page, classroom)
    expect(page.locator("#feedback")).to_be_visible()
    button(page, "Guide").click()
    examples = page.get_by_role("dialog").locator("img")
    expect(examples).to_have_count(2)
    expect(examples.last).to_have_js_property("naturalWidth", 64)


def test_a_session_goes_on_through_a_renamed_class_and_a_struck_image(page, classroom):
    course = publish(classroom, {"lesson": 4})
    learner = classroom.start(course)
    page.goto(personal_url(classroom, learner))
    press(page, "Start the lesson")

    def revise(**changes):
        revised = classroom.owner.post(f"/courses/{course['id']}/revise", json=changes)
        assert revised.status_code == 202, revised.json

    label, *_ = asked(page, classroom)
    revise(class_names={label: "Renamed"})
    press(page, label)
    expect(page.locator("#feedback")).to_have_text("RightThis is Renamed")
    press(page, "Next")
    skip_introductions(page)
    revise(exclude=[learner.image_id()])
    press(page, "Renamed")
    press(page, "Next")
    skip_introductions(page)
    expect(page.locator("#position")).to_contain_text("Practice 3 of")


@pytest.mark.parametrize(("task", "size"), [("all", PHONE), ("find", DESKTOP)], ids=["all", "find"])
def test_a_course_of_ticking_or_finding_is_passed(page, classroom, task, size):
    course = publish(classroom, {"task": task, "lesson": 1}, exam={"size": 3})
    page.set_viewport_size(size)
    page.goto(personal_url(classroom, classroom.start(course)))
    press(page, "Start the lesson")
    for then in ["Next", None, None, None]:
        label, number, classes = asked(page, classroom)
        held = [] if label == "empty" else [label, wrong(label, classes)][: 1 + (number % 3 == 2)]
        if task == "all":
            tick(page, held)
        else:
            find(page, [(at, at, name) for at, name in zip((0.2, 0.7), held, strict=False)])
        if then:
            expect(page.locator(".verdict")).to_have_text("Right")
            press(page, then)
            press(page, "Start the exam")
    expect(page.locator(".outcome")).to_have_text("100%This exam: passed")


def test_200_classes_are_taken_a_group_at_a_time_on_a_phone_and_taken_up_again(page, classroom):
    groups = {f"Family {n}": [f"Bird {n}x{m}" for m in range(10)] for n in range(20)}
    classes = tuple(name for members in groups.values() for name in members)
    bank = {"classes": classes, "groups": groups, "practice": 2, "exam": 1, "lesson": 200}
    course = publish(classroom, bank, tutor="adaptive", max_practice=600, exam={"size": 20})
    page.set_viewport_size(PHONE)
    page.goto(personal_url(classroom, classroom.start(course)))
    expect(page.locator(".card details:not(:has(input))")).to_have_count(20)
    press(page, "Start the lesson")
    label, *_ = asked(page, classroom)
    expect(page.locator(".choice")).to_have_text(groups[f"Family {label[5:].split('x')[0]}"])
    assert_accessible(page)
    press(page, label)
    expect(page.locator("#feedback")).to_be_visible()

    page.reload()
    skip_introductions(page)
    expect(page.locator("#position")).to_contain_text("Classes met: 1 of 200")
    page.get_by_label("Find a class").fill("19x9")
    press(page, "Bird 19x9")
    press(page, "Go to the exam")
    press(page, "Start the exam")
    expect(page.locator(".group")).to_have_count(20)  # none is open: that would be a hint
    button(page, "Family 19").click()
    expect(page.locator(".stage img")).to_be_in_viewport(ratio=0.99)
    press(page, "Bird 19x0")
    expect(page.locator("#position")).to_have_text("Exam 2 of 20")


def test_a_links_language_comes_before_the_browsers(page, classroom):
    page.goto(classroom.url + classroom.link(publish(classroom), language="es"))
    page.get_by_label("Tu nombre").fill("Ana")
    button(page, "Empezar").click()
    ready(page)
    page.reload()
    expect(button(page, "Empezar la lección")).to_be_visible()
