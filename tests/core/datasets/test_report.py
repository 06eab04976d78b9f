"""Duplicates, the caller's choices, and the account of what was left out."""

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import UnreadableImage, class_names, describe, drop_unreadable, is_unchanged
from tests.core.datasets.samples import (
    labels,
    picture,
    read,
    refusal,
    skips,
    tarred,
    warnings,
    write,
    zipped,
)


def test_a_duplicate_is_used_once_and_on_the_training_side(tmp_path):
    copies = dict.fromkeys(["test/a/1.png", "train/a/2.png", "train/a/3.png"], picture(1))
    dataset = read(write(tmp_path, copies, "train/b/4.png"))
    assert set(labels(dataset)) == {"train/a/2.png", "train/b/4.png"}
    assert skips(dataset) == {"test/a/1.png": "duplicate", "train/a/3.png": "duplicate"}


def test_one_picture_under_two_labels_is_left_out_until_one_is_excluded(tmp_path):
    write(tmp_path, "a/1.png b/1.png", {"a/x.png": picture(1), "b/y.png": picture(1)})
    assert skips(read(tmp_path)) == dict.fromkeys(["a/x.png", "b/y.png"], "conflicting_labels")
    assert "b/y.png" in labels(read(tmp_path, exclude=["a/x.png"]))


def test_an_excluded_picture_does_not_come_back_as_its_copy(tmp_path):
    write(tmp_path, "a/1.png b/1.png", {"a/x.png": picture(1), "a/y.png": picture(1)})
    dataset = read(tmp_path, exclude=["a/x.png", "a/typo.png"])
    assert skips(dataset) == {"a/x.png": "excluded", "a/y.png": "excluded"}
    assert "'a/typo.png'" in warnings(dataset)["unknown_exclude"]


def test_an_excluded_photo_does_not_come_back_as_its_variant(tmp_path):
    variants = ["a/1_jpg.rf.aa.png", "a/1_jpg.rf.bb.png"]
    write(tmp_path, dict.fromkeys(variants), "a/2_jpg.rf.cc.png b/1_jpg.rf.dd.png")
    assert skips(read(tmp_path, exclude=variants[:1])) == dict.fromkeys(variants, "excluded")


def test_classes_that_differ_in_case_or_spacing_get_a_warning_and_can_be_joined(tmp_path):
    table = "image,label\n1,Red fox\n2,red_fox\n3,1\n4,-1\n"
    write(tmp_path, "1.png 2.png 3.png 4.png", {"l.csv": table})
    [warning] = read(tmp_path).warnings
    assert (warning.code, "'Red fox', 'red_fox'" in warning.detail) == ("similar_classes", True)
    joined = read(tmp_path, class_names={"red_fox": "Red fox"})
    assert (describe(joined).classes["Red fox"], joined.warnings) == (2, ())


def test_classes_are_chosen_by_code_or_by_name(tmp_path):
    write(tmp_path, "0/1.png 1/1.png 2/1.png")
    dataset = read(tmp_path, class_names={"0": "ant", "1": "bee", "7": "x"}, classes=["0", "bee"])
    assert class_names(dataset) == ["ant", "bee"]
    assert "'7'" in warnings(dataset)["unknown_class_name"]
    assert "'0', '1', '2'" in refusal("unknown_class", tmp_path, classes=["0", "wasp"])


def test_all_are_counted_and_a_hundred_named_with_every_reason_among_them(tmp_path):
    loose = dict.fromkeys((f"{n}.png" for n in range(150)), picture(1))
    skipped = read(
        write(tmp_path, "a/1.png b/1.png", loose, {"b/z.png": b""}), format="folders"
    ).skipped
    assert (skipped.count, skipped.by_code) == (151, {"unlabelled": 150, "unreadable": 1})
    assert (len(skipped.items), skipped.items[-1].id) == (100, "b/z.png")


def test_inline_items_keep_their_ids_and_a_lost_one_is_named(tmp_path):
    write(tmp_path, "1.png 2.png")
    items = [{"uri": f"{tmp_path}/{n}.png", "label": str(n), "id": f"mine {n}"} for n in (3, 1, 2)]
    dataset = read(items=items)
    assert (labels(dataset), skips(dataset)) == (
        {"mine 1": "1", "mine 2": "2"},
        {"mine 3": "missing"},
    )
    assert "'x'" in refusal("duplicate_id", items=[item | {"id": "x"} for item in items])
    assert "3.png" in refusal("path_not_found", items=items[:1])


def test_images_that_fail_later_join_the_skipped_ones(tmp_path):
    dataset = read(write(tmp_path, "a/1.png b/1.png c/1.png 9.png"))
    fault = UnreadableImage("unreadable", "Cut short.")
    rest = drop_unreadable(dataset, {1: fault})
    assert rest.items == (dataset.items[0], dataset.items[2])
    assert skips(rest) == {"9.png": "unlabelled", dataset.items[1].id: "unreadable"}
    with pytest.raises(MaxgradError, match="only one class"):
        drop_unreadable(rest, {0: fault})


def test_a_file_that_changed_after_reading_is_noticed(tmp_path):
    table = "image,label,xmin,ymin,xmax,ymax\n1.png,a,0,0,9,9\n1.png,b,0,0,16,16"
    items = read(write(tmp_path, "1.png", {"l.csv": table})).items
    assert [is_unchanged(item) for item in items] == [True, True]
    write(tmp_path, {"1.png": picture(2)})
    assert [is_unchanged(item) for item in items] == [False, False]


class Canceled(Exception):
    pass


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_whatever_a_report_raises_ends_the_reading(pack, tmp_path):
    write(
        tmp_path,
        {
            "d": pack(
                {"1.png": None, "2.png": None, "l.json": [{"id": n, "label": n} for n in (1, 2)]}
            )
        },
    )
    reports = []
    read(tmp_path / "d", report=lambda *progress: reports.append(progress))
    assert reports[-1] == ("reading", 2, 2)

    for patience in range(len(reports)):
        turns = iter(range(patience))

        def report(*progress, turns=turns):
            if next(turns, None) is None:
                raise Canceled

        with pytest.raises(Canceled):
            read(tmp_path / "d", report=report)
