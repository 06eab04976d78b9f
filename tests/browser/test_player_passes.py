"""What a learner is told of a pass, and what a shared link leaves for the next person."""

import time

import pytest

from rigs.school import wrong
from tests.browser.classroom import BANK, answer, join, personal_url, publish, roster, take_exam
from tests.browser.learner import assert_accessible, button, expect, press, ready, take_lesson

pytestmark = pytest.mark.usefixtures("own_clock")


def test_an_open_exam_says_how_long_it_may_take_and_what_to_practise(page, classroom):
    course = publish(classroom, {"exam": 12}, exam={"size": None, "pass_mark": 0.667})
    page.goto(personal_url(classroom, classroom.start(course, kind="exam")))
    fewest, most = course["exam_length"]["fewest"], course["exam_length"]["most"]
    card = page.locator(".card")
    expect(card).to_contain_text(
        f"at least {fewest} questions, and there are never more than {most}"
    )
    expect(card).to_contain_text("The pass mark is 66.7%")
    take_exam(page, classroom, lambda *_: "Monarch")
    expect(page.locator(".verdict")).to_have_text("This exam: not passed")
    expect(page.locator(".standing")).to_contain_text("You have not passed the course yet.")
    expect(page.locator("section", has_text="Practise these").locator("li")).to_have_text(["Queen"])
    expect(page.locator("img")).to_have_count(0)


def test_a_failed_retest_is_told_apart_from_the_pass_which_can_be_printed(page, classroom):
    course = publish(classroom, exam={"size": 2, "valid_days": 30}, guide={"title": "Wings"})
    first = classroom.start(course, name="Ana <b>").finish()
    page.goto(personal_url(classroom, first))
    press(page, "Retest")
    take_exam(page, classroom, wrong)
    page.reload()  # with the link of the first session
    expect(page.locator(".verdict")).to_have_text("This exam: not passed")
    for words in ("You passed the course on", "This exam does not change that.", "valid until"):
        expect(page.locator(".standing")).to_contain_text(words)

    button(page, "Show the certificate").click()
    assert_accessible(page)
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert printed.split()[:8] == [
        "Certificate",
        "Ana",
        "<b>",
        "has",
        "passed",
        "the",
        "course",
        "Wings",
    ]
    assert time.strftime("%B") in printed
    assert "Print" not in printed


def test_a_revoked_pass_has_no_certificate(page, classroom):
    course = publish(classroom)
    learner = classroom.start(course).finish()
    classroom.change(course, "ana", revoke="Someone else answered.")
    page.goto(personal_url(classroom, learner))
    expect(page.locator(".standing")).to_contain_text("has been revoked.Someone else answered.")
    expect(button(page, "Show the certificate")).to_have_count(0)


def test_a_retest_uses_no_attempt_before_its_first_answer(page, classroom):
    course = publish(classroom)
    page.goto(personal_url(classroom, classroom.start(course).finish(wrong)))
    press(page, "Retest")
    press(page, "Start the exam")
    page.reload()
    expect(page.locator(".card")).to_contain_text("You have 1 attempt left")
    press(page, "Keep practising")
    take_lesson(page, BANK["classes"])
    press(page, "Retest")
    press(page, "Start the exam")
    answer(page, classroom)
    expect(page.locator("#position")).to_have_text("Exam 2 of 2")
    assert roster(classroom, course)[0]["attempts_left"] == 0


def assert_nobody_is_here(page, link):
    page.goto(link)
    expect(page.get_by_label("Your name")).to_be_visible()
    kept = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}, history.state])")
    assert "First" not in kept
    assert "token" not in kept


def test_a_shared_link_leaves_nothing_open_and_a_code_leads_back(page, classroom):
    course = publish(classroom)
    link = classroom.url + classroom.link(course)
    join(page, link, "First")
    code = page.locator(".coming-back code").inner_text()
    take_lesson(page, BANK["classes"])
    page.reload()
    expect(button(page, "Start the exam")).to_be_visible()
    assert_nobody_is_here(page.context.new_page(), link)
    assert_nobody_is_here(page, link)

    page.get_by_text("I have a return code").click()
    page.get_by_label("Your return code").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no return code of this course")
    assert_accessible(page)
    page.get_by_label("Your return code").fill(f" {code.lower()}")
    page.keyboard.press("Enter")
    expect(page.locator(".learner")).to_have_text("First")

    page.clock.fast_forward("31:00")
    expect(page.locator("h1")).to_have_text("You are signed out")
    page.reload()
    expect(page.get_by_label("Your name")).to_be_visible()
    assert [learner["answers"] for learner in roster(classroom, course)] == [2]


def test_an_own_device_remembers_until_a_sign_out_that_no_other_tab_undoes(page, classroom):
    link = classroom.url + classroom.link(publish(classroom))
    join(page, link, "First", own_device=True)
    ready(page)
    page.clock.fast_forward("31:00")
    other = page.context.new_page()
    other.goto(link)
    other.get_by_role("button", name="Go on as First").click()
    press(other, "Start the lesson")

    button(page, "Sign out").click()
    expect(page.get_by_role("dialog").locator("code")).to_be_visible()
    assert_accessible(page)
    button(page.get_by_role("dialog"), "Sign out").click()
    for tab in (page, other):
        expect(tab.locator("h1")).to_have_text("You are signed out")
    other.reload()
    expect(other.get_by_label("Your name")).to_be_visible()
    assert_nobody_is_here(page, link)


def test_someone_whom_an_earlier_release_remembered_is_offered_once(page, classroom):
    link = classroom.link(publish(classroom))
    opened = classroom.join(link, name="First").opened
    entry = {name: opened[name] for name in ("id", "token", "learner", "name", "title")}
    page.goto(classroom.url + link)
    key = f"maxgrad:learners:link:{link.rpartition('/')[2]}"
    page.evaluate("([key, entry]) => localStorage[key] = JSON.stringify([entry])", [key, entry])
    page.reload()
    button(page, "Go on as First").click()
    expect(page.locator(".coming-back code")).to_have_text(opened["return_code"])
    assert_nobody_is_here(page, classroom.url + link)


def test_an_id_in_the_link_opens_nothing_without_its_code(page, classroom):
    course = publish(classroom)
    link = f"{classroom.url}{classroom.link(course)}?learner=u-17"
    page.goto(link)
    code = page.locator(".coming-back code").inner_text()
    take_lesson(page, BANK["classes"])
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("already started with this id")
    page.get_by_label("This is my own device").check()
    page.get_by_label("Your return code").fill(code)
    page.keyboard.press("Enter")
    ready(page)
    page.goto(link)
    expect(button(page, "Start the exam")).to_be_visible()
    assert [learner["learner"] for learner in roster(classroom, course)] == ["u-17"]


def test_going_back_to_a_shared_link_finds_nobody_there(browser, classroom):
    with browser.new_context() as context:  # a test's own clock hides how a page was reached
        page = context.new_page()
        join(page, classroom.url + classroom.link(publish(classroom)), "First")
        ready(page)
        page.reload()
        expect(page.locator(".learner")).to_have_text("First")
        page.goto("about:blank")
        page.go_back()
        expect(page.get_by_label("Your name")).to_be_visible()
