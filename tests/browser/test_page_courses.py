"""The owner's pages of a course and of a study, with scripted learners."""

import re

import pytest

from rigs.pictures import COLOURS
from rigs.processes import PATIENCE
from tests.browser.author import (
    finished_job,
    follow,
    open_tab,
    ready_course,
    red_as_blue,
    shown_job,
    take_course,
)
from tests.browser.learner import PHONE, assert_accessible, button, downloaded, expect

MARKUP = "<img src=x onerror=alert(1)>"
RULES = {"tutor": "fixed", "exam": {"size": 6, "pass_mark": 0.8}}


@pytest.fixture(scope="module")
def job(service, api):
    return finished_job(service, "for-courses", api, COLOURS, 30, guide={"title": "Tiles"})


@pytest.fixture
def course(page, service, api, job):
    """A new course, whose page is open."""
    course = ready_course(api, job, **RULES)
    page.goto(f"{service.url}/#/courses/{course}")
    return course


def test_a_link_is_copied_and_revoked(page, api, course):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Create a link").click()
    button(page, "Copy link").click()
    expect(button(page, "Copied")).to_be_visible()
    [link] = api.get(f"/courses/{course}/links").json()["links"]
    assert page.evaluate("navigator.clipboard.readText()") == link["url"]
    page.get_by_text("only on the computer that runs maxgrad").click()
    expect(page.get_by_text(link["warnings"][0]["detail"])).to_be_visible()

    button(page, "Revoke").click()
    expect(button(page, "Create a link")).to_be_focused()
    assert api.get(f"/courses/{course}/links").json()["links"] == []


def test_a_warning_on_the_rules_moves_to_the_settings_once_someone_starts(page, service, api, job):
    course = ready_course(api, job, tutor="fixed", exam={"size": 60})
    page.goto(f"{service.url}/#/courses/{course}")
    warning = page.get_by_text("Only 1 of the 3 attempts")
    expect(warning).to_contain_text("“Exam questions”")
    api.post(f"/courses/{course}/sessions", json={"learner": "Learner 1"})
    page.reload()
    expect(page.get_by_role("link", name="Learner 1")).to_be_visible()
    expect(warning).to_have_count(0)
    open_tab(page, "Settings")
    expect(warning).to_be_visible()


def test_the_roster_refreshes_pages_and_filters_and_keeps_the_focus(page, api, course):
    expect(page.get_by_text("Nobody yet")).to_be_visible()
    take_course(api, course, MARKUP, red_as_blue)
    rows = page.locator(".roster tbody tr")
    expect(rows.first).to_contain_text("Not passed")
    expect(rows.first).to_contain_text("red taken for blue")
    page.get_by_role("link", name=MARKUP).focus()
    for number in range(52):
        api.post(f"/courses/{course}/sessions", json={"learner": f"Learner {number}"})
    expect(rows).to_have_count(50)
    expect(page.get_by_role("link", name=MARKUP)).to_be_focused()

    button(page, "Show more learners").click()
    expect(rows).to_have_count(53)
    button(page, "1 Not passed").click()
    expect(rows.locator("th a")).to_have_text([MARKUP])


def test_a_learner_gets_more_practice_a_retest_and_a_refresher_and_is_erased(page, api, course):
    name = "shift/Learner 1 #?%"
    take_course(api, course, name, red_as_blue)
    page.get_by_role("link", name=name).click()
    expect(page.locator(".big-figure")).to_have_text("66%")
    expect(page.get_by_label("Still confuses")).to_have_text("red taken for blue")
    page.set_viewport_size(PHONE)
    assert_accessible(page)

    for words, kind in [("More practice", "practice"), ("Retest", "exam"), ("Refresher", "full")]:
        button(page, words).click()
        expect(page.get_by_text(f"{words} is ready")).to_be_visible()
        assert shown_job(page)["sessions"][-1]["kind"] == kind
    expect(page.locator(".link-line code")).to_have_text(shown_job(page)["url"])

    button(page, "Erase this learner").click()
    expect(page.get_by_text("Nobody yet")).to_be_visible()


def test_results_show_the_confusions_the_curve_and_the_missed_images(page, api, course):
    take_course(api, course, "Learner 1", red_as_blue)
    open_tab(page, "Results")
    cells = page.locator(".matrix tbody td")
    expect(cells).to_have_text(["100%", "", "", "", "100%", "", "100%", "", ""])
    expect(page.locator(".curve .taught circle")).to_have_count(4)
    missed = page.get_by_label("Most-missed images").locator(".label")
    assert set(missed.all_inner_texts()) == {"red"}
    answers = downloaded(page, button(page, "Answers CSV")).path()
    assert len(answers.read_text(encoding="utf-8-sig").splitlines()) == 1 + 4 + 6
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    assert_accessible(page)


def test_of_many_classes_the_matrix_shows_the_most_confused(page, api, course):
    report = api.get(f"/courses/{course}/report").json()
    counts = {"asked": 10, "right": 6, "exam_asked": 0, "exam_right": 0}
    report["classes"] = [{"label": f"class {n}", **counts} for n in range(200)]
    report["confusions"] = [
        {"label": f"class {n}", "answer": f"class {n - 1}", "count": 3} for n in range(199, 0, -2)
    ]
    page.route("**/report", lambda route: route.fulfill(json=report))
    page.set_viewport_size(PHONE)
    open_tab(page, "Results")

    rows = page.locator(".matrix tbody tr")
    expect(rows.locator("th")).to_have_text([f"class {n}" for n in range(199, 187, -1)])
    expect(rows.first.locator("td")).to_have_text(["60%", "30%", *[""] * 10, "10%"])
    assert_accessible(page)


def test_a_label_that_learners_dispute_is_corrected_on_the_lessons_page_too(
    page, service, api, job
):
    course = ready_course(api, job, tutor="fixed", exam={"size": 3})
    doubted = api.get(f"/jobs/{job}").json()["result"]["teaching_set"][0]
    other = next(colour for colour in COLOURS if colour != doubted["label"])
    for number in range(5):
        take_course(
            api,
            course,
            f"Learner {number}",
            lambda label, id: other if id == doubted["id"] else label,
        )
    page.goto(f"{service.url}/#/courses/{course}/results")
    disputed = page.get_by_label("Labels that learners dispute")
    expect(disputed).to_contain_text(f"5 of 5 say {other}")
    button(disputed, f"Correct the label: {doubted['id']}").click()
    expect(page.get_by_label("Its right class")).to_have_value(other)

    page.goto(f"{service.url}/#/jobs/{job}")
    expect(page.get_by_role("heading", name="Published as")).to_be_visible()
    button(disputed, f"Change to {other}").click()
    follow(page, button(page, "Apply changes"))
    assert shown_job(page)["request"]["dataset"]["relabel"] == {doubted["id"]: other}


def test_a_course_is_renamed_closed_reopened_listed_and_deleted(page, api, course):
    open_tab(page, "Guide")
    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("green", exact=True).fill("Like grass.")
    button(page, "Save the guide").click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert api.get(f"/courses/{course}").json()["guide"]["classes"] == {"green": "Like grass."}
    assert_accessible(page)

    open_tab(page, "Settings")
    for words, status, shown in [("Close", "closed", "Closed"), ("Reopen", "ready", "Open")]:
        button(page, f"{words} the course").click()
        expect(page.locator(".status")).to_have_text(shown)
        assert api.get(f"/courses/{course}").json()["status"] == status
    assert_accessible(page)

    page.get_by_role("link", name="Courses").click()
    expect(page.locator(".rows a").first).to_contain_text(MARKUP)
    assert_accessible(page)
    page.go_back()
    button(page, "Delete the course").click()
    expect(page.locator("h1")).to_have_text("Courses")
    assert api.get(f"/courses/{course}").status_code == 404


def test_a_study_is_set_up_and_its_report_names_no_winner_without_cause(page, service, api, job):
    page.goto(f"{service.url}/#/jobs/{job}/publish")
    page.get_by_role("link", name="set up a study").click()
    expect(page.locator(".big-answer")).to_have_text("76 people an arm, 152 in all")
    page.get_by_label("Difference to detect").fill("5")
    button(page, "Add an arm").click()
    expect(page.locator(".big-answer")).to_have_text("304 people an arm, 912 in all")
    button(page, "Remove this arm").nth(1).click()
    page.get_by_label("Exam questions").fill("6")
    page.get_by_label("Consent text").fill("We record your answers.")
    page.get_by_label("Completion code").fill("C0DE")
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    button(page, "Start the study").click()
    expect(button(page, "Create a link")).to_be_visible(timeout=PATIENCE * 1000)

    course = shown_job(page)
    study = course["study"]
    assert course["exam"]["pass_mark"] == 0
    assert (study["consent"], study["completion_code"]) == ("We record your answers.", "C0DE")
    assert [(arm["tutor"], arm["feedback"]) for arm in study["arms"]] == [
        ("fixed", "label"),
        ("random", "label"),
    ]
    for number in range(8):
        answer = red_as_blue if number % 3 else lambda label, image: label
        take_course(api, course["id"], f"Learner {number}", answer, consent=True)
    request = {"learner": "Learner 9", "consent": True}
    quitter = api.post(f"/courses/{course['id']}/sessions", json=request).json()
    api.post(f"/sessions/{quitter['id']}/answers", json={"step": 1, "answer": "red"})
    expect(page.locator(".roster .status")).to_have_text([*["Finished"] * 8, "In progress"])
    expect(page.locator("main")).not_to_contain_text(re.compile("passed|to pass", re.I))
    open_tab(page, "Results")

    report = api.get(f"/courses/{course['id']}/report").json()
    expect(page.locator(".conclusion")).to_have_text(report["conclusion"])
    expect(page.get_by_label("Differences")).to_contain_text("Not clear")
    means = [f"{100 * arm['mean']:.1f}%" for arm in report["arms"]]
    expect(page.locator(".arm .big-figure")).to_have_text(means)
    expect(page.locator(".arm .histogram")).to_have_count(2)
    dropped = page.locator(".arm-facts div").filter(has_text="Dropped out").locator("dd")
    assert sorted(dropped.all_inner_texts()) == ["0", "1"]
    assert_accessible(page)


def test_a_learning_platform_is_invited_connected_by_hand_and_disconnected(page, service, api):
    page.goto(f"{service.url}/#/courses")
    page.get_by_text("Connect a learning platform").click()
    button(page, "Make a registration link").click()
    expect(page.get_by_text("It works once")).to_be_visible()
    expect(page.get_by_text("This works only on the computer that runs maxgrad")).to_be_visible()

    page.get_by_text("Or register it by hand").click()
    expect(page.get_by_text(api.get("/lti/platforms").json()["tool"]["keys_url"])).to_be_visible()
    page.get_by_label("A name for it").fill(MARKUP)
    page.get_by_label("Client ID").fill("client-1")
    for label in ("Platform ID", "Authentication request", "Access token", "Its public keyset"):
        page.get_by_label(label).fill(f"{service.url}/{label.split()[0]}")  # it is never called
    button(page, "Connect").click()
    expect(page.get_by_label("Connected platforms")).to_contain_text(MARKUP)
    [platform] = api.get("/lti/platforms").json()["platforms"]
    assert (platform["client_id"], platform["token_url"]) == ("client-1", f"{service.url}/Access")
    page.set_viewport_size(PHONE)
    assert_accessible(page)

    button(page, "Edit").click()
    page.get_by_role("dialog").get_by_label("Deployment IDs").fill("1, 2")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    changed = {**platform, "deployment_ids": ["1", "2"]}
    assert api.get("/lti/platforms").json()["platforms"] == [changed]

    button(page, "Disconnect").click()
    expect(button(page, "Make a registration link")).to_be_focused()
    assert api.get("/lti/platforms").json()["platforms"] == []
