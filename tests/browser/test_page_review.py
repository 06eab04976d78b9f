"""An expert corrects labels and the lesson on the web page."""

import csv
import shutil

import pytest

from rigs.pictures import COLOURS, write_classes
from rigs.processes import PATIENCE
from tests.browser.author import api_of, finished_job, follow, shown_job
from tests.browser.learner import PHONE, SIDEWAYS, assert_accessible, button, downloaded, expect

MISLABELLED = {"red/a.png": "blue", "green/b.png": "red"}


@pytest.fixture(scope="module")
def doubtful_job(service):
    """The link to a job with two tiles in the wrong folder."""
    folder = write_classes(service.data_root / "doubtful", 14, COLOURS)
    for wrong, colour in MISLABELLED.items():
        (folder / colour / "0.png").rename(folder / wrong)
    return f"{service.url}/#/jobs/{finished_job(service, 'doubtful', api_of(service))}"


def card_of(page, image):
    return page.get_by_label("Suspect labels").get_by_role("listitem").filter(has_text=image)


def ids(images):
    return [image["id"] for image in images]


def test_an_ambiguous_table_is_settled_corrected_downloaded_and_published(page, service, tmp_path):
    (tmp_path / "tiles").mkdir()
    truth = {}
    for number, path in enumerate(sorted(write_classes(tmp_path, 14, COLOURS, 7).rglob("*.png"))):
        truth[path.rename(tmp_path / "tiles" / f"{number}.png").name] = path.parent.name
    given = truth | {"3.png": "red", "20.png": "blue"}
    rows = [f"{name},{colour},{'ab'[len(name) % 2]}" for name, colour in given.items()]
    (tmp_path / "notes.csv").write_text("\n".join(["image,colour,finish", *rows]))
    files = [shutil.make_archive(tmp_path / "tiles", "zip", tmp_path / "tiles")]
    uploads = []
    page.on("request", lambda sent: "/uploads" in sent.url and uploads.append(sent.url))

    page.goto(service.url)
    page.get_by_label("Dataset archive").set_input_files([*files, tmp_path / "notes.csv"])
    page.get_by_label("Lesson images").fill("6")
    follow(page, button(page, "Make the lesson"))
    expect(page.get_by_role("alert")).to_contain_text("notes.csv")
    assert_accessible(page)
    follow(page, page.get_by_role("button", name="colour"))
    expect(page.locator(".dataset")).to_contain_text("the column colour of notes.csv")
    page.get_by_text("Read the labels another way").click()
    expect(page.locator(".dataset").get_by_role("button", name="finish")).to_be_visible()
    before = shown_job(page)

    for name in ("3.png", "20.png"):
        verdicts = page.get_by_role("group", name=f"The class of {name}")
        button(verdicts, f"Change to {truth[name]}").click()
    expected = ids(before["result"]["teaching_set"])
    button(page.get_by_label("Teaching set"), f"Open {expected[2]}").click()
    button(page, "Swap").click()
    next_best = page.get_by_label("Next-best images").get_by_role("button", name="Use ").nth(1)
    expected[2] = next_best.get_attribute("aria-label").removeprefix("Use ")
    assert_accessible(page)
    next_best.click()
    expect(page.locator(".changes-bar > p")).to_have_text("2 labels corrected, 1 swapped")

    page.locator(".downloads [value=labels]").click()
    with page.expect_download(timeout=PATIENCE * 1000) as download:
        button(page, "Apply them and go on").click()
    after = shown_job(page)
    with download.value.path().open(encoding="utf-8-sig") as table:
        assert {row["id"]: row["label"] for row in csv.DictReader(table)} == truth
    assert download.value.suggested_filename == f"tiles-{after['id'][:6]}-labels.csv"
    assert ids(after["result"]["teaching_set"]) == expected
    assert ids(after["result"]["quiz"]) == ids(before["result"]["quiz"])
    parent = page.get_by_role("link", name=f"lesson {before['id'][:6]}")
    expect(parent).to_have_attribute("href", f"#/jobs/{before['id']}")

    page.get_by_role("link", name="Publish as a course").click()
    button(page, "Publish").click()
    expect(button(page, "Create a link")).to_be_visible(timeout=PATIENCE * 1000)
    assert (shown_job(page)["job"], len(uploads)) == (after["id"], 2)


def test_suspects_are_decided_from_the_keyboard(page, doubtful_job):
    page.goto(doubtful_job)
    first, second = shown_job(page)["result"]["suspects"][:2]
    assert {first["id"], second["id"]} == set(MISLABELLED)
    [third_class] = set(COLOURS) - {second["label"], second["resembles"]}
    button(page, "Check the labels").click()
    expect(card_of(page, first["id"])).to_be_in_viewport()
    for key in ("2", "3", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".changes-bar > p")).to_have_text("1 label corrected, 1 label confirmed")
    page.set_viewport_size(PHONE)
    assert_accessible(page)

    follow(page, button(page, "Apply changes"))
    job = shown_job(page)
    dataset = job["request"]["dataset"]
    assert (dataset["confirm"], dataset["relabel"]) == ([first["id"]], {second["id"]: third_class})
    assert not set(MISLABELLED) & set(ids(job["result"]["suspects"]))


def test_requiring_a_suspect_warns_first(page, doubtful_job):
    page.goto(doubtful_job)
    page.get_by_label("Any image, by its name").fill("red/a.png")
    button(page, "Require").click()
    expect(page.get_by_role("dialog")).to_contain_text("is labelled red, but looks like blue")
    button(page, "Cancel").click()
    expect(page.get_by_label("Any image, by its name")).to_be_focused()
    expect(page.locator(".changes-bar")).to_be_hidden()

    button(page, "Require").click()
    button(page, "The label is right: require it").click()
    expect(page.locator(".changes-bar > p")).to_have_text("1 label confirmed, 1 required")


def test_every_suspect_can_be_reached_beyond_the_first_hundred(page, doubtful_job):
    page.goto(doubtful_job)
    job = shown_job(page)
    many = [{**job["result"]["suspects"][0], "id": f"{number}.png"} for number in range(130)]
    job["result"] |= {"suspects": many[:100], "suspect_count": 130}
    pages = {False: (many[:110], "rest"), True: (many[110:], None)}

    def answer(route):
        suspects, cursor = pages["cursor=rest" in route.request.url]
        route.fulfill(json={"suspects": suspects, "total": 130, "next_cursor": cursor})

    page.route(f"**/jobs/{job['id']}", lambda route: route.fulfill(json=job))
    page.route("**/suspects?*", answer)
    page.reload()
    for left in (124, 94, 64, 34, 4):
        button(page, f"Show more ({left} left)").click()
    expect(page.locator(".label-review .file")).to_have_text(ids(many))


def test_a_heat_map_is_hidden_and_notes_are_written_and_nothing_else_changes(page, doubtful_job):
    page.goto(doubtful_job)
    before = shown_job(page)["result"]["teaching_set"]
    mapped = next(item for item in before if item["heatmap_url"])
    button(page, f"Open {mapped['id']}").click()
    expect(page.get_by_role("dialog")).to_contain_text("where the model looked")
    page.get_by_label("Hide this map from learners").check()
    page.get_by_label("Note for learners").fill("Mind the corner.")
    button(page, "Done").click()
    page.get_by_text("Write the guide").click()
    page.get_by_label("Title", exact=True).fill("Tiles")
    page.get_by_label("red", exact=True).fill("Warm.")

    page.locator(".downloads [value=csv]").click()
    unchanged = downloaded(page, button(page, "Go on without them"))
    assert unchanged.suggested_filename.startswith("doubtful-")
    follow(page, button(page, "Apply changes"))
    result = shown_job(page)["result"]
    assert ids(result["teaching_set"]) == ids(before)
    assert result["teaching_set"][mapped["rank"] - 1]["heatmap_url"] is None
    assert result["guide"]["classes"] == {"red": "Warm."}
    assert result["guide"]["images"] == {mapped["id"]: "Mind the corner."}
    expect(page.locator("h1")).to_have_text("Tiles")


@pytest.mark.parametrize("look_alike", [True, False])
def test_only_a_look_alike_is_called_one(page, doubtful_job, look_alike):
    page.goto(doubtful_job)
    job = shown_job(page)
    job["result"]["teaching_set"][0] |= {"look_alike": look_alike, "heatmap_url": None}
    page.route(f"**/jobs/{job['id']}", lambda route: route.fulfill(json=job))
    page.reload()
    page.locator(".open").first.click()

    dialog = page.get_by_role("dialog")
    expect(dialog.locator("figure")).to_have_count(1 + look_alike)
    expect(dialog.get_by_text("look-alike")).to_have_count(int(look_alike))
    expect(button(dialog, "Heat map")).to_have_count(0)
    page.set_viewport_size(SIDEWAYS)
    button(dialog, "Done").scroll_into_view_if_needed()
    expect(button(dialog, "Close")).to_be_in_viewport()
    button(dialog, "Close").click()
    expect(dialog).to_have_count(0)
