"""Bringing files to the web page: drops, folders, broken uploads and failed jobs."""

import re
import shutil

import httpx

from rigs.pictures import write_classes
from tests.browser.author import api_of, follow, shown_job, submit_reference, wait_for_the_set
from tests.browser.learner import PHONE, assert_accessible, button, expect

WOULD_ASK = """() => {
    const event = new Event("beforeunload", {cancelable: true});
    window.dispatchEvent(event);
    return event.defaultPrevented;
}"""


def drop(page, *paths):
    """As from a file manager. Only the browser's own drag can carry a folder."""
    box = page.locator(".drop-zone").bounding_box()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    browser = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        browser.send("Input.dispatchDragEvent", {"type": kind, "data": data, **place})


def archive(folder, classes=("red", "blue")):
    return shutil.make_archive(folder, "zip", write_classes(folder, classes=classes))


def upload_names(service):
    return [upload["name"] for upload in api_of(service).get("/uploads").json()["uploads"]]


def test_a_dropped_folder_arrives_whole_with_its_long_and_accented_names(page, service, tmp_path):
    tiles = write_classes(tmp_path / "my tiles", per_class=4)
    long_name = "błękit " + "é" * 60
    (tiles / "blue").rename(tiles / long_name)
    (tiles / ".hidden").write_text("not sent")
    for number in range(110):  # more than the browser lists at once
        (tiles / "red" / f"torn-{number}.png").write_text(f"not picture {number}")
    page.goto(service.url)
    drop(page, tiles)
    expect(page.get_by_label("Your files")).to_contain_text("my tiles")
    follow(page, button(page, "Make the lesson"))

    report = shown_job(page)["result"]["dataset"]
    assert report["classes"] == {long_name: 4, "red": 4}
    assert report["skipped"]["count"] == 110
    expect(page.locator("h1")).to_have_text("my tiles")


def test_a_drop_that_could_mean_several_things_is_refused(page, service, tmp_path):
    page.goto(service.url)
    for names, shown in [
        (["a.jpg", "b.jpg"], "Drop one file"),
        (["a.zip", "b.zip"], "one archive at a time"),
        (["a.zip", "a.csv", "b.csv"], "several label files"),
        (["birds.zip", "birds.csv"], "birds.zip5 bytes · imagesbirds.csv5 bytes · labels"),
    ]:
        for name in names:
            (tmp_path / name).write_text("12345")
        drop(page, *(tmp_path / name for name in names))
        expect(page.locator("form")).to_contain_text(shown)


def test_an_upload_can_be_canceled_or_replaced_and_leaving_asks(page, service, tmp_path):
    page.goto(service.url)
    page.route("**/uploads?name=first.zip", lambda route: None)  # it never ends
    page.get_by_label("Dataset archive").set_input_files(archive(tmp_path / "first"))
    button(page, "Make the lesson").click()
    button(page, "Cancel upload").click()
    expect(page.get_by_text("Uploading")).to_have_count(0)
    assert not page.evaluate(WOULD_ASK)

    button(page, "Make the lesson").click()
    expect(button(page, "Cancel upload")).to_be_visible()
    assert page.evaluate(WOULD_ASK)
    page.evaluate("() => { window.confirm = (question) => { window.asked = question; }; }")
    page.get_by_role("link", name="Courses").click()
    expect(page).not_to_have_url(re.compile("courses"))
    assert "upload is not finished" in page.evaluate("asked")

    page.get_by_label("Dataset archive").set_input_files(archive(tmp_path / "second"))
    expect(page.get_by_text("Uploading")).to_have_count(0)
    follow(page, button(page, "Make the lesson"))
    expect(page.locator("h1")).to_have_text("second.zip")


def test_a_lost_reply_makes_neither_a_second_job_nor_a_second_upload(page, service, tmp_path):
    made = []

    def lose_the_reply(route):
        made.append(route.fetch().json()["id"])
        route.abort()

    page.goto(service.url)
    page.route("**/teach", lose_the_reply, times=1)
    page.get_by_label("Dataset archive").set_input_files(archive(tmp_path / "once"))
    button(page, "Make the lesson").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    follow(page, button(page, "Make the lesson"))

    assert [shown_job(page)["id"]] == made
    assert upload_names(service).count("once.zip") == 1


def test_a_failed_job_is_edited_without_a_new_upload_which_goes_with_its_last_job(
    page, service, tmp_path
):
    page.goto(service.url)
    page.get_by_label("Dataset archive").set_input_files(archive(tmp_path / "edited"))
    page.get_by_text("More options").click()
    page.get_by_label("Only these classes").fill("red\npurple")
    follow(page, button(page, "Make the lesson"))
    failed = page.url
    expect(page.get_by_role("alert")).to_contain_text("“Only these classes” names 'purple'")

    page.get_by_role("link", name="Edit and send again").click()
    expect(page.get_by_label("Your files")).to_contain_text("edited.zipsent before")
    page.get_by_label("Only these classes").fill("")
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    follow(page, button(page, "Send it again"))
    assert list(shown_job(page)["result"]["dataset"]["classes"]) == ["blue", "red"]

    button(page, "Delete it now").click()
    expect(button(page, "Try the demo")).to_be_visible()
    assert upload_names(service).count("edited.zip") == 1
    page.goto(failed)
    button(page, "Delete it now").click()
    expect(button(page, "Try the demo")).to_be_visible()
    assert "edited.zip" not in upload_names(service)


def test_a_label_file_sent_alone_is_joined_by_its_images(page, service, tmp_path):
    images = archive(tmp_path / "late")
    rows = [f"{name}/{n}.png,{name.upper()}" for name in ("red", "blue") for n in range(5)]
    (tmp_path / "early.csv").write_text("\n".join(["image,label", *rows]))
    page.goto(service.url)
    drop(page, tmp_path / "early.csv")
    follow(page, button(page, "Make the lesson"))
    page.get_by_role("link", name="Edit and send again").click()
    page.get_by_label("Dataset archive").set_input_files(images)
    follow(page, button(page, "Send it again"))
    expect(page.locator(".dataset th")).to_have_text(["BLUE", "RED"])


def test_errors_name_the_file_and_no_route(page, service):
    page.goto(service.url)
    book = {"name": "photos.zip", "mimeType": "application/zip", "buffer": b"%PDF-1.7"}
    page.get_by_label("Dataset archive").set_input_files(book)
    follow(page, button(page, "Make the lesson"))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("^'?photos.zip'? is a PDF"))

    page.goto(f"{service.url}/#/jobs/{'0' * 32}")
    expect(page.get_by_role("alert")).to_contain_text("There is no such lesson")
    page.goto(service.url)
    submit_reference(page, service.data_root.parent)
    expect(page.get_by_role("alert")).to_contain_text("Drop it on this page")


def test_a_sample_is_the_default_and_the_whole_is_one_button(page, service):
    page.goto(service.url)
    page.get_by_text("More options").click()
    expect(page.get_by_label("Images a class")).to_have_value("300")
    page.get_by_label("Images a class").fill("6")
    submit_reference(page, write_classes(service.data_root / "sampled", per_class=9))
    wait_for_the_set(page)
    expect(page.locator(".notices")).to_contain_text("a sample: 12 of your 18 images")

    follow(page, button(page, "Use all 18 images"))
    assert shown_job(page)["result"]["dataset"]["images"] == 18
    expect(page.locator(".notices")).not_to_contain_text("a sample")


def test_the_list_goes_on_refreshing_after_an_outage(page, service):
    page.clock.install()
    page.route("**/jobs?*", lambda route: route.abort(), times=1)
    page.goto(service.url)
    expect(page.locator(".recent")).to_contain_text("This page keeps trying")

    request = {"dataset": {"uri": str(service.data_root)}, "guide": {"title": "Sent meanwhile"}}
    job = httpx.post(f"{service.url}/teach", json=request).json()
    httpx.post(f"{service.url}/jobs/{job['id']}/cancel")
    page.clock.fast_forward(3000)
    expect(page.locator(".jobs a").first).to_contain_text("Sent meanwhile")
    expect(page.locator(".recent")).not_to_contain_text("This page keeps trying")
