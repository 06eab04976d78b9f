"""The owner's main path, in Safari's engine."""

import shutil

from rigs.pictures import COLOURS, write_classes
from tests.browser.author import api_of, red_as_blue, take_course
from tests.browser.webkit import run_webkit


def test_a_zip_becomes_a_course_with_a_roster_and_is_corrected(service, tmp_path):
    folder = write_classes(tmp_path / "tiles", 30, COLOURS)
    with run_webkit(tmp_path) as webkit:
        webkit.open(service.url)
        webkit.upload("[aria-label='Dataset archive']", shutil.make_archive(folder, "zip", folder))
        webkit.fill("Lesson images", "4")
        webkit.click("Make the lesson")
        webkit.click("Publish as a course")
        webkit.click("Publish")
        webkit.click("Enrol a list of people")
        webkit.fill("People, one on each line", "Learner 1")
        webkit.click("Make the links")
        webkit.click("Done")
        webkit.wait_for("Not begun")

        course = webkit.evaluate("location.hash").rpartition("/")[2]
        take_course(api_of(service), course, "Learner 1", red_as_blue, resume=True)
        webkit.wait_for("red taken for blue")
        webkit.click("Results")
        webkit.wait_for("Most-missed images")
        missed = webkit.evaluate("document.querySelector('.gallery .open').title")
        webkit.click(f"Strike: {missed}")
        webkit.click("Strike it")
        webkit.click("See the history")
        webkit.wait_for(f"{missed} struck")
