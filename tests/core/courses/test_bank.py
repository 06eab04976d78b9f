"""Banks, prepared by a real worker from real jobs."""

import secrets
import shutil
from collections import Counter
from io import BytesIO
from pathlib import Path

import httpx
import pytest
from PIL import Image

import maxgrad
from maxgrad.client import RequestRefused
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.datasets.demo import draw_moths
from maxgrad.settings import Settings
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store
from rigs.pictures import write_classes
from rigs.processes import eventually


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
def bank_of(service):
    settings = Settings(home=service.home)
    database, store = Database(settings), Store(settings.store_url)
    catalog = Catalog(database, store, stored=None)

    def bank_of(course):
        record = catalog.find(course.id)
        return catalog.bank(record), lambda url: catalog.picture(record, url)

    yield bank_of
    database.close()


@pytest.fixture
def prepare(client, bank_of):
    courses = []

    def prepare(job, meanwhile=lambda: None, **fields):
        courses.append(client.publish(job.id, wait=False, **{"tutor": "random", **fields}))
        meanwhile()
        return bank_of(client.wait_for_course(courses[-1].id))

    yield prepare
    for course in courses:  # which stops the drawing of heat maps
        client.delete_course(course.id)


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
    assert len(practice) > 20
    assert exam >= {image.id for image in job.result.quiz}
    assert not exam & (practice | ids(bank, contents.random_sample))
    assert not ids(bank, contents.examples) & (practice | exam)
    assert not {image.id for image in job.result.suspects} & {image.id for image in bank.images}
    assert all(contents.examples) and not contents.warnings
    spare = ids(bank, contents.spare)
    assert spare and not spare & (practice | exam | ids(bank, contents.examples))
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
    assert len(ids(bank, bank.contents.practice[job.id])) > 20


def test_a_sampled_jobs_bank_has_that_sample_and_warns_only_of_a_real_change(
    client, service, prepare
):
    folder = service.data_root / secrets.token_hex(4)
    write_classes(folder / "train", 21)
    write_classes(folder / "test", 9, seed=1)
    job = run(client, folder, sample=12, quiz_size=2)

    bank, _ = prepare(job)
    assert not bank.contents.warnings
    tested = {id for id in ids(bank, bank.contents.exam) if id.startswith("test/")}
    assert len(tested) == job.result.dataset.splits["test"]

    (folder / min(tested)).unlink()
    assert [warning.code for warning in prepare(job)[0].contents.warnings] == ["dataset_changed"]


def test_a_job_of_numbered_classes_keeps_them_once_names_can_be_found(client, service, prepare):
    folder = write_classes(service.data_root / secrets.token_hex(4), 16)
    for code, colour in enumerate(("red", "blue")):
        (folder / colour).rename(folder / str(code))
    rows = (f"{file.relative_to(folder)},{file.parent.name}\n" for file in folder.glob("*/*"))
    (folder / "labels.csv").write_text("image,label\n" + "".join(rows))
    job = run(client, folder, quiz_size=2)
    (folder / "classes.txt").write_text("red\nblue\n")

    def classes_after(**revision):
        return list(client.wait(client.revise(job.id, **revision).id).result.dataset.classes)

    bank, _ = prepare(job)
    assert (list(bank.classes), bank.contents.warnings) == (["0", "1"], ())
    assert classes_after(keep=True) == ["0", "1"]
    assert classes_after(fields={"dataset": {"class_names": {"0": "a", "1": "b"}}}) == ["a", "b"]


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
    arms = [{"name": "first"}, {"name": "second", "job": second.id}]
    bank, _ = prepare(first, tutor="fixed", study={"arms": arms})

    taught = [id.replace(prefix, "") for id in lesson(second)]
    assert [bank.images[image].id for image in bank.contents.lessons[second.id]] == taught
    assert not ids(bank, bank.contents.exam) & {*lesson(first), *taught}
    assert not bank.contents.warnings


def test_five_classes_of_fifteen_give_an_exam_with_no_warning(client, service):
    folder = service.data_root / secrets.token_hex(4)
    draw_moths(folder, per_species=15)
    job = client.wait(client.submit(str(folder), upload=False).id)

    course = client.publish(job.id, exam={"size": None})
    client.delete_course(course.id)

    assert course.exam_length.most >= 24
    assert min(min(it.exam, it.practice) for it in course.bank) >= 4
    assert not course.warnings


def test_a_random_arm_with_nothing_but_the_lesson_to_draw_is_refused(client, folder):
    job = run(client, folder)
    shutil.rmtree(folder)

    with pytest.raises(RequestRefused, match="no control"):
        client.publish(job.id, study={"arms": [{"name": "a"}, {"name": "b", "tutor": "random"}]})


def test_heat_maps_follow_a_ready_course_and_give_way_to_a_job(client, service, folder, bank_of):
    course = client.publish(run(client, folder, sample=20).id)
    at_first = sum(bool(image.heatmap_url) for image in bank_of(course)[0].images)
    run(client, folder, sample=20)

    eventually(lambda: not (service.home / f"store/courses/{course.id}/order").exists(), 120)

    bank, read = bank_of(course)
    drawn = [image.heatmap_url for image in bank.images if image.heatmap_url]
    assert len(drawn) > 6 >= at_first
    assert all(Image.open(BytesIO(read(url))).mode == "RGBA" for url in drawn)
    assert client.course(course.id).version == 1


def test_a_course_takes_a_jobs_image_and_then_a_newer_job(client, service, folder, bank_of):
    for n, file in enumerate(sorted(folder.glob("*/*"))[:40:20]):  # copies, which a bank leaves out
        Image.open(file).save(file.with_name(f"twin-{n}.jpg"), quality=80)
    job = run(client, folder)
    course = client.publish(job.id)
    before, _ = bank_of(course)
    first, second = course.classes
    outside = min({it.id for it in client.job_images(job.id)} - {it.id for it in before.images})
    corrected, moved = sorted(ids(before, before.contents.exam[:1]))[:2]

    swapped = client.revise_course(
        course.id,
        swap={lesson(job)[0]: outside},
        class_names={first: "Renamed"},
        relabel={corrected: second},
        exclude=[lesson(job)[1]],
    )

    bank, read = bank_of(course)
    taught = [bank.images[image] for image in bank.contents.lessons[job.id]]
    assert (swapped.version, [it.id for it in taught]) == (2, [outside, *lesson(job)[2:]])
    assert Image.open(BytesIO(read(taught[0].image_url))).width

    (folder / moved).rename(folder / second / "moved.jpg")
    write_classes(service.data_root / (more := secrets.token_hex(4)), 12)
    shutil.copytree(service.data_root / more / "red", folder / "red")
    newer = client.wait(client.submit(str(folder), upload=False, include=[lesson(job)[1]]).id)
    taken = client.revise_course(course.id, job=newer.id)

    bank, _ = bank_of(course)
    labels = {it.id: it.label for it in client.course_images(course.id)}
    assert (taken.version, taken.job, taken.classes) == (3, newer.id, ["Renamed", second, "red"])
    assert [it.digest for it in bank.images[: len(before.images)]] == [
        it.digest for it in before.images
    ]
    assert labels[corrected] == labels[f"{second}/moved.jpg"] == second
    assert [bank.images[it].id for it in bank.contents.lessons[newer.id]] == lesson(newer)[1:]
    assert not ids(bank, bank.contents.exam) & {
        *ids(before, before.contents.practice[job.id]),
        *ids(bank, bank.contents.practice[newer.id]),
    }
    assert all(bank.contents.exam) and all(bank.contents.examples)
    client.delete_course(course.id)


def test_every_image_of_a_job_can_be_browsed_even_after_its_dataset_is_gone(
    client, service, folder
):
    job, later = run(client, folder), run(client, folder)
    label = job.result.teaching_set[0].label

    images = list(client.job_images(job.id, label))
    shutil.rmtree(folder)

    assert len(images) == 40 and {it.label for it in images} == {label}
    assert Counter(it.use for it in images) == {"lesson": 3, "exam": 8, "practice": 29}
    for image in images[::13]:
        content = httpx.get(httpx.URL(service.url).join(image.image_url)).content
        assert max(Image.open(BytesIO(content)).size) <= 384
    pictured = {it.id for it in client.job_images(later.id) if it.image_url}
    assert set(lesson(later)) <= pictured and len(pictured) < 80
