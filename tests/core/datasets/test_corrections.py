"""An expert's word on single images, and what the pipeline gets for screening and exporting."""

from dataclasses import replace

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import describe, nearest_ids, refuse_unknown_ids
from tests.core.datasets.samples import (
    as_service,
    labels,
    numbered,
    picture,
    read,
    refusal,
    skips,
    warnings,
    write,
    zipped,
)


def confirmed(dataset):
    return {item.id for item in dataset.items if item.confirmed}


def exported(dataset):
    return {record.id: record.label for record in dataset.all_labels}


def test_a_relabelled_image_changes_class_and_counts_as_confirmed(tmp_path):
    write(tmp_path, "a/1.png a/2.png b/3.png")
    dataset = read(tmp_path, relabel={"a/2.png": "b"}, confirm=["a/1.png"])
    assert labels(dataset) == exported(dataset) == {"a/1.png": "a", "a/2.png": "b", "b/3.png": "b"}
    assert confirmed(dataset) == {"a/1.png", "a/2.png"}


@pytest.mark.parametrize("label", ["1", "bee"])
def test_the_new_class_is_given_by_code_or_by_name(label, tmp_path):
    write(tmp_path, "0/1.png 0/2.png 1/3.png")
    dataset = read(tmp_path, class_names={"0": "ant", "1": "bee"}, relabel={"0/2.png": label})
    assert labels(dataset)["0/2.png"] == "bee"


def test_copies_and_variants_follow_the_corrected_image(tmp_path):
    copies = dict.fromkeys(["a/x.png", "a/y.png"], picture(1))
    write(tmp_path, copies, "a/1.png b/2.png a/p_jpg.rf.aa.png a/p_jpg.rf.bb.png")
    dataset = read(tmp_path, relabel={"a/y.png": "b", "a/p_jpg.rf.aa.png": "b"})
    assert [id for id, label in exported(dataset).items() if label == "a"] == ["a/1.png"]
    assert (labels(dataset)["a/y.png"], skips(dataset)) == ("b", {"a/x.png": "duplicate"})


def test_confirming_one_copy_settles_a_conflict(tmp_path):
    write(tmp_path, "a/1.png b/2.png", dict.fromkeys(["a/x.png", "b/y.png"], picture(1)))
    assert labels(read(tmp_path, confirm=["b/y.png"]))["b/y.png"] == "b"


def test_one_crop_is_relabelled_and_its_neighbour_is_not(tmp_path):
    table = "image,label,xmin,ymin,xmax,ymax\n1.png,a,0,0,9,9\n1.png,a,5,5,15,15\n2.png,b,0,0,9,9"
    write(tmp_path, "1.png 2.png", {"l.csv": table})
    dataset = read(tmp_path, relabel={"1.png#0,0,9,9": "b"})
    assert exported(dataset) == {"1.png#0,0,9,9": "b", "1.png#5,5,10,10": "a", "2.png#0,0,9,9": "b"}
    for id in ("1.png", "1.png#0,0,8,8"):
        assert "'1.png#0,0,9,9'" in refusal("unknown_image", tmp_path, relabel={id: "b"})


def test_an_unknown_id_or_class_is_refused_with_what_was_likely_meant(tmp_path):
    write(tmp_path, "a/moth.png a/wasp.png b/1.png")
    detail = refusal("unknown_image", tmp_path, confirm=["a/mtoh.png"])
    assert ("'dataset.confirm'" in detail, "are 'a/moth.png'" in detail) == (True, True)
    assert "'a', 'b'" in refusal("unknown_class", tmp_path, relabel={"a/moth.png": "c"})
    assert "are 'a/wasp.png'" in warnings(read(tmp_path, exclude=["wasp.png"]))["unknown_exclude"]


def test_an_image_without_a_label_is_refused_with_that_reason(tmp_path):
    write(tmp_path, "a/1.png b/2.png loose.png")
    assert "no class folder" in refusal("unknown_image", tmp_path, relabel={"loose.png": "a"})


def test_a_confirmed_image_that_cannot_be_read_is_skipped(tmp_path):
    write(tmp_path, "a/1.png b/2.png", {"a/3.png": b""})
    assert skips(read(tmp_path, confirm=["a/3.png"])) == {"a/3.png": "unreadable"}


def test_the_nearest_ids_are_found_among_many():
    known = {f"train/{kind}/IMG_{n:05}.jpg" for kind in ("ant", "bee") for n in range(2000)}
    assert nearest_ids("train/bee/img_01234.JPG", known)[0] == "train/bee/IMG_01234.jpg"
    assert nearest_ids("ant/IMG_00077.jpg", known)[0] == "train/ant/IMG_00077.jpg"
    with pytest.raises(MaxgradError, match="'exclude' names 'x', which"):
        refuse_unknown_ids("exclude", ["train/ant/IMG_00001.jpg", "x"], known)


def test_an_image_can_be_moved_into_and_out_of_the_classes_in_use(tmp_path):
    write(tmp_path, "a/1.png a/2.png b/3.png c/4.png c/5.png")
    dataset = read(tmp_path, classes=["a", "b"], relabel={"a/2.png": "c", "c/4.png": "b"})
    assert labels(dataset) == {"a/1.png": "a", "b/3.png": "b", "c/4.png": "b"}
    assert exported(dataset) == labels(dataset) | {"a/2.png": "c", "c/5.png": "c"}


def test_the_classes_left_out_are_sampled_apart_and_quietly(tmp_path):
    write(tmp_path, "a/1.png b/2.png", numbered(40, "c/"), {"d/bad.png": b"", "d/good.png": None})
    dataset = read(tmp_path, classes=["a", "b"])
    assert sorted(item.label for item in dataset.other_items) == ["c"] * 30 + ["d"]
    assert (len(dataset.items), dataset.skipped.count, dataset.sample) == (2, 0, None)
    assert read(tmp_path).other_items == ()


def test_the_digest_follows_images_and_labels_but_not_names(tmp_path):
    def digest(folder, names, **fields):
        files = {name: picture(number) for number, name in enumerate(names.split())}
        return describe(read(write(tmp_path / folder, files), **fields)).digest

    first = digest("one", "a/1.png a/2.png b/3.png")
    assert first == digest("two", "a/y.png a/x.png b/z.png")
    assert first != digest("one", "a/1.png a/2.png b/3.png", relabel={"a/2.png": "b"})


def test_messages_call_an_upload_by_its_name(tmp_path):
    write(tmp_path, {"ab12": zipped("a/1.png b/2.png")[:-30]})
    write(tmp_path, {"ef56": "image,label\n1.png,a\n2.png,b"})
    names = {"ab12": "photos.zip", "ef56": "labels.csv"}
    access = replace(as_service(fetch_upload=lambda id, _: tmp_path / id), upload_name=names.get)
    assert "'photos.zip' is damaged" in refusal("bad_archive", "upload:ab12", access)
    assert "'labels.csv'" in refusal("no_images", "upload:ef56", access)
