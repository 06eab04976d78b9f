"""Related images stay on one side of the split, and only a photo's variants are dropped."""

import pytest

from maxgrad.datasets import split_dataset
from tests.core.datasets.every_layout import voc
from tests.core.datasets.samples import numbered, picture, read, warnings, write


def dataset_of(folder, rows, **contents):
    """A row is a label, a group and a split."""
    write(folder, {f"{n}.png": contents.get(f"n{n}") for n in range(len(rows))})
    items = [
        {"uri": f"{folder}/{n}.png", "id": str(n), "label": label, "group": group, "split": split}
        for n, (label, group, split) in enumerate(rows)
    ]
    return read(items=items)


def sides(dataset, seed=0):
    partition = split_dataset(dataset, 0.2, seed)
    pool, held = ([dataset.items[at] for at in s] for s in (partition.pool, partition.held_out))
    assert not {item.group for item in pool} & {item.group for item in held}
    return pool, held, warnings(partition)


def test_every_view_of_a_lesion_is_used_and_on_one_side(tmp_path):
    dataset = dataset_of(tmp_path, [("ab"[n // 3 % 2], str(n // 3), None) for n in range(30)])
    for seed in range(5):
        pool, held, warned = sides(dataset, seed)
        assert (len(pool), len(held), warned) == (24, 6, {})


def test_a_group_that_the_datasets_own_splits_cut_is_not_held_out(tmp_path):
    rows = [("a", "p", "train"), ("a", "p", "test"), ("a", "q", "test"), ("b", "r", "train")]
    _, held, warned = sides(dataset_of(tmp_path, rows))
    assert [item.id for item in held] == ["2"]
    assert "such as '1'" in warned["group_across_splits"]


def test_where_the_own_splits_cut_every_group_whole_groups_are_held_out(tmp_path):
    rows = [(c, f"{c}{n}", split) for c in "ab" for n in range(5) for split in ("train", "test")]
    _, held, warned = sides(dataset_of(tmp_path, rows))
    assert (len(held), "instead" in warned["group_across_splits"]) == (4, True)


def test_a_class_of_one_group_is_named_as_untested(tmp_path):
    rows = [("a", "p", None)] * 6 + [("b", str(n), None) for n in range(6)]
    assert "on: 'a'." in sides(dataset_of(tmp_path, rows))[2]["class_not_held_out"]


def test_two_groups_that_share_a_picture_are_one(tmp_path):
    rows = [("a", group, None) for group in "ppqq"] + [("b", "r", None)]
    dataset = dataset_of(tmp_path, rows, n1=picture(0), n2=picture(0))
    assert {item.group for item in dataset.items if item.label == "a"} == {"p"}
    assert len(sides(dataset)[0]) == 4


def test_augmented_variants_get_a_warning_with_the_remedy(tmp_path):
    write(tmp_path, "a/1_jpg.rf.aa.png b/1_jpg.rf.bb.png")
    assert warnings(read(tmp_path)) == {}
    write(tmp_path, "a/1_jpg.rf.cc.png")
    assert "without augmentations" in warnings(read(tmp_path))["augmented"]


@pytest.mark.parametrize(
    "copy", ["{}_flipLR", "{}_90deg", "{}-rot30", "aug_{}", "{}_new30degFlipTB"]
)
def test_a_copy_that_is_named_after_its_photo_stays_with_it(copy, tmp_path):
    names = [f"{c}/{name.format(n)}.png" for c in "ab" for n in range(6) for name in ("{}", copy)]
    dataset = read(write(tmp_path, dict.fromkeys(names)))
    assert len({item.group for item in dataset.items}) == 12
    assert {item.id for item in dataset.items if item.is_augmented} == set(names[1::2])


def test_a_disease_called_rot_is_no_rotation(tmp_path):
    dataset = read(write(tmp_path, "a/black_rot_1.png a/black_rot_2.png b/1.png"))
    assert not any(item.group or item.is_augmented for item in dataset.items)


def test_only_roboflows_training_variants_may_be_mosaics(tmp_path):
    variants = {"train/a/1_jpg.rf.aa.png", "train/a/1_jpg.rf.bb.png"}
    write(tmp_path, dict.fromkeys(variants), "train/b/2_jpg.rf.cc.png valid/a/1_jpg.rf.dd.png")
    assert {item.id for item in read(tmp_path).items if item.is_augmented} == variants


FRAMES = [(n, "ab"[n // 10], n // 2) for n in range(20)]
TRACKS = {
    "coco": {
        "l.json": {
            "images": [{"id": n, "file_name": f"{n}.png"} for n, _, _ in FRAMES],
            "categories": [{"id": c, "name": c} for c in "ab"],
            "annotations": [
                {
                    "image_id": n,
                    "category_id": c,
                    "bbox": [0, 0, 9, 9],
                    "attributes": {"track_id": t},
                }
                for n, c, t in FRAMES
            ],
        }
    },
    "voc": {
        f"{n}.xml": voc("", (c, 0, 0, 9, 9)).replace("</name>", f"</name><trackid>{t}</trackid>")
        for n, c, t in FRAMES
    },
    "table": {"l.json": [{"image": n, "label": c, "track_id": t} for n, c, t in FRAMES]},
}


@pytest.mark.parametrize("layout", TRACKS)
def test_the_frames_of_one_track_stay_on_one_side(layout, tmp_path):
    write(tmp_path, numbered(20), TRACKS[layout])
    for fields in ({}, {"group_column": "track_id"}):
        pool, held, _ = sides(read(tmp_path, **fields))
        tracks = [{int(item.id.partition(".")[0]) // 2 for item in side} for side in (pool, held)]
        assert (len(tracks[0]), len(tracks[1])) == (8, 2)
    assert len({item.group or item.id for item in read(tmp_path, group_column="").items}) == 20
