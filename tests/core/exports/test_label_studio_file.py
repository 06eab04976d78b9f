"""The export under the SDK's own checks. tests/browser/test_label_studio.py uses a real server."""

import base64
import json
import socket

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.exports import export
from maxgrad.exports.label_studio_push import push
from rigs.bundles import AWKWARD, HOSTILE, Markup
from tests.core.exports.tools import python_module
from tests.core.outgoing.web_server import web_server


@pytest.fixture
def document(hostile):
    return json.loads(export(hostile, "label-studio"))


def test_the_sdk_accepts_the_config_and_every_answer(document):
    interface = python_module("label_studio_sdk.label_interface").LabelInterface(
        document["project"]["label_config"]
    )
    interface.validate()

    assert interface.get_control("label").labels == HOSTILE + AWKWARD
    assert all(interface.validate_annotation(task["annotations"][0]) for task in document["tasks"])
    answer = document["tasks"][0]["annotations"][0]
    answer["result"][0]["value"]["choices"] = ["no such class"]
    assert not interface.validate_annotation(answer)


def test_tasks_are_the_lesson_then_the_quiz_with_answers_as_ground_truth(document, hostile):
    images = [*hostile.result.teaching_set, *hostile.result.quiz]
    for task, image in zip(document["tasks"], images, strict=True):
        [answer] = task["annotations"]
        assert answer["ground_truth"]
        assert answer["result"][0]["value"]["choices"] == [image.label]
        assert "predictions" not in task
        picture = base64.b64decode(task["data"]["image"].removeprefix("data:image/jpeg;base64,"))
        assert picture == hostile.read_image(image.image_url)


def test_feedback_names_the_class_as_text_and_only_in_the_lesson(document):
    feedback = [Markup(task["data"]["feedback"]) for task in document["tasks"]]
    for shown, name in zip(feedback, HOSTILE + AWKWARD, strict=False):
        assert shown.text.startswith(f"This is {name}.")
    for task in document["tasks"][:10]:
        assert task["data"]["feedback"].count("url(data:image/jpeg;base64,") == 2
        assert "This is" not in task["data"]["feedback"][:150]  # which the task table shows
    assert {shown.text for shown in feedback[10:]} == {"The quiz gives no feedback."}


def test_push_explains_a_server_that_does_not_answer(plain):
    with socket.socket() as deaf, pytest.raises(MaxgradError, match="did not answer"):
        deaf.bind(("127.0.0.1", 0))
        push(plain, f"http://127.0.0.1:{deaf.getsockname()[1]}", "key")


def test_push_sends_no_key_for_this_machine_to_a_proxy(plain, monkeypatch):
    with web_server() as server, web_server() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        with pytest.raises(MaxgradError, match="did not answer as Label Studio does"):
            push(plain, server.url, "key")
        assert proxy.requests == []


@pytest.mark.parametrize("url", ["localhost:8080", "http://", "http://[", "http://a:secret@host"])
def test_push_refuses_an_address_that_is_not_plain(plain, url):
    with pytest.raises(MaxgradError, match="plain address"):
        push(plain, url, "key")
