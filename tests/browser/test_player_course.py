"""The learner's page on the real app, with keys on and a made-up bank."""

import threading
from contextlib import contextmanager
from urllib.parse import quote, unquote

import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from tests.browser.learner import (
    PHONE,
    assert_accessible,
    button,
    expect,
    press,
    ready,
    take_lesson,
)
from tests.core.exports.bundles import HOSTILE
from tests.courses.school import School, right, wrong
from tests.processes import RedisServer

pytestmark = pytest.mark.usefixtures("own_clock")

DESKTOP = {"width": 1280, "height": 800}
BANK = {"classes": ("Monarch", "Queen"), "lesson": 2}
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""


@contextmanager
def serving(app):
    """Gives the port."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server.port
    server.shutdown()


@pytest.fixture(scope="module")
def platform():
    """Another site, whose page frames the address in its query."""

    def app(environ, start_response):
        frame = f'<iframe src="{unquote(environ["QUERY_STRING"])}" width="900" height="700">'
        return Response(frame, mimetype="text/html")(environ, start_response)

    with serving(app) as port:
        yield f"http://localhost:{port}"


@pytest.fixture(scope="module")
def school(tmp_path_factory, platform):
    folder = tmp_path_factory.mktemp("school")
    with RedisServer(folder / "redis") as redis:
        school = School(folder, redis.url, frame_ancestors=[platform])
        with serving(school.app) as port:
            school.url = f"http://127.0.0.1:{port}"
            yield school
        school.close()


def publish(school, **fields):
    return school.publish(BANK, **{"exam": {"size": 2, "attempts": 2}, **fields})


def personal_url(school, learner):
    return f"{school.url}/learn/{learner.opened['id']}#token={learner.opened['token']}"


def answer(screen, school, choose=right):
    """Answers the image that is showing, whose class only the owner can ask for."""
    ready(screen)
    session = screen.locator(".stage img").get_attribute("src").split("/")[4]
    state = school.owner.get(f"/sessions/{session}").json
    press(screen, choose(state["step"]["id"].partition("/")[0], state["classes"]))


def take_exam(screen, school, choose=right):
    press(screen, "Start the exam")
    for _ in range(2):
        answer(screen, school, choose)
    ready(screen)


def join(page, url, name):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    button(page, "Start").click()


def roster(school, course):
    return school.read(course, "learners")["learners"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_shared_link_leads_through_the_guide_and_a_retest_to_the_roster(page, school, size):
    notes = {"Monarch": "Thick veins.", "Queen": "White dots."}
    course = publish(school, guide={"title": HOSTILE[0], "classes": notes})
    page.set_viewport_size(size)
    join(page, school.url + school.link(course), HOSTILE[0])
    expect(page.locator(".examples li")).to_have_text([name + notes[name] for name in notes])
    expect(page.locator("h1")).to_have_text(HOSTILE[0])
    assert_accessible(page)

    press(page, "Start the lesson")
    answer(page, school, wrong)
    for note in notes.values():
        expect(page.locator("#feedback")).to_contain_text(note)
    chosen = page.locator(".chosen strong").inner_text()
    expect(page.locator("figure").last).to_have_text(f"What you chose{chosen}")
    expect(page.locator("figure img").last).to_have_js_property("naturalWidth", 64)
    press(page, "Next")
    answer(page, school)
    press(page, "Next")
    take_exam(page, school, wrong)
    expect(page.locator(".outcome")).to_have_text("0%Not passed")
    expect(page.locator("main")).not_to_contain_text("You took")  # it would tell an answer
    expect(page.locator(".next button")).to_have_text(["More practice", "Retest", "Refresher"])
    expect(page.locator("a, .missed")).to_have_count(0)  # no way out, and no answers yet
    assert_accessible(page)

    press(page, "Retest")
    take_exam(page, school)
    expect(page.locator(".outcome")).to_have_text("100%Passed")
    expect(page.locator("main")).to_contain_text("You took Monarch for Queen")
    [learner] = roster(school, course)
    assert (learner["name"], learner["status"], learner["answers"]) == (HOSTILE[0], "passed", 6)
    assert all(int(row["milliseconds"]) > 0 for row in school.table(course, "trials"))


def test_a_second_person_at_the_same_browser_is_asked_and_gets_their_own_session(page, school):
    course = publish(school)
    link = school.url + school.link(course)
    join(page, link, "First")
    take_lesson(page, BANK["classes"])
    page.goto(link)
    button(page, "Start as someone else").click()
    page.get_by_label("Your name").fill("Second")
    page.keyboard.press("Enter")
    page.get_by_text("Come back later").click()
    own_link = page.get_by_label("Your personal link").input_value()
    button(page, "Forget me in this browser").click()
    button(page, "Forget me").click()

    expect(page.locator(".person strong")).to_have_text(["Go on as First"])
    page.locator(".person").click()
    expect(page.locator("h1")).to_have_text("Now the exam")
    page.goto(own_link)
    press(page, "Start the lesson")
    expect(page.locator(".learner")).to_have_text("Second")
    assert [learner["answers"] for learner in roster(school, course)] == [2, 0]


def test_an_id_in_the_link_resumes_only_in_the_browser_that_started_it(page, school):
    course = publish(school)
    page.goto(f"{school.url}{school.link(course)}?learner=u-17")
    take_lesson(page, BANK["classes"])
    page.reload()
    expect(page.locator("h1")).to_have_text("Now the exam")
    page.evaluate("localStorage.clear(); history.replaceState(null, '')")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("already started with this id")
    assert [learner["learner"] for learner in roster(school, course)] == ["u-17"]


def test_a_lost_reply_is_explained_and_the_answer_counts_once(page, school):
    course = publish(school)
    page.goto(personal_url(school, school.start(course)))
    press(page, "Start the lesson")
    page.route("**/answers", lambda route: (route.fetch(), route.abort()))
    press(page, "Queen")
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    page.unroute("**/answers")
    expect(page.locator("#feedback")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert [row["answer"] for row in school.table(course, "trials")] == ["Queen"]


def test_a_stale_tab_catches_up_and_changes_nothing(page, school):
    course = publish(school)
    learner = school.start(course)
    page.goto(personal_url(school, learner))
    press(page, "Start the lesson")
    ready(page)
    first = learner.image_id().partition("/")[0]
    learner.finish()
    press(page, wrong(first, BANK["classes"]))
    expect(page.get_by_role("alert")).to_contain_text("another window")
    expect(page.locator(".outcome")).to_have_text("100%Passed")


def test_a_revoked_link_and_a_closed_course_are_explained(page, school):
    course = publish(school)
    link = school.link(course)
    join(page, school.url + link, "Early")
    press(page, "Start the lesson")
    school.owner.patch(f"/courses/{course['id']}", json={"status": "closed"})
    press(page, "Queen")
    expect(page.get_by_role("alert")).to_contain_text("This course is closed")

    school.owner.delete(f"/courses/{course['id']}/links/{link.rpartition('/')[2]}")
    page.goto(f"{school.url}{link}?learner=late")
    expect(page.get_by_role("alert")).to_contain_text("withdrawn")
    assert_accessible(page)


def test_a_personal_link_works_in_a_frame_with_no_storage(page, school, platform):
    course = publish(school)
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{platform}/?{quote(personal_url(school, school.start(course)))}")
    frame = page.frame_locator("iframe")
    take_lesson(frame, BANK["classes"])
    take_exam(frame, school, wrong)
    press(frame, "More practice")
    press(frame, "Start the lesson")
    answer(frame, school)
    expect(frame.locator("#feedback")).to_be_visible()
    page.reload()  # with the first session's token
    expect(frame.locator("#position")).to_contain_text("Practice 2 of")
    assert page.context.cookies() == []


def test_without_a_pass_mark_nobody_is_told_of_passing(page, school):
    course = publish(school, exam={"size": 2, "pass_mark": 0})
    join(page, school.url + school.link(course), "Learner 1")
    press(page, "Start the lesson")
    for _ in range(2):
        answer(page, school)
        press(page, "Next")
    take_exam(page, school)
    expect(page.locator("h1")).to_have_text("You got 2 of 2 right")
    expect(page.locator("main")).not_to_contain_text("pass", ignore_case=True)


def test_a_study_goes_from_the_link_through_consent_to_the_completion_code(page, school):
    arms = [{"name": name, "feedback": "label"} for name in ("first-arm", "second-arm")]
    study = {"arms": arms, "consent": "We keep your answers.", "completion_code": "C0DE<1>"}
    back = "https://panel.example/complete?cc=C0DE"
    course = publish(school, study=study, exam={"size": 2}, return_url=back)
    link = f"{school.url}{school.link(course)}?PROLIFIC_PID=p1&STUDY_ID=s1&SESSION_ID=x1"
    page.goto(link)
    expect(page.locator("main")).to_contain_text(study["consent"])
    assert_accessible(page)
    button(page, "Take part").click()  # without the tick
    button(page, "I do not agree").click()
    expect(page.locator("h1")).to_have_text("You have not joined the study")
    assert roster(school, course) == []

    page.goto(link)
    page.get_by_role("checkbox").check()
    button(page, "Take part").click()
    take_lesson(page, BANK["classes"])
    assert "C0DE" not in page.content()
    take_exam(page, school)
    page.reload()
    expect(page.locator("code")).to_have_text("C0DE<1>")
    expect(page.get_by_role("link", name="Return to the study")).to_have_attribute("href", back)
    expect(page.locator(".next, .verdict")).to_have_count(0)
    assert_accessible(page)
    [learner] = roster(school, course)
    assert learner["prolific"] == {"pid": "p1", "study_id": "s1", "session_id": "x1"}
    assert learner["consented_at"]
    assert learner["arm"] not in page.content()
