"""An expert corrects a lesson over HTTP, with a real worker."""

import csv
import io
import secrets
import shutil

import httpx
import pytest

import maxgrad
from maxgrad.bundle import copy_bundle, open_bundle, read_labels
from maxgrad.exports import export
from rigs.processes import eventually
from tests.core.features.drawings import SHAPES, draw, draw_dataset

WRONG = "bar/misfiled.png"


@pytest.fixture(scope="module")
def http(service):
    with httpx.Client(base_url=service.url, headers={"Prefer": "wait=30"}, timeout=60) as http:
        yield http


def new_folder(service):
    folder = draw_dataset(service.data_root / secrets.token_hex(4), 15)
    (folder / "wedge/0.png").rename(folder / WRONG)
    return folder


@pytest.fixture(scope="module")
def folder(service):
    return new_folder(service)


@pytest.fixture(scope="module")
def job(http, folder):
    return teach(http, {"uri": str(folder)})


def finished(http, response):
    assert response.status_code in (200, 202), response.text
    path = f"/jobs/{response.json()['id']}"
    eventually(lambda: http.get(path).json()["finished_at"])
    job = http.get(path).json()
    assert job["status"] == "succeeded", job["error"]
    return job


def teach(http, dataset, **more):
    body = {"dataset": dataset, "teacher": {"budget": 10}, "quiz_size": 6, **more}
    return finished(http, http.post("/teach", json=body))


def revise(http, job, **revision):
    return finished(http, http.post(f"/jobs/{job['id']}/revise", json=revision))


def ids(job, part="teaching_set"):
    return [image["id"] for image in job["result"][part]]


def changed(before, after, part="teaching_set"):
    pairs = zip(ids(before, part), ids(after, part), strict=True)
    return [place for place, (old, new) in enumerate(pairs) if old != new]


def sides(service, job):
    with maxgrad.Client(service.url) as client:
        return {entry.id: entry.side for entry in read_labels(client.bundle(job["id"]))}


def table(http, job, format):
    response = http.get(f"/jobs/{job['id']}/export", params={"format": format})
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def alternatives(http, job, label):
    return http.get(f"/jobs/{job['id']}/alternatives").json()["alternatives"][label]


def test_striking_changes_one_slot_and_one_question_each_within_its_class(http, service, job):
    struck = [ids(job)[1], ids(job, "quiz")[2]]

    revised = revise(http, job, keep=True, exclude=struck)

    assert (changed(job, revised), changed(job, revised, "quiz")) == ([1], [2])
    for part in ("teaching_set", "quiz"):
        before, after = ([it["label"] for it in each["result"][part]] for each in (job, revised))
        assert before == after
    assert sides(service, revised) == sides(service, job) | dict.fromkeys(struck)
    assert revised["parent"] == revised["result"]["parent"] == job["id"]


def test_corrected_labels_change_only_their_slots_and_read_back_in(http, job, folder, tmp_path):
    taught = job["result"]["teaching_set"][4]
    relabel = {WRONG: "wedge", taught["id"]: next(it for it in SHAPES if it != taught["label"])}

    revised = revise(http, job, keep=True, relabel=relabel)

    assert (changed(job, revised), changed(job, revised, "quiz")) == ([4], [])
    assert (ids(job, "suspects"), ids(revised, "suspects")) == ([WRONG], [])
    labels = {row["id"]: row["label"] for row in table(http, revised, "labels")}
    paths = [path.relative_to(folder) for path in folder.glob("*/*.png")]
    assert labels == {str(path): path.parent.name for path in paths} | relabel
    (tmp_path / "l.csv").write_bytes(
        http.get(f"/jobs/{revised['id']}/export?format=labels").content
    )
    again = maxgrad.teach(folder, labels=tmp_path / "l.csv")
    assert again.dataset.digest == revised["result"]["dataset"]["digest"] is not None


def test_a_swap_takes_one_slot_and_the_image_swapped_out_does_not_come_back(http, job):
    first, second = [it for it in job["result"]["teaching_set"] if it["label"] == "disc"][:2]
    offered = alternatives(http, job, "disc")
    assert len(offered) == 8
    assert not {it["id"] for it in offered} & {*ids(job), *ids(job, "quiz")}
    assert httpx.get(http.base_url.join(offered[-1]["image_url"])).content.startswith(b"\x89PNG")

    revised = revise(http, job, swap={first["id"]: offered[-1]["id"]}, exclude=[second["id"]])

    assert changed(job, revised) == [first["rank"] - 1, second["rank"] - 1]
    assert ids(revised)[first["rank"] - 1] == offered[-1]["id"]
    assert first["id"] not in ids(revised)
    assert changed(revised, revise(http, revised, keep=True)) == []


def test_an_image_that_was_swapped_out_stays_out_of_later_revisions(http, job):
    first, *others = [it["id"] for it in job["result"]["teaching_set"] if it["label"] == "disc"]
    swapped = revise(http, job, swap={first: alternatives(http, job, "disc")[-1]["id"]})
    spare = [it["id"] for it in alternatives(http, swapped, "disc") if it["id"] != first]

    revised = revise(http, revise(http, swapped, keep=True), keep=True, exclude=others + spare)

    assert first not in ids(revised)


@pytest.mark.parametrize("keep", [False, True])
def test_a_failed_revision_is_sent_again_with_what_it_was_to_keep(http, job, keep):
    swap = {ids(job)[2]: alternatives(http, job, "disc")[-1]["id"]}
    body = {"swap": swap, "relabel": {WRONG: "wegde"}}
    failed = http.post(f"/jobs/{job['id']}/revise", json=body).json()
    assert failed["error"]["code"] == "unknown_class"

    revised = revise(http, failed, keep=keep, relabel={WRONG: "wedge"}, fields={"quiz_size": 4})

    assert ids(revised) == [swap.get(id, id) for id in ids(job)]
    assert ids(revised, "quiz") == ids(job, "quiz")[:4]


def test_a_review_goes_on_after_the_corrected_file_is_moved_to_its_class(http, service):
    folder = new_folder(service)
    job = teach(http, {"uri": str(folder), "relabel": {WRONG: "wedge"}})
    (folder / WRONG).rename(folder / "wedge/misfiled.png")

    revised = revise(http, job, keep=True)

    digests = [[it["digest"] for it in each["result"]["teaching_set"]] for each in (job, revised)]
    assert digests[0] == digests[1]
    notices = revised["result"]["warnings"]
    [detail] = [it["detail"] for it in notices if it["code"] == "unused_corrections"]
    assert WRONG in detail and "wedge/misfiled.png" in detail


def test_a_lesson_of_every_usable_image_shrinks_and_takes_in_no_suspect(http, service):
    folder = draw_dataset(service.data_root / secrets.token_hex(4), 9, ("bar", "wedge"))
    (folder / "wedge/0.png").rename(folder / WRONG)
    job = teach(http, {"uri": str(folder)}, teacher={}, holdout=0)
    assert (len(ids(job)), ids(job, "suspects")) == (17, [WRONG])

    revised = revise(http, job, keep=True, exclude=[ids(job)[3]])

    assert ids(revised) == ids(job)[:3] + ids(job)[4:]


@pytest.mark.parametrize(
    "teacher",
    [{"method": "coverage"}, {"method": "random"}, {"method": "maxgrad", "student": "frozen"}],
    ids=lambda teacher: teacher["method"],
)
def test_every_teacher_fills_only_the_open_slot(http, folder, teacher):
    job = teach(http, {"uri": str(folder)}, teacher={"budget": 6, **teacher})

    revised = revise(http, job, keep=True, exclude=[ids(job)[1]])

    assert (changed(job, revised), changed(job, revised, "quiz")) == ([1], [])
    assert len({each["result"]["teaching_set"][1]["label"] for each in (job, revised)}) == 1


@pytest.mark.parametrize("names", ["abc", "aac"], ids=["renamed", "joined"])
def test_new_names_for_the_classes_change_no_slot(http, folder, names):
    first = teach(http, {"uri": str(folder)}, teacher={})
    job = revise(http, first, swap={ids(first)[0]: alternatives(http, first, "disc")[-1]["id"]})
    class_names = dict(zip(SHAPES, names, strict=True))

    revised = revise(http, job, keep=True, fields={"dataset": {"class_names": class_names}})

    assert (ids(revised), ids(revised, "quiz")) == (ids(job), ids(job, "quiz"))
    assert all(it["label"] != it["confused_with"] for it in revised["result"]["teaching_set"])


def test_a_required_question_takes_a_slot_of_its_class_and_leaves_the_quiz(http, job):
    question = job["result"]["quiz"][0]

    revised = revise(http, job, keep=True, include=[question["id"]])

    (place,) = changed(job, revised)
    assert ids(revised)[place] == question["id"]
    assert job["result"]["teaching_set"][place]["label"] == question["label"]
    assert changed(job, revised, "quiz") == [0]


@pytest.mark.parametrize("budget", [7, 13])
def test_another_budget_keeps_the_start_of_the_lesson(http, job, budget):
    revised = ids(revise(http, job, keep=True, budget=budget))
    assert (len(set(revised)), revised[:10]) == (budget, ids(job)[:budget])


def test_a_guide_and_a_hidden_heat_map_change_nothing_else(http, job):
    def slots(job):
        items = job["result"]["teaching_set"]
        return [(it["id"], it["score"], it["counter_example"]["id"]) for it in items]

    def with_maps(job):
        return [it["id"] for it in job["result"]["teaching_set"] if it["heatmap_url"]]

    hidden, *others = with_maps(job)
    revised = revise(http, job, keep=True, hide_heatmaps=[hidden], guide={"title": "Shapes"})

    assert (with_maps(revised), slots(revised)) == (others, slots(job))
    assert revised["result"]["guide"]["title"] == "Shapes"


def test_a_folder_grows_under_a_lesson_whose_job_is_deleted_meanwhile(http, service):
    folder = new_folder(service)
    job = teach(http, {"uri": str(folder)})
    before = sides(service, job)
    for shape in SHAPES:
        for number in range(100, 110):
            draw(shape, number).save(folder / shape / f"{number}.png")
    lost = job["result"]["teaching_set"][3]
    draw(lost["label"], 200).save(folder / lost["id"])
    (folder / ids(job)[0]).rename(folder / f"{ids(job)[0]}.moved.png")

    accepted = http.post(f"/jobs/{job['id']}/revise", json={"keep": True}, headers={"Prefer": ""})
    http.delete(f"/jobs/{job['id']}")
    revised = finished(http, accepted)

    digests = [[it["digest"] for it in each["result"]["teaching_set"]] for each in (job, revised)]
    assert [old == new for old, new in zip(*digests, strict=True)] == [n != 3 for n in range(10)]
    assert ids(revised, "quiz") == ids(job, "quiz")
    after = sides(service, revised)
    assert all(after[id] == before[id] for id in before.keys() - {ids(job)[0], lost["id"]})
    assert revised["result"]["dataset"]["images"] == 75
    (warning,) = revised["result"]["warnings"]
    assert (warning["code"], lost["id"] in warning["detail"]) == ("kept_images_lost", True)


def test_more_items_add_to_the_earlier_ones_and_a_new_class_is_taught(http, folder):
    def items(*shapes):
        paths = [folder / shape / f"{number}.png" for shape in shapes for number in range(1, 15)]
        return [{"uri": str(path), "label": path.parent.name} for path in paths]

    job = teach(http, {"items": items("bar", "disc")}, teacher={})

    revised = revise(http, job, keep=True, items=items("disc", "wedge"))

    report = revised["result"]["dataset"]
    assert (report["classes"], report["skipped"]["count"]) == (dict.fromkeys(SHAPES, 14), 0)
    assert ids(revised)[:20] == ids(job)
    assert [it["label"] for it in revised["result"]["teaching_set"][20:]] == ["wedge"] * 2


def test_a_failed_job_is_sent_again_with_other_fields(http, folder):
    body = {"dataset": {"uri": str(folder), "classes": ["bar"]}, "teacher": {"budget": 4}}
    failed = http.post("/teach", json=body).json()

    revised = revise(http, failed, fields={"dataset": {"classes": None}, "quiz_size": 2})

    assert (len(ids(revised)), len(ids(revised, "quiz"))) == (4, 2)


@pytest.mark.parametrize(
    ("revision", "code", "words"),
    [
        ({"exclude": ["bar/misfiled.jpg"]}, "unknown_image", WRONG),
        ({"relabel": {"misfiled.png": "wedge"}}, "unknown_image", WRONG),
        ({"confirm": ["Bar/Misfiled.png"]}, "unknown_image", WRONG),
        ({"swap": {WRONG: "bar/1.png"}}, "unknown_image", "no image of the lesson"),
        ({"items": [{"uri": "a.png", "label": "bar"}]}, "invalid_request", "new files there"),
        ({"include": [WRONG], "exclude": [WRONG]}, "invalid_request", "required and struck"),
        ({"fields": {"parent": "x"}}, "unknown_field", "'parent'"),
        ({"fields": {"dataset": 5}}, "invalid_request", "'dataset'"),
        ({"fields": {"dataset": None}}, "invalid_request", "'dataset' is required"),
    ],
)
def test_a_faulty_revision_is_refused_at_once(http, job, revision, code, words):
    response = http.post(f"/jobs/{job['id']}/revise", json=revision)
    assert (response.status_code, response.json()["code"]) == (422, code)
    assert words in response.json()["detail"]


def test_any_image_can_be_looked_up(http, job):
    found = http.get(f"/jobs/{job['id']}/label", params={"id": WRONG})
    missed = http.get(f"/jobs/{job['id']}/label", params={"id": "misfiled"})

    assert found.json() == {"id": WRONG, "label": "bar", "resembles": "wedge"}
    assert (missed.status_code, missed.json()["choices"][0]["label"]) == (404, WRONG)


def test_suspects_beyond_the_first_100_are_paged_pictured_and_exported(http, service, tmp_path):
    folder = draw_dataset(service.data_root / secrets.token_hex(4), 175, ("bar", "wedge"))
    for right, wrong in (("bar", "wedge"), ("wedge", "bar")):
        for number in range(55):
            shutil.move(folder / right / f"{number}.png", folder / wrong / f"wrong-{number}.png")
    job = teach(http, {"uri": str(folder)})

    first = http.get(f"/jobs/{job['id']}/suspects").json()
    rest = http.get(f"/jobs/{job['id']}/suspects", params={"cursor": first["next_cursor"]}).json()

    found = [suspect["id"] for suspect in first["suspects"] + rest["suspects"]]
    assert found[:100] == ids(job, "suspects")
    assert len(found) == first["total"] == job["result"]["suspect_count"] > 100
    assert rest["next_cursor"] is None
    assert http.get(rest["suspects"][-1]["image_url"]).status_code == 200
    assert [row["id"] for row in table(http, job, "suspects")] == found
    with maxgrad.Client(service.url) as client:
        copy_bundle(client.bundle(job["id"]), tmp_path)
        for format in ("labels", "suspects"):
            assert export(open_bundle(tmp_path), format) == client.export(job["id"], format)


def test_labels_that_look_like_formulas_stay_text_and_read_back_in(tmp_path):
    names = {"bar": "=1+1", "disc": "'-ve", "wedge": '草, "x"'}
    folder = draw_dataset(tmp_path / "data", 2)
    (folder / "bar").rename(folder / "@bar")
    names["@bar"] = names.pop("bar")
    first = maxgrad.teach(folder, class_names=names, out=tmp_path / "out")

    content = export(open_bundle(tmp_path / "out"), "labels")

    assert b'"\'@bar/0.png","\'=1+1"' in content
    (tmp_path / "labels.csv").write_bytes(content)
    again = maxgrad.teach(folder, labels=tmp_path / "labels.csv")
    assert {it.id: it.label for it in again.teaching_set} == {
        it.id: it.label for it in first.teaching_set
    }
