"""The player, as the `html` export opened from a disk with the network off."""

import re

import pytest

from maxgrad.exports import export
from tests.browser.learner import (
    PHONE,
    assert_accessible,
    button,
    expect,
    score_table,
    take_lesson,
    take_quiz,
)
from tests.core.exports.bundles import AWKWARD, HOSTILE, PLAIN, make_bundle


@pytest.fixture
def open_lesson(page, tmp_path):
    def open_(*classes, **shape):
        bundle = make_bundle(tmp_path, *classes, **shape)
        (tmp_path / "lesson.html").write_bytes(export(bundle, "html"))
        page.context.set_offline(True)
        page.goto((tmp_path / "lesson.html").as_uri())

    return open_


def test_keys_alone_lead_to_the_score_by_class(page, open_lesson):
    open_lesson(taught=2, quizzed=4)
    for key in ["Enter", "1", "Enter", "9", "3", "Enter"]:  # there is no ninth class
        page.keyboard.press(key)
    expect(page.locator("main")).to_contain_text("You guessed 1 of 2")
    for key in ["Enter", "1", "2", "3"]:
        page.keyboard.press(key)
        expect(page.locator("h1")).to_have_text("Which class is this?")  # and no feedback
    page.keyboard.press("2")

    expect(page.locator("h1")).to_have_text("You got 3 of 4 right")
    assert score_table(page) == [
        ["class", "right", "asked", "percent"],
        ["Monarch", "1", "2", "50"],
        ["Queen", "1", "1", "100"],
        ["Viceroy", "1", "1", "100"],
    ]


def test_feedback_shows_the_look_alike_and_a_heat_map_that_fits_and_toggles(page, open_lesson):
    open_lesson()
    button(page, "Start the lesson").click()
    assert not re.search("|".join(PLAIN), page.locator(".stage").inner_html())
    expect(page.locator(".stage img")).to_have_count(1)
    button(page, "Viceroy").click()

    expect(page.locator("#feedback")).to_contain_text("Not quiteThis is MonarchYou chose Viceroy.")
    expect(page.locator("figure").last).to_have_text("Look-alikeQueen")
    picture, heatmap = page.locator("figure").first.locator("img").all()
    expect(heatmap).to_have_css("opacity", "1")
    box = heatmap.bounding_box()
    shape = picture.evaluate("image => image.naturalWidth / image.naturalHeight")
    assert box == picture.bounding_box()
    assert box["width"] / box["height"] == pytest.approx(shape, rel=0.01)
    page.keyboard.press("h")
    expect(heatmap).to_have_css("opacity", "0")


def test_a_reload_keeps_the_place_and_a_damaged_place_starts_again(page, open_lesson):
    open_lesson(taught=1, quizzed=2)
    for keys, shown in [
        (["Enter", "2"], "You chose Queen"),
        (["Enter", "Enter", "1"], "Quiz 2 of 2"),
        (["2"], "You got 2 of 2 right"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        page.reload()
        expect(page.locator("main")).to_contain_text(shown)

    page.evaluate("localStorage[localStorage.key(0)] += '000'")
    page.reload()
    expect(button(page, "Start the lesson")).to_be_visible()


def test_a_held_key_or_a_double_click_answers_once(page, open_lesson):
    open_lesson(taught=1)
    take_lesson(page, ["Monarch"])
    take_quiz(page, [])
    for _ in range(3):
        page.keyboard.down("1")
    button(page, "Queen").dblclick()
    expect(page.locator("#position")).to_have_text("Quiz 3 of 4")


def test_a_lesson_may_lack_explanations_and_a_quiz(page, open_lesson):
    open_lesson(taught=2, quizzed=0, explained=False)
    take_lesson(page, PLAIN[:2])
    expect(page.locator("main")).to_contain_text(
        "You guessed 1 of 2 images. This lesson has no quiz"
    )
    button(page, "Start again").click()
    expect(button(page, "Start the lesson")).to_be_visible()


def test_class_names_stay_text(page, open_lesson):
    names = HOSTILE + AWKWARD
    open_lesson(names, taught=10, quizzed=10)
    expect(page.locator(".tags li")).to_have_text(names)
    take_lesson(page, names)
    take_quiz(page, names)

    expect(page.locator("th")).to_have_text(names)
    saved = [f"'{name}" if name[0] in "=-@" else name for name in names]
    assert [row[0] for row in score_table(page)[1:]] == saved


def test_thirty_classes_work_on_a_phone(page, open_lesson):
    page.set_viewport_size(PHONE)
    open_lesson([f"Species {n}" for n in range(1, 31)])
    button(page, "Start the lesson").click()
    assert_accessible(page)
    button(page, "Species 30").scroll_into_view_if_needed()
    expect(page.locator(".stage img")).to_be_in_viewport(ratio=0.99)
    assert button(page, "Species 30").bounding_box()["height"] >= 44

    button(page, "Species 30").click()
    expect(button(page, "Next")).to_be_in_viewport(ratio=1)
    button(page, "Next").click()
    page.get_by_label("Find a class").press_sequentially("species 2")
    expect(page.locator(".choice:visible")).to_have_count(11)
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("RightThis is Species 2")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible(page, open_lesson, scheme):
    page.emulate_media(color_scheme=scheme)
    open_lesson(taught=2, quizzed=1)
    for keys in [[], ["Enter"], ["1"], ["Enter", "1"], ["Enter"], ["Enter", "2"]]:
        for key in keys:
            page.keyboard.press(key)
        assert_accessible(page)
    expect(page.locator("h1")).to_have_text("You got 0 of 1 right")
