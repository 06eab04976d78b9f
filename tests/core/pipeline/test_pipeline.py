import shutil
from itertools import groupby

import pytest
from PIL import Image

import maxgrad
from maxgrad import MaxgradError, pipeline
from maxgrad.bundle import open_bundle
from maxgrad.contract.dataset import DatasetSpec
from maxgrad.contract.parsing import parse_request
from maxgrad.datasets import Access
from maxgrad.features.embedding import Embedding
from maxgrad.features.models import Models
from maxgrad.settings import load_settings
from maxgrad.support.progress import Progress
from tests.core.features.drawings import SHAPES, cut_short, draw, draw_dataset


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    """18 images to teach, 6 to hold out, and one that cannot be decoded."""
    folder = draw_dataset(tmp_path_factory.mktemp("shapes"), 8)
    cut_short(folder / "disc/broken.png")
    return folder


@pytest.fixture(scope="module")
def taught(shapes, tmp_path_factory):
    out, heard = tmp_path_factory.mktemp("bundle"), []
    result = maxgrad.teach(shapes, budget=6, out=out, progress=lambda *step: heard.append(step))
    return result, out, heard


def ids(images):
    return [image.id for image in images]


def picks(result):
    return [(item.id, item.score) for item in result.teaching_set]


def test_a_lesson_is_balanced_ranked_and_apart_from_its_quiz(taught):
    result, _, _ = taught

    assert [item.rank for item in result.teaching_set] == [1, 2, 3, 4, 5, 6]
    assert sorted(item.label for item in result.teaching_set) == sorted(2 * SHAPES)
    assert all(image.id.startswith(image.label) for image in [*result.teaching_set, *result.quiz])
    assert len(result.quiz) == result.evaluation.held_out == 6
    assert not set(ids(result.quiz)) & set(ids(result.teaching_set))
    assert result.evaluation.accuracy > 0.9


def test_an_unreadable_image_is_skipped_and_named(taught):
    report = taught[0].dataset

    assert (report.images, report.classes) == (24, dict.fromkeys(SHAPES, 8))
    assert [(item.id, item.code) for item in report.skipped.items] == [
        ("disc/broken.png", "unreadable")
    ]


def test_the_bundle_holds_the_result_and_the_right_pictures(taught, shapes):
    result, out, _ = taught

    assert open_bundle(out).result == result
    for image in [*result.teaching_set, *result.quiz]:
        with Image.open(out / image.image_url) as copy, Image.open(shapes / image.id) as original:
            assert copy.tobytes() == original.tobytes()


def test_provenance_says_how_the_set_was_made(shapes):
    provenance = maxgrad.teach(shapes, seed=3).provenance

    assert provenance.teacher["method"] == "maxgrad-aligned"
    assert (provenance.teacher["budget"], provenance.teacher["seed"]) == (18, 3)
    assert provenance.backbones == ["resnet18"]
    assert provenance.weights["resnet18"].startswith("timm/resnet18.a1_in1k@")
    assert list(provenance.seconds) == ["reading", "embedding", "selecting", "evaluating"]
    assert provenance.profile == Models(load_settings()).profile


def test_progress_passes_through_the_stages_in_order(taught):
    _, _, heard = taught

    stages = [stage for stage, _ in groupby(stage for stage, _, _ in heard)]
    assert stages == ["reading", "embedding", "selecting", "evaluating"]
    assert {("embedding", 25, 25), ("selecting", 6, 6)} <= set(heard)


def test_a_smaller_budget_gives_a_prefix_and_the_same_quiz(taught, shapes):
    result = maxgrad.teach(shapes, budget=2)

    assert picks(result) == picks(taught[0])[:2]
    assert ids(result.quiz) == ids(taught[0].quiz)
    assert all(image.image_url is None for image in [*result.teaching_set, *result.quiz])
    (warning,) = result.warnings
    assert warning.code == "classes_left_out"
    assert taught[0].teaching_set[2].label in warning.detail


def test_shards_on_one_thread_without_a_cache_give_the_same_set(taught, shapes, tmp_path):
    settings = load_settings(threads=1, cache_bytes=0)
    models = Models(settings)
    request = parse_request({"dataset": {"uri": str(shapes)}, "teacher": {"budget": 6}})

    dataset = pipeline.read(request, Access(settings, confined=False), tmp_path, Progress())
    shards = [dataset.items[:11], dataset.items[11:]]
    parts = [pipeline.embed(items, ["resnet18"], models, Progress()) for items in shards]
    embedding = Embedding.concatenate(parts)
    result = pipeline.finish(request, dataset, embedding, models, None, Progress())

    assert picks(result) == picks(taught[0])
    assert (result.evaluation, result.dataset) == (taught[0].evaluation, taught[0].dataset)


def test_file_names_do_not_change_the_set(taught, shapes, tmp_path):
    folder = shutil.copytree(shapes, tmp_path / "renamed")
    for path in list(folder.glob("*/[0-9].png")):
        path.rename(path.with_name(f"z{9 - int(path.stem)}-{path.name}"))

    result = maxgrad.teach(folder, budget=6)

    originals = [f"{item.label}/{item.id.split('-')[1]}" for item in result.teaching_set]
    assert originals == ids(taught[0].teaching_set)


@pytest.mark.parametrize(
    "teacher",
    [
        {},
        {"method": "coverage"},
        {"method": "random"},
        {"method": "maxgrad", "student": "frozen"},
    ],
)
def test_included_images_come_first_and_leave_the_quiz(taught, shapes, teacher):
    include = [taught[0].quiz[0].id, taught[0].teaching_set[-1].id]

    result = maxgrad.teach(shapes, budget=5, include=include, **teacher)

    assert ids(result.teaching_set)[:2] == include
    assert len(set(ids(result.teaching_set))) == 5
    assert include[0] not in ids(result.quiz)


def test_with_nothing_held_out_there_is_no_quiz_and_no_evaluation(shapes):
    result = maxgrad.teach(DatasetSpec(uri=str(shapes)), classes=["bar", "wedge"], holdout=0)

    assert (result.quiz, result.evaluation) == ([], None)
    assert len(result.teaching_set) == 16


def test_a_wrong_label_is_listed_and_neither_taught_nor_asked(tmp_path):
    folder = draw_dataset(tmp_path, 26, ("bar", "wedge"))
    (folder / "wedge/0.png").rename(folder / "bar/misfiled.png")

    result = maxgrad.teach(folder)

    assert (result.suspects[0].id, result.suspects[0].resembles) == ("bar/misfiled.png", "wedge")
    assert "bar/misfiled.png" not in ids([*result.teaching_set, *result.quiz])


@pytest.mark.parametrize("is_saved", [True, False])
def test_the_lesson_is_chosen_again_without_files_that_changed_late(
    taught, shapes, tmp_path, is_saved
):
    folder, out = shutil.copytree(shapes, tmp_path / "shapes"), tmp_path / "out"
    removed, overwritten = taught[0].teaching_set[0].id, taught[0].quiz[0].id

    def change_them(stage, done, total):
        if stage == "evaluating" and (folder / removed).exists():
            (folder / removed).unlink()
            draw("disc", 500).save(folder / overwritten)

    result = maxgrad.teach(folder, budget=3, out=out if is_saved else None, progress=change_them)

    images = [*result.teaching_set, *result.quiz, *(i.counter_example for i in result.teaching_set)]
    assert len(result.teaching_set) == 3
    assert not {removed, overwritten} & set(ids(images))
    assert all(bool(image.image_url) == is_saved for image in images)
    (warning,) = result.warnings
    assert warning.code == "images_changed"
    assert removed in warning.detail and overwritten in warning.detail
    assert result.dataset.skipped.by_code["changed"] == 2


@pytest.mark.parametrize(
    ("arguments", "code", "named"),
    [
        ({"budget": 500}, "budget_too_large", "500"),
        ({"budget": 0}, "invalid_request", "teacher.budget"),
        ({"budget": 1, "include": ["bar/0.png", "bar/1.png"]}, "budget_too_small", "include"),
        ({"include": ["bar/nowhere.png"]}, "unknown_image", "bar/nowhere.png"),
        ({"method": "maxgrad", "budget": 6}, "finetune_too_large", "'frozen'"),
        ({"bugdet": 6}, "unknown_field", "'budget'"),
        ({"classes": ["bar"]}, "one_class", "bar"),
        ({"out": __file__}, "bad_output", "another folder"),
    ],
)
def test_a_job_that_cannot_succeed_fails_before_embedding(
    shapes, monkeypatch, arguments, code, named
):
    monkeypatch.setenv("MAXGRAD_MAX_FINETUNE_PASSES", "100")
    stages = set()

    with pytest.raises(MaxgradError) as caught:
        maxgrad.teach(shapes, progress=lambda stage, *_: stages.add(stage), **arguments)

    assert caught.value.code == code
    assert named in caught.value.detail
    assert stages <= {"reading"}


def test_a_server_offers_only_the_backbones_that_its_operator_lists(shapes, tmp_path):
    settings = load_settings(data_roots=[str(shapes)])
    teacher = {"backbones": ["resnet18", "resnet50"]}
    request = parse_request({"dataset": {"uri": str(shapes)}, "teacher": teacher})

    with pytest.raises(MaxgradError, match=r"resnet50.*MAXGRAD_BACKBONES"):
        pipeline.read(request, Access(settings, confined=True), tmp_path, Progress())
    assert pipeline.read(request, Access(settings, confined=False), tmp_path, Progress()).items


def test_several_backbones_teach_together(tmp_path):
    folder = draw_dataset(tmp_path, 2)

    result = maxgrad.teach(folder, budget=3, backbones=["resnet18", "resnet50", "resnet18"])

    assert (
        result.provenance.backbones == list(result.provenance.weights) == ["resnet18", "resnet50"]
    )
    assert sorted(item.label for item in result.teaching_set) == list(SHAPES)
