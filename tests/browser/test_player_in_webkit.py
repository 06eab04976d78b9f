"""A learner's whole path in Safari's engine, at a person's pace."""

import pytest

from maxgrad.exports import export
from rigs.bundles import make_bundle
from rigs.processes import eventually
from tests.browser.classroom import publish, roster, shown_image
from tests.browser.webkit import run_webkit

PHOTO = "document.querySelector('.stage img')"


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    with run_webkit(tmp_path_factory.mktemp("webkit")) as webkit:
        yield webkit


def wait_until_ready(webkit):
    eventually(lambda: webkit.evaluate("!!document.querySelector('[data-ready]')"))


def test_a_shared_link_leads_to_a_certificate_and_back_by_the_code(webkit, classroom):
    course = publish(classroom, tutor="adaptive")
    link = classroom.url + classroom.link(course)

    def answer():
        wait_until_ready(webkit)
        while not webkit.evaluate(f"!!{PHOTO}"):
            webkit.click("Go on")
            wait_until_ready(webkit)
        webkit.click(shown_image(classroom, webkit.evaluate(f"{PHOTO}.src"))[0])

    webkit.open(link)
    webkit.fill("Your name", "Zoe")
    webkit.click("Start")
    webkit.click("Start the lesson")
    answer()
    webkit.wait_for("where the model looked")
    webkit.click("Enlarge: The image that you classified")
    eventually(lambda: webkit.evaluate("document.querySelector('.leaflet-pane canvas')?.width"))
    webkit.click("Close")
    webkit.click("Go to the exam")
    webkit.click("Start the exam")
    answer()
    webkit.wait_for("Exam 2 of 2")
    webkit.evaluate("history.back()")
    webkit.click("Stay")
    webkit.go("refresh")
    answer()
    webkit.click("Show the certificate")
    webkit.wait_for("has passed the course")
    webkit.click("Close")
    code = webkit.evaluate("document.querySelector('code').textContent")

    webkit.open(f"{classroom.url}/player/theme.css")
    webkit.go("back")
    eventually(
        lambda: webkit.evaluate(
            "document.querySelector('h1') && !document.querySelector('.outcome')"
        )
    )
    webkit.open(link)
    webkit.click("I have a return code")
    webkit.fill("Your return code", code)
    webkit.press("Enter")
    webkit.wait_for("This exam: passed")
    for _ in range(2):
        webkit.click("Sign out")
    webkit.wait_for("You are signed out")
    assert [(it["name"], it["status"]) for it in roster(classroom, course)] == [("Zoe", "passed")]


def test_an_object_is_found_zoomed_in_in_the_offline_file(webkit, tmp_path):
    bundle = make_bundle(tmp_path / "bundle", taught=1, quizzed=0, task="find")
    (tmp_path / "lesson.html").write_bytes(export(bundle, "html"))
    webkit.open((tmp_path / "lesson.html").as_uri())
    webkit.click("Start the lesson")
    wait_until_ready(webkit)
    webkit.click("Zoom in")
    photo = webkit.evaluate(f"{PHOTO}.getBoundingClientRect().toJSON()")
    webkit.click_at(photo["x"] + 0.71 * photo["width"], photo["y"] + 0.71 * photo["height"])
    webkit.click("Queen")
    webkit.click("Done")
    webkit.wait_for("You found 1 of 2")
