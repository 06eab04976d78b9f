"""Label files beside other label files, and beside folders that have a say too."""

import pytest

from maxgrad.datasets import class_names, describe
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

PETS = "cat/0.png cat/1.png dog/2.png dog/3.png"


def train(header, cells):
    return csv(header, ((n, cells(n)) for n in range(4)))


def held(header, cells):
    return csv(header, ((n, cells(n)) for n in range(4, 8)))


def ab(n):
    return "ab"[n % 2]


def xy(n):
    return "xy"[n // 2 % 2]


def both(n):
    return f"{ab(n)},{xy(n)}"


@pytest.mark.parametrize(
    ("main", "name", "text"),
    [
        ("id,label,variety", "test.csv", held("id,variety", xy)),
        ("id,label,site", "test.csv", held("id,site", xy)),
        ("id,label,site", "sites.csv", train("id,place", xy)),
        ("id,label,site", "test.csv", held("id,label", lambda n: "a")),
        ("id,label,site", "sample.csv", held("id,label", lambda n: "a")),
    ],
)
def test_a_file_without_real_labels_is_left_out_and_named(main, name, text, tmp_path):
    dataset = read(write(tmp_path, numbered(8), {"train.csv": train(main, both), name: text}))
    assert labels(dataset) == {f"{n}.png": ab(n) for n in range(4)}
    assert repr(name) in warnings(dataset)["label_file_ignored"]


def test_a_sample_to_submit_is_ignored(tmp_path):
    files = {"train.csv": train("id,label", ab), "sample_submit.csv": held("id,label", ab)}
    assert len(read(write(tmp_path, numbered(8), files)).items) == 4


@pytest.mark.parametrize(
    "files",
    [
        {"train.csv": train("id,disease,species", both), "test.csv": held("id,species", xy)},
        {"labels.csv": train("id,animal", ab), "meta.csv": train("id,type", xy)},
        {"labels.csv": train("id,breed", ab), "meta.csv": train("id,breed,category", both)},
        {"train.csv": train("id,label", ab), "more.csv": held("id,type", xy)},
        {"train.csv": train("id,animal", ab), "test.csv": held("id,label", xy)},
    ],
)
def test_a_likely_heading_does_not_displace_the_main_file(files, tmp_path):
    detail = refusal("ambiguous_dataset", write(tmp_path, numbered(8), files))
    assert repr(next(iter(files))) in detail
    assert "label_column" in detail


def test_splits_may_head_the_same_classes_differently(tmp_path):
    files = {"train.csv": train("id,animal", ab), "test.csv": held("id,label", ab)}
    assert describe(read(write(tmp_path, numbered(8), files))).splits == {"train": 4, "test": 4}


def test_a_validation_file_never_passes_for_the_whole_dataset_in_silence(tmp_path):
    broken = 'image,label\n0.png,"a\n1.png,b\n2.png,a\n'
    write(tmp_path, numbered(8), {"train.csv": broken, "val.csv": held("id,label", ab)})
    assert "'train.csv'" in refusal("bad_label_file", tmp_path)
    write(tmp_path, {"train.csv": train("id,label", lambda n: "")})
    assert "'train.csv'" in warnings(read(tmp_path))["label_file_ignored"]


@pytest.mark.parametrize("names", [["Boeing 737", "Boeing 747", "Airbus 320"], list("0123")])
def test_a_short_list_is_read_like_the_long_one_beside_it(names, tmp_path):
    right = {f"{n}.png": names[n % len(names)] for n in range(3 * len(names))}
    lines = [f"{path} {label}\n" for path, label in right.items()]
    cut = 2 * len(names)
    lists = {"train.txt": "".join(lines[:cut]), "test.txt": "".join(lines[cut:])}
    assert labels(read(write(tmp_path, dict.fromkeys(right), lists))) == right


def test_one_list_may_number_its_rows_and_another_not(tmp_path):
    lists = {"train.txt": "0.png a 0\n1.png b 1\n2.png a 2\n3.png c 3", "test.txt": "4.png a"}
    assert class_names(read(write(tmp_path, numbered(5), lists))) == ["a", "b", "c"]


@pytest.mark.parametrize("column", [{"label": [-1, -1, -1]}, {}])
def test_a_shard_without_labels_is_counted(column, tmp_path):
    shards = {
        "train-0.parquet": parquet({"image": [picture(0), picture(1)], "label": [0, 1]}),
        "test-0.parquet": parquet({"image": [picture(n) for n in (2, 3, 4)], **column}),
    }
    assert read(write(tmp_path, shards)).skipped.by_code == {"unlabelled": 3}


@pytest.mark.parametrize(
    "files",
    [
        {"info.csv": train("filename,type", ab)},
        {"cat/m.csv": "file,category\n0,a\n1,b", "dog/m.csv": "file,category\n2,a\n3,b"},
    ],
)
def test_a_side_table_does_not_override_class_folders(files, tmp_path):
    assert "'dataset.format'" in refusal("ambiguous_dataset", write(tmp_path, PETS, files))


@pytest.mark.parametrize(
    ("images", "name", "header", "warned"),
    [
        (PETS, "info.csv", "id,label", ["folders_ignored"]),
        (PETS, "labels.csv", "id,breed", ["folders_ignored"]),
        ("part1/0.png part1/1.png part2/2.png part2/3.png", "info.csv", "id,breed", []),
        (numbered(4, "images/") + " docs/logo.png", "info.csv", "id,breed", []),
    ],
)
def test_plain_labels_win_with_a_warning_unless_the_folders_are_batches(
    images, name, header, warned, tmp_path
):
    dataset = read(write(tmp_path, images, {name: train(header, ab)}))
    assert (class_names(dataset), list(warnings(dataset))) == (["a", "b"], warned)


@pytest.mark.parametrize(
    ("images", "fields", "names"),
    [
        (PETS, {}, ["cat", "dog"]),
        (PETS, {"classes": ["0", "dog"]}, ["cat", "dog"]),
        (PETS, {"class_names": {"0": "Felis", "1": "Canis"}}, ["Canis", "Felis"]),
        (PETS, {"class_names": {"cat": "Felis"}, "classes": ["cat", "1"]}, ["dog", "Felis"]),
        ("part1/0.png part1/1.png part2/2.png part2/3.png", {}, ["0", "1"]),
    ],
)
def test_class_folders_name_a_lists_codes(images, fields, names, tmp_path):
    text = "\n".join(f"{path} {n // 2}" for n, path in enumerate(images.split()))
    dataset = read(write(tmp_path, images, {"train.txt": text}), **fields)
    assert (class_names(dataset), dataset.warnings) == (names, ())


@pytest.mark.parametrize(
    ("folder", "name"), [("{}_images", "l.csv"), ("{}2017", "l.csv"), ("{}", "eye_test_labels.csv")]
)
def test_the_folders_give_the_split_that_the_file_does_not(folder, name, tmp_path):
    sides = ["train", "train", "test", "test"]
    right = {f"{folder.format(side)}/{n}.png": side for n, side in enumerate(sides)}
    text = csv("image,label", zip(right, "abab", strict=True))
    dataset = read(write(tmp_path, dict.fromkeys(right), {name: text}))
    assert splits(dataset) == right


@pytest.mark.parametrize(
    ("images", "file"),
    [
        ("{}2017/", "{}2017/l.csv"),
        ("{}/data/", "{}/annotations/default.csv"),
        ("{}2017/data/", "{}2017/annotations/default.csv"),
    ],
)
def test_a_label_file_inside_a_splits_folder_is_for_that_split(images, file, tmp_path):
    for side in ("train", "test"):
        write(
            tmp_path, numbered(4, images.format(side)), {file.format(side): train("id,label", ab)}
        )
    assert describe(read(tmp_path)).splits == {"train": 4, "test": 4}
