"""TIFF files as tifffile, GDAL and ImageJ lay them out."""

import numpy as np
import pytest
from pytest import approx

from maxgrad.datasets import UnreadableImage, load_image
from maxgrad.settings import Settings
from tests.core.pictures.files import GREEN, RED, Shown, square, tiff

COLOUR = square(GREEN, RED, "u1")
DEEP = COLOUR.astype("u2") * 257
PLANES = np.moveaxis(DEEP, 2, 0)
THIRTEEN = np.dstack([DEEP] * 5)[..., :13]
AS_BANDS = {"photometric": "minisblack", "planarconfig": "contig"}

IN_COLOUR = {
    "16 bits": tiff(DEEP, photometric="rgb"),
    "planar": tiff(PLANES, photometric="rgb", planarconfig="separate"),
    "planar 8 bits": tiff(np.moveaxis(COLOUR, 2, 0), photometric="rgb", planarconfig="separate"),
    "tiles": tiff(DEEP, photometric="rgb", tile=(16, 16), compression="zlib", predictor=True),
    "big": tiff(DEEP, photometric="rgb", bigtiff=True, compression="zstd"),
    "lerc": tiff(COLOUR, photometric="rgb", compression="lerc"),
    "jpeg": tiff(COLOUR, photometric="rgb", compression="jpeg", subsampling=(1, 1)),
    "half": tiff((COLOUR / 255).astype("f2"), photometric="rgb"),
    "double": tiff(COLOUR / 255, photometric="rgb"),
    "bands": tiff(DEEP, **AS_BANDS),
    "bands of 8 bits": tiff(COLOUR, **AS_BANDS),
    "13 bands": tiff(THIRTEEN, **AS_BANDS),
    "13 planes": tiff(np.moveaxis(THIRTEEN, 2, 0), photometric="minisblack", planarconfig=2),
    "13 columns": tiff(THIRTEEN),
    "infrared as alpha": tiff(np.dstack([DEEP, square(90, 900)]), photometric="rgb"),
    "imagej": tiff(np.moveaxis(COLOUR, 2, 0), imagej=True, metadata={"axes": "CYX"}),
    "ome": tiff(
        np.stack([np.moveaxis(COLOUR, 2, 0), np.zeros((3, 32, 32), "u1")], 1),
        ome=True,
        photometric="minisblack",
        metadata={"axes": "CZYX"},
    ),
}
PARTLY_SHOWN = {"13 bands", "13 planes", "13 columns", "infrared as alpha", "ome"}


@pytest.mark.parametrize("name", IN_COLOUR)
def test_every_layout_shows_the_same_colours_and_says_what_it_leaves_out(name, tmp_path):
    shown = Shown(tmp_path, {"a/1.tif": IN_COLOUR[name]})
    assert shown.middle("a/1.tif") + shown.ground("a/1.tif") == approx(RED + GREEN, abs=6)
    assert ("layers_left_out" in shown.warnings) == (name in PARTLY_SHOWN)


@pytest.mark.parametrize("name", ["13 bands", "13 planes", "13 columns", "imagej", "ome"])
def test_a_request_chooses_the_bands(name, tmp_path):
    files = {"a/1.tif": IN_COLOUR[name]}
    assert Shown(tmp_path, files, bands=[3, 2, 1]).middle("a/1.tif") == RED[::-1]
    assert Shown(tmp_path, files, bands=[1]).middle("a/1.tif") == (RED[0],) * 3


@pytest.mark.parametrize(("dtype", "step"), [("u1", 1), ("u2", 257), ("f4", 1 / 255)])
def test_white_is_zero(dtype, step, tmp_path):
    values = square(10 * step, 200 * step, dtype)
    shown = Shown(tmp_path, {"a/1.tif": tiff(values, photometric="miniswhite")})
    assert (shown.ground("a/1.tif")[0], shown.middle("a/1.tif")[0]) == (245, 55)


def test_a_faint_second_channel_has_its_own_scale_and_imagejs_colour(tmp_path):
    ramp, dark = np.arange(256, dtype="u1"), np.zeros(256, "u1")
    about = {"axes": "CYX", "LUTs": [np.stack([dark, dark, ramp]), np.stack([dark, ramp, dark])]}
    files = {
        f"{name}/1.tif": tiff(
            np.stack([square(0, 20000), square(0, marker)]), imagej=True, metadata=about
        )
        for name, marker in (("negative", 60), ("positive", 300))
    }
    shown = Shown(tmp_path, files)
    assert [shown.middle(id) for id in files] == [(0, 51, 255), (0, 255, 255)]


@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_further_pages_are_reported_and_can_be_chosen(dtype, tmp_path):
    files = {"a/1.tif": tiff(np.stack([square(0, 0, dtype), square(0, 200, dtype)]))}
    assert "Further pages" in Shown(tmp_path, files).warnings["layers_left_out"]
    assert Shown(tmp_path, files, bands=[2]).middle("a/1.tif") == (200, 200, 200)


def test_a_deep_file_is_turned_upright(tmp_path):
    sideways = tiff(square(0, 900)[:, :20], extratags=[(274, "H", 1, 6)])
    assert Shown(tmp_path, {"a/1.tif": sideways}).picture("a/1.tif").size == (32, 20)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (tiff(square(0, 9, "c8")), "complex"),
        (IN_COLOUR["13 bands"], "MAX_IMAGE_PIXELS"),
        (tiff(DEEP, photometric="cielab"), "CIELAB"),
    ],
    ids=["complex", "too many bands", "16-bit Lab"],
)
def test_a_sound_file_that_cannot_be_shown_is_not_called_damaged(content, words, tmp_path):
    item = Shown(tmp_path, {"a/1.tif": content}).items["a/1.tif"]
    with pytest.raises(UnreadableImage, match=words):
        load_image(item, Settings(max_image_pixels=32 * 32))
