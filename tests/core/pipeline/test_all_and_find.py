"""Whole jobs for the tasks with several labels, on the drawn moths with boxes."""

import json
import shutil

import pytest
from PIL import Image

import maxgrad
from maxgrad import MaxgradError, pipeline
from maxgrad.bundle import open_bundle, read_labels, read_review
from maxgrad.contract.parsing import parse_request
from maxgrad.contract.request import RevisedRequest
from maxgrad.datasets import Access
from maxgrad.datasets.demo import SPECIES, draw_scenes
from maxgrad.features.models import Models
from maxgrad.jobs.kept_lesson import kept_lesson
from maxgrad.jobs.record import ShardPlan
from maxgrad.settings import load_settings
from maxgrad.storage.store import Store
from maxgrad.support.progress import SILENT
from maxgrad_worker.shards import Shards


@pytest.fixture(scope="module")
def moths(tmp_path_factory):
    draw_scenes(folder := tmp_path_factory.mktemp("moths"), 40)
    return folder


@pytest.fixture(scope="module", params=["all", "find"])
def job(request, moths, tmp_path_factory):
    asked = {"dataset": {"uri": str(moths)}, "task": request.param, "teacher": {"budget": 8}}
    maxgrad.teach(parse_request(asked), out=(out := tmp_path_factory.mktemp("bundle")))
    return parse_request(asked), open_bundle(out)


def ids(images):
    return [image.id for image in images]


def test_each_photo_carries_its_true_classes_and_under_find_its_boxes(job, moths):
    request, bundle = job
    coco, result = json.loads((moths / "annotations.json").read_text()), bundle.result
    assert result.task == request.task
    for image in (*result.teaching_set, *result.quiz):
        notes = [it for it in coco["annotations"] if image.id.endswith(f"{it['image_id']:03}.jpg")]
        boxes = sorted((list(SPECIES)[it["category_id"] - 1], *it["bbox"]) for it in notes)
        assert image.labels == sorted({box[0] for box in boxes})
        found = [
            (it.label, *map(round, (640 * it.x, 480 * it.y, 640 * it.width, 480 * it.height)))
            for it in image.objects
        ]
        assert sorted(found) == (boxes if request.task == "find" else [])
        assert (bundle.read_image(image.image_url)[:2], image.photo_url) == (b"\xff\xd8", None)


def test_the_lesson_and_its_quiz_cover_every_class_and_share_no_photo(job):
    result = job[1].result
    for name in SPECIES:
        assert {name in image.labels for image in result.teaching_set} == {True, False}
        assert any(name in image.labels for image in result.quiz)
    assert len({*ids(result.teaching_set), *ids(result.quiz)}) == 8 + len(result.quiz)
    assert result.evaluation.held_out == len(result.quiz)


def test_a_classs_alternatives_all_show_it(job):
    offered = read_review(job[1]).alternatives
    assert list(offered) == list(SPECIES)
    assert all(
        images and all(name in it.labels for it in images) for name, images in offered.items()
    )


def test_a_revision_replaces_only_the_struck_photo(job):
    request, bundle = job
    before = ids(bundle.result.teaching_set)
    kept = kept_lesson(bundle.result, read_labels(bundle), {}, len(bundle.result.quiz))
    dataset = {"uri": request.dataset.uri, "exclude": [before[2]]}
    result = maxgrad.teach(
        RevisedRequest(dataset=dataset, task=request.task, parent="0", kept=kept)
    )
    after = ids(result.teaching_set)
    assert [
        slot for slot, pair in enumerate(zip(before, after, strict=True)) if len({*pair}) > 1
    ] == [2]
    assert ids(result.quiz) == ids(bundle.result.quiz)


@pytest.mark.parametrize("task", ["name", "all", "find"])
def test_shards_give_the_same_lesson(task, moths, tmp_path):
    archive = shutil.make_archive(tmp_path / "moths", "zip", moths)  # so each shard has a pack
    request = parse_request({"dataset": {"uri": archive}, "task": task, "teacher": {"budget": 8}})
    settings, scratch = load_settings(), tmp_path / "scratch"
    dataset = pipeline.read(request, Access(settings, confined=False), scratch, SILENT)
    models = Models(settings)
    sizes = {"images": len(dataset.items), "shard_images": 15}
    plan = ShardPlan(folder="shards", profile=models.profile, reading_seconds=0, **sizes)
    shards = Shards(Store(str(tmp_path / "store")), plan, scratch, SILENT)
    shards.save_dataset(dataset)
    for shard in range(plan.shards):
        items = shards.load_items(shard).items
        shards.save_features(shard, pipeline.embed(items, ["resnet18"], models, SILENT))
    result = pipeline.finish(request, *shards.load_all(), models, None, SILENT)
    alone = maxgrad.teach(request)
    assert (result.teaching_set, result.warnings) == (alone.teaching_set, alone.warnings)


@pytest.mark.parametrize(("method", "remedy"), [("coverage", "random"), ("maxgrad", "'frozen'")])
def test_a_teacher_that_needs_one_class_an_image_is_refused(method, remedy, moths):
    with pytest.raises(MaxgradError, match=remedy):
        maxgrad.teach(moths, task="all", method=method)


def test_a_photo_saved_twice_is_known_though_no_other_has_its_labels(moths, tmp_path):
    photos = sorted((moths / "images").iterdir())[:12]
    Image.open(photos[0]).save(tmp_path / "again.jpg", quality=70)
    items = [{"uri": str(it), "label": "ab"[n % 2]} for n, it in enumerate(photos[1:])]
    twice = (photos[0], tmp_path / "again.jpg")
    items += [{"uri": str(it), "label": label} for it in twice for label in "ab"]
    result = maxgrad.teach({"items": items}, task="all")
    assert [it.labels for it in (*result.teaching_set, *result.quiz)].count(["a", "b"]) == 1
