"""Pictures of more than 8 bits share one scale."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from maxgrad import MaxgradError
from tests.core.datasets.samples import encoded
from tests.core.pictures.files import GREEN, RED, Shown, square, tiff
from tests.core.pictures.test_dicom import saved, scan

WRITERS = {
    "tiff": tiff,
    "lzw": lambda values: tiff(values, compression="lzw", byteorder=">"),
    "float": lambda values: tiff(values / 1e6),
    "int32": lambda values: tiff(values.astype("i4") * 1000),
    "png": lambda values: encoded(Image.fromarray(values)),
    "pgm": lambda values: encoded(Image.fromarray(values), "PPM"),
    "dicom": lambda values: saved(scan(values)),
}


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
def test_brighter_stays_brighter(writer, tmp_path):
    files = {"weak/1.tif": writer(square(100, 400)), "strong/1.tif": writer(square(100, 4000))}
    shown = Shown(tmp_path, files)
    assert (shown.middle("weak/1.tif")[0], shown.middle("strong/1.tif")[0]) == approx(
        (26, 255), abs=1
    )
    assert shown.ground("weak/1.tif") == shown.ground("strong/1.tif")


def test_a_few_small_spots_in_a_rare_class_set_the_scale(tmp_path):
    def spot(level, seed):
        values = square(100, 100, seed=seed)
        values[16:18, 16:18] = level
        return tiff(values)

    files = {f"weak/{n}.tif": spot(400, n) for n in range(30)} | {"strong/0.tif": spot(4000, 0)}
    assert Shown(tmp_path, files).report.scale == {"integer": [0, 4000]}


def test_one_overexposed_image_does_not_darken_the_others(tmp_path):
    files = {f"a/{n}.tif": tiff(square(100, 900, seed=n)) for n in range(20)}
    shown = Shown(tmp_path, files | {"a/flash.tif": tiff(square(100, 60000))})
    assert shown.report.scale == {"integer": [0, 900]}


def spoiled(where, value, dtype="u2"):
    values = square(1000, 1900, dtype)
    values[where] = value
    return values


@pytest.mark.parametrize(
    "content",
    [
        tiff(spoiled(np.s_[0, 0], 65535)),
        tiff(spoiled(np.s_[0, :6:2], 30000)),
        tiff(spoiled(np.s_[:2, :2], 65535)),
        tiff(spoiled(np.s_[0, 0], 0)),
        tiff(spoiled(np.s_[:4], 65535), extratags=[(42113, "s", 0, "65535")]),
        tiff(spoiled(np.s_[:4], -9999, "f4"), extratags=[(42113, "s", 0, "-9999")]),
        tiff(spoiled(np.s_[:4], -9999.9, "f4"), extratags=[(42113, "s", 0, "-9999.9")]),
        tiff(spoiled(np.s_[:4], np.nan, "f4")),
        tiff(spoiled(np.s_[:4], np.finfo("f8").min, "f8")),
        saved(scan(spoiled(np.s_[:4], -2000, "i2"), PixelPaddingValue=-2000)),
    ],
    ids=[
        "hot",
        "warm",
        "cluster",
        "dead",
        "nodata",
        "negative",
        "fraction",
        "nan",
        "lowest",
        "padding",
    ],
)
def test_stray_pixels_and_gaps_change_nothing(content, tmp_path):
    shown = Shown(tmp_path, {"a/1.tif": content})
    assert list(shown.report.scale.values()) == [[1000, 1900]]
    assert (shown.ground("a/1.tif")[0], shown.middle("a/1.tif")[0]) == (0, 255)


def test_twelve_bits_of_colour_in_a_png_keep_their_hues(tmp_path):
    from imagecodecs import png_encode

    values = square(GREEN, RED) * 16
    shown = Shown(tmp_path, {"a/1.png": bytes(png_encode(values))}, scale=[0, 255 * 16])
    assert (shown.ground("a/1.png"), shown.middle("a/1.png")) == (GREEN, RED)


def test_a_request_sets_the_scale_but_a_dicom_window_wins(tmp_path):
    windowed = saved(scan(square(0, 500), WindowCenter=250, WindowWidth=500))
    files = {"a/1.tif": tiff(square(0, 500)), "a/2.dcm": windowed}
    shown = Shown(tmp_path, files, scale=[0, 2000])
    assert (shown.middle("a/1.tif")[0], shown.middle("a/2.dcm")[0]) == (64, 255)
    assert shown.report.scale == {"integer": [0, 2000]}
    assert Shown(tmp_path, {}, scale=shown.report.scale).middle("a/1.tif")[0] == 64


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        ({}, {"scale": [0, 10]}, "fits no image"),
        ({}, {"bands": [1]}, "has none"),
        ({"a/1.tif": tiff(square(0, 9))}, {"scale": {"float": [0, 1]}}, "'integer'"),
        ({"a/1.tif": tiff(square(0, 9))}, {"bands": [4]}, "this file has 1"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(files, options, words, tmp_path):
    with pytest.raises(MaxgradError, match=words):
        Shown(tmp_path, files, **options)


def test_a_bright_class_whose_noise_would_not_show_is_not_taken_for_masks(tmp_path):
    chance = np.random.default_rng(0)
    files = {
        f"{name}/{n}.tif": tiff(square(100, level) + chance.integers(40, size=(32, 32), dtype="u2"))
        for name, level in (("weak", 200), ("strong", 20000))
        for n in range(3)
    }
    assert Shown(tmp_path, files).items.keys() >= files.keys()
