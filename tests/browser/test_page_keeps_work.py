"""Nothing that the owner has written or decided on the page is lost."""

import shutil

import pytest

from rigs.pictures import COLOURS, write_classes
from tests.browser.author import finished_job, follow, open_tab, ready_course, shown_job
from tests.browser.learner import button, expect

NOTES = {"red": "Warm.", "blue": "Cold."}


@pytest.fixture(scope="module")
def job(service, api):
    return finished_job(service, "kept", api, COLOURS, 14, guide={"classes": NOTES})


@pytest.fixture
def taught(page, service, job):
    """The ids of the lesson, whose page is open."""
    page.goto(f"{service.url}/#/jobs/{job}")
    return lesson_ids(page)


def lesson_ids(page):
    return [item["id"] for item in shown_job(page)["result"]["teaching_set"]]


def pending(page):
    return page.locator(".changes-bar > p")


def swap(page, image):
    """Returns the id of the image that takes its slot."""
    button(page.get_by_label("Teaching set"), f"Open {image}").click()
    button(page, "Swap").click()
    next_best = page.get_by_label("Next-best images").get_by_role("button", name="Use ").first
    other = next_best.get_attribute("aria-label").removeprefix("Use ")
    next_best.click()
    return other


def test_the_settings_change_only_what_was_edited_and_take_the_pending_review_along(page, taught):
    parent = page.url
    taught[1] = swap(page, taught[1])
    page.get_by_text("Write the guide").click()
    page.get_by_label("green", exact=True).fill("Like grass.")
    page.get_by_role("link", name="Change the settings").click()
    page.get_by_text("Guide for learners").click()
    page.get_by_label("Title").fill("Tiles")
    follow(page, button(page, "Send it again"))

    guide = shown_job(page)["result"]["guide"]
    assert (guide["title"], guide["classes"]) == ("Tiles", {**NOTES, "green": "Like grass."})
    assert lesson_ids(page) == taught
    page.goto(parent)
    expect(page.locator(".colophon code")).to_have_text(parent.rpartition("/")[2])
    expect(pending(page)).to_be_hidden()


def test_another_teacher_chooses_afresh_only_once_the_owner_agrees(page, taught):
    button(page, f"Strike {taught[0]}").click()
    page.get_by_role("link", name="Change the settings").click()
    page.get_by_label("Teacher").select_option("random")
    button(page, "Send it again").click()
    follow(page, button(page, "Choose afresh"))

    assert shown_job(page)["request"]["dataset"]["exclude"] == taught[:1]
    assert lesson_ids(page)[1:] != taught[1:]


def test_undo_takes_back_one_change_also_in_a_tab_opened_later(page, taught):
    button(page, f"Strike {taught[0]}").click()
    page.get_by_text("Write the guide").click()
    page.get_by_label("Title", exact=True).fill("Tiles")
    page.get_by_label("red", exact=True).press_sequentially("Very ")
    later, link = page.context.new_page(), page.url
    page.close()

    later.goto(link)
    later.get_by_text("Write the guide").click()
    expect(later.get_by_label("red", exact=True)).to_have_value("Very Warm.")
    button(later, "Undo").click()
    expect(later.get_by_label("red", exact=True)).to_have_value("Warm.")
    expect(later.get_by_label("Title", exact=True)).to_have_value("Tiles")
    button(later, "Undo").click()
    expect(pending(later)).to_have_text("1 struck")


def test_two_tabs_of_a_lesson_share_their_changes(page, taught):
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        tab.get_by_text("Write the guide").click()
    page.get_by_label("red", exact=True).fill("Hot.")
    expect(other.get_by_label("red", exact=True)).to_have_value("Hot.")
    other.get_by_label("blue", exact=True).fill("Icy.")
    expect(page.get_by_label("blue", exact=True)).to_have_value("Icy.")
    expect(page.get_by_label("red", exact=True)).to_have_value("Hot.")

    button(page, "Discard all").click()
    expect(other.get_by_label("red", exact=True)).to_have_value("Warm.")


def test_the_buttons_of_a_swapped_card_act_on_the_image_shown(page, taught):
    shown = swap(page, taught[0])
    card = page.get_by_label("Teaching set").get_by_role("listitem").first
    expect(button(card, f"Open {shown}")).to_be_focused()
    button(card, f"Require {shown}").click()
    button(card, f"Open {shown}").click()
    page.get_by_label("Note for learners").fill("The new one.")
    button(page, "Done").click()
    follow(page, button(page, "Apply changes"))

    request = shown_job(page)["request"]
    assert (request["teacher"]["include"], list(request["guide"]["images"])) == ([shown], [shown])
    assert lesson_ids(page) == [shown, *taught[1:]]


def test_a_renamed_class_keeps_its_note_and_the_lesson_points_to_its_revision(page, taught):
    parent = page.url
    page.get_by_text("Write the guide").click()
    page.get_by_label("green", exact=True).fill("Like grass.")
    page.get_by_role("link", name="Change the settings").click()
    page.get_by_label("Rename classes").fill("red = rose\ngreen = lime")
    follow(page, button(page, "Send it again"))

    revision = shown_job(page)
    notes = {"rose": "Warm.", "blue": "Cold.", "lime": "Like grass."}
    assert (revision["result"]["guide"]["classes"], lesson_ids(page)) == (notes, taught)
    page.goto(parent)
    later = page.get_by_role("link", name=f"Revision {revision['id'][:6]}")
    expect(later).to_have_attribute("href", f"#/jobs/{revision['id']}")


def test_a_courses_guide_edited_in_two_tabs_loses_nothing(page, service, api, job):
    course = ready_course(api, job, tutor="fixed", exam={"size": 3})
    other = page.context.new_page()
    for tab, note in [(page, "Hot."), (other, "Like a tomato.")]:
        tab.goto(f"{service.url}/#/courses/{course}")
        open_tab(tab, "Guide")
        tab.get_by_label("red", exact=True).fill(note)
    page.get_by_label("Title").fill("Tiles")
    other.get_by_label("blue", exact=True).fill("Icy.")
    button(page, "Save the guide").click()
    expect(page.get_by_text("Saved.")).to_be_visible()

    button(other, "Save the guide").click()
    expect(other.get_by_role("dialog")).to_contain_text("You both changed the note on red")
    api.patch(f"/courses/{course}", json={"guide": {"introduction": "While it asked."}})
    button(other, "Keep both").click()
    expect(other.get_by_text("their changes are here too")).to_be_visible()
    expect(other.get_by_label("Title")).to_have_value("Tiles")
    guide = api.get(f"/courses/{course}").json()["guide"]
    assert (guide["title"], guide["introduction"]) == ("Tiles", "While it asked.")
    assert guide["classes"] == {"red": "Hot.\nLike a tomato.", "blue": "Icy."}


def test_deleting_a_lesson_that_began_with_a_question_deletes_its_upload(
    page, service, api, tmp_path
):
    folder = write_classes(tmp_path / "tiles", 4)
    rows = ["image,colour,finish"]
    for number, path in enumerate(sorted(folder.rglob("*.png"))):
        path.rename(folder / f"{number}.png")
        rows.append(f"{number}.png,{path.parent.name},{'ab'[number % 2]}")
    (folder / "notes.csv").write_text("\n".join(rows))
    page.goto(service.url)
    page.get_by_label("Dataset archive").set_input_files(shutil.make_archive(folder, "zip", folder))
    follow(page, button(page, "Make the lesson"))
    follow(page, page.get_by_role("button", name="colour"))
    upload = shown_job(page)["request"]["dataset"]["uri"]

    button(page, "Delete it now").click()
    expect(button(page, "Make the lesson")).to_be_visible()
    assert api.post("/teach", json={"dataset": {"uri": upload}}).json()["code"] == "unknown_upload"
