"""Whole jobs on deep pictures, boxes and flipped copies."""

import io

import numpy as np
import pytest
from PIL import Image

import maxgrad
from maxgrad.bundle import open_bundle
from maxgrad.contract.parsing import parse_request
from maxgrad.contract.request import RevisedRequest, Revision
from maxgrad.datasets.demo import draw_scenes
from tests.core.datasets.samples import write
from tests.core.pictures.files import square, tiff


def opened(folder, url):
    return Image.open(io.BytesIO(open_bundle(folder).read_image(url)))


@pytest.fixture
def cells(tmp_path):
    levels = {"weak/1": 400, "weak/2": 500, "strong/3": 2000, "strong/4": 4000}
    files = {f"{name}.tif": tiff(square(100, level)) for name, level in levels.items()}
    return write(tmp_path / "cells", files)


def test_the_model_and_its_cache_follow_the_scale(cells):
    def scores(**options):
        return [item.score for item in maxgrad.teach(cells, **options).teaching_set]

    measured = scores()
    assert scores(scale=[0, 1000]) != measured
    assert scores(scale=[0, 4000]) == measured


def test_a_revision_keeps_the_scale_unless_it_asks_for_a_new_one(cells, tmp_path):
    request = parse_request({"dataset": {"uri": str(cells)}})
    report = maxgrad.teach(request).dataset

    def brightness(fields):
        revision = Revision(exclude=["strong/4.tif"], fields=fields)
        revised = dict(revision.apply_to(request)) | revision.inherited(request, report)
        result = maxgrad.teach(RevisedRequest(**revised, parent="0"), out=tmp_path)
        url = next(item.image_url for item in result.teaching_set if item.id == "strong/3.tif")
        return opened(tmp_path, url).getpixel((16, 16))[0]

    assert [brightness({}), brightness({"dataset": {"scale": None}})] == [128, 255]


@pytest.mark.parametrize(
    ("changes", "is_allowed"),
    [
        ({"exclude": ["a"]}, True),
        ({"uri": "/scans"}, True),
        ({"uri": "/other"}, False),
        ({"uri": "/other", "allow_burned_in_text": True}, True),
    ],
)
def test_leave_to_show_text_does_not_pass_to_images_that_nobody_has_seen(changes, is_allowed):
    request = parse_request({"dataset": {"uri": "/scans", "allow_burned_in_text": True}})
    revised = Revision(fields={"dataset": changes}).apply_to(request)
    assert revised.dataset.allow_burned_in_text == is_allowed


def test_flipped_and_turned_copies_stay_on_one_side_whatever_their_names(tmp_path):
    chance, photo_of = np.random.default_rng(0), {}
    for photo in range(12):
        blots = chance.integers(256, size=(5, 6, 3), dtype="u1")
        blots[..., photo % 2] = 255
        noise = Image.fromarray(blots).resize((96, 72))
        turns = chance.permutation(list(Image.Transpose))[:2].tolist()
        for picture in (noise, *map(noise.transpose, turns)):
            path = tmp_path / "ab"[photo % 2] / f"{chance.integers(10**9)}.jpg"
            path.parent.mkdir(exist_ok=True)
            picture.save(path)
            photo_of[path.relative_to(tmp_path).as_posix()] = photo
    result = maxgrad.teach(tmp_path)
    shown = [photo_of[image.id] for image in (*result.teaching_set, *result.quiz)]
    assert result.quiz
    assert sorted(shown) == list(range(12))


def test_a_box_comes_with_its_photo_and_its_heat_stays_inside_the_outline(tmp_path):
    draw_scenes(tmp_path / "moths", 12)
    result = maxgrad.teach(tmp_path / "moths", budget=6, out=tmp_path)
    for item in (*result.teaching_set, result.teaching_set[0].counter_example):
        assert opened(tmp_path, item.photo_url).size == (640, 480)
    mapped = [item for item in result.teaching_set if item.heatmap_url]
    assert mapped
    for item in mapped:
        picture = opened(tmp_path, item.image_url)
        heat = opened(tmp_path, item.heatmap_url).getchannel("A").resize(picture.size)
        rows, columns = np.nonzero(np.abs(np.asarray(picture, int) - (255, 221, 0)).max(2) < 30)
        left, top, right, bottom = heat.getbbox()
        assert columns.min() <= left < right <= columns.max()
        assert rows.min() <= top < bottom <= rows.max()
