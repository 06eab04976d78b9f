import os
import struct
import zlib

import pytest

from maxgrad.datasets import class_names, describe
from tests.core.datasets.samples import (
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


def test_what_systems_leave_behind_is_neither_a_class_nor_an_image(tmp_path):
    junk = ".ipynb_checkpoints/ a/.ipynb_checkpoints/1.jpg a/Thumbs.db a/._1.jpg @eaDir/1.jpg"
    junk += " __results___files/plot.png"
    dataset = read(write(tmp_path, "a/1.jpg b/1.jpg", junk, {"README.md": "hello"}))
    assert labels(dataset) == {"a/1.jpg": "a", "b/1.jpg": "b"}
    assert (dataset.skipped.count, dataset.warnings) == (0, ())


def test_a_zip_from_a_mac_has_its_classes_inside_the_wrapper(tmp_path):
    write(tmp_path, {"d.zip": zipped("d/a/1.png d/b/2.png __MACOSX/d/a/._1.png")})
    dataset = read(tmp_path / "d.zip")
    assert labels(dataset) == {"d/a/1.png": "a", "d/b/2.png": "b"}
    assert f"{tmp_path}/d.zip!/d/a/1.png" in {item.uri for item in dataset.items}


def test_an_empty_class_folder_is_named_in_a_warning(tmp_path):
    dataset = read(write(tmp_path, "a/1.jpg b/1.jpg hollow/"))
    assert class_names(dataset) == ["a", "b"]
    assert "'hollow'" in warnings(dataset)["empty_class"]


def test_classes_are_matched_across_splits_by_name(tmp_path):
    names = "train/0/1.png train/90/1.png train/180/1.png test/0/1.png test/90/1.png"
    dataset = read(write(tmp_path, names))
    assert labels(dataset) == {name: name.split("/")[1] for name in names.split()}
    assert describe(dataset).splits == {"train": 3, "test": 2}


def test_numbered_classes_are_text_in_natural_order(tmp_path):
    report = describe(read(write(tmp_path, "1/a.png 2/a.png 10/a.png 10/b.png")))
    assert list(report.classes.items()) == [("1", 1), ("2", 1), ("10", 2)]


@pytest.mark.parametrize(
    "names",
    [
        "train/1.jpg test/2.jpg",
        "1.jpg 2.jpg",
        "train/cat.1.jpg test1/2.jpg",
        "train/images/1.jpg valid/images/2.jpg",
        "images/train/1.jpg images/val/2.jpg",
        "images/1.jpg masks/1.png",
    ],
)
def test_folders_that_are_not_classes_give_no_labels(names, tmp_path):
    assert "No labels were found" in refusal("no_labels", write(tmp_path, names))


def test_a_class_may_be_called_train(tmp_path):
    dataset = read(write(tmp_path, "train/1.jpg car/1.jpg test/1.jpg"))
    assert class_names(dataset) == ["car", "test", "train"]
    assert set(splits(dataset).values()) == {None}


def test_the_class_is_the_first_level_and_loose_images_are_counted(tmp_path):
    write(tmp_path, "a/x/1.jpg a/y/1.jpg b/x/1.jpg b/y/1.jpg 9.jpg", {"a/n.txt": "n"})
    dataset = read(tmp_path, format="folders")
    assert describe(dataset).classes == {"a": 2, "b": 2}
    assert skips(dataset) == {"9.jpg": "unlabelled", "a/n.txt": "not_an_image"}


@pytest.mark.parametrize("unsorted", ["test/9.jpg", "test/test/9.jpg", "test/unknown/9.jpg"])
def test_unsorted_test_images_do_not_become_a_class(unsorted, tmp_path):
    dataset = read(write(tmp_path, "train/train/a/1.jpg train/train/b/1.jpg VAL/a/1.jpg", unsorted))
    assert describe(dataset).classes == {"a": 2, "b": 1}
    assert skips(dataset) == {unsorted: "unlabelled"}


def test_folders_that_only_look_like_splits_are_asked_about(tmp_path):
    write(tmp_path, "seg_train/a/1.jpg seg_train/b/1.jpg seg_test/a/1.jpg seg_pred/1.jpg")
    assert "'dataset.format'" in refusal("ambiguous_dataset", tmp_path)
    report = describe(read(tmp_path, format="split-folders"))
    assert (report.classes, report.splits) == ({"a": 2, "b": 1}, {"train": 2, "test": 1})
    assert class_names(read(tmp_path, format="folders")) == ["seg_pred", "seg_test", "seg_train"]


def test_stray_pictures_beside_the_real_dataset_never_pass_for_a_class_in_silence(tmp_path):
    write(tmp_path / "1", "DATA/a/1.jpg DATA/b/1.jpg TEST/1.jpg")
    assert "inside 'DATA': 'a', 'b'" in refusal("ambiguous_dataset", tmp_path / "1")
    write(tmp_path / "2", "moths/a/1.jpg moths/b/1.jpg docs/logo.png")
    assert "'moths'" in refusal("ambiguous_dataset", tmp_path / "2")


@pytest.mark.parametrize("images", ["images/", ""])
def test_masks_beside_a_classs_images_are_not_taught(images, tmp_path):
    dataset = read(write(tmp_path, f"a/{images}1.png b/{images}1.png a/masks/1.png b/Masks/1.png"))
    assert (describe(dataset).classes, dataset.warnings) == ({"a": 1, "b": 1}, ())
    assert skips(dataset) == dict.fromkeys(["a/masks/1.png", "b/Masks/1.png"], "mask")


def test_classes_that_hold_the_same_folders_are_asked_about(tmp_path):
    write(tmp_path, "color/a/1.png color/b/1.png grey/a/1.png grey/b/1.png")
    assert "'subfolders'" in refusal("ambiguous_dataset", tmp_path)


@pytest.mark.parametrize(
    "names",
    [
        "a/train/1.png a/test/1.png b/train/1.png b/test/1.png",
        "wear/hats/1.png wear/masks/1.png food/figs/1.png food/nuts/1.png",
    ],
)
def test_classes_may_hold_splits_or_folders_of_their_own(names, tmp_path):
    assert list(describe(read(write(tmp_path, names))).classes.values()) == [2, 2]


@pytest.mark.parametrize("uri", ["", "cells"])
@pytest.mark.parametrize("names", ["a/1.png b/1.png", "train/a/1.png test/b/1.png"])
def test_a_dataset_that_holds_a_copy_of_itself_is_read_once(names, uri, tmp_path):
    for folder in ("cells", "cells/cells"):
        write(tmp_path / folder, names)
    dataset = read(tmp_path / uri)
    assert (describe(dataset).classes, dataset.warnings) == ({"a": 1, "b": 1}, ())
    assert dataset.skipped.by_code == {"duplicate": 2}


def test_images_are_found_by_content_whatever_their_suffix(tmp_path):
    assert len(read(write(tmp_path, "a/1 a/2.JPG b/3.dat b/4.txt b/5.gif")).items) == 5


def zip_with_raw_names(names, extra=lambda raw: b""):
    """zipfile always marks its names as UTF-8, which Finder and Explorer do not."""
    body = directory = b""
    for raw in names:
        data, more = picture(raw), extra(raw)
        common = struct.pack(
            "<5H3I2H", 20, 0, 0, 0, 33, zlib.crc32(data), len(data), len(data), len(raw), len(more)
        )
        directory += (
            b"PK\1\2\24\0" + common + struct.pack("<3H2I", 0, 0, 0, 0, len(body)) + raw + more
        )
        body += b"PK\3\4" + common + raw + more + data
    end = struct.pack("<4H2IH", 0, 0, len(names), len(names), len(directory), len(body), 0)
    return body + directory + b"PK\5\6" + end


@pytest.mark.parametrize(
    ("encoding", "written", "typed"),
    [
        ("utf-8", ["Cafe\u0301", "Mu\u0308cke"], ["Café", "Mücke"]),
        ("cp437", ["Café", "Mücke"], None),
        ("cp850", ["Limão", "Ørn"], None),
        ("cp1252", ["Café", "Größe"], None),
        ("cp866", ["кошка", "собака"], None),
    ],
)
def test_accents_in_a_zip_come_out_as_typed(encoding, written, typed, tmp_path):
    names = [f"{name}\\1.png".encode(encoding) for name in written]
    dataset = read(write(tmp_path, {"d.zip": zip_with_raw_names(names)}) / "d.zip")
    assert class_names(dataset) == (typed or written)
    assert ("encoding_guessed" in warnings(dataset)) == (encoding != "utf-8")


def test_a_zips_own_unicode_names_are_preferred(tmp_path):
    true = {b"\x81/1.png": "猫/1.png".encode(), b"\x82/1.png": "犬/1.png".encode()}

    def field(raw):
        return struct.pack("<HHBI", 0x7075, 5 + len(true[raw]), 1, zlib.crc32(raw)) + true[raw]

    write(tmp_path, {"d.zip": zip_with_raw_names(list(true), field)})
    assert class_names(read(tmp_path / "d.zip")) == ["犬", "猫"]


def test_a_folder_name_that_is_not_utf8_is_still_read(tmp_path):
    try:
        write(tmp_path, {os.fsdecode(b"caf\xe9/1.png"): picture(1), "b/1.png": None})
    except OSError:
        pytest.skip("this file system holds only UTF-8 names")
    assert "café" in describe(read(tmp_path)).model_dump_json()


def test_too_little_to_teach_says_what_is_missing(tmp_path):
    assert "no images" in refusal("no_images", write(tmp_path / "empty", "a/ b/"))
    assert "'a'" in refusal("one_class", write(tmp_path / "one", "a/1.png a/2.png"))
    assert "train.zip" in refusal(
        "no_images", write(tmp_path / "nest", {"train.zip": zipped("a/1.png")})
    )
    assert "web page" in refusal(
        "no_images", write(tmp_path / "bad", {"a/1.jpg": "<html>", "b/1.jpg": "<html>"})
    )
