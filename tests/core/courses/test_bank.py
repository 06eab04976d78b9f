"""Banks, prepared by a real worker from real jobs."""

import secrets
import shutil
from io import BytesIO
from pathlib import Path

import httpx
import pytest
from PIL import Image

import maxgrad
from maxgrad.courses.authoring.preparation import BankState, bank_state, request_bank
from maxgrad.courses.bank import load_bank
from maxgrad.datasets.demo import draw_moths
from maxgrad.jobs.connection import connect
from maxgrad.jobs.repository import JobRepository
from maxgrad.settings import Settings
from maxgrad.storage.store import Store
from tests.pictures import write_classes
from tests.processes import eventually


@pytest.fixture(scope="module")
def moths(tmp_path_factory):
    """Two species, 40 of each."""
    drawn, folder = tmp_path_factory.mktemp("drawn"), tmp_path_factory.mktemp("moths")
    draw_moths(drawn)
    for species in sorted(drawn.iterdir())[:2]:
        (folder / species.name).mkdir()
        for file in sorted(species.iterdir())[:40]:
            shutil.copy(file, folder / species.name)
    return folder


@pytest.fixture
def folder(moths, service):
    return shutil.copytree(moths, service.data_root / secrets.token_hex(4))


@pytest.fixture
def client(service):
    with maxgrad.Client(service.url) as client:
        yield client


@pytest.fixture
def prepare(service):
    settings = Settings(home=service.home)
    repository, store = JobRepository(connect(settings, 10), settings), Store(settings.store_url)

    def prepare(*jobs, tutors=("adaptive", "random"), meanwhile=lambda: None):
        course = secrets.token_hex(16)
        records = [repository.get(job.id) for job in jobs]
        request_bank(repository, store, course, records, tutors=tutors, exam_images=72)
        meanwhile()
        eventually(lambda: bank_state(repository, store, course) != BankState())
        state = bank_state(repository, store, course)
        assert state.error is None
        assert not store.exists(f"courses/{course}/order/order.json")
        return load_bank(store, state.folder), lambda url: store.read(f"{state.folder}/{url}")

    return prepare


def run(client, folder, upload=False, **options):
    return client.wait(client.submit(str(folder), upload=upload, budget=6, **options).id)


def ids(bank, by_class):
    return {bank.images[image].id for images in by_class for image in images}


def lesson(job):
    return [item.id for item in job.result.teaching_set]


def test_a_bank_goes_on_from_the_lesson_and_keeps_its_uses_apart(client, folder, prepare):
    job = run(client, folder)
    bank, read = prepare(job, meanwhile=lambda: client.delete(job.id))
    contents = bank.contents
    practice, exam = ids(bank, contents.practice[job.id]), ids(bank, contents.exam)

    assert [bank.images[image].id for image in contents.lessons[job.id]] == lesson(job)
    assert [images[:3] for images in contents.practice[job.id]] == [
        tuple(image for image in contents.lessons[job.id] if bank.labels[image] == label)
        for label in (0, 1)
    ]
    assert len(practice) > 30
    assert exam >= {image.id for image in job.result.quiz}
    assert not exam & (practice | ids(bank, contents.random_sample))
    assert not ids(bank, contents.examples) & (practice | exam)
    assert not {image.id for image in job.result.suspects} & {image.id for image in bank.images}
    assert all(contents.examples) and not contents.warnings
    assert any(image.heatmap_url for image in bank.images)
    assert all(Image.open(BytesIO(read(image.image_url))).width for image in bank.images)


def test_a_file_that_changed_or_came_after_the_job_is_never_shown(client, folder, prepare):
    job = run(client, folder)
    changed = [lesson(job)[0], job.result.quiz[0].id, lesson(job)[1] + ".new.jpg"]
    for shade, name in enumerate(changed):
        Image.new("RGB", (77, 77), (shade * 90, 0, 0)).save(folder / name)
    bank, read = prepare(job)

    assert [bank.images[image].id for image in bank.contents.lessons[job.id]] == lesson(job)
    assert not set(changed[1:]) & {image.id for image in bank.images}
    assert all(Image.open(BytesIO(read(it.image_url))).width != 77 for it in bank.images)
    assert [warning.code for warning in bank.contents.warnings] == ["dataset_changed"]


def test_a_corrected_file_that_is_gone_costs_the_bank_only_itself(client, folder, prepare):
    file = min(folder.glob("*/*"))
    job = run(client, folder, confirm=[f"{file.parent.name}/{file.name}"])
    file.unlink()
    bank, _ = prepare(job)

    assert [warning.code for warning in bank.contents.warnings] == ["dataset_changed"]
    assert len(ids(bank, bank.contents.practice[job.id])) > 30


def test_a_sampled_jobs_bank_has_that_sample_and_warns_only_of_a_real_change(
    client, service, prepare
):
    folder = service.data_root / secrets.token_hex(4)
    write_classes(folder / "train", 21)
    write_classes(folder / "test", 9, seed=1)
    job = run(client, folder, sample=12, quiz_size=2)

    bank, _ = prepare(job)
    assert not bank.contents.warnings
    assert len(ids(bank, bank.contents.exam)) == job.result.dataset.splits["test"]

    (folder / min(ids(bank, bank.contents.exam))).unlink()
    assert [warning.code for warning in prepare(job)[0].contents.warnings] == ["dataset_changed"]


@pytest.mark.parametrize("uploaded", [False, True])
def test_without_its_dataset_a_bank_is_made_from_the_bundle(
    client, service, folder, prepare, uploaded
):
    job = run(client, folder, upload=uploaded)
    shutil.rmtree(folder)
    if uploaded:
        upload = job.request["dataset"]["uri"].removeprefix("upload:")
        httpx.delete(f"{service.url}/uploads/{upload}").raise_for_status()
    bank, _ = prepare(job)

    assert ids(bank, bank.contents.practice[job.id]) == set(lesson(job))
    assert ids(bank, bank.contents.exam) == {image.id for image in job.result.quiz}
    assert [warning.code for warning in bank.contents.warnings] == ["dataset_gone"]


@pytest.mark.parametrize("prefix", ["", "copy-of-"])
def test_no_arm_of_a_study_teaches_an_exam_image_under_any_name(client, folder, prepare, prefix):
    copy = shutil.copytree(folder, f"{folder}-copy")
    for file in list(folder.rglob("*.*")):
        twin = Path(copy) / file.relative_to(folder)
        twin.rename(twin.with_name(prefix + twin.name))
    first = run(client, folder)
    asked = first.result.quiz[0].id.replace("/", f"/{prefix}")
    second = run(client, copy, include=[asked], split_seed=1)
    bank, _ = prepare(first, second, tutors=["fixed"])

    taught = [id.replace(prefix, "") for id in lesson(second)]
    assert [bank.images[image].id for image in bank.contents.lessons[second.id]] == taught
    assert not ids(bank, bank.contents.exam) & {*lesson(first), *taught}
    assert not bank.contents.warnings
