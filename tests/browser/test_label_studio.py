"""`push` against a real Label Studio server, with trainees who sign up as people do."""

import json
import re

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import export, label_studio_push
from maxgrad.exports.label_studio_push import push
from maxgrad.exports.lesson import read_lesson
from rigs.bundles import GUIDE, HOSTILE, PLAIN, Markup, make_bundle, shown_picture
from rigs.label_studio_server import label_studio, sign_up  # noqa: F401
from tests.browser.learner import expect

pytestmark = [pytest.mark.heavy, pytest.mark.timeout(1200)]

CLASSES = [*HOSTILE, "US$5, used"]
STEPS = [f"Lesson {n:02}" for n in range(1, 9)] + [f"Quiz {n:02}" for n in range(1, 5)]


@pytest.fixture
def server(request):
    return request.getfixturevalue("label_studio")


@pytest.fixture
def bundle(tmp_path):
    return make_bundle(tmp_path, CLASSES, taught=8, quizzed=4)


def answer_next_task(trainee, project):
    task = trainee.get(f"/api/projects/{project}/next/").raise_for_status().json()
    answer = {"from_name": "label", "to_name": "image", "type": "choices"}
    result = [{**answer, "value": {"choices": [CLASSES[0]]}}]
    trainee.post(
        f"/api/tasks/{task['id']}/annotations/", json={"result": result}
    ).raise_for_status()
    return task


def assert_two_trainees_get_everything(server, project, bundle):
    trainees = [sign_up(server), sign_up(server)]
    # Their turns are mixed, and one runs ahead of the other.
    turns = [0] * 3 + [1, 0] * 9 + [1] * 3
    seen = [[], []]
    for turn in turns:
        seen[turn].append(answer_next_task(trainees[turn], project))

    for trainee, tasks in zip(trainees, seen, strict=True):
        assert [task["data"]["step"] for task in tasks] == STEPS
        assert [task["annotations"] + task["predictions"] for task in tasks] == [[]] * len(STEPS)
        taught = [shown_picture(bundle, task["data"]["image"]) for task in tasks[:8]]
        assert sorted(taught, key=lambda item: item.rank) == bundle.result.teaching_set
        for task, item in zip(tasks, taught, strict=False):
            assert Markup(task["data"]["feedback"]).text.startswith(f"This is {item.label}.")
        assert trainee.get(f"/api/projects/{project}/next/").status_code == 404


def test_two_trainees_each_get_every_task_in_order_with_feedback(server, bundle):
    project = push(bundle, server.url, server.api_key, title="Moths").rsplit("/", 1)[1]
    assert server.api.get(f"/api/projects/{project}/").json()["title"] == "Moths"
    assert_two_trainees_get_everything(server, project, bundle)


def test_the_exported_file_makes_the_same_project(server, bundle):
    document = json.loads(export(bundle, "label-studio"))
    project = server.api.post("/api/projects/", json=document["project"]).json()["id"]
    server.api.post(f"/api/projects/{project}/import", json=document["tasks"])
    assert_two_trainees_get_everything(server, project, bundle)


def start_as_trainee(server, bundle, browser):
    """The page at the first task, and the list of any alerts that it raises."""
    link = push(bundle, server.url, server.api_key)
    context = browser.new_context()
    cookies = sign_up(server).cookies.items()
    context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
    context.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
    page = context.new_page()
    page.set_default_timeout(180_000)
    alerts = []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    page.goto(link)
    page.get_by_role("button", name="Label All Tasks").click()
    return page, alerts


def test_a_trainee_reads_the_guide_first_and_its_notes_in_feedback(server, browser, tmp_path):
    notes = {name: f"{name} costs $$5 <i>each</i>." for name in PLAIN}
    bundle = make_bundle(tmp_path, guide={**GUIDE, "classes": notes})
    page, _ = start_as_trainee(server, bundle, browser)

    page.get_by_role("heading", name=GUIDE["title"]).wait_for()
    for note in notes.values():
        expect(page.get_by_text(note).filter(visible=True)).to_have_count(1)
    examples = page.get_by_title("An example")
    expect(examples).to_have_count(len(PLAIN))
    expect(examples.first).to_have_css("background-image", re.compile("data:image/jpeg;base64,"))
    page.keyboard.press("Escape")
    note = page.get_by_text(notes[read_lesson(bundle).practice[0].label]).filter(visible=True)
    expect(note).to_have_count(0)
    page.locator(".lsf-choices label").first.click()
    expect(note).to_have_count(1)
    page.context.close()


def test_a_trainee_sees_names_as_text_and_feedback_only_after_choosing(server, bundle, browser):
    page, alerts = start_as_trainee(server, bundle, browser)

    for step, item in zip(STEPS[:4], read_lesson(bundle).practice, strict=False):
        page.get_by_role("heading", name=step).wait_for()
        choices = page.locator(".lsf-choices label")
        shown = [text.replace("\u2060", "").rsplit("[", 1)[0] for text in choices.all_inner_texts()]
        assert shown == CLASSES
        expect(page.locator(".lsf-choices input:checked")).to_have_count(0)
        expect(page.get_by_text(f"This is {item.label}.")).to_be_hidden()
        choices.nth(CLASSES.index(item.label)).click()
        expect(page.get_by_text(f"This is {item.label}.")).to_be_visible()
        for name in ("Spotlight", "An image of another class"):
            picture = page.get_by_role("img", name=name)
            expect(picture).to_have_css("background-image", re.compile("data:image/jpeg;base64,"))
        with page.expect_request(lambda r: r.method == "POST" and "/annotations" in r.url) as sent:
            page.get_by_role("button", name="Submit current annotation").click()
        assert sent.value.post_data_json["result"][0]["value"]["choices"] == [item.label]
    page.context.close()
    assert alerts == []


def test_a_personal_access_token_works_and_wrong_keys_are_explained(server, bundle):
    token = server.api.post("/api/token/").json()["token"]
    assert push(bundle, server.url, token).startswith(f"{server.url}/projects/")
    for wrong in ("0" * 40, token[:-6] + "AAAAAA"):
        with pytest.raises(MaxgradError, match="refused the token"):
            push(bundle, server.url, wrong)


def test_a_refusal_is_explained_and_leaves_no_project(server, bundle, monkeypatch):
    before = server.api.get("/api/projects/").json()["count"]
    with pytest.raises(MaxgradError, match="title"):
        push(bundle, server.url, server.api_key, title="far too long " * 50)
    with pytest.raises(MaxgradError, match="Check its address"):
        push(bundle, f"{server.url}/projects/1", server.api_key)
    monkeypatch.setattr(label_studio_push.label_studio, "tasks", lambda lesson: [{"data": {}}])
    with pytest.raises(MaxgradError, match="refused the request"):
        push(bundle, server.url, server.api_key)
    assert server.api.get("/api/projects/").json()["count"] == before
