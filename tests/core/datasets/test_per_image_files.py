"""A label file for each image: YOLO, Pascal VOC, LabelMe and WebDataset."""

import base64

import pytest

from maxgrad.datasets import class_names, describe
from tests.core.datasets.every_layout import labelme, voc
from tests.core.datasets.samples import (
    labels,
    picture,
    read,
    refusal,
    skips,
    splits,
    tarred,
    warnings,
    write,
    zipped,
)

SIDES = ["train", "train", "val", "val"]


def yolo(image, label):
    """Two images for training and two for validation, with the same names in each split."""
    files = {}
    for n, side in enumerate(SIDES):
        files[image.format(side=side, n=n % 2, all=n)] = None
        files[label.format(side=side, n=n % 2, all=n)] = f"{n % 2} 0.5 0.5 0.5 0.75\n"
    return files


ULTRALYTICS = yolo("images/{side}/{n}.png", "labels/{side}/{n}.txt")
YOLO_FORMS = {
    "ultralytics": ULTRALYTICS | {"data.yaml": "names:\n  0: no\n  1: 007"},
    "roboflow": yolo("{side}/images/{n}.x.png", "{side}/labels/{n}.x.txt")
    | {"data.yaml": "train: ../train/images\nnames: ['no', '007']"},
    "roboflow darknet": yolo("{side}/{n}.png", "{side}/{n}.txt")
    | {f"{side}/_darknet.labels": "no\n007" for side in SIDES},
    "cvat": yolo("obj_{side}_data/{n}.png", "obj_{side}_data/{n}.txt") | {"obj.names": "no\n007\n"},
    "darknet": yolo("obj/{all}.png", "obj/{all}.txt")
    | {"cfg/obj.names": "no\r\n007\r\n", "train.txt": "data/obj/0.png\ndata/obj/1.png"}
    | {"valid.txt": "data/obj/2.png\ndata/obj/3.png"},
    "labelimg": yolo("{side}_images/{n}.png", "{side}_labels/{n}.txt")
    | {f"{side}_labels/classes.txt": "0 no\n1 007" for side in SIDES},
    "splits by the yaml": yolo("images/my{side}s/{n}.png", "labels/my{side}s/{n}.txt")
    | {"d.yml": "train: images/mytrains\nval: [./images/myvals/]\nnames: [no, 007]"},
}


@pytest.mark.parametrize("form", YOLO_FORMS)
def test_yolo_gives_crops_with_the_tools_names_and_splits(form, tmp_path):
    dataset = read(write(tmp_path, YOLO_FORMS[form]))
    found = sorted((item.split, item.label, item.box) for item in dataset.items)
    sides = ("train", "validation")
    assert found == [(side, label, (4, 2, 8, 12)) for side in sides for label in ("007", "no")]
    assert (dataset.format, dataset.skipped.count, dataset.warnings) == ("yolo", 0, ())


@pytest.mark.parametrize(
    "line",
    [
        "0.5 0.5 0.5 0.75 0.93",  # with a confidence
        "0.25 0.125 0.75 0.5 0.5 0.875",  # a polygon
        "0.25 0.5 0.5 0.125 0.75 0.5 0.5 0.875",  # an oriented box
        "0.5 0.5 0.5 0.75 0.3 0.3 2 0.0 0.0 0",  # with keypoints
        "0,5 0,5 0,5 0,75",
        "5e-1\t.5\t0.5\t0.75 # by hand",
    ],
)
def test_every_yolo_shape_gives_the_box_around_it(line, tmp_path):
    dataset = read(write(tmp_path, "0.png 1.png", {f"{n}.txt": f"{n} {line}" for n in (0, 1)}))
    assert labels(dataset) == {"0.png#4,2,8,12": "0", "1.png#4,2,8,12": "1"}
    assert "'dataset.class_names'" in warnings(dataset)["unnamed_classes"]


def test_whatever_yolo_leaves_out_is_counted_or_named(tmp_path):
    odd = {
        "labels/train/empty.txt": "",
        "labels/train/odd.txt": "0 8 8 12 12\n9 0.5 0.5 1 1\nword",
        "labels/val/bare.txt": "0 0.5 0.5 1 1",  # its own image is gone
    }
    more = "images/train/empty.png images/train/odd.png images/train/bare.png"
    dataset = read(write(tmp_path, ULTRALYTICS, odd, more, {"data.yaml": "names: [a, b, c]"}))
    assert describe(dataset).classes == {"a": 2, "b": 2}
    assert dataset.skipped.by_code == {"bad_box": 2, "bad_row": 1, "missing": 1, "unlabelled": 2}
    assert "'c'" in warnings(dataset)["empty_class"]


def test_joined_yolo_downloads_each_use_their_own_names(tmp_path):
    for part, names in (("one", "a, b"), ("two", "b, c")):
        files = yolo(part + "/images/{all}.png", part + "/labels/{all}.txt")
        write(tmp_path, files, {f"{part}/data.yaml": f"names: [{names}]"})
    assert describe(read(tmp_path)).classes == {"a": 2, "b": 4, "c": 2}


def test_a_yolo_dataset_may_be_named_by_its_yaml_and_its_numbers_renamed(tmp_path):
    write(tmp_path, ULTRALYTICS, {"data.yaml": "names: [a, b]"})
    assert class_names(read(tmp_path / "data.yaml", class_names={"1": "z"})) == ["a", "z"]


def test_a_broken_yaml_file_is_named(tmp_path):
    dataset = read(write(tmp_path, ULTRALYTICS, {"data.yaml": "nc: 2\nnames: [a, b"}))
    assert "'data.yaml' cannot be read" in warnings(dataset)["unnamed_classes"]


def test_label_files_may_come_apart_from_their_images(tmp_path):
    texts = {f"export/{name}": text for name, text in ULTRALYTICS.items() if text}
    write(tmp_path, {"l.zip": zipped(texts | {"export/classes.txt": "a\nb"})})
    write(tmp_path / "d", " ".join(n for n in ULTRALYTICS if n.endswith(".png")))
    report = describe(read(tmp_path / "d", labels=tmp_path / "l.zip"))
    assert (report.classes, report.splits) == ({"a": 2, "b": 2}, {"train": 2, "validation": 2})


def test_label_files_win_over_folders_unless_they_have_one_class(tmp_path):
    names = ["cat/0", "cat/1", "dog/2", "dog/3"]
    write(tmp_path, {f"{name}.png": None for name in names})
    write(
        tmp_path,
        {f"{name}.xml": voc("", ("ab"[n % 2], 0, 0, 9, 9)) for n, name in enumerate(names)},
    )
    assert class_names(read(tmp_path)) == ["a", "b"]
    write(tmp_path, {f"{name}.xml": voc("", ("pet", 0, 0, 9, 9)) for name in names})
    assert class_names(read(tmp_path)) == ["cat", "dog"]
    assert "'pet'" in warnings(read(tmp_path))["label_file_ignored"]


def voc_set(**more):
    boxes = {f"Annotations/{n}.xml": voc(f"{n}.png", ("ab"[n % 2], 2, 2, 12, 14)) for n in range(4)}
    return boxes | {f"JPEGImages/{n}.png": None for n in range(4)} | more


def test_voc_takes_its_split_from_the_main_lists_and_ignores_previews(tmp_path):
    lists = {"train": "0\n1", "val": "2", "trainval": "0\n1\n2", "test": "3"}
    lists |= {"a_train": "0  1\n1 -1", "b_train": "0 -1\n1  1"}
    write(tmp_path, voc_set(), {f"ImageSets/Main/{n}.txt": text for n, text in lists.items()})
    for folder in ("AnnotationsVisualization", "SegmentationClass"):
        write(tmp_path, {f"{folder}/{n}.png": None for n in range(4)})
    dataset = read(tmp_path)
    sides = enumerate(["train", "train", "validation", "test"])
    assert splits(dataset) == {f"JPEGImages/{n}.png#2,2,10,12": side for n, side in sides}
    assert (dataset.skipped.by_code, dataset.warnings) == ({"mask": 8}, ())


def test_a_voc_file_finds_its_image_by_its_own_name_or_else_by_the_one_in_it(tmp_path):
    files = {
        "Annotations/0.xml": voc("1.png", ("a", 0, 0, 16, 16)),
        "Annotations/other.xml": voc("C:\\photos\\9.png", ("c", 0, 0, 16, 16)),
        "Annotations/3.xml": "<annotation><object>",
    }
    dataset = read(write(tmp_path, voc_set(**files), "JPEGImages/9.png"))
    assert labels(dataset).items() >= {("JPEGImages/0.png", "a"), ("JPEGImages/9.png", "c")}
    assert skips(dataset) == {"JPEGImages/3.png": "bad_label_file"}


def test_voc_is_read_in_the_encoding_that_it_declares(tmp_path):
    text = '<?xml version="1.0" encoding="GBK"?>\n' + voc("0.png", ("猫", 0, 0, 16, 16))
    dataset = read(write(tmp_path, voc_set(**{"Annotations/0.xml": text.encode("gbk")})))
    assert (labels(dataset)["JPEGImages/0.png"], dataset.warnings) == ("猫", ())


def test_voc_beside_its_conversion_to_yolo_is_read_once(tmp_path):
    texts = {f"labels/{n}.txt": f"{n % 2} 0.44 0.5 0.63 0.75" for n in range(4)}
    assert describe(read(write(tmp_path, voc_set(), texts))).classes == {"a": 2, "b": 2}


def test_a_table_of_labels_wins_over_the_files_for_each_image(tmp_path):
    dataset = read(write(tmp_path, voc_set(), {"train.csv": "id,label\n0,x\n1,x\n2,y\n3,y"}))
    assert class_names(dataset) == ["x", "y"]
    assert [each.fields for each in describe(dataset).choices] == [{"dataset": {"format": "voc"}}]


def test_every_labelme_shape_is_a_crop_or_is_counted(tmp_path):
    shapes = [
        ("a", "rectangle", 12, 12, 2, 2),
        ("b", "circle", 8, 8, 8, 12),
        ("c", "line", 0, 0, 9, 9),
    ]
    shapes += [("d", "polygon", 0, 0, 3, 0, 0, 3), ("d", "polygon", 9, 9, 6, 9, 9, 6)]
    record = labelme("..\\photos\\1.png", *shapes, ("__ignore__", "polygon", 0, 0, 9, 9, 0, 9))
    for part in record["shapes"][3:5]:
        part["group_id"] = 0
    dataset = read(write(tmp_path, "photos/1.png", {"notes/one.json": record}))
    crops = {"2,2,10,10": "a", "4,4,8,8": "b", "0,0,9,9": "d"}
    assert labels(dataset) == {f"photos/1.png#{box}": label for box, label in crops.items()}
    assert dataset.skipped.by_code == {"unlabelled": 1, "unsupported_shape": 1}


def test_labelme_files_may_hold_their_images(tmp_path):
    for n in "ab":
        data = base64.b64encode(picture(n)).decode()
        write(tmp_path / "d", {f"{n}.json": labelme("gone.png", flags={n: True}, imageData=data)})
    assert labels(read(tmp_path / "d")) == {"a.json#1": "a", "b.json#1": "b"}
    write(tmp_path, {"l.csv": "id,label\na.json#1,x\nb.json#1,y"})
    assert labels(read(tmp_path / "d", labels=tmp_path / "l.csv")) == {
        "a.json#1": "x",
        "b.json#1": "y",
    }


@pytest.mark.parametrize(
    ("more", "names"),
    [
        ({}, ["0", "1"]),
        ({"classnames.txt": "a\nb"}, ["a", "b"]),
        ({"0.json": {"cls": 5}}, ["0", "1"]),
    ],
)
def test_a_webdataset_shard_has_each_class_in_a_file(more, names, tmp_path):
    files = {"0.png": None, "0.cls": "0", "1.png": None, "1.cls": "1\n", "0.txt": "A caption."}
    write(tmp_path, {"shard.tar": tarred(files | more)})
    assert class_names(read(tmp_path / "shard.tar")) == names


@pytest.mark.parametrize(
    ("suffix", "content"),
    [("json", {"title": "x", "views": 3}), ("txt", "2 cats on 1 mat"), ("xml", "<xmp><a/></xmp>")],
)
def test_other_files_beside_each_image_change_nothing(suffix, content, tmp_path):
    names = ["a/1", "a/2", "b/3"]
    write(tmp_path, {f"{n}.png": None for n in names}, {f"{n}.{suffix}": content for n in names})
    assert (class_names(read(tmp_path)), read(tmp_path).warnings) == (["a", "b"], ())


def test_label_files_in_an_unknown_format_are_asked_about(tmp_path):
    images = {f"{side}/{n}.png": None for side in ("left", "right") for n in range(3)}
    unknown = {
        f"label_2/{n}.txt": "Car 0.00 0 -1.58 5.0 7.0 20.0 20.0 1.6 1.6 3.6" for n in range(3)
    }
    write(tmp_path, images, unknown)
    assert "'label_2/0.txt'" in refusal("ambiguous_dataset", tmp_path)


def test_label_files_without_their_images_say_so(tmp_path):
    write(tmp_path, {name: text for name, text in voc_set().items() if text})
    assert "'Annotations/*.xml'" in refusal("no_images", tmp_path)
