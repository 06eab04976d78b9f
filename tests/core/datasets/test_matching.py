"""Which file a row means, and which of a dataset's label files count."""

import base64

import pytest

from tests.core.datasets.samples import (
    as_service,
    labels,
    picture,
    read,
    refusal,
    skips,
    splits,
    warnings,
    write,
    zipped,
)


def rows(*lines):
    return "\n".join(["image,label", *lines])


def test_a_row_whose_file_is_gone_is_named_and_never_given_a_namesake(tmp_path):
    text = rows("x/1.png,a", "x/2.png,b", "x/3.png,a", "4.png,a", "x/5.png,b")
    dataset = read(write(tmp_path, "x/1.png x/2.png y/3.png y/4.png x/5.png", {"l.csv": text}))
    assert set(labels(dataset)) == {"x/1.png", "x/2.png", "x/5.png"}
    assert (skips(dataset)["x/3.png"], skips(dataset)["4.png"]) == ("missing", "missing")


def test_a_missing_training_image_is_not_taken_from_the_test_folder(tmp_path):
    write(
        tmp_path,
        "train/1.png train/2.png test/1.png test/3.png",
        {"train.csv": rows("1,a", "2,b", "3,a")},
    )
    assert labels(read(tmp_path)) == {"train/1.png": "a", "train/2.png": "b"}


@pytest.mark.parametrize(("gone", "tests"), [(1, 1), (2, 4)])
def test_nor_is_it_when_the_table_names_no_split(gone, tests, tmp_path):
    names = [f"train/{n}.png" for n in range(gone, 16)] + [f"test/{n}.png" for n in range(tests)]
    text = rows(*(f"{n},{n % 2}" for n in range(16)))
    dataset = read(write(tmp_path, dict.fromkeys(names), {"l.csv": text}))
    assert set(labels(dataset)) == {f"train/{n}.png" for n in range(tests, 16)}
    assert skips(dataset)["0"] == "missing"


@pytest.mark.parametrize(
    ("first", "last", "found"),
    [
        ("1.png", "20240102-3.png", False),
        ("0a1b2c3d-1.png", "20240102-3.png", True),
        ("1.png", "/data/upload/1/20240102-3.png", True),
    ],
)
def test_eight_digits_are_an_uploads_hash_only_among_uploads(first, last, found, tmp_path):
    write(tmp_path, "i/1.png i/2.png i/3.png", {"l.csv": rows(f"{first},a", "2,b", f"{last},a")})
    assert ("i/3.png" in labels(read(tmp_path))) == found


def test_a_split_carved_out_of_the_training_folder_keeps_to_it(tmp_path):
    text = "id,label,split\n1,a,train\n2,b,train\n3,a,test\n4,b,test\n"
    names = "train/1.png train/2.png train/3.png train/4.png test/4.png test/8.png test/9.png"
    dataset = read(write(tmp_path, names, {"l.csv": text}))
    assert set(labels(dataset)) == {"train/1.png", "train/2.png", "train/3.png"}
    assert skips(dataset)["4"] == "ambiguous_name"


def test_a_name_that_fits_two_files_is_reported_and_never_guessed(tmp_path):
    text = rows("1,a", "2,b", "3,a", "4,b", "5,a")
    dataset = read(
        write(
            tmp_path, "i/1.png i/2.png i/5.png i/3.png i/3.jpg i/4.png i/j/4.png", {"l.csv": text}
        )
    )
    assert skips(dataset) == {"3": "ambiguous_name", "4": "ambiguous_name"}
    assert "'i/3.jpg', 'i/3.png'" in dataset.skipped.items[0].detail


def test_a_table_of_mostly_ambiguous_names_says_what_settles_them(tmp_path):
    write(tmp_path, "train/1.png train/2.png test/1.png test/2.png", {"l.csv": rows("1,a", "2,b")})
    assert "as 'uri'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path / "train", labels=tmp_path / "l.csv")) == {
        "1.png": "a",
        "2.png": "b",
    }


@pytest.mark.parametrize(
    "start", ["C:\\Users\\me\\set\\", "/home/me/set/", "./", "../set/", "set/", "gs://b/"]
)
def test_paths_from_another_machine_are_matched_by_their_ends(start, tmp_path):
    text = rows(f"{start}x/1.png,a", f"{start}y\\1.png,b", f"{start}z/1.png,b")
    write(tmp_path, "data/x/1.png data/y/1.png", {"l.csv": text})
    dataset = read(tmp_path / "data", labels=tmp_path / "l.csv")
    assert labels(dataset) == {"x/1.png": "a", "y/1.png": "b"}
    assert dataset.skipped.count == 1


def test_one_splits_rows_are_not_matched_to_another_splits_files(tmp_path):
    write(tmp_path, "train/1.png train/2.png", {"l.csv": rows("/d/val/1.png,a", "/d/val/2.png,b")})
    assert "'/d/val/1.png'" in refusal("no_images", tmp_path)


def test_a_label_file_alone_finds_its_images_wherever_it_says(tmp_path):
    inline = "data:image/png;base64," + base64.b64encode(picture(9)).decode()
    text = rows(
        "1.png,a",
        "../i/2.png,b",
        f"{tmp_path}/i/3.png,a",
        f"file://{tmp_path}/i/4.png,b",
        f'"{inline}",a',
    )
    write(tmp_path, "lists/1.png lists/other.png i/2.png i/3.png i/4.png", {"lists/l.csv": text})
    dataset = read(tmp_path / "lists/l.csv")
    assert (len(dataset.items), dataset.skipped.count) == (5, 0)


def test_labels_may_come_as_an_archive_without_images(tmp_path):
    write(
        tmp_path, "i/1.png i/2.png", {"l.zip": zipped({"export/l.csv": rows("1.png,a", "2.png,b")})}
    )
    assert labels(read(tmp_path / "i", labels=tmp_path / "l.zip")) == {"1.png": "a", "2.png": "b"}


def test_label_files_of_several_splits_add_up(tmp_path):
    lists = {
        "all.txt": "1.png a\n2.png b\n3.png a",
        "train.txt": "1.png a\n2.png b",
        "val.txt": "3.png a",
    }
    dataset = read(write(tmp_path, "1.png 2.png 3.png", lists))
    assert splits(dataset) == {"1.png": "train", "2.png": "train", "3.png": "validation"}
    assert dataset.skipped.count == 0


def test_split_folders_count_when_the_table_names_no_split(tmp_path):
    write(tmp_path, "train/1.png test/2.png", {"l.csv": rows("train/1.png,a", "test/2.png,b")})
    assert splits(read(tmp_path)) == {"train/1.png": "train", "test/2.png": "test"}


def test_label_files_that_disagree_are_listed(tmp_path):
    write(
        tmp_path,
        "1.png 2.png",
        {"old.csv": rows("1.png,a", "2.png,b"), "new.csv": rows("1.png,b", "2.png,a")},
    )
    assert "'new.csv' and 'old.csv'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, labels=tmp_path / "new.csv"))["1.png"] == "b"


def test_formats_that_disagree_are_listed(tmp_path):
    write(
        tmp_path, "1.png 2.png", {"l.csv": rows("1.png,a", "2.png,b"), "l.txt": "1.png c\n2.png d"}
    )
    assert "'list' ('l.txt'); 'table' ('l.csv')" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, format="list"))["1.png"] == "c"
    assert "'coco'" in refusal("no_labels", tmp_path, format="coco")
    assert "'table'" in refusal("unknown_format", tmp_path, format="excel")


def test_a_table_that_contradicts_the_class_folders_is_asked_about(tmp_path):
    write(
        tmp_path, "a/1.png a/2.png b/3.png", {"l.csv": rows("a/1.png,a", "a/2.png,b", "b/3.png,b")}
    )
    assert "'a/2.png'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, format="table"))["a/2.png"] == "b"
    assert labels(read(tmp_path, format="folders"))["a/2.png"] == "a"


def test_a_table_outranks_folders_that_are_only_batches(tmp_path):
    write(tmp_path, "p1/1.png p1/2.png p2/3.png", {"l.csv": rows("1,a", "2,b", "3,b")})
    assert labels(read(tmp_path)) == {"p1/1.png": "a", "p1/2.png": "b", "p2/3.png": "b"}


@pytest.mark.parametrize(
    "extra",
    [
        {"credits.csv": "file,photographer,width\na/1.png,x,5\nb/3.png,y,5\n"},
        {"metadata.csv": "file_name,text\na/1.png,a bird\nb/3.png,a bee\n"},
        {"notes.txt": "These were taken in May, and sorted in June.\n", "about.json": {"year": 1}},
        {"classes.txt": "a\nb\n", "train.txt": "a/1.png\nb/3.png\n"},
        {"labels.txt": ""},
        {"boxes.txt": "1.png\t0\t1\t63\t58\n2.png\t5\t1\t60\t58\n"},
        {"train.json": {"a": ["a/1"], "b": ["b/3"]}},
    ],
)
def test_other_files_beside_class_folders_change_nothing(extra, tmp_path):
    dataset = read(write(tmp_path, "a/1.png a/2.png b/3.png", extra))
    assert (dataset.format, len(dataset.items), dataset.warnings) == ("folders", 3, ())


def test_a_list_of_where_the_images_came_from_does_not_replace_them(tmp_path):
    sources = rows(*(f"http://photos.test/{n},{label}" for n, label in enumerate("aab", 7)))
    dataset = read(
        write(tmp_path, "a/1.png a/2.png b/3.png", {"l.csv": sources}), as_service(tmp_path)
    )
    assert (dataset.format, len(dataset.items)) == ("folders", 3)


def test_a_table_of_class_names_is_not_read_as_the_labels_of_numbered_images(tmp_path):
    write(tmp_path, "0/0.png 0/1.png 0/2.png 1/3.png 1/4.png", {"l.csv": "id,label\n0,stop\n1,go"})
    assert "'folders'" in refusal("ambiguous_dataset", tmp_path)


def test_yolo_boxes_are_not_taken_for_a_list(tmp_path):
    boxes = "0 0.25 0.5 0.5 1.0\n1 0.75 0.5 0.5 1.0\n"
    write(tmp_path, "images/0.png images/1.png", {"labels/0.txt": boxes, "labels/x.txt": boxes})
    assert labels(read(tmp_path)) == {"images/0.png#0,0,8,16": "0", "images/0.png#8,0,8,16": "1"}


def test_a_table_of_a_few_examples_does_not_shrink_the_dataset(tmp_path):
    write(
        tmp_path,
        "a/1.png a/2.png a/3.png b/4.png b/5.png",
        {"best.csv": rows("a/1.png,a", "b/4.png,b")},
    )
    dataset = read(tmp_path)
    assert len(dataset.items) == 5
    assert "'best.csv'" in warnings(dataset)["label_file_ignored"]
