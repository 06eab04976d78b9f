"""The web page on a service of its own, which wants a key and whose worker can be held."""

import pytest

from rigs.pictures import write_classes
from rigs.processes import PATIENCE, run_service
from tests.browser.author import DESKTOP, api_of, finished_job, submit_reference, wait_for_the_set
from tests.browser.learner import (
    PHONE,
    assert_accessible,
    button,
    downloaded,
    expect,
    press,
    skip_introductions,
    take_quiz,
)

KEY = "a-long-secret-for-this-test-0123456789"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locked")
    with run_service(folder, env={"MAXGRAD_API_KEYS": f"team:{KEY}"}) as service:
        write_classes(service.data_root / "tiles")
        yield service


def give_key(page, key):
    page.get_by_label("API key").fill(key)
    button(page, "Continue").click()


def test_the_page_asks_for_a_key_and_then_uses_it_for_everything(page, locked):
    page.goto(locked.url)
    give_key(page, "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("That key was not accepted")
    assert_accessible(page)
    give_key(page, KEY)
    expect(page.locator(".recent")).to_contain_text("No lessons yet")

    submit_reference(page, locked.data_root / "tiles")
    wait_for_the_set(page)
    page.reload()
    expect(page.locator(".gallery img").first).not_to_have_js_property("naturalWidth", 0)
    table = downloaded(page, page.locator(".downloads [value=csv]")).path()
    assert table.read_text(encoding="utf-8-sig").startswith("rank,")
    expect(page.locator("pre")).to_contain_text("Bearer $MAXGRAD_API_KEY")
    assert KEY not in page.content() + page.url + page.evaluate("JSON.stringify(localStorage)")

    button(page, "Forget key").click()
    button(page, "Cancel").click()
    expect(page.get_by_role("alert")).to_have_text("This service needs an API key.")


def test_forgetting_the_key_signs_every_tab_out_and_one_can_sign_in_again(page, locked):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"{locked.url}/#/courses")
        give_key(tab, KEY)
        expect(button(tab, "Forget key")).to_be_visible()

    button(page, "Forget key").click()
    expect(other.get_by_role("dialog")).to_contain_text("This service needs a key")
    assert KEY not in other.evaluate("JSON.stringify([sessionStorage, localStorage])")

    button(other, "Cancel").click()
    expect(other.get_by_role("alert")).to_have_text("This service needs an API key.")
    button(other, "Sign in").click()
    give_key(other, KEY)
    expect(other.get_by_role("alert")).to_have_count(0)
    other.reload()
    expect(button(other, "Forget key")).to_be_visible()


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_published_lesson_is_taken_by_link_and_its_learner_is_on_the_roster(page, locked, size):
    page.set_viewport_size(size)
    page.goto(f"{locked.url}/#/jobs/{finished_job(locked, 'course', api_of(locked, KEY))}")
    give_key(page, KEY)
    page.get_by_role("link", name="Publish as a course").click()
    page.get_by_label("Title").fill("Tile colours")
    page.get_by_role("textbox", name="red").fill("Like a tomato.")
    page.get_by_label("Length").select_option("A fixed number of questions")
    page.get_by_label("Exam questions").fill("4")
    page.get_by_label("Pass mark (%)").fill("50")
    page.get_by_text("More options").click()
    page.get_by_label("Most practice images").fill("2")
    assert_accessible(page)
    button(page, "Publish").click()
    button(page, "Create a link").click(timeout=PATIENCE * 1000)
    expect(page.locator("h1")).to_have_text("Tile colours")
    expect(page.get_by_text("only on the computer that runs maxgrad")).to_be_visible()
    link = page.locator(".link-line code").inner_text()

    with page.context.browser.new_context(viewport=size, reduced_motion="reduce") as keyless:
        learner = keyless.new_page()
        learner.goto(link)
        learner.get_by_label("Your name").fill("Learner 1")
        button(learner, "Start").click()
        expect(learner.locator("body")).to_contain_text("Like a tomato.")
        press(learner, "Start the lesson")
        for _ in range(2):
            skip_introductions(learner)
            press(learner, "red")
            press(learner, "Next")
        take_quiz(learner, ["red"] * 4, "exam")  # half of a balanced exam

    row = page.get_by_role("row").filter(has_text="Learner 1")
    expect(row).to_contain_text("Passed")
    expect(row).to_contain_text("50% 2 of 4")
    assert_accessible(page)
    table = downloaded(page, button(page, "Learners CSV")).path()
    assert "Learner 1" in table.read_text(encoding="utf-8-sig")
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".gallery img").first).to_be_attached()
    page.locator(".gallery img").first.scroll_into_view_if_needed()
    expect(page.locator(".gallery img").first).not_to_have_js_property("naturalWidth", 0)
    assert_accessible(page)


def test_a_waiting_job_outlasts_an_outage_and_can_be_canceled_and_run_again(page, locked):
    page.goto(locked.url)
    give_key(page, KEY)
    [worker] = locked.children("worker")
    worker.suspend()
    try:
        submit_reference(page, locked.data_root / "tiles")
        expect(page.locator("[aria-current=step]")).to_have_text("Waiting for a worker")
        assert_accessible(page)
        page.context.set_offline(True)
        expect(page.locator("main")).to_contain_text("This page keeps trying")
        page.context.set_offline(False)
        expect(page.locator("main")).not_to_contain_text("This page keeps trying")
        button(page, "Cancel").click()
        expect(page.locator("h1")).to_have_text("This job was canceled")
    finally:
        worker.resume()
    button(page, "Run it again").click()
    wait_for_the_set(page)
