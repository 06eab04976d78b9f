"""No wrong label gets through unannounced, and no picture is used twice."""

import hashlib
import shutil
from random import Random

import pytest
from PIL import Image

import maxgrad
from maxgrad.bundle import open_bundle, read_labels
from tests.core.features.drawings import draw, draw_dataset

DATASETS = ("butterflies", "chinese", "flowers", "beans")


@pytest.fixture(scope="module")
def misfiled(tmp_path_factory):
    folder = draw_dataset(tmp_path_factory.mktemp("misfiled"), 10)
    (folder / "wedge/0.png").rename(folder / "bar/misfiled.png")
    return folder


def shown(result):
    return [image.id for image in (*result.teaching_set, *result.quiz)]


def warnings(result):
    return {warning.code: warning.detail for warning in result.warnings}


def small_dataset(source, chance, per_class=12):
    folders = sorted(folder for folder in source.iterdir() if folder.is_dir())
    return [
        {"uri": str(path), "id": f"{folder.name}/{path.name}", "label": folder.name}
        for folder in folders
        for path in chance.sample(sorted(folder.iterdir()), per_class)
    ]


def test_four_in_five_flipped_labels_stay_out_of_a_small_lesson_and_its_quiz(shared_data):
    through = 0
    for number in range(10):
        chance = Random(number)
        items = small_dataset(shared_data / DATASETS[number % 4], chance)
        flipped = chance.sample(items, 2)
        for item in flipped:
            item["label"] = chance.choice(sorted({it["label"] for it in items} - {item["label"]}))

        result = maxgrad.teach({"items": items})

        through += sum(item["id"] in shown(result) for item in flipped)
        for name in result.dataset.classes:
            if repr(name) in warnings(result).get("labels_unchecked", ""):
                assert name not in {suspect.label for suspect in result.suspects}
    assert through <= 4


def test_a_wrong_label_in_a_small_dataset_is_left_out_of_a_lesson_of_them_all(
    misfiled,
):
    result = maxgrad.teach(misfiled, classes=["bar", "wedge"], holdout=0)

    assert [(it.id, it.resembles) for it in result.suspects] == [("bar/misfiled.png", "wedge")]
    assert len(result.teaching_set) == 19
    assert "bar/misfiled.png" not in shown(result)


def test_an_image_of_a_class_that_is_left_out_is_a_suspect(misfiled):
    result = maxgrad.teach(misfiled, classes=["bar", "disc"])

    assert [(it.id, it.resembles) for it in result.suspects] == [("bar/misfiled.png", "wedge")]
    assert "bar/misfiled.png" not in shown(result)
    assert list(result.dataset.classes) == ["bar", "disc"]


def test_a_class_too_small_to_check_is_named(misfiled):
    result = maxgrad.teach(misfiled, exclude=[f"disc/{number}.png" for number in range(7)])

    assert "'disc'" in warnings(result)["labels_unchecked"]
    assert "'bar'" not in warnings(result)["labels_unchecked"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"include": ["bar/misfiled.png"]}, "suspect_required"),
        ({"method": "random", "budget": 30, "holdout": 0}, "suspect_shown"),
    ],
)
def test_a_suspect_is_taught_only_with_a_warning_unless_it_is_confirmed(misfiled, options, code):
    assert "bar/misfiled.png" in warnings(maxgrad.teach(misfiled, **options))[code]

    confirmed = maxgrad.teach(misfiled, confirm=["bar/misfiled.png"], **options)
    assert (confirmed.suspects, confirmed.warnings) == ([], [])
    assert "bar/misfiled.png" in shown(confirmed)


def test_a_quiz_smaller_than_was_asked_for_is_announced(misfiled):
    assert "and not 15" in warnings(maxgrad.teach(misfiled, quiz_size=15))["quiz_too_small"]
    assert "quiz_too_small" not in warnings(maxgrad.teach(misfiled, quiz_size=3))


def test_a_note_on_an_unknown_class_or_image_is_announced(misfiled):
    guide = {
        "classes": {"bar": "Flat.", "Disc": "Round."},
        "images": {"bar/1.png": "", "1.png": ""},
    }
    found = warnings(maxgrad.teach(misfiled, guide=guide))

    assert "see them: 'Disc'." in found["unknown_guide_class"]
    assert "have: '1.png'." in found["unknown_guide_image"]


def test_an_image_carries_its_digest_and_a_copy_of_the_size_asked_for(tmp_path):
    for shape in ("bar", "disc"):
        (tmp_path / "data" / shape).mkdir(parents=True)
        draw(shape, 0, (3000, 300)).save(tmp_path / f"data/{shape}/0.png")

    for options, width in (({}, 1024), ({"display_size": 2560}, 2560)):
        item = maxgrad.teach(tmp_path / "data", out=tmp_path / "out", **options).teaching_set[0]
        with Image.open(tmp_path / "out" / item.image_url) as copy:
            assert copy.width == width
    assert item.digest == hashlib.sha256((tmp_path / "data" / item.id).read_bytes()).hexdigest()


@pytest.mark.parametrize("copied", [3, 12])
def test_a_photo_saved_twice_is_shown_once_and_never_tested_against_itself(
    shared_data, tmp_path, copied
):
    items = small_dataset(shared_data / "beans", Random(3))
    for place, item in enumerate(items):
        path = tmp_path / "data" / item["id"]
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(item["uri"], path)
        if place % 12 < copied:
            with Image.open(path) as photo:
                photo.resize([side * 9 // 10 for side in photo.size]).save(f"{path}-copy.jpg")

    result = maxgrad.teach(tmp_path / "data", out=tmp_path / "out")

    photos = [id.removesuffix("-copy.jpg") for id in shown(result)]
    assert len(set(photos)) == len(photos)
    sides = {"pool": [], "held_out": [], None: []}
    for entry in read_labels(open_bundle(tmp_path / "out")):
        sides[entry.side].append(entry.id.removesuffix("-copy.jpg"))
    assert not set(sides["pool"]) & set(sides["held_out"])
    assert result.evaluation.held_out == len(set(sides["held_out"])) >= 6
    assert warnings(result)["near_duplicates"].startswith(f"{6 * copied} images")


def test_one_character_in_many_hands_is_not_taken_for_one_picture(shared_data):
    items = small_dataset(shared_data / "chinese", Random(0), per_class=40)
    assert "near_duplicates" not in warnings(maxgrad.teach({"items": items}))
