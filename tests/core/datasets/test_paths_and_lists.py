"""Classes in file names or in deeper folders, and the files beside them that give a split."""

import pytest

from maxgrad.datasets import class_names, describe
from tests.core.datasets.samples import labels, read, refusal, skips, splits, warnings, write


@pytest.mark.parametrize(
    ("pattern", "classes"),
    [
        ("train/{c}.{n}.jpg", ["daisy", "tulip"]),
        ("images/{c}_{n}.jpg", ["great_pyrenees", "Maine_Coon"]),
        ("{c} ({n}).png", ["猫", "red fox"][::-1]),
        ("{c}{n}.jpg", ["cloudy", "rain"]),
        ("{c}_00{n}.jpg", ["grade1", "grade2"]),
        ("00{n}-{c}.jpg", ["cat", "dog"]),
        ("IMG_{c}_2024_{n}.jpg", ["cat", "dog"]),
        ("{c}-{n}_jpg.rf.9f{n}a.jpg", ["cat", "dog"]),
    ],
)
def test_the_class_may_be_in_the_file_name(pattern, classes, tmp_path):
    right = {pattern.format(c=c, n=n): c for c in classes for n in range(3)}
    dataset = read(write(tmp_path, dict.fromkeys(right)))
    assert (dataset.format, labels(dataset)) == ("file-names", right)
    assert "file names" in warnings(dataset)["labels_from_file_names"]


@pytest.mark.parametrize(
    "names",
    [
        "IMG_1.jpg IMG_2.jpg DSC01.jpg DSC02.jpg",
        "train_1.jpg train_2.jpg test_1.jpg test_2.jpg",
        "a3f9c1.jpg a7b2d0.jpg b41e2f.jpg b9c0aa.jpg",
        "patient1_1.jpg patient1_2.jpg patient2_1.jpg patient2_2.jpg",
        "beach.jpg sunset.jpg party.jpg dog.jpg",
    ],
)
def test_names_that_cameras_and_scripts_give_are_no_classes(names, tmp_path):
    assert "No labels were found" in refusal("no_labels", write(tmp_path, names))


def test_file_names_count_only_when_nothing_else_gives_labels(tmp_path):
    write(tmp_path, "x/cat.1.jpg x/dog.1.jpg y/cat.2.jpg y/dog.2.jpg")
    assert class_names(read(tmp_path)) == ["x", "y"]
    assert class_names(read(tmp_path, format="file-names")) == ["cat", "dog"]


def test_file_names_go_with_split_folders_and_a_numbered_test_set(tmp_path):
    write(tmp_path, "train/cat.1.jpg train/dog.1.jpg val/cat.2.jpg val/dog.2.jpg test1/1.jpg")
    dataset = read(tmp_path)
    assert describe(dataset).splits == {"train": 2, "validation": 2}
    assert skips(dataset) == {"test1/1.jpg": "unlabelled"}


@pytest.mark.parametrize(
    ("names", "classes"),
    [
        ("a/aster/1.png a/azalea/1.png b/begonia/1.png", ["aster", "azalea", "begonia"]),
        ("train/A-M/aster/1.png train/N-Z/rose/1.png val/A-M/aster/2.png", ["aster", "rose"]),
        ("a/a_1/1.png a/a_2/1.png b/b_1/1.png", ["a", "b"]),
        ("a/serif/1.png a/bold/1.png b/bold/1.png", ["a", "b"]),
    ],
)
def test_classes_may_be_filed_under_their_first_letter(names, classes, tmp_path):
    assert class_names(read(write(tmp_path, names))) == classes


def test_the_report_offers_the_folders_inside_the_classes(tmp_path):
    write(tmp_path, "wear/hats/1.png wear/caps/1.png food/figs/1.png")
    [choice] = describe(read(tmp_path)).choices
    assert class_names(read(tmp_path, **choice.fields["dataset"])) == ["caps", "figs", "hats"]


def test_batches_are_not_taught_as_classes_in_silence(tmp_path):
    assert "'part1'" in refusal("ambiguous_dataset", write(tmp_path, "part1/1.png part2/2.png"))


FOLDERS = "images/a/1.png images/a/2.png images/b/3.png images/b/4.png"
HELD_OUT = ["images/a/2.png", "images/b/4.png"]
SPLIT_FILES = {
    "paths": {"meta/train.txt": "a/1\nb/3\n", "meta/test.txt": "a/2\r\nb/4\r\n"},
    "only the held out": {"testing_list.txt": "./a/2.png\n./b/4.png"},
    "json by class": {"train.json": {"a": ["a/1"]}, "test.json": {"a": ["a/2"], "b": ["b/4"]}},
    "json by split": {"splits.json": {"train": ["1.png", "3.png"], "test": ["2.png", "4.png"]}},
    "table": {"info.csv": "file,subset\n1.png,train\n2.png,test\n3.png,train\n4.png,test"},
    "tables of names": {
        "train.csv": "note,file\n7,1.png\n8,3.png",
        "test.csv": "file\n2.png\n4.png",
    },
    "words": {"split.txt": "1.png train\n2.png test\n3.png train\n4.png test"},
    "flags by id": {
        "images.txt": "11 a/1.png\n12 a/2.png\n13 b/3.png\n14 b/4.png",
        "train_test_split.txt": "11 1\n12 0\n13 1\n14 0",
    },
}


@pytest.mark.parametrize("kind", SPLIT_FILES)
def test_a_file_beside_class_folders_may_give_the_split(kind, tmp_path):
    dataset = read(write(tmp_path, FOLDERS, SPLIT_FILES[kind]))
    assert sorted(id for id, side in splits(dataset).items() if side == "test") == HELD_OUT
    assert (describe(dataset).classes, dataset.warnings) == ({"a": 2, "b": 2}, ())


@pytest.mark.parametrize(
    "files",
    [
        {"test.txt": "x/7.png\nx/8.png"},
        {"test.txt": "1\n2\n3\n4"},
        {"test1.txt": "1\n3", "test2.txt": "2\n4"},
        {"list_partition.txt": "1.png 0\n2.png 2\n3.png 0\n4.png 1"},
        {"imagelabels.mat": b"MATLAB 5.0"},
        {"annotations.xml": "<dataset><photo/></dataset>"},
    ],
)
def test_a_split_or_label_file_that_is_not_used_is_named(files, tmp_path):
    dataset = read(write(tmp_path, FOLDERS, files))
    assert class_names(dataset) == ["a", "b"]
    assert repr(list(files)[-1]) in "".join(warnings(dataset).values())


def test_a_list_labels_the_images_that_lie_outside_the_class_folders(tmp_path):
    text = "7.png\tb\t0\t3\t9\t9\n8.png\ta\t1\t4\t8\t7\n"
    names = "train/a/images/1.png train/b/images/2.png val/images/7.png val/images/8.png"
    dataset = read(write(tmp_path, names, {"val/val_annotations.txt": text}))
    assert labels(dataset) == dict(zip(names.split(), "abba", strict=True))
    assert (describe(dataset).splits, dataset.warnings) == ({"train": 2, "validation": 2}, ())


@pytest.mark.parametrize(
    ("heading", "fields"), [("patient_id", {}), ("pot", {"group_column": "pot"})]
)
def test_a_table_beside_class_folders_may_give_the_groups(heading, fields, tmp_path):
    text = f"file,{heading}\n1.png,p\n2.png,p\n3.png,q\n4.png,r"
    dataset = read(write(tmp_path, FOLDERS, {"info.csv": text}), **fields)
    assert (class_names(dataset), describe(dataset).group_column) == (["a", "b"], heading)
    assert len({item.group for item in dataset.items}) == 3
