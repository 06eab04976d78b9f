"""Whole photos for the tasks `all` and `find`, and groups of classes."""

import pytest

from maxgrad.datasets import describe
from tests.core.datasets.every_layout import labelme, voc
from tests.core.datasets.samples import (
    choice,
    csv,
    encoded,
    labels,
    numbered,
    parquet,
    picture,
    read,
    refusal,
    skips,
    warnings,
    write,
)
from tests.core.datasets.test_tool_exports import coco, tagged, two_patches

# Image 4 is marked as empty where the layout can say so, and image 5 is merely unlabelled.
SETS = ["a", "b", "ab", "bc", ""]
FOUR = list(enumerate(SETS[:4]))
BOX = 2, 2, 12, 14


def joined(separator):
    rows = [(n, f'"{separator.join(own)}"') for n, own in FOUR]
    return {"l.csv": csv("image,labels", [*rows, (4, ""), (5, "")])}


def yolo(own):
    return "".join(f"{'abc'.index(c)} {0.3 + at / 3} 0.5 0.1 0.5\n" for at, c in enumerate(own))


def cvat(own):
    return "".join(f'<tag label="{c}"/>' for c in own)


MARKING_EMPTY = {
    "0/1 columns": {
        "l.csv": csv("id,a,b,c", ((n, *(int(c in s) for c in "abc")) for n, s in enumerate(SETS)))
    },
    "json lists": {"l.json": [{"image": n, "labels": list(s)} for n, s in enumerate(SETS)]},
    "lists in cells": {
        "l.csv": csv("image,labels", ((n, f'"{list(s)}"') for n, s in enumerate(SETS)))
    },
    "parquet": {
        "l.parquet": parquet(
            {"image": list("01234"), "labels": [["abc".index(c) for c in s] for s in SETS]},
            labels=list("abc"),
        )
    },
    "label studio": {
        "l.json": [
            {"data": {"image": f"{n}.png"}, "annotations": [choice(*s), choice(*s), choice("c")]}
            for n, s in enumerate(SETS)
        ]
    },
    "fiftyone": {"labels.json": {"classes": None, "labels": dict(enumerate(map(list, SETS)))}},
    "yolo": {"classes.txt": "a\nb\nc"} | {f"{n}.txt": yolo(s) for n, s in enumerate(SETS)},
    "voc": {f"{n}.xml": voc("", *((c, *BOX) for c in s)) for n, s in enumerate(SETS)},
    "coco": {
        "l.json": {
            "images": [{"id": n, "file_name": f"{n}.png"} for n in range(5)],
            "categories": [{"id": c, "name": c} for c in "abc"],
            "annotations": [
                {"image_id": n, "category_id": c, "bbox": BOX, "iscrowd": c == "c"}
                for n, own in FOUR
                for c in own
            ],
        }
    },
}
NOT_MARKING_EMPTY = {
    **{f"cells with {separator!r}": joined(separator) for separator in ("|", ";", ", ", " ")},
    "a row for each label": {"l.csv": csv("image,label", ((n, c) for n, s in FOUR for c in s))},
    "votes on each class": {
        "l.csv": csv(
            "image,worker,label",
            ((n, w, c) for n, own in FOUR for w, s in enumerate([own, own, "c"]) for c in s),
        )
    },
    "list": {"train.txt": "\n".join(f"{n}.png {' '.join(own)}" for n, own in FOUR * 2)},
    "cvat": {
        "annotations.xml": "<annotations>{}</annotations>".format(
            "".join(f'<image name="{n}.png">{cvat(s)}</image>' for n, s in enumerate(SETS))
        )
    },
    "labelme": {f"{n}.json": labelme("", flags=dict.fromkeys(s, True)) for n, s in enumerate(SETS)},
    "webdataset": {f"{n}.cls": "\n".join(own) for n, own in FOUR},
}


def label_sets(dataset):
    return {item.id: "".join(label or "?" for label in item.labels) for item in dataset.items}


@pytest.mark.parametrize("layout", MARKING_EMPTY | NOT_MARKING_EMPTY)
def test_every_label_is_kept_and_only_a_marked_photo_is_empty(layout, tmp_path):
    write(tmp_path, numbered(6), (MARKING_EMPTY | NOT_MARKING_EMPTY)[layout])
    dataset, has_empty = read(tmp_path, task="all"), layout in MARKING_EMPTY
    assert label_sets(dataset) == {f"{n}.png": s for n, s in enumerate(SETS[: 4 + has_empty])}
    report = describe(dataset)
    assert (report.classes, report.empty_images) == ({"a": 2, "b": 3, "c": 1}, has_empty)


@pytest.mark.parametrize("layout", ["json lists", "label studio", "a row for each label"])
def test_under_name_a_warning_counts_the_images_with_several_labels(layout, tmp_path):
    dataset = read(write(tmp_path, numbered(5), (MARKING_EMPTY | NOT_MARKING_EMPTY)[layout]))
    assert labels(dataset).items() >= {("0.png", "a"), ("1.png", "b")}
    assert warnings(dataset)["several_labels"].startswith("2 of ")


@pytest.mark.parametrize("task", ["name", "all"])
@pytest.mark.parametrize("names", [["red fox", "grey wolf", "fox"], ["Smith, Jo", "Smith, Al"]])
def test_a_name_of_several_words_is_one_label(names, task, tmp_path):
    rows = ((n, f'"{names[n % len(names)]}"') for n in range(6))
    write(tmp_path, numbered(6), {"l.csv": csv("image,label", rows)})
    assert set(describe(read(tmp_path, task=task)).classes) == set(names)


def test_the_request_can_say_that_a_cell_is_one_label(tmp_path):
    dataset = read(write(tmp_path, numbered(6), joined("|")), label_separator="")
    assert labels(dataset)["2.png"] == "a|b"


def test_a_photo_in_two_class_folders_has_both_labels(tmp_path):
    write(tmp_path, "a/1.png b/2.png", dict.fromkeys(["a/3.png", "b/3.png"], picture(3)))
    assert label_sets(read(tmp_path, task="all")) == {
        "a/1.png": "a",
        "b/2.png": "b",
        "a/3.png": "ab",
    }


def test_whole_photos_can_be_chosen_corrected_and_sampled(tmp_path):
    write(tmp_path, numbered(5), MARKING_EMPTY["json lists"])
    fields = {"classes": ["a", "c"], "relabel": {"0.png": "c, a", "3.png": ""}, "sample": 5}
    right = {"0.png": "ac", "1.png": "", "2.png": "a", "3.png": "", "4.png": ""}
    dataset = read(tmp_path, task="all", **fields)
    assert label_sets(dataset) == right
    assert {record.id: "".join(record.labels) for record in dataset.all_labels} == right


def objects(dataset):
    return {
        item.id: [
            (o.label, *(round(n, 3) for n in (o.x, o.y, o.width, o.height))) for o in item.objects
        ]
        for item in dataset.items
    }


def test_find_keeps_every_box_however_small_and_the_empty_photos(tmp_path):
    found = objects(read(write(tmp_path, numbered(6), MARKING_EMPTY["yolo"]), task="find"))
    assert found["2.png"] == [("a", 0.25, 0.25, 0.1, 0.5), ("b", 0.583, 0.25, 0.1, 0.5)]
    assert (found["4.png"], "5.png" in found) == ([], False)


def test_find_leaves_out_a_photo_with_an_object_that_has_no_usable_box(tmp_path):
    dataset = read(write(tmp_path, numbered(5), MARKING_EMPTY["coco"]), task="find")
    assert (skips(dataset), "3.png" in objects(dataset)) == ({"3.png": "crowd"}, False)


def test_find_gives_boxes_in_the_upright_picture_and_needs_only_one_class(tmp_path):
    box = [45, 20, 15, 10]
    image = encoded(two_patches((60, 30), [box, box]), exif=tagged(6))
    write(tmp_path, {"1.png": image, "c.json": coco("1.png", (60, 30), box)})
    assert objects(read(tmp_path, task="find")) == {"1.png": [("a", 0, 0.75, 0.333, 0.25)]}


@pytest.mark.parametrize("files", ["a/6.png b/7.png", joined("|")])
def test_find_without_boxes_says_so(files, tmp_path):
    assert "needs boxes" in refusal("no_labels", write(tmp_path, numbered(6), files), task="find")


PATHS = [["Moth", "Luna"], ["Moth", "Other"], ["Beetle", "Stag"], ["Beetle", "Other"]]
GROUPS = {"Beetle": ["Beetle/Other", "Stag"], "Moth": ["Luna", "Moth/Other"]}


def taxonomy(n):
    result = {"from_name": "kind", "value": {"taxonomy": [PATHS[n]]}}
    return {"data": {"image": f"{n}.png"}, "annotations": [{"result": [result]}]}


def test_each_path_of_a_taxonomy_is_a_class_in_its_branchs_group(tmp_path):
    dataset = read(write(tmp_path, numbered(4), {"p.json": list(map(taxonomy, range(4)))}))
    assert labels(dataset)["1.png"] == "Moth/Other"
    assert describe(dataset).class_groups == GROUPS


def test_nested_folders_give_groups(tmp_path):
    write(tmp_path, {f"{'/'.join(path)}/1.png": None for path in PATHS})
    assert "'subfolders'" in warnings(read(tmp_path))["nested_folders"]
    assert describe(read(tmp_path, format="subfolders")).class_groups == GROUPS


def test_the_request_gives_groups_by_code_or_by_name(tmp_path):
    write(tmp_path, "0/1.png 1/1.png 2/1.png 3/1.png")
    fields = {"class_names": {"0": "ant"}, "classes": ["0", "1", "2"]}
    groups = {"x": ["ant", "1"], "y": ["2", "3"]}
    assert read(tmp_path, class_groups=groups, **fields).class_groups == {
        "x": ["ant", "1"],
        "y": ["2"],
    }
    assert "'9'" in refusal("unknown_class", tmp_path, class_groups={"x": ["9"]})
    assert "one group" in refusal(
        "invalid_request", tmp_path, class_groups={"x": ["1"], "y": ["1"]}
    )
