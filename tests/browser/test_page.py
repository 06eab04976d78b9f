"""The web page against the real service, worker and model."""

import json
import shutil
import subprocess

import httpx
import pytest

from maxgrad.exports import FORMATS
from rigs.bundles import HOSTILE
from rigs.pictures import write_classes
from rigs.processes import eventually
from tests.browser.author import moth_archive, shown_job, submit_reference, wait_for_the_set
from tests.browser.learner import (
    PHONE,
    assert_accessible,
    button,
    downloaded,
    expect,
    press,
    score_table,
    take_lesson,
    take_quiz,
)

SHELL_SYNTAX = "it's $(echo run)"


@pytest.fixture(scope="module")
def hostile_job(service):
    """The link to a finished job with hostile names, and one empty class."""
    folder = service.data_root / "hostile"
    for seed, (name, colour) in enumerate(zip(HOSTILE, ["red", "green", "blue"] * 2, strict=False)):
        write_classes(folder / "new", 5, [colour], seed).joinpath(colour).rename(folder / name)
    request = {
        "dataset": {"uri": str(folder)},
        "teacher": {"budget": 5},
        "metadata": {"name": SHELL_SYNTAX},
    }
    link = service.url + httpx.post(f"{service.url}/teach", json=request).headers["Location"]
    eventually(lambda: httpx.get(link).json()["finished_at"])
    return link.replace("/jobs/", "/#/jobs/")


def test_an_uploaded_zip_becomes_a_lesson_with_the_right_score(page, service, tmp_path):
    page.goto(service.url)
    page.get_by_label("Dataset archive").set_input_files(moth_archive(tmp_path))
    page.get_by_label("Lesson images").fill("6")
    assert_accessible(page)
    button(page, "Make the lesson").click()
    wait_for_the_set(page)

    result = shown_job(page)["result"]
    taught, asked = (
        [image["label"] for image in result[part]] for part in ("teaching_set", "quiz")
    )
    assert (len(taught), len(asked)) == (6, 4)
    expect(page.locator("h1")).to_have_text("my moths.zip")
    expect(page.get_by_label("Teaching set").locator(".label")).to_have_text(taught)
    expect(page.locator(".scores .taught dd")).to_have_text(
        f"{int(100 * result['evaluation']['accuracy'] + 0.5)}%"
    )
    expect(page.locator(".curve .random circle")).to_have_count(len(result["evaluation"]["curve"]))
    page.get_by_text("1 left out").click()
    expect(page.locator(".skipped")).to_contain_text("torn.jpg")

    page.get_by_role("link", name="Take the lesson").click()
    take_lesson(page, taught)
    take_quiz(page, asked[:2])
    page.reload()
    page.get_by_role("button", name="Go on").press("Enter")
    expect(page.locator(".stage img")).not_to_have_js_property("naturalWidth", 0)
    assert asked[2].split()[0] not in page.locator(".stage").inner_html()
    press(page, asked[2])
    press(page, asked[0])  # the quiz has one of each class, so this is wrong

    expect(page.locator("h1")).to_have_text("You got 3 of 4 right")
    answers = [row for row in score_table(page) if row["part"] == "quiz"]
    assert {row["class"]: row["correct"] for row in answers} == dict(
        zip(asked, "1110", strict=True)
    )
    page.get_by_role("link", name="maxgrad").click()
    expect(page.locator(".jobs a").first).to_contain_text("my moths.zip")
    expect(page.locator(".jobs a").first).to_contain_text("Ready")


def test_a_label_file_and_the_other_options_reach_the_job(page, service, tmp_path):
    tiles = write_classes(tmp_path / "tiles")
    rows = [
        f"{path.relative_to(tiles)},{path.parent.name.upper()},x" for path in tiles.rglob("*.png")
    ]
    (tmp_path / "labels.csv").write_text("\n".join(["image,kind,label", *rows]))
    page.goto(service.url)
    page.get_by_label("Dataset archive").set_input_files(shutil.make_archive(tiles, "gztar", tiles))
    page.get_by_text("More options").click()
    page.get_by_label("Add a label file").set_input_files(tmp_path / "labels.csv")
    page.get_by_label("Label column").fill("kind")
    page.get_by_label("Quiz images").fill("0")
    page.get_by_label("Image size").fill("2560")
    page.get_by_label("Layout").fill("table")
    page.get_by_label("Teacher").select_option("coverage")
    button(page, "Make the lesson").click()
    wait_for_the_set(page)

    expect(page.locator(".dataset th")).to_have_text(["BLUE", "RED"])
    assert shown_job(page)["request"]["display_size"] == 2560
    assert shown_job(page)["request"]["dataset"]["format"] == "table"
    result = shown_job(page)["result"]
    assert (result["quiz"], result["provenance"]["teacher"]["method"]) == ([], "coverage")


def test_names_stay_text_and_warnings_show_in_both_schemes_and_on_a_phone(page, hostile_job):
    page.goto(hostile_job)
    expect(page.locator("h1")).to_have_text(SHELL_SYNTAX)
    warnings = [warning["detail"] for warning in shown_job(page)["result"]["warnings"]]

    assert sorted(page.get_by_label("Teaching set").locator(".label").all_inner_texts()) == sorted(
        HOSTILE
    )
    assert sorted(page.locator(".dataset th").all_inner_texts()) == sorted(HOSTILE)
    assert warnings
    expect(page.locator(".warnings p")).to_have_text(warnings)
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    page.locator(".open").first.click()
    shown = 2 if shown_job(page)["result"]["teaching_set"][0]["look_alike"] else 1
    expect(page.get_by_role("dialog").locator("figure")).to_have_count(shown)
    assert_accessible(page)


def test_striking_and_requiring_survive_a_reload_and_shape_the_next_set(page, hostile_job):
    page.goto(hostile_job)
    result = shown_job(page)["result"]
    struck, required = result["teaching_set"][0]["id"], result["quiz"][0]["id"]
    button(page, f"Strike {struck}").first.click()
    page.get_by_label("Any image, by its name").fill(required)
    button(page, "Require").click()
    expect(button(page, f"Withdraw {required}")).to_be_visible()
    page.get_by_label("Lesson images").fill("7")
    page.reload()
    expect(page.locator(".changes-bar > p")).to_have_text("1 struck, 1 required, 7 lesson images")
    button(page, "Apply changes").click()
    expect(page).not_to_have_url(hostile_job)
    expect(page.get_by_label("Teaching set").locator("li")).to_have_count(7)

    result = shown_job(page)["result"]
    taught = [item["id"] for item in result["teaching_set"]]
    assert required in taught
    assert struck not in taught
    assert required not in [image["id"] for image in result["quiz"]]
    button(page, f"Withdraw {struck}").click()
    expect(page.locator(".changes-bar > p")).to_have_text("1 withdrawn")
    button(page, "Undo").click()
    expect(page.locator(".changes-bar")).to_be_hidden()


def test_a_mistyped_name_is_refused_at_once_with_the_nearest(page, hostile_job):
    page.goto(hostile_job)
    meant = shown_job(page)["result"]["teaching_set"][0]["id"]
    page.get_by_label("Any image, by its name").fill(meant.replace(".png", ".pgn"))
    button(page, "Strike").click()
    expect(page.get_by_role("alert")).to_contain_text(".pgn")
    expect(button(page, meant)).to_be_in_viewport()
    expect(page.locator(".changes-bar")).to_be_hidden()

    button(page, meant).click()
    expect(page.locator(".changes-bar > p")).to_have_text("1 struck")


def test_changes_that_fail_are_not_lost(page, hostile_job):
    page.goto(hostile_job)
    page.get_by_label("Lesson images").fill("500")
    button(page, "Apply changes").click()
    expect(page.get_by_role("alert")).to_contain_text("The number of lesson images is 500")
    page.get_by_role("link", name="Back to your changes").click()
    expect(page.locator(".changes-bar > p")).to_have_text("500 lesson images")


def test_suspects_show_and_a_result_may_lack_a_quiz_and_an_evaluation(page, hostile_job):
    page.goto(hostile_job)
    job = shown_job(page)
    images = job["result"]["teaching_set"]
    suspects = [{**image, "resembles": HOSTILE[0], "score": 1} for image in images]
    job["result"] |= {"suspects": suspects, "suspect_count": 5, "quiz": [], "evaluation": None}
    page.route(f"**/jobs/{job['id']}", lambda route: route.fulfill(json=job))
    page.reload()

    remarks = page.get_by_label("Suspect labels").locator(".hint")
    expect(remarks).to_have_text([f"looks like {HOSTILE[0]}"] * 5)
    expect(page.locator(".facts")).to_contain_text("No image was held out")
    button(page, "Strike the undecided").click()
    expect(page.locator(".changes-bar > p")).to_have_text("5 struck")


def test_there_is_a_working_button_for_every_export(page, hostile_job):
    page.goto(hostile_job)
    expect(page.locator(".downloads button")).to_have_count(len(FORMATS))
    for name, format in FORMATS.items():
        download = downloaded(page, page.locator(f".downloads [value='{name}']"))
        assert download.suggested_filename == f"{SHELL_SYNTAX}-{format.filename}"
        assert download.path().stat().st_size > (10 if name == "suspects" else 100)


def test_the_curl_call_sends_the_same_request(page, hostile_job):
    page.goto(hostile_job)
    page.get_by_text("the same job with curl").click()
    command = page.locator("pre").inner_text()
    answer = subprocess.run(["sh", "-c", command], capture_output=True, check=True)
    assert json.loads(answer.stdout)["request"] == shown_job(page)["request"]


def test_errors_read_plainly(page, service):
    page.goto(service.url)
    button(page, "Make the lesson").click()
    expect(page.get_by_role("alert")).to_contain_text("Drop an archive")

    missing = str(service.data_root / "nowhere")
    refusal = httpx.post(f"{service.url}/teach", json={"dataset": {"uri": missing}}).json()
    submit_reference(page, missing)
    expect(page.get_by_role("alert")).to_have_text(refusal["detail"])

    submit_reference(page, write_classes(service.data_root / "lonely", classes=["red"]))
    expect(page.locator("h1")).to_have_text("No lesson could be made")
    expect(page.get_by_role("alert")).to_have_text(shown_job(page)["error"]["detail"])
    assert_accessible(page)

    link = page.url
    button(page, "Delete it now").click()
    expect(button(page, "Try the demo")).to_be_visible()
    page.goto(link)
    expect(page.locator("h1")).to_have_text("This could not be opened")
