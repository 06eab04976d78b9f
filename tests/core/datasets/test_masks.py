"""Masks, trimaps and previews are never taught, and photos that are named like them still are."""

import pytest
from PIL import Image

from tests.core.datasets.samples import encoded, labels, read, skips, write


def mask(n, format="PNG"):
    image = Image.new("L", (64, 64))
    image.paste(255, (0, 0, 16 + 8 * n, 32))
    return encoded(image, format)


def named(pattern, content=lambda n: None):
    return {pattern.format(c="ab"[n % 2], n=n): content(n) for n in range(4)}


def check(folder, photos, masks, **more):
    dataset = read(write(folder, photos, masks, more))
    assert labels(dataset) == dict(zip(photos, "abab", strict=True))
    assert skips(dataset) == dict.fromkeys(masks, "mask")
    assert dataset.warnings == ()


@pytest.mark.parametrize(
    ("photo", "other"),
    [
        ("{c}/{c} ({n}).png", "{c}/{c} ({n})_mask.png"),
        ("{c}/{n}.jpg", "{c}/{n}_mask_1.png"),
        ("{c}/{n}.jpg", "{c}/{n}.seg.png"),
        ("{c}/{n}.jpg", "{c}/{n}-Preview.jpg"),
        ("{c}/{n}.jpg", "{c}/thumb_{n}.jpg"),
        ("{c}/{n}.jpg", "{c}/{n}_masked.jpg"),
        ("{c}/{n}.jpg", "{c}/{n}-Boxes.png"),
        ("{c}/{n}.jpg", "{c}/outlines/{n}.jpg"),
        ("{c}/{n}.jpg", "{c}/{n}_superpixels.png"),
        ("images/{c}/{n}.jpg", "masks/{c}/{n}.png"),
        ("train_images/{c}/{n}.jpg", "train_masks/{c}/{n}.png"),
        ("{c}/{n}.jpg", "{c}/thumbnails/{n}.jpg"),
        ("{c}/{n}.jpg", "previews/{n}.jpg"),
        ("segmentation/{c}/images/{n}.jpg", "segmentation/{c}/ground_truth/{n}.png"),
    ],
)
def test_a_name_can_show_that_a_picture_is_made_from_a_photo(photo, other, tmp_path):
    check(tmp_path, named(photo), named(other))


@pytest.mark.parametrize(
    ("photo", "other", "format"),
    [
        ("{c}/{n}.jpg", "{c}/{n}.png", "PNG"),
        ("{c}/p{n}.jpg", "{c}/p{n}_lesion.bmp", "BMP"),
        ("{c}/image_{n}.png", "{c}/mask_{n}.png", "PNG"),
        ("{c}/{n}.jpg", "{c}_mask/{n}.jpg", "JPEG"),
        ("{c}/{n}.jpg", "masks/{n}_segmentation.png", "PNG"),
    ],
)
def test_the_pixels_decide_where_the_names_cannot(photo, other, format, tmp_path):
    check(tmp_path / "masks", named(photo), named(other, lambda n: mask(n, format)))
    assert len(read(write(tmp_path / "photos", named(photo), named(other))).items) == 8


@pytest.mark.parametrize(
    "names",
    [
        "mask/1.png mask/2.png no_mask/1.png no_mask/2.png",
        "mask/1.png mask/2.png bare/1.png bare/2.png",
        "masked/1.png masked/2.png bare/1.png bare/2.png",
        "faces/1.png faces/2.png masked/1_masked.png masked/2_masked.png",
        "faces/1.png faces/2.png masked/1_mask.png masked/2_mask.png",
        "mask_data/labels/1.png mask_data/labels/2.png mask_data/caps/1.png mask_data/caps/2.png",
    ],
)
def test_a_class_may_be_called_mask(names, tmp_path):
    assert len(read(write(tmp_path, names)).items) == 4


def test_an_id_that_fits_a_photo_and_a_mask_means_the_photo(tmp_path):
    table = {"annotations/l.csv": "id,label\n0,a\n1,b\n2,a\n3,b"}
    check(tmp_path, named("images/{n}.jpg"), named("annotations/trimaps/{n}.png"), **table)


def test_masks_that_a_table_lists_with_the_photos_are_left_out(tmp_path):
    photos, masks = named("{n}.png"), named("{n}_mask.png", mask)
    rows = (f"{name},{'ab'[n % 2]}" for n, name in enumerate([*photos, *masks]))
    check(tmp_path, photos, masks, **{"l.csv": "\n".join(["image,label", *rows])})


@pytest.mark.parametrize(
    ("photo", "other"),
    [
        ("{c}/{n}_sat.jpg", "{c}/{n}_roads.png"),
        ("{c}/p{n}.png", "{c}/p{n}m.png"),
        ("{c}/{n}.jpg", "{c}/{n}_lesion.jpg"),
        ("{c}/img/{n}.jpg", "{c}/roi/{n}.png"),
        ("{c}/images/{n}_training.tif", "{c}/manual/{n}_a.gif"),
        ("{c}/{n}.jpg", "alpha/{n}.png"),
        ("{c}/{n}.jpg", "{c}_roi/{n}.png"),
    ],
)
def test_a_flat_picture_for_each_photo_is_a_mask_under_any_name(photo, other, tmp_path):
    check(tmp_path, named(photo), named(other, mask))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("{c}/wine{n}.jpg", "{c}/wine{n}_label.jpg"),
        ("{c}/mustang {n}.jpg", "{c}/mustang {n} GT.jpg"),
        ("photos/{n}.jpg", "masks/{n}.jpg"),
    ],
)
def test_a_photo_of_a_mask_or_a_label_is_kept(one, other, tmp_path):
    assert len(read(write(tmp_path, named(one), named(other))).items) == 8


def test_drawings_that_are_numbered_like_photos_are_a_class(tmp_path):
    dataset = read(write(tmp_path, named("set/photo/{n}.jpg"), named("set/sketch/{n}.png", mask)))
    assert sorted(labels(dataset).values()) == ["photo"] * 4 + ["sketch"] * 4
