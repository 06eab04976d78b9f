"""The offline file in Firefox, at a person's pace."""

from maxgrad.exports import export
from rigs.bundles import GUIDE, make_bundle
from rigs.processes import eventually
from tests.browser.firefox import run_firefox

PHOTO_WIDTH = "document.querySelector('dialog img')?.getBoundingClientRect().width"
VEIL = "document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[3]"


def test_the_guide_zoom_feedback_and_the_score_work(tmp_path):
    bundle = make_bundle(tmp_path / "bundle", taught=1, quizzed=2, guide=GUIDE)
    (lesson := tmp_path / "lesson.html").write_bytes(export(bundle, "html"))
    with run_firefox(tmp_path / "profile") as firefox:

        def press(key, then_shown):
            eventually(lambda: firefox.evaluate("!!document.querySelector('[data-ready]')"))
            firefox.press(key)
            eventually(lambda: then_shown in firefox.evaluate("document.body.innerText"))

        firefox.open(lesson.as_uri())
        press("Enter", "Which class is this?")
        press("+", "to zoom")
        fitted = eventually(lambda: firefox.evaluate(PHOTO_WIDTH))
        firefox.press("+")
        eventually(lambda: firefox.evaluate(PHOTO_WIDTH) > 1.9 * fitted)
        firefox.press("Escape")
        eventually(lambda: not firefox.evaluate(PHOTO_WIDTH), 15)
        press("3", GUIDE["classes"]["Viceroy"])
        eventually(lambda: firefox.evaluate(f"!!document.querySelector('canvas') && {VEIL} > 60"))
        press("Enter", "Now the quiz")
        press("Enter", "Quiz 1 of 2")
        press("1", "Quiz 2 of 2")
        press("3", "You got 1 of 2 right")

        firefox.open(lesson.as_uri())
        assert "Who is learning?" in firefox.evaluate("document.body.innerText")
