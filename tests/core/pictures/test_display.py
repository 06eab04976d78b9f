"""What a learner is shown: true colours, no metadata, and a box in its photo."""

import io

import numpy as np
import pytest
from PIL import Image, ImageCms
from pytest import approx

from maxgrad.datasets import display_copy, load_image
from maxgrad.datasets.images.display import photo_copy
from maxgrad.settings import Settings
from tests.core.datasets.samples import encoded, write
from tests.core.pictures.files import RED, Shown, matrix_profile, tiff
from tests.core.pictures.test_images import exif, flag, item_at

P3 = matrix_profile([(0.515, 0.241, -0.001), (0.292, 0.692, 0.042), (0.157, 0.067, 0.784)], 2.2)
PRO = matrix_profile([(0.798, 0.288, 0), (0.135, 0.712, 0), (0.031, 0, 0.825)], 1.8)
SRGB = ImageCms.createProfile("sRGB")


def red_in(profile):
    return ImageCms.profileToProfile(Image.new("RGB", (64, 64), RED), SRGB, io.BytesIO(profile))


@pytest.mark.parametrize("profile", [P3, PRO], ids=["P3", "ProPhoto"])
@pytest.mark.parametrize(
    "kind", ["JPEG", "PNG", "PNG:P", "PNG:RGBA", "WEBP", "TIFF", "AVIF", "HEIF", "deep"]
)
def test_a_profile_is_converted_for_the_learner_and_the_model(kind, profile, tmp_path):
    stored, (format, _, mode) = red_in(profile), kind.partition(":")
    assert stored.getpixel((0, 0)) != approx(RED, abs=8)
    if kind == "deep":
        content = tiff(np.asarray(stored).astype("u2") * 257, photometric="rgb", iccprofile=profile)
    elif kind == "HEIF":
        import pillow_heif

        pillow_heif.from_pillow(stored).save(file := io.BytesIO(), icc_profile=profile)
        content = file.getvalue()
    else:
        stored = stored.quantize() if mode == "P" else stored.convert(mode or "RGB")
        content = encoded(stored, format, icc_profile=profile, quality=100)
    shown = Shown(tmp_path, {"a/1.png": content})
    assert shown.middle("a/1.png") == approx(RED, abs=5)
    assert load_image(shown.items["a/1.png"], Settings()).getpixel((9, 9)) == approx(RED, abs=5)


def test_a_colour_space_that_a_camera_only_names_is_converted(tmp_path):
    import pillow_heif

    adobe = matrix_profile(
        [(0.61, 0.311, 0.019), (0.205, 0.626, 0.061), (0.149, 0.063, 0.745)], 2.2
    )
    tags = Image.Exif()
    tags[0x8769] = {0xA001: 65535, 0xA005: {1: "R03"}}
    jpeg = encoded(red_in(adobe), "JPEG", exif=tags, quality=100)
    bare = Image.fromarray(np.asarray(red_in(P3)))
    pillow_heif.from_pillow(bare).save(heic := io.BytesIO(), color_primaries=12, quality=100)
    shown = Shown(tmp_path, {"a/1.jpg": jpeg, "a/2.heic": heic.getvalue()})
    assert shown.middle("a/1.jpg") + shown.middle("a/2.heic") == approx(RED * 2, abs=4)


@pytest.mark.parametrize(
    ("profile", "grey"), [(matrix_profile([], 1, b"GRAY"), 137), (P3, 64), (b"broken", 64)]
)
def test_a_grey_profile_applies_and_one_that_does_not_fit_is_ignored(profile, grey, tmp_path):
    content = encoded(Image.new("L", (16, 16), 64), "JPEG", icc_profile=profile)
    assert Shown(tmp_path, {"a/1.jpg": content}).middle("a/1.jpg") == approx((grey,) * 3, abs=1)


def opened(copy):
    return Image.open(io.BytesIO(copy[0]))


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_plain_jpeg_keeps_its_pixels_and_loses_all_else(options, tmp_path):
    tags = exif(1)
    tags[0x010E] = "secret \xff\xd9"
    original = encoded(flag((400, 300)), "JPEG", exif=tags, comment="secret", **options)
    item = item_at(write(tmp_path, {"1.jpg": original + b"secret film"}) / "1.jpg")
    copy = display_copy(item, Settings())
    assert b"secret" not in copy[0]
    assert opened(copy).tobytes() == Image.open(io.BytesIO(original)).tobytes()


def extent(picture, colour):
    rows, columns = np.nonzero(np.abs(np.asarray(picture, int) - colour).max(2) < 70)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize(
    ("size", "box"),
    [
        ((900, 600), (400, 300, 16, 38)),
        ((900, 600), (880, 3, 16, 38)),
        ((6000, 4000), (900, 800, 2000, 1500)),
    ],
    ids=["small", "in a corner", "large"],
)
def test_a_box_is_outlined_with_its_surroundings_and_in_the_whole_photo(size, box, tmp_path):
    photo = Image.new("RGB", size, "blue")
    photo.paste("red", (box[0], box[1], box[0] + box[2], box[1] + box[3]))
    item = item_at(write(tmp_path, {"1.jpg": encoded(photo, "JPEG", subsampling=0)}) / "1.jpg", box)
    near, whole = (opened(copy(item, Settings())) for copy in (display_copy, photo_copy))
    assert whole.width / whole.height == approx(1.5, abs=0.01)
    for picture in (near, whole):
        inside, outline = extent(picture, (255, 0, 0)), extent(picture, (255, 221, 0))
        assert outline == approx(inside, abs=7) and outline[0] < inside[0] < inside[2] < outline[2]
    left, top, right, bottom = extent(near, (255, 0, 0))
    assert min(near.size) >= 130 and near.width > 2 * (right - left)
    assert (right - left) / (bottom - top) == approx(box[2] / box[3], rel=0.1)
    assert load_image(item, Settings()).size == box[2:]
