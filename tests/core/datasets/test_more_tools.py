"""The traps in what Datumaro, FiftyOne, VIA, Zooniverse and KITTI write."""

import csv
import io
import json

import pytest

from maxgrad.contract.dataset import DatasetSpec
from maxgrad.datasets import describe, labels_given
from tests.core.datasets.every_layout import ROWS, layouts
from tests.core.datasets.samples import (
    as_user,
    labels,
    numbered,
    read,
    refusal,
    skips,
    splits,
    write,
    zipped,
)


def with_json_cells(header, rows):
    text = io.StringIO()
    cells = ([json.dumps(c) if isinstance(c, dict | list) else c for c in row] for row in rows)
    csv.writer(text).writerows([header.split(), *cells])
    return text.getvalue()


def test_datumaro_gives_shapes_subsets_and_groups(tmp_path):
    names = [{"name": name, "parent": parent} for name, parent in ("ax", "bx", "cy")]
    notes = {
        "train": [
            {"type": "bbox", "label_id": 0, "bbox": [0, 4, 16, 8], "attributes": {"rotation": 90}},
            {"type": "polygon", "label_id": 1, "points": [1, 1, 12, 2, 5, 11]},
            {"type": "points", "label_id": 1, "points": [1, 1]},
            {"type": "caption", "caption": "A bird."},
        ],
        "val": [{"type": "ellipse", "label_id": 2, "points": [2, 2, 12, 14]}],
    }
    for subset, own in notes.items():
        item = {"id": "1", "annotations": own, "image": {"path": "1.png", "size": [16, 16]}}
        export = {"categories": {"label": {"labels": names}}, "items": [item]}
        write(tmp_path, f"images/{subset}/1.png", {f"annotations/{subset}.json": export})
    dataset = read(tmp_path)
    assert labels(dataset) == {
        "images/train/1.png#4,0,8,16": "a",
        "images/train/1.png#1,1,11,10": "b",
        "images/val/1.png#2,2,10,12": "c",
    }
    assert set(splits(dataset).values()) == {"train", "validation"}
    assert describe(dataset).class_groups == {"x": ["a", "b"], "y": ["c"]}


def test_fiftyone_has_names_numbers_records_and_boxes(tmp_path):
    box = {"label": 1, "bounding_box": [0.5, 0, 0.5, 1]}
    targets = {"0": 0, "1": "b", "2": {"label": 0, "confidence": 1}, "3": [box], "4": None, "5": 7}
    write(
        tmp_path, numbered(6, "data/"), {"labels.json": {"classes": ["a", "b"], "labels": targets}}
    )
    dataset = read(tmp_path)
    assert sorted(labels(dataset).items()) == list(
        zip(["data/0.png", "data/1.png", "data/2.png", "data/3.png#8,0,8,16"], "abab", strict=True)
    )
    assert skips(dataset) == {"data/4.png": "unlabelled", "data/5.png": "bad_row"}


OUTLINES = [
    {"name": "rect", "x": 2, "y": 2, "width": 9, "height": 10},
    {"name": "circle", "cx": 8, "cy": 8, "r": 5},
    {"name": "polygon", "all_points_x": [1, 12, 5], "all_points_y": [1, 2, 11]},
    {"name": "polyline", "all_points_x": [1, 12], "all_points_y": [1, 12]},
]
REGIONS = [
    {"shape_attributes": outline, "region_attributes": {"kind": kind, "note": ""}}
    for outline, kind in zip(OUTLINES, ["a", "b", {"a": True}, "b"], strict=True)
]
VIA = {"1.png99": {"filename": "1.png", "size": 99, "regions": REGIONS, "file_attributes": {}}}
VIA_3 = {
    "attribute": {"1": {"aname": "kind", "options": {"0": "a", "1": "b"}}},
    "file": {"7": {"fname": "1.png"}},
    "view": {"3": {"fid_list": [7]}},
    "metadata": {
        f"3_{n}": {"vid": "3", "xy": xy, "av": {"1": f"{n % 2}"}}
        for n, xy in enumerate(
            [[2, 2, 2, 9, 10], [3, 8, 8, 5], [7, 1, 1, 12, 2, 5, 11], [6, 1, 1, 12, 12]]
        )
    },
}
VIA_FILES = {
    "third.json": VIA_3,
    "via.json": VIA,
    "project.json": {"_via_settings": {}, "_via_img_metadata": VIA},
    "first.json": {"1.png": VIA["1.png99"] | {"regions": dict(enumerate(REGIONS))}},
    "via.csv": with_json_cells(
        "filename file_size file_attributes region_id region_shape_attributes region_attributes",
        (["1.png", 99, {}, n, *region.values()] for n, region in enumerate(REGIONS)),
    ),
}


@pytest.mark.parametrize("name", VIA_FILES)
def test_each_via_region_is_a_crop_however_it_was_saved(name, tmp_path):
    dataset = read(write(tmp_path, "1.png", {name: VIA_FILES[name]}))
    crops = {"2,2,9,10": "a", "3,3,10,10": "b", "1,1,11,10": "a"}
    assert labels(dataset) == {f"1.png#{box}": label for box, label in crops.items()}
    assert (dataset.format, dataset.skipped.by_code) == ("via", {"unsupported_shape": 1})


def zooniverse(answer, subject=lambda n: {"Filename": f"{n}.png"}):
    rows = (
        [f"v{at}", 7, answer(vote), {str(900 + n): {"retired": None, **subject(n)}}]
        for n, votes in enumerate(["aab", "bbb", "ab"])
        for at, vote in enumerate(votes)
    )
    return {"c.csv": with_json_cells("user_name workflow_id annotations subject_data", rows)}


@pytest.mark.parametrize(
    "value",
    [
        lambda vote: f"![icon](https://icons.test/{vote}.png) {vote}",
        lambda vote: [vote],
        lambda vote: [{"choice": vote, "answers": {"HOWMANY": "1"}}],
        lambda vote: [{"task": "T1", "value": [{"value": "9f", "label": vote}]}],
    ],
)
def test_zooniverses_volunteers_vote_in_any_kind_of_task(value, tmp_path):
    export = zooniverse(lambda vote: [{"task": "T0", "value": value(vote)}])
    dataset = read(write(tmp_path, numbered(3), export))
    assert (labels(dataset), skips(dataset)) == ({"0.png": "a", "1.png": "b"}, {"2.png": "tie"})


def test_zooniverse_with_two_tasks_asks_and_a_subjects_frames_stay_together(tmp_path):
    export = zooniverse(
        lambda vote: [{"task": "T0", "value": "Yes"}, {"task": "T1", "value": vote}],
        lambda n: {"first": f"{n}.png", "second": f"{n + 3}.png"},
    )
    assert "'T0', 'T1'" in refusal("ambiguous_dataset", write(tmp_path, numbered(6), export))
    items = read(tmp_path, label_column="T1").items
    assert (len(items), len({item.group for item in items})) == (4, 2)


def test_kitti_labels_the_left_camera_and_its_cameras_are_no_classes(tmp_path):
    line = "{} 0.00 0 -1.58 2.0 3.0 12.0 14.0 1.6 1.6 3.6 -0.6 1.7 46.7 -1.59\n"
    for n, kind in enumerate(["Car", "Cyclist"]):
        text = line.format(kind) + line.format("DontCare")
        write(tmp_path, {f"training/label_2/{n}.txt": text, f"training/calib/{n}.txt": "P0: 1 0"})
    dataset = read(
        write(tmp_path, numbered(2, "training/image_2/"), numbered(2, "training/image_3/"))
    )
    right = enumerate(["Car", "Cyclist"])
    assert labels(dataset) == {f"training/image_2/{n}.png#2,3,10,11": kind for n, kind in right}


@pytest.mark.parametrize("layout", ["csv", "label studio", "cvat tags", "coco", "yolo", "via"])
def test_an_export_is_matched_to_known_images_without_their_files(layout, tmp_path):
    files = {name: text for name, text in layouts()[layout][1].items() if name[-4:] != ".png"}
    spec = DatasetSpec(uri=str(write(tmp_path, {"e.zip": zipped(files)}) / "e.zip"))
    right = {f"set/{stem}.png": (label,) for stem, label in ROWS[:12]}
    assert labels_given(spec, as_user(), tmp_path / "scratch", list(right)) == right
