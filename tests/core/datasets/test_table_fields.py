"""What a table may hold beside plain labels: groups, nested fields, ids of crops, an encoding."""

import json

import pytest

from maxgrad.datasets import describe
from tests.core.datasets.every_layout import layouts
from tests.core.datasets.samples import (
    csv,
    labels,
    numbered,
    parquet,
    picture,
    read,
    refusal,
    splits,
    warnings,
    write,
)

RIGHT = {f"{n}.png": "ab"[n % 2] for n in range(6)}


def groups(dataset):
    found = {}
    for item in dataset.items:
        found.setdefault(item.group or item.id, set()).add(int(item.id[0]))
    return sorted(map(sorted, found.values()))


def with_column(folder, heading, cells):
    rows = ((n, "ab"[n % 2], cell) for n, cell in enumerate(cells))
    return write(folder, numbered(6), {"l.csv": csv(f"image,dx,{heading}", rows)})


@pytest.mark.parametrize("heading", ["lesion_id", "Patient ID", "seq_id"])
def test_a_usual_group_column_is_used_unasked_and_is_no_label(heading, tmp_path):
    dataset = read(with_column(tmp_path, heading, ["p", "q", "p", "q", "NA", "NA"]))
    assert (labels(dataset), groups(dataset)) == (RIGHT, [[0, 2], [1, 3], [4], [5]])
    assert describe(dataset).group_column == heading
    assert len(groups(read(tmp_path, group_column=""))) == 6


def test_any_column_can_be_named_as_the_group(tmp_path):
    with_column(tmp_path, "tree", "ppqqrr")
    assert groups(read(tmp_path, group_column="tree")) == [[0, 1], [2, 3], [4, 5]]
    assert "'trea'" in refusal("invalid_request", tmp_path, group_column="trea", label_column="dx")


def test_a_column_with_no_more_groups_than_classes_is_not_used_unasked(tmp_path):
    assert len(groups(read(with_column(tmp_path, "group_id", "121212")))) == 6


def sagemaker(n, job="job"):
    about = {"class-name": "ab"[n % 2], "confidence": 0.9, "type": "groundtruth/classification"}
    return {"source-ref": f"s3://bucket/in/{n}.png", job: n % 2, f"{job}-metadata": about}


NESTED = {
    "sagemaker": sagemaker,
    "sagemaker job called label": lambda n: sagemaker(n, "label"),
    "sagemaker with a class map": lambda n: {
        "source-ref": f"s3://bucket/{n}.png",
        "job": [n % 2],
        "job-metadata": {"class-map": {str(n % 2): "ab"[n % 2]}},
    },
    "vertex": lambda n: {
        "imageGcsUri": f"gs://bucket/{n}.png",
        "classificationAnnotation": {"displayName": "ab"[n % 2], "annotationResourceLabels": {}},
        "dataItemResourceLabels": {"aiplatform.googleapis.com/ml_use": "training"},
    },
    "list of objects": lambda n: {"file": f"{n}.png", "tags": [{"label": "ab"[n % 2], "p": n}]},
    "nested image": lambda n: {"data": {"path": f"{n}.png"}, "label": {"name": "ab"[n % 2]}},
    "camera data": lambda n: {"file": f"{n}.png", "animal": "ab"[n % 2], "exif": {"iso": n // 3}},
    "nested category": lambda n: {"id": n, "label": "ab"[n % 2], "at": {"category": n // 3}},
}


@pytest.mark.parametrize("kind", NESTED)
def test_labels_are_found_in_nested_records(kind, tmp_path):
    lines = "\n".join(json.dumps(NESTED[kind](n)) for n in range(6))
    assert labels(read(write(tmp_path, numbered(6), {"output.manifest": lines}))) == RIGHT


def sagemaker_box(n):
    box = {"class_id": n % 2, "left": 1, "top": 1, "width": 9, "height": 9}
    about = {"class-map": {str(n % 2): "ab"[n % 2]}, "type": "groundtruth/object-detection"}
    return {"source-ref": f"s3://b/{n}.png", "job": {"annotations": [box]}, "job-metadata": about}


def labelled(n, **fields):
    return {"image": f"{n}.png", "label": "ab"[n % 2], **fields}


BOXED = {
    "job.annotations.left": sagemaker_box,
    "boundingBoxAnnotations.xMin": lambda n: {
        "imageGcsUri": f"gs://b/{n}.png",
        "boundingBoxAnnotations": [
            {"displayName": "ab"[n % 2], "xMin": 0.1, "yMin": 0.1, "xMax": 0.9, "yMax": 0.9}
        ],
    },
    "objects.bbox": lambda n: labelled(n, objects={"bbox": [[1, 1, 9, 9]]}),
    "x1": lambda n: labelled(n, x1=1, y1=1, x2=9, y2=9),
    "box_x": lambda n: labelled(n, box_x=1, box_y=1, box_w=9, box_h=9),
}


@pytest.mark.parametrize("heading", BOXED)
def test_boxes_that_are_not_cropped_are_named_in_a_warning(heading, tmp_path):
    dataset = read(write(tmp_path, numbered(6), {"l.json": [*map(BOXED[heading], range(6))]}))
    assert labels(dataset) == RIGHT
    assert repr(heading) in warnings(dataset)["boxes_ignored"]


def test_the_size_of_a_picture_is_no_box(tmp_path):
    records = [labelled(n, index=n, city="Oslo", width=16, height=16) for n in range(6)]
    assert read(write(tmp_path, numbered(6), {"l.json": records})).warnings == ()


def test_a_dotted_path_names_a_nested_field_in_json_and_parquet(tmp_path):
    about = [{"by": {"name.first": "ab"[n % 2]}} for n in range(6)]
    columns = {"image": list(RIGHT), "label": list("xxxyyy"), "about": about}
    records = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    write(tmp_path, numbered(6), {"l.json": records, "l.parquet": parquet(columns)})
    for name in ("l.json", "l.parquet"):
        assert labels(read(tmp_path / name, label_column="about.by.name.first")) == RIGHT


def test_a_split_column_without_a_header_may_say_unassigned(tmp_path):
    uses = ["TRAINING", "UNASSIGNED", "TEST"] * 2
    rows = ((use, f"gs://b/{name}", RIGHT[name]) for use, name in zip(uses, RIGHT, strict=True))
    dataset = read(write(tmp_path, numbered(6), {"import.csv": csv("", rows)}))
    assert labels(dataset) == RIGHT
    assert [splits(dataset)[f"{n}.png"] for n in range(3)] == ["train", None, "test"]
    assert "'UNASSIGNED'" in warnings(dataset)["unknown_split"]


@pytest.mark.parametrize(
    ("encoding", "names"), [("gbk", "猫狗"), ("cp1250", "čř"), ("sjis", "猫犬")]
)
def test_the_request_overrules_the_guess_of_an_encoding(encoding, names, tmp_path):
    text = csv("image,label", enumerate(names))
    dataset = read(
        write(tmp_path, numbered(2), {"labels.csv": text.encode(encoding)}), encoding=encoding
    )
    assert (set(labels(dataset).values()), dataset.warnings) == (set(names), ())
    assert "'dataset.encoding'" in refusal("bad_label_file", tmp_path, encoding="utf-8")
    write(tmp_path, {"labels.csv": text.encode("utf-8-sig")})
    assert set(labels(read(tmp_path, encoding=encoding)).values()) == set(names)


def shards(**columns):
    def shard(seed):
        images = [{"bytes": picture(f"{seed}{n}"), "path": "a.png" if n else None} for n in (0, 1)]
        return parquet({"image": images, **columns})

    return {"train.parquet": shard("x"), "test.parquet": shard("y")}


EXPORTED = {
    "folders": (layouts()["folders"][1], {}),
    "odd names": (dict.fromkeys(["a/#1.png", "a/-2 #3,4.png", "b/5%20.png"]), {}),
    "crops": (
        {"1.png": None, "l.csv": "image,label,xmin,ymin,xmax,ymax\n1,a,0,0,9,9\n1,b,4,4,16,16"},
        {},
    ),
    "parquet": (shards(label=["a", "b"]), {}),
    "parquet with a question": (shards(kin=["a", "b"], at=["x", "y"]), {"label_column": "kin"}),
}


@pytest.mark.parametrize("kind", EXPORTED)
def test_a_table_of_ids_relabels_the_same_pictures(kind, tmp_path):
    files, fields = EXPORTED[kind]
    before = read(write(tmp_path / "d", files), **fields)
    right = {item.digest: (item.id, "+-"[n % 2]) for n, item in enumerate(before.items)}
    rows = ((f'"{id}"', f"'{label}") for id, label in right.values())
    write(tmp_path, {"labels.csv": csv("id,label", rows)})
    after = read(tmp_path / "d", labels=tmp_path / "labels.csv")
    assert {item.digest: (item.id, item.label) for item in after.items} == right


def test_a_crops_id_may_be_in_shares_of_the_picture(tmp_path):
    text = 'id,label\n"1.png#0.5,0.0,0.5,1.0",a\n"2.png#0,0,8,9",b'
    dataset = read(write(tmp_path, "1.png 2.png", {"l.csv": text}))
    assert labels(dataset) == {"1.png#8,0,8,16": "a", "2.png#0,0,8,9": "b"}
