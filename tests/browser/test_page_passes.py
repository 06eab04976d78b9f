"""The owner sets what a pass takes, enrols people, and has the last word on each pass."""

import csv

import httpx
import pytest

from rigs.pictures import COLOURS
from rigs.processes import PATIENCE
from tests.browser.author import (
    finish_session,
    finished_job,
    open_tab,
    ready_course,
    red_as_blue,
    roster_row,
    shown_job,
    take_course,
)
from tests.browser.learner import PHONE, assert_accessible, button, downloaded, expect


@pytest.fixture(scope="module")
def job(service, api):
    return finished_job(service, "for-courses", api, COLOURS, 30, guide={"title": "Tiles"})


@pytest.fixture
def course(page, service, api, job):
    """A new course, whose page is open."""
    exam = {"size": 3, "pass_mark": 0.667, "attempts": 1, "valid_days": 365}
    course = ready_course(api, job, tutor="fixed", exam=exam)
    page.goto(f"{service.url}/#/courses/{course}")
    return course


def paste_people(page, *lines):
    button(page, "Enrol a list of people").click()
    page.get_by_label("People, one on each line").fill("\r\n".join(lines))


def downloaded_rows(page, name):
    path = downloaded(page, button(page, name)).path()
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_the_page_publishes_an_open_exam_and_says_why_a_good_score_failed(page, service, api, job):
    page.goto(f"{service.url}/#/jobs/{job}/publish")
    expect(page.get_by_label("Exam questions")).to_be_hidden()
    page.get_by_label("Pass mark (%)").fill("50")
    page.get_by_label("Days that a pass lasts").fill("30")
    page.get_by_text("Critical classes: none").click()
    page.get_by_label("Critical classes").get_by_label("red").check()
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    button(page, "Publish").click()
    expect(button(page, "Create a link")).to_be_visible(timeout=PATIENCE * 1000)

    course = shown_job(page)
    assert course["exam"] == {
        **{"size": None, "pass_mark": 0.5, "class_pass_mark": None, "attempts": 3},
        **{"critical": ["red"], "valid_days": 30, "review": False},
    }
    length = "an exam of {fewest} to {most} questions".format(**course["exam_length"])
    expect(page.locator("main header")).to_contain_text(f"{length} · clearly over 50% to pass")
    take_course(api, course["id"], "Learner 1", red_as_blue)
    expect(roster_row(page, "Learner 1")).to_contain_text("but weak on red")


def test_a_pasted_table_gives_each_person_one_link_and_asks_about_namesakes(page, api, course):
    paste_people(page, "Gus Grant\tnight", "gus grant\tnight", "=1+1\tday")
    button(page, "Make the links").click()
    expect(page.get_by_role("alert")).to_contain_text("Say above each column")
    page.get_by_label("Column 1 holds").select_option("Name")
    page.get_by_label("Column 2 holds").select_option("Cohort")
    assert_accessible(page)
    button(page, "Make the links").click()
    page.get_by_label("gus grant and Gus Grant").select_option("The same person")
    button(page, "Go on").click()
    rows = downloaded_rows(page, "Download as CSV")
    button(page, "Done").click()

    roster = api.get(f"/courses/{course}/learners").json()["learners"]
    assert [(row["name"], row["cohort"]) for row in rows] == [
        ("Gus Grant", "night"),
        ("'=1+1", "day"),
    ]
    assert [row["link"] for row in rows] == [row["url"] for row in roster]
    expect(page.locator(".roster .status")).to_have_text(["Not begun"] * 2)

    paste_people(page, "GUS GRANT")
    button(page, "Make the links").click()
    page.get_by_label("who is enrolled already").select_option("The same person")
    button(page, "Go on").click()
    expect(page.get_by_role("dialog").locator("code")).to_have_text(roster[0]["url"])
    assert api.get(f"/courses/{course}/learners").json()["learners"] == roster


def test_the_owner_gives_an_attempt_revokes_a_pass_and_replaces_a_link(page, api, course):
    take_course(api, course, "Learner 1", red_as_blue)
    row = roster_row(page, "Learner 1")
    expect(page.locator("main header")).to_contain_text("66.7% to pass")
    expect(row).to_contain_text("Not passedNo attempt left66% 2 of 3")
    row.get_by_role("link").click()
    button(page, "Give an attempt").click()
    expect(page.get_by_text("They now have 1 attempt left")).to_be_visible()
    passed = take_course(api, course, "Learner 1", kind="exam")
    page.reload()
    expect(page.get_by_text("Valid until")).to_be_visible()

    button(page, "Revoke the pass").click()
    page.get_by_label("The reason").fill("Someone else answered.")
    button(page, "Revoke it").click()
    expect(page.locator(".title .status")).to_have_text("Revoked")
    assert shown_job(page)["certificate"]["revoked"] == "Someone else answered."
    button(page, "Give the pass back").click()
    expect(page.locator(".title .status")).to_have_text("Passed")

    old = shown_job(page)["url"]
    button(page, "Replace the link").click()
    expect(page.locator(".link-line code")).not_to_have_text(old)
    token = {"Authorization": f"Bearer {old.partition('#token=')[2]}"}
    assert api.get(f"/sessions/{passed['id']}", headers=token).is_client_error
    page.set_viewport_size(PHONE)
    assert_accessible(page)


def test_a_cohort_holds_for_the_roster_the_results_the_table_and_a_supervisor(page, api, course):
    take_course(api, course, "Learner 1", cohort="day")
    button(page, "Link for a cohort or a language").click()
    page.get_by_role("dialog").get_by_label("Cohort").fill("night")
    button(page, "Create the link").click()
    shared = httpx.URL(page.locator(".link-line code").inner_text()).path
    joined = api.post(f"{shared}/sessions", json={"name": "Learner 2"}).json()
    finish_session(api, joined["id"], red_as_blue)
    expect(roster_row(page, "Learner 1")).to_contain_text("Verified · day")
    expect(roster_row(page, "Learner 2")).to_contain_text("Not verified · night")

    page.get_by_label("Cohort").select_option("night (1)")
    expect(page.locator(".roster tbody a")).to_have_text(["Learner 2"])
    expect(button(page, "0 Passed")).to_be_visible()
    button(page, "Link for a supervisor").click()
    page.get_by_label("Only this cohort").fill("Day")
    button(page, "Create the link").click()
    viewers_link = page.locator(".link-line code").filter(has_text="#/view/").inner_text()
    open_tab(page, "Results")
    expect(page.get_by_text("1 learner, 0 passed")).to_be_visible()
    assert [row["name"] for row in downloaded_rows(page, "Learners CSV")] == ["Learner 2"]

    page.goto(viewers_link)
    expect(page.locator(".roster tbody a")).to_have_text(["Learner 1"])
    assert [row["name"] for row in downloaded_rows(page, "Learners CSV")] == ["Learner 1"]
    open_tab(page, "Results")
    expect(page.get_by_text("1 learner, 1 passed")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Learner 1").click()
    expect(page.get_by_text("Valid until")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    assert "token=" not in page.content()
    assert_accessible(page)

    for link in api.get(f"/courses/{course}/links").json()["links"]:
        api.delete(f"/courses/{course}/links/{link['id']}")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Ask the person who sent it")
