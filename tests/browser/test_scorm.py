"""The `scorm` export inside scorm-again, a real SCORM 1.2 runtime."""

import io
import json
import re
import zipfile

import pytest

from maxgrad.exports import export
from tests.browser.learner import button, expect, take_lesson, take_quiz
from tests.core.exports.bundles import HOSTILE, make_bundle
from tests.core.exports.tools import npm_file

ORIGIN = "http://platform.test"  # answered by the test from its own folder
PLATFORM = """<!doctype html><script src="runtime.js"></script>
<script>
  window.API = new Scorm12API({logLevel: 5});
  API.loadFromJSON(%s);
  window.calls = [];
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const real = API[name].bind(API);
    API[name] = (...given) => {
      const answer = real(...given);
      calls.push({name, given, error: API.LMSGetLastError()});
      return answer;
    };
  }
</script>
<iframe src="index.html" width="1200" height="700"></iframe>"""


@pytest.fixture
def unpack(tmp_path):
    def unpack_(**shape):
        package = export(make_bundle(tmp_path / "bundle", HOSTILE, taught=2, **shape), "scorm")
        zipfile.ZipFile(io.BytesIO(package)).extractall(tmp_path)

    return unpack_


@pytest.fixture
def launch(page, tmp_path):
    (tmp_path / "runtime.js").write_bytes(npm_file("scorm-again/dist/scorm12.js").read_bytes())
    page.route("**", lambda r: r.fulfill(path=tmp_path / r.request.url[len(ORIGIN) + 1 :]))

    def launch_(**remembered):
        (tmp_path / "platform.html").write_text(PLATFORM % json.dumps({"cmi": remembered}))
        page.goto(f"{ORIGIN}/platform.html")
        return page.frame_locator("iframe")

    return launch_


def leave(page):
    """Close the lesson, and give what the platform has been told."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("calls.at(-1).name == 'LMSFinish'")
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
    button(lesson, HOSTILE[1]).click()
    core = leave(page)["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("50", "failed")


def test_the_longest_quiz_fits_the_suspend_data(page, unpack, launch):
    unpack(quizzed=1000)
    take_lesson(launch(), HOSTILE[:2])
    place = leave(page)["suspend_data"].replace("pause", "quiz") + "004" * 999

    button(launch(suspend_data=place), "草").click()
    cmi = leave(page)
    assert cmi["core"]["score"]["raw"] == "20"
    assert len(cmi["suspend_data"]) <= 4096


def test_without_a_platform_it_is_a_plain_lesson(page, unpack, tmp_path):
    unpack(quizzed=1)
    page.goto((tmp_path / "index.html").as_uri())
    take_lesson(page, HOSTILE[:2])
    take_quiz(page, ["草"])
    expect(page.locator("h1")).to_have_text("You got 0 of 1 right")
    expect(page.locator(".missed img")).not_to_have_js_property("naturalWidth", 0)
