"""The traps in what Roboflow, Hugging Face, Label Studio, CVAT and COCO tools write."""

import json

import pytest
from PIL import Image

from maxgrad.datasets import describe, load_image, split_dataset
from maxgrad.settings import Settings
from tests.core.datasets.samples import (
    choice,
    encoded,
    labels,
    parquet,
    picture,
    read,
    refusal,
    skips,
    splits,
    warnings,
    write,
)


def test_roboflow_rows_need_one_class_and_variants_are_taught_once(tmp_path):
    rows = {
        "train/1_jpg.rf.aa.jpg": "1, 0, 0",
        "train/1_jpg.rf.bb.jpg": "1, 0, 0",
        "train/2_jpg.rf.cc.jpg": "0, 1, 0",
        "train/3_jpg.rf.dd.jpg": "1, 1, 0",
        "train/4_jpg.rf.ee.jpg": "0, 0, 1",
        "valid/1_jpg.rf.ff.jpg": "1, 0, 0",
        "valid/5_jpg.rf.00.jpg": "0, 1, 0",
    }
    for split in ("train", "valid"):
        lines = [f"{name[6:]}, {flags}" for name, flags in rows.items() if name.startswith(split)]
        write(
            tmp_path,
            {f"{split}/_classes.csv": "\n".join(["filename, label, b, Unlabeled", *lines])},
        )
    dataset = read(write(tmp_path, dict.fromkeys(rows), {"README.roboflow.txt": "v1 2024"}))
    assert dataset.skipped.by_code == {"several_labels": 1, "unlabelled": 1}
    partition = split_dataset(dataset, 0.2, 0)
    assert sorted(dataset.items[at].label for at in partition.pool) == ["b", "label"]
    assert [dataset.items[at].id for at in partition.held_out] == ["valid/5_jpg.rf.00.jpg"]


def test_imagefolder_metadata_wins_over_folder_names(tmp_path):
    lines = '{"file_name": "a/1.png", "bird": "b"}\n{"file_name": "b/1.png", "bird": "a"}\n'
    write(tmp_path, "test/a/1.png test/b/1.png", {"test/metadata.jsonl": lines})
    assert labels(read(tmp_path)) == {"test/a/1.png": "b", "test/b/1.png": "a"}
    write(tmp_path, {"test/metadata.jsonl": lines[:-9]})
    assert "metadata.jsonl" in refusal("bad_label_file", tmp_path)


def test_parquet_rows_have_bytes_or_a_path_and_each_shard_has_its_own_names(tmp_path):
    def shard(images, codes, names):
        cells = [{"bytes": content, "path": path} for content, path in images]
        return parquet(
            {"image_file_path": ["x.jpg"] * len(codes), "img": cells, "kind": codes}, kind=names
        )

    train = [
        (picture(1), "1.png"),
        (None, "i/2.png"),
        (picture(3), None),
        (None, None),
        (picture(5), "5.png"),
    ]
    dataset = read(
        write(
            tmp_path,
            "i/2.png",
            {
                "train-00000-of-00001.parquet": shard(train, [0, 1, -1, 0, 7], ["a", "b"]),
                "test-00000-of-00001.parquet": shard([(picture(6), "1.png")], [0], ["b", "a"]),
            },
        )
    )
    found = {item.path.read_bytes(): (item.label, item.split) for item in dataset.items}
    assert found == {
        picture(1): ("a", "train"),
        picture("i/2.png"): ("b", "train"),
        picture(6): ("b", "test"),
    }
    assert len(labels(dataset)) == 3
    assert dataset.skipped.by_code == {"bad_row": 2, "unlabelled": 1}


def test_parquet_with_two_labellings_or_two_configurations_is_asked_about(tmp_path):
    columns = {"img": [picture(n) for n in range(3)], "fine": [0, 1, 2], "coarse": [0, 0, 1]}
    write(tmp_path, {"one/train.parquet": parquet(columns, fine=list("abc"), coarse=list("xy"))})
    assert "label_column" in refusal("ambiguous_dataset", tmp_path)
    assert describe(read(tmp_path, label_column="coarse")).classes == {"x": 2, "y": 1}
    write(tmp_path, {"two/train.parquet": (tmp_path / "one/train.parquet").read_bytes()})
    assert "'one', 'two'" in refusal("ambiguous_dataset", tmp_path, label_column="fine")


def task(image, *annotations, **fields):
    return {"data": {"photo": image}, "annotations": list(annotations), **fields}


def test_label_studio_takes_ground_truth_then_the_majority(tmp_path):
    a, b = choice("a"), choice("b")
    tasks = [
        task("1.png", b, b, choice("a", ground_truth=True)),
        task("2.png", a, b, b),
        task("3.png", a, b),
        task("4.png", a, choice("b", was_cancelled=True), {"result": []}),
        task("5.png", drafts=[a], predictions=[a]),
        task("6.png", choice("a", "b")),
    ]
    dataset = read(write(tmp_path, "1.png 2.png 3.png 4.png 5.png 6.png", {"export.json": tasks}))
    assert labels(dataset) == {"1.png": "a", "2.png": "b", "4.png": "a"}
    assert skips(dataset) == {"3.png": "tie", "5.png": "unlabelled", "6.png": "several_labels"}


def test_label_studio_rows_vote_and_a_tasks_own_fields_are_not_labels(tmp_path):
    text = "annotation_id,annotator,image,label,moth\n" + "\n".join(
        [
            "1,1,1.png,x,a",
            "2,2,1.png,x,b",
            "3,3,1.png,x,a",
            "4,1,2.png,y,b",
            ",,3.png,y,",
            '5,1,4.png,x,"{""choices"": [""a"", ""b""]}"',
        ]
    )
    dataset = read(write(tmp_path, "1.png 2.png 3.png 4.png", {"export.csv": text}))
    assert labels(dataset) == {"1.png": "a", "2.png": "b"}
    assert skips(dataset) == {"3.png": "unlabelled", "4.png": "several_labels"}


def test_label_studio_names_are_matched_through_their_prefix(tmp_path):
    names = {
        "/data/upload/1/0a1b2c3d-my_cat_2.jpg": "pets/my cat (2).jpg",
        "https://studio.test/data/upload/1/11111111-caf%C3%A9.jpg": "café.jpg",
        "/data/upload/1/22222222-kept.jpg": "22222222-kept.jpg",
        "/data/local-files/?d=docs/pets/a%20b.jpg": "pets/a b.jpg",
    }
    tasks = [task(name, choice(str(n))) for n, name in enumerate(names)]
    write(tmp_path, {"export/e.json": tasks})
    assert "exports hold no images" in refusal("no_images", tmp_path / "export/e.json")
    write(tmp_path / "images", dict.fromkeys(names.values()))
    dataset = read(tmp_path / "images", labels=tmp_path / "export/e.json")
    assert labels(dataset) == {name: str(n) for n, name in enumerate(names.values())}


def test_label_studio_with_two_questions_is_asked_about(tmp_path):
    def both(label, quality):
        return {"result": choice(label)["result"] + choice(quality, tag="quality")["result"]}

    write(
        tmp_path,
        "1.png 2.png",
        {"e.json": [task("1.png", both("a", "ok")), task("2.png", both("b", "bad"))]},
    )
    assert "'choice', 'quality'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, label_column="choice")) == {"1.png": "a", "2.png": "b"}


def test_a_choice_about_one_region_does_not_label_the_whole_image(tmp_path):
    note = choice("a")
    note["result"][0]["value"] |= {"x": 0, "y": 0, "width": 5, "height": 5}
    write(tmp_path, "1.png", {"e.json": [task("1.png", note)]})
    assert "COCO" in refusal("no_labels", tmp_path)


def test_cvat_images_need_one_tag_and_lie_in_their_subsets_folder(tmp_path):
    text = """<?xml version="1.0" encoding="utf-8"?><annotations><meta><labels/></meta>
      <image name="1.png" subset="Train"><tag label="a"/>
        <box label="x" xtl="0" ytl="0" xbr="9" ybr="9"/></image>
      <image name="1.png" subset="Test"><tag label="b"/>
        <box label="y" xtl="2" ytl="3" xbr="14" ybr="13"/></image>
      <image name="2.png" subset="Train"/>
      <image name="3.png" subset="Train"><tag label="a"/><tag label="b"/></image></annotations>"""
    write(tmp_path / "images", "Train/1.png Test/1.png Train/2.png Train/3.png")
    dataset = read(write(tmp_path, {"annotations.xml": text}))
    assert labels(dataset) == {"images/Train/1.png": "a", "images/Test/1.png": "b"}
    assert splits(dataset)["images/Test/1.png"] == "test"
    assert dataset.skipped.by_code == {"several_labels": 1, "unlabelled": 1}
    assert "label_column" in warnings(dataset)["boxes_ignored"]
    assert labels(read(tmp_path, label_column="box"))["images/Test/1.png#2,3,12,10"] == "y"


def test_xml_entities_are_never_expanded(tmp_path):
    text = '<!DOCTYPE a [<!ENTITY e "x">]><annotations><image name="&e;"/></annotations>'
    assert "entities" in refusal(
        "bad_label_file", write(tmp_path, "1.png", {"annotations.xml": text})
    )


def coco(name, size, *boxes, names="ab"):
    return {
        "images": [{"id": 3, "file_name": name, "width": size[0], "height": size[1]}],
        "categories": [{"id": 10 * n, "name": label} for n, label in enumerate(names)],
        "annotations": [
            {"image_id": 3, "category_id": 10 * (n % 2), "bbox": box} for n, box in enumerate(boxes)
        ],
    }


def test_coco_ids_restart_in_each_split_and_poor_boxes_are_named(tmp_path):
    train = coco(
        "1.png",
        (16, 16),
        [0, 0, 9, 9],
        [6, 6, 50, 50],
        [1, 1, 2, 9],
        [0, 0, 12, 12],
        [99, 0, 9, 9],
        names="abc",
    )
    train["annotations"][3]["iscrowd"] = 1
    dataset = read(
        write(
            tmp_path,
            "train2017/1.png val2017/1.png",
            {
                "annotations/instances_train2017.json": train,
                "annotations/instances_val2017.json": coco(
                    "1.png", (16, 16), [0, 0, 9, 9], names="ba"
                ),
                "annotations/captions_val2017.json": {
                    "images": [],
                    "annotations": [{"caption": "x"}],
                },
            },
        )
    )
    assert labels(dataset) == {
        "train2017/1.png#0,0,9,9": "a",
        "train2017/1.png#6,6,10,10": "b",
        "val2017/1.png#0,0,9,9": "b",
    }
    assert (dataset.skipped.by_code, dataset.warnings) == ({"crowd": 1, "tiny_box": 2}, ())


def two_patches(size, boxes):
    image = Image.new("RGB", size)
    for colour, (x, y, width, height) in zip(("red", "blue"), boxes, strict=True):
        image.paste(colour, (x, y, x + width, y + height))
    return image


def crop_colours(dataset):
    crops = {item.label: load_image(item, Settings()) for item in dataset.items}
    return {label: [colour for _, colour in crop.getcolors()] for label, crop in crops.items()}


def tagged(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("format", ["PNG", "TIFF"])
@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
def test_boxes_stated_before_the_exif_rotation_crop_the_same_things(orientation, format, tmp_path):
    boxes = [2, 3, 10, 12], [45, 20, 14, 9]
    image = encoded(two_patches((60, 30), boxes), format, exif=tagged(orientation))
    dataset = read(write(tmp_path, {"1.png": image, "c.json": coco("1.png", (60, 30), *boxes)}))
    assert crop_colours(dataset) == {"a": [(255, 0, 0)], "b": [(0, 0, 255)]}


@pytest.mark.parametrize("stated", [(30, 60), (60, 30)])
def test_boxes_drawn_on_the_upright_picture_are_known_whichever_size_is_stated(stated, tmp_path):
    boxes = [2, 3, 10, 12], [20, 45, 9, 14]
    stored = two_patches((30, 60), boxes).transpose(Image.Transpose.ROTATE_90)
    write(
        tmp_path,
        {"1.png": encoded(stored, exif=tagged(6)), "c.json": coco("1.png", stated, *boxes)},
    )
    dataset = read(tmp_path)
    assert (crop_colours(dataset), dataset.warnings) == (
        {"a": [(255, 0, 0)], "b": [(0, 0, 255)]},
        (),
    )


def test_boxes_that_fit_either_way_up_get_a_warning(tmp_path):
    boxes = [0, 0, 9, 9], [15, 15, 9, 9]
    image = encoded(two_patches((60, 30), boxes), exif=tagged(6))
    write(tmp_path, {"1.png": image, "c.json": coco("1.png", (60, 30), *boxes)})
    assert "'1.png'" in warnings(read(tmp_path))["box_orientation"]


def test_boxes_follow_a_resized_image_and_not_a_reshaped_one(tmp_path):
    image = encoded(two_patches((60, 30), ([0, 0, 10, 10], [40, 10, 20, 20])))
    boxes = [0, 0, 20, 20], [80, 20, 40, 40]
    write(tmp_path, {"1.png": image, "c.json": coco("1.png", (120, 60), *boxes)})
    assert crop_colours(read(tmp_path)) == {"a": [(255, 0, 0)], "b": [(0, 0, 255)]}
    write(tmp_path, {"c.json": coco("1.png", (120, 120), *boxes)})
    assert "120 × 120" in refusal("no_images", tmp_path)


def test_a_table_with_corners_labels_crops(tmp_path):
    text = "filename,width,height,class,xmin,ymin,xmax,ymax\n"
    text += "1.png,16,16,a,0,0,9,9\n1.png,16,16,b,4,4,16,16\n"
    dataset = read(write(tmp_path, "1.png", {"_annotations.csv": text}))
    assert labels(dataset) == {"1.png#0,0,9,9": "a", "1.png#4,4,12,12": "b"}


def test_a_faulty_coco_record_is_located(tmp_path):
    text = json.dumps(coco("1.png", (16, 16), [0, 0, 9, 9], "wide"))
    assert "annotation 2, 'bbox'" in refusal(
        "bad_label_file", write(tmp_path, "1.png", {"c.json": text})
    )


def test_cvats_coco_export_has_masks_as_crowds_and_turns_in_its_attributes(tmp_path):
    export = coco("1.png", (16, 16), [0, 0, 9, 9], [0, 4, 16, 8], names="abc")
    mask, turned = export["annotations"]
    mask |= {"iscrowd": 1, "segmentation": {"counts": [1], "size": [16, 16]}, "attributes": {}}
    turned |= {"iscrowd": "", "attributes": {"rotation": 90.0}}
    dataset = read(write(tmp_path, "1.png", {"instances_default.json": export}))
    assert labels(dataset) == {"1.png#0,0,9,9": "a", "1.png#4,0,8,16": "b"}
    assert "'c'" in warnings(dataset)["empty_class"]


def test_a_real_crowd_is_skipped_though_it_has_a_mask(tmp_path):
    export = coco("1.png", (16, 16), [0, 0, 9, 9], [1, 1, 9, 9], [2, 2, 9, 9])
    export["annotations"][2] |= {"iscrowd": 1, "segmentation": {"counts": [1]}}
    assert read(write(tmp_path, "1.png", {"c.json": export})).skipped.by_code == {"crowd": 1}


def test_coco_labels_without_a_box_are_whole_images_and_bursts_are_groups(tmp_path):
    shapes = [{}, {"bbox": []}, {"bbox": [0, 0, 9, 9]}, {"segmentation": [[1, 1, 11, 1, 5, 12]]}]
    export = {
        "images": [{"id": n, "file_name": f"{n}.png", "seq_id": max(n, 1)} for n in range(4)],
        "categories": [{"id": 0, "name": "empty"}, {"id": 1, "name": "fox"}],
        "annotations": [{"image_id": n, "category_id": n // 2} | s for n, s in enumerate(shapes)],
    }
    dataset = read(write(tmp_path, "0.png 1.png 2.png 3.png", {"c.json": export}))
    crops = {"2.png#0,0,9,9": "fox", "3.png#1,1,10,11": "fox"}
    assert labels(dataset) == {"0.png": "empty", "1.png": "empty"} | crops
    assert len({item.group for item in dataset.items}) == 3


def test_every_cvat_shape_is_a_crop_or_is_counted(tmp_path):
    text = """<annotations><meta><labels><label><name>unused</name></label></labels></meta>
      <image name="1.png" width="16" height="16"><tag label="blurry"/>
        <ellipse label="a" cx="8" cy="8" rx="6" ry="4" rotation="90"/>
        <polygon label="b" points="1,1;12,2;5,11"/>
        <polyline label="c" points="1,1;9,9"/><points label="d" points="3,3"/>
      </image></annotations>"""
    dataset = read(write(tmp_path, "1.png", {"annotations.xml": text}))
    assert labels(dataset) == {"1.png#4,2,8,12": "a", "1.png#1,1,11,10": "b"}
    assert dataset.skipped.by_code == {"unsupported_shape": 2}
    assert set(warnings(dataset)) == {"tags_ignored", "empty_class"}


def test_imagefolder_metadata_that_sorts_otherwise_than_the_folders_gets_a_warning(tmp_path):
    text = "file_name,type\na/1.png,x\na/2.png,y\nb/3.png,x\nb/4.png,y"
    dataset = read(write(tmp_path, "a/1.png a/2.png b/3.png b/4.png", {"metadata.csv": text}))
    assert "'a', 'b'" in warnings(dataset)["folders_ignored"]
