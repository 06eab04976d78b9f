"""What a learner does in the player, and the checks that every screen must pass."""

import csv
import io

from tests.core.exports.tools import npm_file, python_module

PHONE = {"width": 360, "height": 640}


def expect(subject):
    return python_module("playwright.sync_api").expect(subject)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def take_lesson(page, labels):
    """Guess the first class each time, and see each true one in the feedback."""
    button(page, "Start the lesson").click()
    for label in labels:
        page.locator(".choice").first.press("Enter")
        expect(page.locator("h1")).to_have_text(f"This is {label}")
        page.locator(".primary").press("Enter")


def take_quiz(page, answers):
    button(page, "Start the quiz").click()
    for answer in answers:
        button(page, answer).press("Enter")


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value


def score_table(page):
    path = downloaded(page, button(page, "Download the score as CSV")).path()
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def assert_accessible(page):
    """axe-core finds nothing serious, and nothing makes the page scroll sideways."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(npm_file("axe-core/axe.min.js").read_text(encoding="utf-8"))
    report = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
    serious = [rule for rule in report["violations"] if rule["impact"] in ("serious", "critical")]
    assert report["passes"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
