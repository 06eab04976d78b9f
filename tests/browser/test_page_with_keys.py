"""The web page on a service of its own, which wants a key and whose worker can be held."""

import pytest

from tests.browser.author import submit_reference, wait_for_the_set
from tests.browser.learner import assert_accessible, button, downloaded, expect
from tests.pictures import write_classes
from tests.processes import run_service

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
    expect(page.locator(".recent")).to_contain_text("No jobs yet")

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
