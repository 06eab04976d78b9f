"""Tables whose columns could be taken for something else."""

import pytest

from maxgrad.datasets import describe
from tests.core.datasets.samples import (
    csv,
    labels,
    numbered,
    read,
    refusal,
    skips,
    warnings,
    write,
)


def table(folder, header, row, rows=8):
    return write(folder, numbered(8), {"l.csv": csv(header, map(row, range(rows)))})


@pytest.mark.parametrize("malignant", [{1, 3, 5, 7}, {0}])
def test_unrelated_flags_are_not_one_hot(malignant, tmp_path):
    table(tmp_path, "id,malignant,is_male", lambda n: (n, int(n in malignant), n // 2 % 2))
    assert "'malignant', 'is_male'" in refusal("ambiguous_dataset", tmp_path)


def test_rows_left_blank_do_not_count_against_one_hot_columns(tmp_path):
    table(tmp_path, "id,a,b", lambda n: (n, n % 2, 1 - n % 2) if n < 2 else (n, "", ""))
    assert labels(read(tmp_path)) == {"0.png": "b", "1.png": "a"}


@pytest.mark.parametrize("fields", [{}, {"label_column": "one-hot"}])
def test_a_test_flag_is_the_split_and_no_class(fields, tmp_path):
    table(tmp_path, "id,a,b,is_test", lambda n: (n, n % 2, 1 - n % 2, int(n > 5)))
    report = describe(read(tmp_path, **fields))
    assert (report.classes, report.splits) == ({"a": 4, "b": 4}, {"train": 6, "test": 2})


def test_a_long_table_may_take_its_classes_in_turn(tmp_path):
    table(tmp_path, "id,a,b,c,d", lambda n: (n, *(int(n % 4 == k) for k in range(4))), 2400)
    assert labels(read(tmp_path)) == {f"{n}.png": "abcd"[n % 4] for n in range(8)}
    table(tmp_path, "id,animal,site", lambda n: (n, "ab"[n % 2], "NS"[n // 6 % 2]), 2400)
    assert "'animal', 'site'" in refusal("ambiguous_dataset", tmp_path)


def test_a_class_with_one_mark_in_a_long_table_is_kept(tmp_path):
    marks = ["x,,,,", ",x,,,", ",,x,,", ",,,x,", ",,,,x"]
    table(tmp_path, "id,a,b,c,d,e", lambda n: (n, marks[n if n < 5 else n % 2]), 6000)
    assert list(describe(read(tmp_path)).classes) == list("abcde")


def test_a_row_number_does_not_beat_another_column_that_fits_the_images(tmp_path):
    table(tmp_path, "id,photo_no,label", lambda n: (n, 7 - n, "ab"[n // 4]))
    assert "'id', 'photo_no'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, image_column="photo_no"))["0.png"] == "b"
    table(tmp_path, "id,digit", lambda n: (n, n % 4))
    assert labels(read(tmp_path))["5.png"] == "1"


@pytest.mark.parametrize("header", ["uid,style", ""])
@pytest.mark.parametrize("photos", [range(4, 8), range(4), [5]])
def test_a_class_called_photo_is_no_header(header, photos, tmp_path):
    styles = ["photo" if n in photos else "sketch" for n in range(8)]
    table(tmp_path, header, lambda n: (n, styles[n]))
    assert labels(read(tmp_path)) == {f"{n}.png": style for n, style in enumerate(styles)}


@pytest.mark.parametrize(
    ("header", "size", "box"),
    [
        ("width,height", "32,32", "4,4,8,8"),
        ("image_width,image_height", "32,32", "4,4,8,8"),
        ("width,height", "16,16", "8,8,8,8"),  # the size of the box itself
        ("width,height", ",", "8,8,8,8"),
    ],
)
def test_a_tables_boxes_follow_a_resized_image(header, size, box, tmp_path):
    header = f"filename,{header},class,xmin,ymin,xmax,ymax"
    table(tmp_path, header, lambda n: (n, size, "ab"[n], 8, 8, 24, 24), 2)
    assert labels(read(tmp_path / "l.csv")) == {f"0.png#{box}": "a", f"1.png#{box}": "b"}


def test_words_for_no_label_are_no_class(tmp_path):
    table(tmp_path, "id,label", lambda n: (n, ["a", "b", "Unlabeled", "no_label"][n % 4]))
    dataset = read(tmp_path)
    assert describe(dataset).classes == {"a": 2, "b": 2}
    assert set(skips(dataset).values()) == {"unlabelled"}


def test_a_code_written_two_ways_gets_a_warning(tmp_path):
    table(tmp_path, "id,label", lambda n: (n, ["1", "1.0", "10", "1.5"][n % 4]))
    assert "'1', '1.0' differ" in warnings(read(tmp_path))["similar_classes"]
