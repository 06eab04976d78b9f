import numpy as np
import pytest
from PIL import Image, ImageDraw

import maxgrad
from benchmarks.heatmaps import centred_blob, hits, moth_cases, shown

WIDE, TALL = (480, 200), (150, 300)
WHITE = (255, 255, 255)


def spot_of(number, size):
    """Well away from the centre, in each corner by turn."""
    return size[0] * (0.25, 0.75)[number % 2], size[1] * (0.27, 0.73)[number // 2 % 2]


@pytest.fixture(scope="module")
def spots(tmp_path_factory):
    """Wide and tall pictures whose class shows only in one small chequered or ringed spot."""
    folder = tmp_path_factory.mktemp("spots")
    for label in ("chequered", "ringed"):
        (folder / label).mkdir()
        for number in range(6):
            size = WIDE if number % 3 else TALL
            picture = Image.new("RGB", size, (120 + number, 125, 120))
            (x, y), pen = spot_of(number, size), ImageDraw.Draw(picture)
            across, down = size[0] / 36, size[1] / 36
            if label == "ringed":
                for radius, ink in ((4, "red"), (3, "white"), (2, "red"), (1, "white")):
                    wide, high = radius * across, radius * down
                    pen.ellipse((x - wide, y - high, x + wide, y + high), ink)
            else:
                for column, row in np.ndindex(4, 4):
                    left, top = x + (2 * column - 4) * across, y + (2 * row - 4) * down
                    ink = ("black", "yellow")[(column + row) % 2]
                    pen.rectangle((left, top, left + 2 * across, top + 2 * down), ink)
            picture.save(folder / label / f"{number}.png")
    return folder


def test_a_heat_map_has_its_images_shape_and_lies_on_what_tells_the_class(spots, tmp_path):
    lesson = maxgrad.teach(spots, budget=8, holdout=0, out=tmp_path).teaching_set

    for item in lesson:
        with Image.open(tmp_path / item.image_url) as picture:
            size = picture.size
        with Image.open(tmp_path / item.heatmap_url) as overlay:
            assert (overlay.format, overlay.mode) == ("PNG", "RGBA")
            assert overlay.width / overlay.height == pytest.approx(size[0] / size[1], rel=0.01)
            assert overlay.convert("RGB").getcolors() == [(overlay.width * overlay.height, WHITE)]
            opacity = np.asarray(overlay.getchannel("A").resize(size), float)
        y, x = (np.indices(opacity.shape) * opacity).sum(axis=(1, 2)) / opacity.sum()
        expected = spot_of(int(item.id[-5]), size)

        assert np.abs(np.subtract((x, y), expected) / size).max() < 0.06
        assert opacity.max() < 200
        assert not opacity[: size[1] // 25].any(), "the backbone never saw the picture's rim"


def test_most_maps_are_withheld_where_nothing_in_the_pictures_tells_the_class(tmp_path):
    for number in range(24):
        noise = np.random.default_rng(number).integers(0, 256, (64, 64, 3), dtype=np.uint8)
        (folder := tmp_path / "noise" / "ab"[number % 2]).mkdir(parents=True, exist_ok=True)
        Image.fromarray(noise).save(folder / f"{number}.png")

    lesson = maxgrad.teach(tmp_path / "noise", budget=12, out=tmp_path / "out").teaching_set

    assert all(item.image_url and item.counter_example for item in lesson)
    assert sum(item.heatmap_url is not None for item in lesson) <= 3


def test_whether_a_map_is_shown_does_not_depend_on_the_rest_of_the_lesson(spots, tmp_path):
    short, long = (
        maxgrad.teach(spots, budget=budget, out=tmp_path / str(budget)).teaching_set
        for budget in (3, 7)
    )

    assert [item.heatmap_url for item in short] == [item.heatmap_url for item in long[:3]]


@pytest.mark.parametrize(
    "teacher",
    [{}, {"method": "random"}, {"method": "coverage"}, {"method": "maxgrad", "student": "frozen"}],
    ids=str,
)
def test_every_teacher_gives_counter_examples_from_outside_the_quiz(spots, teacher):
    result = maxgrad.teach(spots, budget=4, holdout=0.34, **teacher)

    assert result.quiz
    for item in result.teaching_set:
        assert item.counter_example.label == item.confused_with != item.label
        assert item.counter_example.id not in {asked.id for asked in result.quiz}
        assert item.heatmap_url is None, "there is no bundle to hold one"


def test_heat_maps_fall_on_the_moths_telling_marks_far_more_than_a_centred_blob(tmp_path):
    cases = shown(moth_cases(tmp_path, seed=1, backbone="resnet18", per_species=8, budget=8))
    ours, blob = hits([case.heat for case in cases], cases), centred_blob(cases)

    assert len(cases) >= 6
    assert ours.peak >= 0.5 > blob.peak
    assert ours.heat > 2 * blob.heat
    assert ours.found > 2 * blob.found
