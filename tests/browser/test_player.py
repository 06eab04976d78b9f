"""The player, as the `html` export opened from a disk with the network off."""

import io
import re
import zipfile

import pytest
from PIL import Image

from maxgrad.exports import export
from rigs.bundles import AWKWARD, GUIDE, HOSTILE, PLAIN, make_bundle, shown_picture
from tests.browser.learner import (
    PHONE,
    SIDEWAYS,
    assert_accessible,
    button,
    expect,
    press,
    ready,
    score_table,
    take_lesson,
    take_quiz,
    type_keys,
)

pytestmark = pytest.mark.usefixtures("own_clock")


def test_keys_alone_lead_to_the_score_and_a_table_of_every_answer(page, open_lesson):
    open_lesson(taught=2, quizzed=4, guide={"title": "Wings"})
    page.get_by_label("Your name").fill("=Zoë")
    type_keys(page, "Enter", "1", "Enter", "9", "3", "Enter")  # there is no ninth class
    expect(page.locator("main")).to_contain_text("You guessed 1 of 2")
    for key in ["Enter", "1", "2", "3"]:
        type_keys(page, key)
        expect(page.locator("h1")).to_have_text("Which class is this?")  # and no feedback
    type_keys(page, "2")

    expect(page.locator("h1")).to_have_text("You got 3 of 4 right")
    expect(page.locator("tr")).to_have_text(["Monarch1 of 2", "Queen1 of 1", "Viceroy1 of 1"])
    rows = score_table(page)
    assert [(row["part"], row["class"], row["answer"], row["correct"]) for row in rows] == [
        ("practice", "Monarch", "Monarch", "1"),
        ("practice", "Queen", "Viceroy", "0"),
        *[("quiz", name, name, "1") for name in PLAIN],
        ("quiz", "Monarch", "Queen", "0"),
    ]
    assert {(row["name"], row["lesson"][:5], row["quiz_percent"]) for row in rows} == {
        ("'=Zoë", "Wings", "75")
    }
    assert re.fullmatch(r"20\d\d-\d\d-\d\dT[\d:]{8}Z", rows[0]["date"])


def test_a_mistake_is_shown_beside_the_class_that_was_chosen(page, open_lesson):
    bundle = open_lesson(taught=3)
    press(page, "Start the lesson")
    assert not re.search("|".join(PLAIN), page.locator(".stage").inner_html())
    expect(page.locator(".stage img")).to_have_count(1)
    press(page, "Viceroy")  # while the model expects the mistake Queen

    expect(page.locator("#feedback")).to_have_text("Not quiteThis is MonarchYou chose Viceroy.")
    expect(page.locator("figure").last).to_have_text("What you choseViceroy")
    source = page.locator("figure img").last.get_attribute("src")
    assert shown_picture(bundle, source).label == "Viceroy"
    press(page, "Next")
    press(page, "Queen")
    expect(page.locator("#feedback")).to_have_text("RightThis is Queen")
    expect(page.locator("figure")).to_have_count(1)


def test_the_chosen_classes_note_shows_though_the_lesson_has_no_picture_of_it(page, open_lesson):
    open_lesson(taught=1, guide=GUIDE)
    type_keys(page, "Enter", "3")
    expect(page.locator(".chosen")).to_have_text(f"You chose Viceroy.{GUIDE['classes']['Viceroy']}")
    expect(page.locator("figure")).to_have_count(1)

    page.set_viewport_size(SIDEWAYS)
    for part in (".verdict", ".legend", ".primary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_spotlight_keeps_true_colours_on_the_heat_and_dims_the_rest(page, open_lesson):
    bundle = open_lesson(taught=1)
    type_keys(page, "Enter", "1")
    expect(page.get_by_text("where the model looked")).to_be_visible()
    picture, veil = page.locator(".stage img"), page.locator(".stage canvas")
    expect(veil).to_have_js_property("width", 512)
    box = veil.bounding_box()
    shape = picture.evaluate("image => image.naturalWidth / image.naturalHeight")
    assert box == picture.bounding_box()
    assert box["width"] / box["height"] == pytest.approx(shape, rel=0.01)

    heatmap = Image.open(io.BytesIO(bundle.read_image(bundle.result.teaching_set[0].heatmap_url)))
    left, top, right, bottom = heatmap.getbbox()
    hot, cold = ((left + right) // 2, (top + bottom) // 2), (29, 2)
    lit = Image.open(io.BytesIO(picture.screenshot())).convert("RGB").resize((32, 32))
    page.keyboard.press("h")
    expect(veil).to_have_css("opacity", "0")
    true = Image.open(io.BytesIO(picture.screenshot())).convert("RGB").resize((32, 32))
    assert lit.getpixel(hot) == pytest.approx(true.getpixel(hot), abs=4)
    assert lit.getpixel(cold) == pytest.approx([0.65 * c for c in true.getpixel(cold)], abs=10)


def test_the_guide_is_read_first_and_in_practice_but_not_in_the_quiz(page, open_lesson):
    bundle = open_lesson(taught=3, guide=GUIDE)
    expect(page.locator("h1")).to_have_text(GUIDE["title"])
    assert page.title() == GUIDE["title"]
    assert GUIDE["introduction"] in page.locator("main").inner_text()
    for name in PLAIN:
        example = page.get_by_alt_text(f"An example of {name}").get_attribute("src")
        assert shown_picture(bundle, example).label == name

    type_keys(page, "Enter", "?")
    expect(page.get_by_role("dialog")).to_contain_text(GUIDE["classes"]["Viceroy"])
    type_keys(page, "1", "Escape", "3")  # a key in the dialog answers nothing
    for note in (GUIDE["images"][1], *GUIDE["classes"].values()):
        expect(page.locator("#feedback")).to_contain_text(note)
    type_keys(page, "Enter", "1", "Enter", "1", "Enter", "Enter")
    expect(page.locator("#position")).to_have_text("Quiz 1 of 4")
    expect(button(page, "Guide")).to_have_count(0)


def test_practice_leaves_the_rounds_and_keeps_each_classes_order(page, open_lesson):
    bundle = open_lesson(PLAIN[:2], taught=10, quizzed=0)
    orders = []
    for start in (["Start the lesson"], ["More practice", "Start the lesson"]):
        for name in start:
            press(page, name)
        orders.append(shown := [])
        for _ in range(10):
            ready(page)
            shown.append(shown_picture(bundle, page.locator(".stage img").get_attribute("src")))
            type_keys(page, "1", "Enter")
        for name in PLAIN[:2]:
            taught = [item for item in bundle.result.teaching_set if item.label == name]
            assert [item for item in shown if item.label == name] == taught
    assert orders[0] != orders[1]
    labels = [item.label for order in orders for item in order]
    assert any(a == b for a, b in zip(labels[::2], labels[1::2], strict=True))


def test_the_last_screen_tells_every_class_and_what_is_still_confused(page, open_lesson):
    open_lesson([*PLAIN, "Soldier"], taught=1, quizzed=3)
    take_lesson(page, ["Monarch"])
    take_quiz(page, ["Monarch", "Viceroy", "Viceroy"])
    expect(page.locator("tr").last).to_have_text("SoldierNot asked")
    expect(page.locator("section")).to_have_text(
        [
            "MasteredMonarch",
            "Still learningQueenViceroySoldier",
            "Still confusedYou took Queen for Viceroy",
        ]
    )


def test_a_second_learner_is_asked_and_each_keeps_a_place(page, open_lesson):
    open_lesson(taught=1, quizzed=2)
    page.get_by_label("Your name").fill("First")
    take_lesson(page, ["Monarch"])
    take_quiz(page, ["Monarch"])
    page.reload()
    assert_accessible(page)
    button(page, "Start as someone else").click()
    page.get_by_label("Your name").fill("Second")
    take_lesson(page, ["Monarch"])

    for name, shown in [("First", "Quiz 2 of 2"), ("Second", "Now the quiz")]:
        page.reload()
        page.get_by_role("button", name=f"Go on as {name}").click()
        expect(page.locator("main")).to_contain_text(shown)


def test_a_damaged_place_starts_again_and_one_of_version_1_goes_on(page, open_lesson):
    open_lesson(taught=1, quizzed=2)
    type_keys(page, "Enter", "2")
    page.evaluate("k => localStorage[k] = localStorage[k].replace('full', 'x')", stored_key(page))
    page.reload()
    expect(button(page, "Start the lesson")).to_be_visible()

    lesson = stored_key(page).rsplit(":", 1)[1]
    page.evaluate(f"localStorage['maxgrad:place:{lesson}'] = '1;{lesson};score;0;;1;000002'")
    page.reload()
    button(page, "Go on").click()
    expect(page.locator("h1")).to_have_text("You got 1 of 2 right")


def stored_key(page):
    return page.evaluate("localStorage.key(0)")


def test_a_finished_score_outlives_a_stale_tab_a_retest_and_a_refresher(page, open_lesson):
    open_lesson(taught=1, quizzed=1)
    take_lesson(page, ["Monarch"])
    stale = page.context.new_page()
    stale.goto(page.url)
    stale.get_by_role("button", name="Go on").click()
    press(stale, "Start the quiz")
    take_quiz(page, ["Monarch"])
    stale.wait_for_function("() => localStorage[localStorage.key(0)].includes(',0,0\"')")
    press(stale, "Queen")
    expect(stale.get_by_role("alert")).to_contain_text("another window")
    expect(stale.locator("h1")).to_have_text("You got 1 of 1 right")

    press(page, "Retest")
    take_quiz(page, ["Queen"])
    expect(page.locator("main")).to_contain_text("Your earlier scores: 100%")
    press(page, "Refresher")
    take_lesson(page, ["Monarch"])
    take_quiz(page, ["Monarch"])
    scores = {row["session"]: row["quiz_percent"] for row in score_table(page)}
    assert scores == {"1": "100", "2": "0", "3": "100"}


def test_a_held_or_doubled_key_and_a_slow_double_tap_answer_once(page, open_lesson):
    open_lesson(taught=1, quizzed=5)
    take_lesson(page, ["Monarch"])
    take_quiz(page, [])
    for _ in range(3):
        ready(page)
        page.keyboard.down("1")
    page.keyboard.up("1")
    expect(page.locator("#position")).to_have_text("Quiz 2 of 5")

    ready(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    box = button(page, "Queen").bounding_box()
    for place, act in enumerate(
        [lambda: page.keyboard.press("2"), lambda: page.mouse.click(box["x"] + 9, box["y"] + 9)], 3
    ):
        ready(page)
        act()
        expect(page.locator(".stage img")).not_to_have_js_property("naturalWidth", 0)
        page.clock.run_for(600)
        act()
        expect(page.locator("#position")).to_have_text(f"Quiz {place} of 5")


@pytest.mark.parametrize("count", [3, 12])
def test_a_digit_inside_a_typed_name_answers_nothing(page, open_lesson, count):
    open_lesson([f"rose {n}" for n in range(1, count + 1)])
    type_keys(page, "Enter")
    ready(page)
    page.keyboard.type("rose 10")
    expect(page.locator("h1")).to_have_text("Which class is this?")
    expect(page.locator(".choice:visible")).to_have_count(1 if count == 12 else 3)


def test_search_ignores_accents_and_word_order_and_never_guesses(page, open_lesson):
    names = ["Łąka biała", "Æble", "Straße", "crème_brûlée", *[f"Rose {n}" for n in range(2, 23)]]
    open_lesson(names)
    press(page, "Start the lesson")
    search = page.get_by_label("Find a class")
    for typed, name in zip(["biala laka", "aeb", "STRASSE", "brulee creme"], names, strict=False):
        search.fill(typed)
        expect(page.locator(".choice:visible")).to_have_text([name])
    search.fill("rose 1")
    type_keys(page, "Enter")
    expect(page.get_by_role("status")).to_have_text("11 classes match. Choose one.")
    search.fill("rose 2")  # one of five that match, but the whole of its name
    type_keys(page, "Enter")
    expect(page.locator("#feedback")).to_contain_text("You chose Rose 2.")


def test_an_image_that_fails_is_retried_and_cannot_be_answered_unseen(page, tmp_path):
    package = export(make_bundle(tmp_path / "bundle", taught=1), "scorm")
    zipfile.ZipFile(io.BytesIO(package)).extractall(tmp_path)
    (tmp_path / "images").rename(tmp_path / "away")
    page.goto((tmp_path / "index.html").as_uri())
    press(page, "Start the lesson")
    expect(page.locator(".stage")).to_have_text("This image did not load. Trying again…")
    page.clock.fast_forward(5000)
    page.keyboard.press("1")
    expect(page.locator("h1")).to_have_text("Which class is this?")

    (tmp_path / "away").rename(tmp_path / "images")
    press(page, "Monarch")
    expect(page.locator("#feedback")).to_contain_text("Right")


def test_a_photo_is_zoomed_and_panned_by_keys_mouse_and_touch(page, open_lesson):
    open_lesson()
    type_keys(page, "Enter", "+")
    photo = page.get_by_role("dialog").get_by_alt_text("The image to classify")
    expect(photo).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)

    def changes(measure, act):
        before = photo.bounding_box()[measure]
        act()
        script = "([photo, m, before]) => Math.abs(photo.getBoundingClientRect()[m] - before) > 30"
        page.wait_for_function(script, arg=[photo.element_handle(), measure, before])
        return photo.bounding_box()[measure] - before

    def drag():
        page.mouse.down()
        page.mouse.move(600, 500, steps=4)
        page.mouse.up()

    def pinch():
        touch = page.context.new_cdp_session(page)
        for kind, apart in [("touchStart", 200), ("touchMove", 150), ("touchMove", 80)]:
            points = [{"x": 600 + side * apart, "y": 400, "id": side + 1} for side in (-1, 1)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.mouse.move(600, 400)
    assert changes("width", lambda: page.keyboard.press("+")) > 0
    assert changes("width", lambda: page.mouse.wheel(0, -200)) > 0
    assert changes("x", lambda: page.keyboard.press("ArrowLeft")) > 0
    assert changes("y", drag) > 0
    assert changes("width", pinch) < 0
    page.keyboard.press("Escape")
    type_keys(page, "1")
    expect(page.locator("#feedback")).to_be_visible()


def test_browser_zoom_does_not_shrink_the_photo(page, open_lesson):
    open_lesson()
    press(page, "Start the lesson")
    sizes = []
    for zoom in (1, 1.5, 2):
        page.set_viewport_size({"width": round(1280 / zoom), "height": round(800 / zoom)})
        sizes.append(page.locator(".stage img").bounding_box()["height"] * zoom)
    assert min(sizes) > 0.98 * sizes[0] > 544


def test_a_lesson_may_lack_explanations_and_a_quiz(page, open_lesson):
    open_lesson(taught=2, quizzed=0, explained=False)
    take_lesson(page, PLAIN[:2])
    expect(page.locator("main")).to_contain_text("You guessed 1 of 2 images.")
    expect(page.locator(".next button")).to_have_text(["More practice"])
    button(page, "Start as someone else").click()
    expect(button(page, "Start the lesson")).to_be_visible()


def test_class_names_stay_text(page, open_lesson):
    names = HOSTILE + AWKWARD
    open_lesson(names, taught=10, quizzed=10)
    expect(page.locator(".examples li")).to_have_text(names)
    take_lesson(page, names)
    take_quiz(page, names)

    expect(page.locator("th")).to_have_text(names)
    saved = [f"'{name}" if name[0] in "=-@" else name for name in names]
    assert [row["class"] for row in score_table(page)] == saved * 2


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_thirty_classes_work_on_a_phone(page, open_lesson, size):
    page.set_viewport_size(size)
    notes = {"Species 1": "A long note. " * 60}
    open_lesson([f"Species {n}" for n in range(1, 31)], guide={"classes": notes})
    press(page, "Start the lesson")
    ready(page)
    assert_accessible(page)
    button(page, "Species 30").scroll_into_view_if_needed()
    expect(page.locator(".stage img")).to_be_in_viewport(ratio=0.99)
    assert button(page, "Species 30").bounding_box()["height"] >= 44

    button(page, "Species 30").click()
    for part in (page.locator(".verdict"), page.locator("h1"), button(page, "Next")):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_is_accessible(page, open_lesson, scheme):
    page.emulate_media(color_scheme=scheme)
    open_lesson(taught=2, quizzed=1, guide=GUIDE)
    for keys in [[], ["Enter"], ["?"], ["Escape", "1"], ["Enter", "1"], ["Enter"], ["Enter", "2"]]:
        type_keys(page, *keys)
        ready(page)
        assert_accessible(page)
    expect(page.locator("h1")).to_have_text("You got 0 of 1 right")
