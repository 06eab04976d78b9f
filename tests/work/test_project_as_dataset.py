"""A Label Studio project's address and a token, as a dataset."""

import io
import json

import pytest
from click.testing import CliRunner
from PIL import Image

from maxgrad.cli import main
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.errors import MaxgradError
from maxgrad.contract.request import Revision, TeachRequest
from maxgrad.datasets import Access, read_dataset
from maxgrad.jobs.echo import echo_of
from maxgrad.settings import Settings
from maxgrad.support.progress import Progress
from tests.core.outgoing.web_server import web_server
from tests.work.studio import LEGACY, PERSONAL, running_studio


def picture(number):
    content = io.BytesIO()
    Image.new("RGB", (40, 40), (number * 20, 255 - number * 30, 9)).save(content, "PNG")
    return content.getvalue()


@pytest.fixture
def studio():
    with running_studio(["rust", "mildew"]) as studio:
        yield studio


@pytest.fixture
def filled(studio):
    names = {"upload/7/0a1b2c3d-a.png": "/data/{}", "b/1.png": "/data/local-files/?d={}"}
    names |= {"c/1.png": "/data/local-files/?d={}", "no-suffix": studio.root + "/data/{}"}
    for number, (name, reference) in enumerate(names.items()):
        studio.files[name] = picture(number)
        task = studio.add_task({"pic": reference.format(name)})
        studio.annotate(task, "ana@example.org", studio.classes[number % 2])
    studio.add_task({"pic": "/data/upload/7/not-annotated.png"})
    return studio


def read(tmp_path, uri, hosts=("127.0.0.1",), progress=None, **fields):
    access = Access(Settings(fetch_hosts=hosts), confined=True)
    return read_dataset(DatasetSpec(uri=uri, **fields), access, tmp_path, progress or Progress())


@pytest.mark.parametrize(
    "fields",
    [
        {"token": LEGACY},
        {"token": f" {PERSONAL}\n"},
        {"headers": {"authorization": f"Token {LEGACY}"}},
    ],
)
def test_a_project_gives_its_labels_and_images_with_either_token(filled, tmp_path, fields):
    steps = []
    progress = Progress(lambda *step: steps.append(step))
    dataset = read(tmp_path, f"{filled.url}/data?tab=3", progress=progress, **fields)

    assert sorted(item.label for item in dataset.items) == ["mildew", "mildew", "rust", "rust"]
    assert {"0a1b2c3d-a.png", "b/1.png", "c/1.png"} < {item.id for item in dataset.items}
    assert ("reading", 5, 5) in steps


def test_the_token_goes_to_no_other_host(filled, tmp_path):
    with web_server() as other:
        filled.annotate(filled.add_task({"pic": f"{other.url}/x.png"}), "ana@example.org", "rust")
        read(tmp_path, filled.url, token=LEGACY)

    assert [headers["Authorization"] for _, headers, _ in other.requests] == [None]


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/projects/7", {"token": "wrong-secret"}, "refused the token"),
        ("/projects/7", {"token": "wrong.secret.token"}, "refused the token"),
        ("/projects/7", {}, "needs a token"),
        ("/projects/8", {"token": LEGACY}, "no such project"),
        ("/projects/7", {"token": LEGACY}, "it has no tasks"),
        ("/projects", {"token": LEGACY}, "ending /projects/7"),
        ("/projects/7", {"token": LEGACY, "hosts": ()}, "MAXGRAD_FETCH_HOSTS"),
    ],
)
def test_a_fault_is_named_without_the_token(studio, tmp_path, path, fields, cause):
    with pytest.raises(MaxgradError, match=cause) as refusal:
        read(tmp_path, studio.root + path, **fields)

    assert "secret" not in refusal.value.detail


def test_a_project_without_annotations_is_told_from_an_empty_one(studio, tmp_path):
    studio.add_task({"pic": "/data/a.png"})

    with pytest.raises(MaxgradError, match="none of its 1 tasks is annotated"):
        read(tmp_path, studio.url, token=LEGACY)


def test_a_job_shows_no_token_and_a_revision_takes_it_to_no_other_address():
    request = TeachRequest(dataset={"uri": "https://a.example/projects/7", "token": LEGACY})
    moved = Revision(fields={"dataset": {"uri": "https://b.example/projects/7"}}).apply_to(request)

    assert LEGACY not in json.dumps(echo_of(request)) + repr(request) + moved.model_dump_json()
    assert LEGACY in Revision(budget=4).apply_to(request).model_dump_json()


def test_the_command_line_takes_the_token_from_an_option_or_the_environment(filled):
    command = ["inspect", filled.url, "--json"]
    by_option = CliRunner().invoke(main, [*command, "--token", PERSONAL])
    by_variable = CliRunner(env={"LABEL_STUDIO_API_KEY": LEGACY}).invoke(main, command)

    for done in (by_option, by_variable):
        assert json.loads(done.stdout)["classes"] == {"mildew": 2, "rust": 2}
