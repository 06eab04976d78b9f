"""Ticking every class and finding each object, from an upload to the roster."""

import json
import shutil
from collections import defaultdict

import pytest

from maxgrad.datasets.demo.scenes import HEIGHT, WIDTH, draw_scenes
from rigs.pictures import COLOURS, write_classes
from rigs.processes import PATIENCE
from tests.browser.author import DESKTOP, api_of, follow, open_tab, roster_row, shown_job
from tests.browser.learner import PHONE, assert_accessible, button, expect, find, press, ready, tick


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    """A ZIP of moths with their boxes, and each photo's moths as x, y and a class."""
    folder = tmp_path_factory.mktemp("scenes") / "moths"
    draw_scenes(folder, 30)
    coco = json.loads((folder / "annotations.json").read_text())
    moths = defaultdict(list)
    for moth in coco["annotations"]:
        x, y, width, height = moth["bbox"]
        middle = ((x + width / 2) / WIDTH, (y + height / 2) / HEIGHT)
        name = coco["categories"][moth["category_id"] - 1]["name"]
        moths[coco["images"][moth["image_id"] - 1]["file_name"]].append((*middle, name))
    return shutil.make_archive(folder, "zip", folder), moths


def answer_rightly(page, api, task, moths):
    """Takes the course whose personal link is open, to its end."""
    session = f"/sessions/{page.url.partition('#')[0].rpartition('/')[2]}"
    press(page, "Start the lesson")
    while step := api.get(session).json()["step"]:
        ready(page)
        if not page.locator(".choices").count():  # an introduction, feedback or the exam's rules
            start = page.get_by_role("button", name="Start the exam")
            (start if start.count() else page.locator(".player .primary")).press("Enter")
            continue
        with page.expect_response("**/answers"):
            if task == "all":
                tick(page, sorted({name for *_, name in moths[step["id"]]}))
            else:
                find(page, moths[step["id"]])


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("task", ["all", "find"])
def test_a_task_goes_from_upload_to_roster(page, own_clock, service, scenes, task, size):
    archive, moths = scenes
    page.set_viewport_size(size)
    page.goto(service.url)
    page.get_by_label("Dataset archive").set_input_files(archive)
    page.get_by_label("The learner's task").select_option(task)
    page.get_by_label("Lesson images").fill("4")
    follow(page, button(page, "Make the lesson"))
    lesson = shown_job(page)["result"]["teaching_set"]
    boxes = sum(len(moths[item["id"]]) for item in lesson) if task == "find" else 0
    expect(page.get_by_label("Teaching set").locator(".region")).to_have_count(boxes)
    expect(page.locator(".downloads [value=moodle]")).to_have_count(0)

    page.get_by_role("link", name="Publish as a course").click()
    page.get_by_label("Length").select_option("fixed")
    page.get_by_label("Exam questions").fill("4")
    page.get_by_text("More options").click()
    page.get_by_label("Most practice images").fill("4")
    button(page, "Publish").click()
    button(page, "Enrol a list of people").click(timeout=PATIENCE * 1000)
    page.get_by_label("People, one on each line").fill("Learner 1")
    button(page, "Make the links").click()
    course = page.url
    page.goto(page.get_by_role("dialog").locator("code").inner_text())
    answer_rightly(page, api_of(service), task, moths)

    page.goto(course)
    expect(roster_row(page, "Learner 1")).to_contain_text("100% 4 of 4")
    expect(roster_row(page, "Learner 1").locator(".status")).to_have_text("Passed")
    open_tab(page, "Images")
    page.get_by_role("button", name="Correct the label").first.click()
    if task == "all":
        page.get_by_role("checkbox", checked=False).first.click()
    else:
        button(page, "Add a box").click()
    assert_accessible(page)
    button(page, "Correct it").click()
    expect(page.get_by_text("Learners now get version 2")).to_be_visible()


def test_ticking_is_offered_when_images_had_several_labels(page, service):
    folder = write_classes(service.data_root / "several", 8, COLOURS)
    rows = ["image,labels"]
    for number, path in enumerate(sorted(folder.rglob("*.png"))):
        path.rename(folder / f"{number}.png")
        rows.append(f"{number}.png,{path.parent.name}{'|red' if number in (0, 9) else ''}")
    (folder / "labels.csv").write_text("\n".join(rows))
    page.goto(service.url)
    page.get_by_label("Or a path or URL").fill(str(folder))
    page.get_by_text("More options").click()
    page.get_by_label("Groups of classes").fill("Warm = red\nCool = green, blue")
    follow(page, button(page, "Make the lesson"))
    follow(page, button(page, "Teach ticking every class"))

    result = shown_job(page)["result"]
    assert (result["task"], result["dataset"]["images"]) == ("all", 24)
    page.get_by_text("Taught in 2 groups").click()
    expect(page.get_by_label("Groups")).to_contain_text("Warmred")

    image = result["teaching_set"][0]
    button(page, f"Open {image['id']}").click()
    for name in image["labels"]:
        page.get_by_label("Its classes").get_by_label(name).uncheck()
    button(page, "Done").click()
    follow(page, button(page, "Apply changes"))
    expect(page.locator(".dataset")).to_contain_text("1 image has no class")
