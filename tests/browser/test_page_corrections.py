"""The owner corrects a course while people are taking it."""

import json

import pytest

from rigs.pictures import COLOURS, write_classes
from rigs.processes import PATIENCE, eventually
from tests.browser.author import (
    finish_session,
    finished_job,
    follow,
    open_tab,
    ready_course,
    roster_row,
    shown_job,
    take_course,
)
from tests.browser.learner import PHONE, assert_accessible, button, expect
from tests.core.outgoing.web_server import Answer, web_server
from tests.lti.lms import running_lms
from tests.lti.test_lti import connect, launch, session_of

PLANTED = "test/red/planted.png"  # a blue tile
EVERY_EXAM_IMAGE = {"size": 1000, "pass_mark": 0.98, "attempts": 1}


@pytest.fixture(scope="module")
def job(service, api):
    folder = service.data_root / "planted"
    write_classes(folder / "train", 4, COLOURS)
    write_classes(folder / "test", 3, COLOURS, seed=1)
    (folder / "test/blue/0.png").rename(folder / PLANTED)
    dataset = {"uri": str(folder), "confirm": [PLANTED]}  # or the job would leave it out
    return finished_job(service, "planted", api, dataset=dataset, guide={"classes": {"red": "Hot"}})


@pytest.fixture
def course(page, service, api, job):
    """A new course, whose page is open."""
    course = ready_course(api, job, tutor="fixed", exam=EVERY_EXAM_IMAGE)
    page.goto(f"{service.url}/#/courses/{course}")
    return course


def by_its_colour(label, image):
    return "blue" if image == PLANTED else label


def confirm(page, action, version):
    button(page, action).click()
    news = page.get_by_text(f"Learners now get version {version}")
    expect(news).to_be_visible(timeout=PATIENCE * 1000)


def test_a_wrong_label_is_corrected_from_the_report_and_those_it_failed_pass(page, api, course):
    with running_lms() as lms, web_server({"/results": b""}) as receiver:
        platform = connect(lms, api)
        api.patch(f"/courses/{course}", json={"callback_url": f"{receiver.url}/results"})
        finish_session(api, session_of(launch(lms, course=course)), by_its_colour)
        take_course(api, course, "Learner 2", by_its_colour)
        take_course(api, course, "Learner 3")  # agrees with the wrong label
        statuses = page.locator(".roster .status")
        expect(statuses).to_have_text(["Not passed", "Not passed", "Passed"])
        failing_grade = eventually(lambda: lms.scores)[-1]

        open_tab(page, "Results")
        button(page.get_by_label("Most-missed images"), f"Correct the label: {PLANTED}").click()
        dialog = page.get_by_role("dialog")
        expect(dialog).to_contain_text("2 people will pass: Learner 1, Learner 2.")
        expect(dialog).to_contain_text("would no longer give: Learner 3.")
        assert_accessible(page)
        confirm(page, "Correct it", 2)

        open_tab(page, "Learners")
        expect(statuses).to_have_text(["Passed"] * 3)
        expect(roster_row(page, "Learner 1")).to_contain_text("100%")
        button(page, "1 Pass in doubt").click()
        expect(page.locator(".roster tbody a")).to_have_text(["Learner 3"])

        def heard():
            return {
                (it := json.loads(body))["name"]: it["status"] for *_, body in receiver.requests
            }

        eventually(lambda: heard() == {f"Learner {number}": "passed" for number in (1, 2, 3)})
        eventually(lambda: lms.scores[-1]["scoreGiven"] == lms.scores[-1]["scoreMaximum"])
        assert failing_grade["scoreGiven"] < failing_grade["scoreMaximum"]
        api.delete(f"/lti/platforms/{platform}")

    open_tab(page, "Settings")
    latest = page.locator(".history ol > li").first
    expect(latest).to_contain_text(f"{PLANTED} is now blue (was red)")
    expect(latest).to_contain_text("2 people passed: Learner 1, Learner 2.")
    page.set_viewport_size(PHONE)
    assert_accessible(page)


def test_a_courses_images_are_browsed_struck_put_back_and_marked(page, api, course):
    open_tab(page, "Images")
    page.get_by_label("Class").select_option("red")
    card = page.get_by_role("listitem").filter(has=button(page, f"Open {PLANTED}"))
    button(card, f"Strike: {PLANTED}").click()
    confirm(page, "Strike it", 2)
    expect(card).to_contain_text("struck")
    button(card, f"Put back: {PLANTED}").click()
    confirm(page, "Put it back", 3)
    expect(card).to_contain_text("in exams")
    assert_accessible(page)

    taught = page.get_by_role("listitem").filter(has_text="in the lesson").locator(".open").first
    id = taught.get_attribute("title")
    taught.click()
    button(page, "Mark what to see").click()
    plate = page.locator(".box-editor .plate")
    size = plate.bounding_box()
    corners = [
        {"x": size["width"] * x, "y": size["height"] * y} for x, y in [(0.75, 0.5), (0.25, 0.1)]
    ]
    plate.drag_to(plate, source_position=corners[0], target_position=corners[1])
    page.keyboard.type("The grain.")
    button(page, "Add a box").click()
    for key in ("ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    assert_accessible(page)
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert api.get(f"/courses/{course}").json()["guide"]["marks"][id] == [
        {"box": pytest.approx([0.25, 0.1, 0.5, 0.4], abs=0.01), "text": "The grain."},
        {"box": [0.42, 0.4, 0.2, 0.22], "text": ""},
    ]


def test_a_course_takes_a_lesson_corrected_by_browsing_and_new_rules_and_names(
    page, service, api, job, course
):
    page.goto(f"{service.url}/#/jobs/{job}")
    page.get_by_text("Browse the images").click()
    page.get_by_label("Class", exact=True).select_option("red")
    button(page.get_by_label("Images", exact=True), f"Open {PLANTED}").click()
    page.get_by_label("Its class").select_option("blue")
    button(page, "Done").click()
    follow(page, button(page, "Apply changes"))
    newer = shown_job(page)["id"]

    page.goto(f"{service.url}/#/courses/{course}/settings")
    button(page, "Take another lesson").click()
    page.get_by_label("Lesson", exact=True).select_option(newer)
    confirm(page, "Take it", 2)
    button(page, "Change the rules").click()
    page.get_by_label("Attempts").fill("2")
    page.get_by_label("Practice", exact=True).select_option("adaptive")
    confirm(page, "Change them", 3)
    button(page, "Rename a class").click()
    page.get_by_label("Class", exact=True).select_option("red")
    page.get_by_label("Its new name").fill("blue")
    expect(page.get_by_role("alert")).to_contain_text("Two classes would be called")
    page.get_by_label("Its new name").fill("rose")
    confirm(page, "Rename it", 4)

    expect(page.locator(".history")).to_contain_text("Attempts: 2 (was 1)")
    now = api.get(f"/courses/{course}").json()
    assert (now["job"], now["tutor"], now["guide"]["classes"]) == (
        newer,
        "adaptive",
        {"rose": "Hot"},
    )
    assert now["exam"].items() >= {**EVERY_EXAM_IMAGE, "attempts": 2}.items()
    blue = api.get(f"/courses/{course}/images", params={"label": "blue"}).json()["images"]
    assert PLANTED in [image["id"] for image in blue]


def test_undelivered_results_are_shown_and_reach_a_corrected_address(page, api, course):
    with web_server({"/down": Answer(status=503), "/up": b""}) as receiver:
        api.patch(f"/courses/{course}", json={"callback_url": f"{receiver.url}/down"})
        take_course(api, course, "Learner 1")
        eventually(lambda: api.get(f"/courses/{course}/messages").json()["messages"][0]["error"])
        open_tab(page, "Settings")
        notice = page.get_by_text("1 result has not been delivered")
        page.get_by_text("Whose, and why").click()
        expect(page.locator(".notice li")).to_contain_text("503")
        assert_accessible(page)
        tries = len(receiver.requests)
        button(page, "Send again now").click()
        eventually(lambda: len(receiver.requests) > tries)

        page.get_by_label("Send each result to", exact=True).fill(f"{receiver.url}/up")
        button(page, "Save: Send each result to").click()
        expect(notice).to_be_hidden()
        assert receiver.requests[-1][0] == "/up"
