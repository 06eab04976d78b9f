"""What a learner does in the player, and the checks that every screen must pass."""

import csv
import io
import time
from weakref import WeakSet

from tests.core.exports.tools import npm_file, python_module

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
WITH_OWN_CLOCK = WeakSet()  # browser contexts; see the fixture `own_clock`


def expect(subject):
    return python_module("playwright.sync_api").expect(subject)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def ready(screen):
    """Wait until the player takes input. A test with its own clock skips the player's pause."""
    context, deadline = screen.locator("html").page.context, time.monotonic() + 60
    while not screen.locator(".player[data-ready]").count():
        assert time.monotonic() < deadline, screen.locator("body").inner_text()
        if context in WITH_OWN_CLOCK and screen.locator(".player:not([aria-busy])").count():
            context.clock.fast_forward(700)
        else:
            time.sleep(0.05)


def press(screen, name):
    """Press one of the player's buttons, deliberately."""
    ready(screen)
    button(screen, name).press("Enter")


def type_keys(page, *keys):
    for key in keys:
        ready(page)
        page.keyboard.press(key)


def skip_introductions(screen):
    ready(screen)
    while screen.locator(".introduction").count():
        press(screen, "Go on")
        ready(screen)


def take_lesson(screen, labels):
    """Guess the first class each time, and see each true one in the feedback, in any order."""
    press(screen, "Start the lesson")
    told = []
    for _ in labels:
        skip_introductions(screen)
        screen.locator(".choice").first.press("Enter")
        told.append(screen.locator("#feedback h1 bdi").text_content())
        press(screen, "Next")
    assert sorted(told) == sorted(labels)


def take_quiz(screen, answers, test="quiz"):
    press(screen, f"Start the {test}")
    for answer in answers:
        press(screen, answer)
    ready(screen)


def tick(screen, names):
    """Answers a question of the task `all`."""
    ready(screen)
    for name in names:
        button(screen, name).click()
    press(screen, "Done" if names else "None of these")


def point_at(screen, x, y):
    """Where a point of the photo, in fractions of it, now lies on the screen."""
    photo = screen.locator(".stage img").bounding_box()
    return photo["x"] + x * photo["width"], photo["y"] + y * photo["height"]


def find(screen, taps):
    """Answers a question of the task `find` by mouse. A tap is x, y and a class."""
    ready(screen)
    for x, y, name in taps:
        screen.locator("html").page.mouse.click(*point_at(screen, x, y))
        button(screen, name).click()
    press(screen, "Done" if taps else "There is none")


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value


def score_table(page):
    path = downloaded(page, button(page, "Download the score as CSV")).path()
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def assert_accessible(page):
    """axe-core finds nothing serious, and nothing makes the page scroll sideways."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(npm_file("axe-core/axe.min.js").read_text(encoding="utf-8"))
    report = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
    serious = [rule for rule in report["violations"] if rule["impact"] in ("serious", "critical")]
    assert report["passes"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
