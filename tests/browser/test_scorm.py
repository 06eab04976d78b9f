"""The `scorm` export inside scorm-again, a real SCORM 1.2 runtime."""

import io
import json
import re
import zipfile

import pytest

from maxgrad.exports import export
from rigs.bundles import HOSTILE, make_bundle
from tests.browser.learner import button, expect, find, press, take_lesson, take_quiz
from tests.core.exports.tools import npm_file

pytestmark = pytest.mark.usefixtures("own_clock")

ORIGIN = "http://platform.test"  # answered by the test from its own folder
PLATFORM = """<!doctype html><script src="runtime.js"></script>
<script>
  window.API = new Scorm12API({logLevel: 5});
  API.loadFromJSON(%s);
  window.calls = [];
  window.refused = %s;
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const real = API[name].bind(API);
    API[name] = (...given) => {
      if (name === window.refused) return "false";
      const answer = real(...given);
      calls.push({name, given, error: API.LMSGetLastError()});
      return answer;
    };
  }
</script>
<iframe src="index.html" width="1200" height="700"></iframe>"""


@pytest.fixture
def unpack(tmp_path):
    def unpack_(taught=2, **shape):
        package = export(make_bundle(tmp_path / "bundle", HOSTILE, taught, **shape), "scorm")
        zipfile.ZipFile(io.BytesIO(package)).extractall(tmp_path)

    return unpack_


@pytest.fixture
def launch(page, tmp_path):
    (tmp_path / "runtime.js").write_bytes(npm_file("scorm-again/dist/scorm12.js").read_bytes())
    page.context.route("**", lambda r: r.fulfill(path=tmp_path / r.request.url[len(ORIGIN) + 1 :]))

    def launch_(refused=None, **remembered):
        platform = PLATFORM % (json.dumps({"cmi": remembered}), json.dumps(refused))
        (tmp_path / "platform.html").write_text(platform)
        page.goto(f"{ORIGIN}/platform.html")
        return page.frame_locator("iframe")

    return launch_


def leave(page):
    """Close the lesson, and give what the platform has been told."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("() => calls.at(-1).name == 'LMSFinish'")
    calls = page.evaluate("calls")
    assert [call for call in calls if call["error"] != "0"] == []
    assert [call["name"] for call in calls].count("LMSFinish") == 1
    told = dict(call["given"] for call in calls if call["name"] == "LMSSetValue")
    assert re.fullmatch(r"\d\d:[0-5]\d:[0-5]\d", told["cmi.core.session_time"])
    return page.evaluate("API.renderCMIToJSONObject().cmi")


def test_the_platform_gets_the_score_and_each_answer(page, unpack, launch):
    unpack(quizzed=4)
    lesson = launch()
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, [*HOSTILE[:3], "草"])
    cmi = leave(page)

    assert [cmi["core"]["score"][name] for name in ("min", "raw", "max")] == ["0", "75", "100"]
    assert (cmi["core"]["lesson_status"], cmi["core"]["exit"]) == ("completed", "")
    answers = [(each["student_response"], each["result"]) for each in cmi["interactions"].values()]
    assert answers == [(name, "correct") for name in HOSTILE[:3]] + [("草", "wrong")]


def test_a_learner_resumes_from_the_platform_and_meets_its_pass_mark(page, unpack, launch):
    unpack(quizzed=2)
    lesson = launch()
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, ["草"])
    cmi = leave(page)
    assert (cmi["core"]["lesson_status"], cmi["core"]["exit"]) == ("incomplete", "suspend")
    assert page.evaluate("localStorage.length") == 0

    lesson = launch(suspend_data=cmi["suspend_data"], student_data={"mastery_score": "60"})
    press(lesson, HOSTILE[1])
    expect(lesson.locator("h1")).to_have_text("You got 1 of 2 right")
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("50", "failed")


def test_finds_are_resumed_and_scored_and_finding_nothing_fails(page, unpack, launch):
    unpack(taught=1, quizzed=3, task="find")
    lesson = launch()
    press(lesson, "Start the lesson")
    for name in ("There is none", "Next", "Start the quiz"):
        press(lesson, name)
    find(lesson, [(0.2, 0.2, HOSTILE[0])])

    lesson = launch(suspend_data=leave(page)["suspend_data"], student_data={"mastery_score": "30"})
    for _ in range(2):
        find(lesson, [])
    assert page.evaluate("API.cmi.core.score.raw") == "50"  # half, none and whole
    press(lesson, "Retest")
    button(lesson, "Go on").click()
    take_quiz(lesson, ["There is none"] * 3)  # which is right once in three
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("0", "failed")


def test_a_score_is_not_rounded_up_to_the_platforms_mark(page, unpack, launch):
    unpack(taught=1, quizzed=3)
    lesson = launch(student_data={"mastery_score": "67"})
    take_lesson(lesson, HOSTILE[:1])
    take_quiz(lesson, [*HOSTILE[:2], "草"])
    expect(lesson.locator(".total")).to_have_text("66%")
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("66", "failed")


def place_of(tmp_path, template):
    return template.format(re.search(r'"id": "(\w+)"', (tmp_path / "index.html").read_text())[1])


def test_the_longest_quiz_goes_on_from_a_place_of_version_1(page, unpack, launch, tmp_path):
    unpack(quizzed=1000)
    press(launch(suspend_data=place_of(tmp_path, "1;{};quiz;1;;1;" + "004" * 999)), "草")
    cmi = leave(page)
    assert cmi["core"]["score"]["raw"] == "20"
    assert len(cmi["suspend_data"]) <= 4096


def test_old_rounds_make_room_in_the_suspend_data(page, unpack, launch, tmp_path):
    unpack(quizzed=1)
    rounds = "".join(f";{number},exam,1700000000000,0,,0" for number in range(100, 251))
    lesson = launch(suspend_data=place_of(tmp_path, "2;{}" + rounds))
    press(lesson, "Retest")
    button(lesson, "Go on").click()
    take_quiz(lesson, ["草"])
    place = leave(page)["suspend_data"]
    assert 4000 < len(place) <= 4096
    assert ";100," not in place
    expect(launch(suspend_data=place).locator("h1")).to_have_text("You got 0 of 1 right")


def test_a_retake_asks_first_and_its_answers_name_their_questions(page, unpack, launch):
    unpack(quizzed=4)
    lesson = launch()
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, HOSTILE[:4])
    for choice in ("Cancel", "Go on"):
        expect(lesson.locator("h1")).to_have_text("You got 4 of 4 right")
        press(lesson, "Retest")
        button(lesson, choice).click()
    take_quiz(lesson, [HOSTILE[0]] * 4)

    cmi = leave(page)
    asked = [
        (i["id"], i["correct_responses"]["0"]["pattern"]) for i in cmi["interactions"].values()
    ]
    assert sorted(asked) == sorted([(f"quiz-{n + 1}", HOSTILE[n]) for n in range(4)] * 2)
    assert cmi["core"]["score"]["raw"] == "25"


@pytest.mark.parametrize(
    "mode", [{"lesson_mode": "review"}, {"lesson_mode": "browse"}, {"credit": "no-credit"}], ids=str
)
def test_a_review_a_preview_and_no_credit_record_nothing(page, unpack, launch, mode):
    unpack(quizzed=1)
    lesson = launch(core={**mode, "lesson_status": "completed", "score": {"raw": "75"}})
    expect(lesson.get_by_role("alert")).to_contain_text("not recorded")
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, ["草"])
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    expect(lesson.locator(".player")).to_have_count(0)
    assert {call["name"] for call in page.evaluate("calls")} == {"LMSInitialize", "LMSGetValue"}


@pytest.mark.parametrize("refused", ["LMSSetValue", "LMSCommit"])
def test_a_refused_save_is_told_and_retried(page, unpack, launch, refused):
    unpack(quizzed=1)
    lesson = launch(refused)
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, HOSTILE[:1])
    expect(lesson.get_by_role("alert")).to_contain_text("has not saved")

    page.evaluate("refused = null; calls = []")
    page.clock.fast_forward(8000)
    expect(lesson.get_by_role("alert")).to_have_count(0)
    assert page.evaluate("calls.at(-1).name") == "LMSCommit"
    cmi = leave(page)
    assert (cmi["core"]["score"]["raw"], cmi["core"]["lesson_status"]) == ("100", "completed")
    assert len(cmi["interactions"]) == 1


def test_a_commit_is_not_trusted_while_the_connection_is_down(page, unpack, launch):
    unpack(quizzed=1)
    lesson = launch()
    take_lesson(lesson, HOSTILE[:2])
    page.route("**/index.html", lambda route: route.abort())
    take_quiz(lesson, HOSTILE[:1])
    expect(lesson.get_by_role("alert")).to_contain_text("has not saved")

    page.unroute("**/index.html")
    page.evaluate("calls = []")
    page.clock.fast_forward(8000)
    expect(lesson.get_by_role("alert")).to_have_count(0)
    sent = page.evaluate("calls.filter(call => call.given[0] == 'cmi.core.score.raw')")
    # Moodle sends a score again only once it has been another number.
    assert [float(call["given"][1]) for call in sent][:2] == [99.999, 100]


def test_a_refused_start_is_told_and_retried(page, unpack, launch):
    unpack(quizzed=1)
    lesson = launch("LMSInitialize")
    expect(lesson.get_by_role("alert")).to_contain_text("no score can be recorded")
    page.evaluate("refused = null; calls = []")
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, HOSTILE[:1])
    assert leave(page)["core"]["score"]["raw"] == "100"


def test_an_older_window_stops_writing(page, unpack, launch):
    unpack(quizzed=1)
    lesson = launch()
    take_lesson(lesson, HOSTILE[:2])
    take_quiz(lesson, [])
    newer = page.context.new_page()
    newer.goto(page.url)
    take_lesson(newer.frame_locator("iframe"), HOSTILE[:2])
    press(lesson, "草")
    expect(lesson.get_by_role("alert")).to_contain_text("newer window")
    assert leave(page)["core"]["score"]["raw"] == ""


def test_without_a_platform_it_is_a_plain_lesson(page, unpack, tmp_path):
    unpack(quizzed=1)
    page.goto((tmp_path / "index.html").as_uri())
    take_lesson(page, HOSTILE[:2])
    take_quiz(page, ["草"])
    expect(page.locator("h1")).to_have_text("You got 0 of 1 right")
    expect(page.locator(".missed img")).not_to_have_js_property("naturalWidth", 0)
