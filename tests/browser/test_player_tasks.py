"""Ticking, finding, boxes, marks, groups and languages, in the offline file."""

import base64
import io

import pytest
from PIL import Image

from maxgrad.exports import export
from rigs.bundles import GUIDE, MARKS, make_bundle
from tests.browser.learner import (
    PHONE,
    assert_accessible,
    button,
    expect,
    find,
    point_at,
    press,
    ready,
    score_table,
    tick,
    type_keys,
)

pytestmark = pytest.mark.usefixtures("own_clock")

# The first image has a large Monarch and a tiny Queen, the second a Queen, and the third nothing.
LARGE, TINY = (0.25, 0.25), (0.71, 0.71)


def touch(page, x, y):
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_ticks_are_marked_scored_and_kept_through_a_reload(page, open_lesson):
    open_lesson(taught=1, quizzed=3, task="all")
    type_keys(page, "Enter", "1", "2", "3", "2")
    assert_accessible(page)
    type_keys(page, "Enter")
    expect(page.locator("#feedback")).to_have_text(
        "Not quiteThis image has Monarch and QueenYou missed Queen.Ticked, but not there: Viceroy."
    )
    type_keys(page, "Enter", "Enter")
    tick(page, ["Monarch"])
    page.reload()
    page.get_by_role("button", name="Go on").click()
    tick(page, ["Queen"])
    tick(page, [])
    expect(page.locator(".total")).to_have_text("83%")  # half, whole and whole
    answers = [row["answer"] for row in score_table(page)]
    assert answers == ["Monarch, Viceroy", "Monarch", "Queen", ""]


def test_objects_are_found_by_mouse_and_the_feedback_shows_their_boxes(page, open_lesson):
    open_lesson(taught=1, quizzed=3, task="find")
    expect(page.locator(".examples .region")).to_have_count(2)  # where each class is
    type_keys(page, "Enter")
    ready(page)
    page.mouse.click(*point_at(page, 0.9, 0.1))
    press(page, "Done")
    expect(page.get_by_role("status")).to_have_text("Name the last point, or remove it.")
    assert_accessible(page)
    find(page, [(*LARGE, "Monarch"), (0.5, 0.9, "Queen")])  # the first tap moves the unnamed point

    expect(page.locator("#feedback h1")).to_have_text("You found 1 of 2")
    expect(page.locator(".region")).to_have_text(["✓ Monarch", "Queen"])
    expect(page.locator(".point.wrong")).to_have_text("✗ Queen")
    box = page.locator(".region").first.bounding_box()
    assert (box["x"], box["y"]) == pytest.approx(point_at(page, 0.1, 0.1), abs=1)
    type_keys(page, "Enter", "Enter")
    find(page, [(*LARGE, "Monarch"), (0.73, 0.69, "Queen")])  # just beside the tiny box
    find(page, [(*LARGE, "Queen")])
    find(page, [])
    expect(page.locator(".total")).to_have_text("100%")


def test_objects_are_found_by_touch_on_a_phone_zoomed_in(page, open_lesson):
    page.set_viewport_size(PHONE)
    open_lesson(taught=1, task="find")
    press(page, "Start the lesson")
    ready(page)
    touch(page, *point_at(page, *LARGE))
    expect(page.locator(".pins li")).to_have_count(1)
    press(page, "Monarch")
    whole = page.locator(".stage img").bounding_box()["width"]
    button(page, "Zoom in").click()
    assert page.locator(".stage img").bounding_box()["width"] == pytest.approx(2 * whole, abs=2)
    touch(page, *point_at(page, *TINY))
    expect(page.locator(".pins li")).to_have_count(2)
    press(page, "Queen")
    expect(button(page, "Done")).to_be_in_viewport(ratio=1)
    press(page, "Done")
    expect(page.locator("#feedback")).to_have_text("RightYou found 2 of 2")


def test_objects_are_found_by_keys_alone(page, open_lesson):
    open_lesson(taught=1, task="find")
    type_keys(page, "Enter", " ", " ", "3", "Backspace")

    def aim(x, y):
        cross = page.locator(".cross").bounding_box()
        to = point_at(page, x, y)
        for axis, goal, keys in [("x", to[0], "Left Right"), ("y", to[1], "Up Down")]:
            steps = round((goal - cross[axis] - cross["width"] / 2) / 16)
            for _ in range(abs(steps)):
                page.keyboard.press(f"Arrow{keys.split()[steps > 0]}")

    aim(0.38, 0.38)
    type_keys(page, " ", "1", "+")
    aim(*TINY)
    expect(page.locator(".cross")).to_be_in_viewport()
    type_keys(page, " ", "2", "Enter")
    expect(page.locator("#feedback")).to_have_text("RightYou found 2 of 2")


def test_marks_replace_the_spotlight_and_a_box_has_its_whole_photo(page, open_lesson):
    bundle = open_lesson(taught=1, boxed=True, guide={**GUIDE, "marks": {1: MARKS}})
    press(page, "Start the lesson")
    button(page, "Whole photo").click()
    photo = page.get_by_role("dialog").locator("img").get_attribute("src")
    expected = bundle.read_image(bundle.result.teaching_set[0].photo_url)
    assert base64.b64decode(photo.partition(",")[2]) == expected
    type_keys(page, "Escape", "0")

    notes = f"{GUIDE['images'][1]}Monarch{GUIDE['classes']['Monarch']}"
    expect(page.locator("#feedback")).to_have_text(
        f"Not sureThis is Monarch1The <b>bar</b>2Two dots{notes}"
    )
    expect(page.locator("canvas")).to_have_count(0)
    type_keys(page, "+")
    expect(page.get_by_role("dialog").locator(".region")).to_have_text(["1", "2"])


def test_on_a_phone_the_spotlight_is_wide_stays_on_enlarging_and_shows_on_white(page, tmp_path):
    bundle = make_bundle(tmp_path, taught=1)
    Image.new("RGB", (400, 300), "white").save(tmp_path / bundle.result.teaching_set[0].image_url)
    (tmp_path / "lesson.html").write_bytes(export(bundle, "html"))
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / "lesson.html").as_uri())
    type_keys(page, "Enter", "3")
    for key, area in [("Shift", ".stage"), ("+", "dialog .leaflet-pane")]:
        type_keys(page, key)
        spotlight = page.locator(f"{area} canvas")
        expect(spotlight).to_have_js_property("width", 512)
        assert spotlight.bounding_box()["width"] > 0.9 * PHONE["width"]
        shown = Image.open(io.BytesIO(spotlight.screenshot())).convert("RGB")
        assert any(red - blue > 150 for _, (red, _, blue) in shown.getcolors(1 << 24))


def test_back_asks_before_it_leaves_the_quiz(page, open_lesson):
    open_lesson(taught=1, quizzed=2)
    type_keys(page, "Enter", "1", "Enter", "Enter", "1")
    for choice in ("Stay", "Leave"):
        expect(page.locator("#position")).to_have_text("Quiz 2 of 2")
        page.wait_for_function("() => history.state?.isGuard")  # set a frame after "Stay"
        page.evaluate("history.back()")
        button(page, choice).click()
    page.wait_for_url("about:blank")


@pytest.mark.parametrize(
    ("browser_language", "exported", "spoken", "question"),
    [("pt-BR", None, "pt", "Que classe é esta?"), ("de", "ar", "ar", "ما هذه الفئة؟")],
)
def test_the_export_or_else_the_browser_chooses_the_language(
    page, tmp_path, browser_language, exported, spoken, question
):
    (tmp_path / "lesson.html").write_bytes(export(make_bundle(tmp_path), "html", exported))
    page.add_init_script(
        f"Object.defineProperty(navigator, 'languages', {{value: ['tlh', '{browser_language}']}})"
    )
    page.goto((tmp_path / "lesson.html").as_uri())
    type_keys(page, "Enter")
    expect(page.locator("html")).to_have_attribute("lang", spoken)
    expect(page.locator("h1")).to_have_text(question)
    stage, panel = (page.locator(part).bounding_box()["x"] for part in (".stage", ".panel"))
    assert (panel < stage) == (spoken == "ar")
    assert_accessible(page)
