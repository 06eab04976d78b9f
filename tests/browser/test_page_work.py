"""The owner makes a course of a Label Studio project, and goes on checking its annotators."""

from rigs.pictures import COLOURS, write_classes
from tests.browser.author import api_of, follow, open_tab, ready_course, roster_row, shown_job
from tests.browser.learner import PHONE, assert_accessible, button, expect
from tests.work.studio import LEGACY, running_studio


def test_a_project_is_taught_watched_and_given_gold_tasks(page, service, tmp_path):
    with running_studio(list(COLOURS)) as studio:
        tiles = {}
        for number, path in enumerate(sorted(write_classes(tmp_path, 40, COLOURS).rglob("*.png"))):
            studio.files[f"upload/7/{number}.png"] = path.read_bytes()
            task = studio.add_task({"pic": f"/data/upload/7/{number}.png"}, path.parent.name)
            tiles[task] = path.parent.name
        page.goto(service.url)
        page.get_by_label("Or a path or URL").fill(studio.url)
        page.get_by_label("Label Studio token").fill(LEGACY)
        page.get_by_label("Lesson images").fill("4")
        follow(page, button(page, "Make the lesson"))
        expect(page.locator(".dataset")).to_contain_text("120 images")
        assert LEGACY not in page.content() + page.evaluate("JSON.stringify(localStorage)")

        api = api_of(service)
        course = ready_course(api, shown_job(page)["id"], tutor="fixed", exam={"size": 3})
        page.goto(f"{service.url}/#/courses/{course}/work")
        for task in list(tiles)[:20]:
            studio.annotate(task, "Annotator@example.org", "red")  # they are blue
        button(page, "Watch a project").click()
        page.get_by_label("The project's address").fill(studio.url)
        page.get_by_label("Label Studio token").fill("wrong")
        button(page, "Watch it").click()
        expect(page.get_by_role("alert")).to_contain_text("token")
        page.get_by_label("Label Studio token").fill(LEGACY)
        button(page, "Watch it").click()
        watched = page.get_by_label("Watched projects")
        expect(watched).to_contain_text("Last read just now · 20 checks")

        button(page, "Add gold tasks").click()
        page.get_by_label("Gold tasks in all").fill("3")
        button(page, "Add them").click()
        expect(watched).to_contain_text("3 gold tasks")
        assert len(studio.tasks) == len(tiles) + 3
        page.set_viewport_size(PHONE)
        assert_accessible(page)
        button(page, "Stop watching").click()
        expect(page.get_by_text("No project is watched")).to_be_visible()

    images = api.get(f"/courses/{course}/images", params={"label": "red"}).json()["images"][:4]
    table = "\n".join(["image,label", *(f"{image['id']},red" for image in images)])
    page.get_by_label("Whose work").fill("Learner 2")
    export = {"name": "export.csv", "mimeType": "text/csv", "buffer": table.encode()}
    page.get_by_label("Their export").set_input_files(export)
    button(page, "Check their work").click()
    expect(page.get_by_text("Saved 4 checks of Learner 2")).to_be_visible()

    open_tab(page, "Learners")
    expect(roster_row(page, "Learner 2").locator(".work")).to_contain_text("100% of 4")
    expect(roster_row(page, "annotator@example.org")).to_contain_text("0% of 20 Slipped")
    page.get_by_role("link", name="annotator@example.org").click()
    expect(page.get_by_role("table", name="Mistakes")).to_contain_text("blue taken for red")
