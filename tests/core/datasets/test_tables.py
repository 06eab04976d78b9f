"""Tables as people and spreadsheets save them, and the columns in them."""

import io

import pytest

from tests.core.datasets.samples import (
    labels,
    read,
    refusal,
    skips,
    splits,
    warnings,
    workbook,
    write,
)

IMAGES = "1.png 2.png 3.png 4.png"
RIGHT = {"1.png": "café", "2.png": "a, b", "3.png": "café", "4.png": "a, b"}
CLEAN = 'image,label\n1.png,café\n2.png,"a, b"\n3.png,café\n4.png,"a, b"\n'
SEMICOLONS = "image;label\n1.png;café\n2.png;a, b\n3.png;café\n4.png;a, b\n"
ROWS = [list(row) for row in RIGHT.items()]
JSON_LINES = "".join(f'{{"image": "{name}", "label": "{label}"}}\n' for name, label in ROWS)
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"]

SAVED = {
    **{f"csv {encoding}": CLEAN.encode(encoding) for encoding in ENCODINGS},
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", " | "),
    "separator hint": "sep=;\n" + SEMICOLONS,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.replace("image,label", "File Name,LABEL").replace("png", "PNG"),
    "title": "Moths, by the club\nExported:,today\n,\n" + CLEAN,
    "title that names an image": "Cover,1.png\n\n" + CLEAN,
    "json map": RIGHT,
    "form above": "Name:,Jo Smith\n" + CLEAN.replace("image,label", "Bild,Art"),
    "form above, no suffixes": "Name:,Jo Smith\nBild,Art\n"
    + CLEAN.partition("\n")[2].replace(".png", ""),
    "narrow title": "Name,Jo Smith\nBild,Art,Ort\n"
    + CLEAN.partition("\n")[2].replace("\n", ",x\n"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "no header": CLEAN.partition("\n")[2],
    "no header or suffixes": CLEAN.partition("\n")[2].replace(".png", ""),
    "repeated header": CLEAN.replace("3.png", "image,label\n3.png"),
    "pandas index": "".join(
        f"{4 - n if n else ''},{r}\n" for n, r in enumerate(CLEAN.replace(".png", "").splitlines())
    ),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "padded cells": CLEAN.replace("café", " café\xa0"),
    "spaces": SEMICOLONS.partition("\n")[2].replace(";", " "),
    "xlsx": workbook(
        Notes=[["Made in May"]],
        Data=[["Moths"], [], [None, "image", "label"], *([None, *r] for r in ROWS), []],
    ),
    "json lines": "\ufeff" + JSON_LINES.replace("\n", "\r\n\r\n").replace("label", "Label", 1),
    "json lines utf-16": JSON_LINES.encode("utf-16"),
    "json list": [{"image": name, "label": [label]} for name, label in ROWS],
}


def table(folder, text, images=IMAGES, name="labels.csv"):
    return write(folder, images, {name: text})


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way, tmp_path):
    dataset = read(table(tmp_path, SAVED[way]))
    assert (labels(dataset), dataset.skipped.count) == (RIGHT, 0)


def test_a_guessed_encoding_is_shown(tmp_path):
    assert "'café'" in warnings(read(table(tmp_path, CLEAN.encode("cp1252"))))["encoding_guessed"]


def test_every_cell_is_text(tmp_path):
    folder = table(
        tmp_path, "id,breed\n007,NA\n7,None\nNA,007\n1e3,-1\n", "007.png 7.png NA.png 1e3.png"
    )
    assert labels(read(folder)) == {
        "007.png": "NA",
        "7.png": "None",
        "NA.png": "007",
        "1e3.png": "-1",
    }


def test_a_workbooks_numbers_read_as_they_are_shown(tmp_path):
    import openpyxl

    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("id", "label"), (7, 1.0), (8, 2), (9, "#N/A")]:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(content)
    dataset = read(table(tmp_path, content.getvalue(), "007.png 8.png 9.png", "l.xlsx"))
    assert (labels(dataset), skips(dataset)) == (
        {"007.png": "1", "8.png": "2"},
        {"9.png": "unlabelled"},
    )


def test_sheets_named_after_splits_are_splits(tmp_path):
    head = ["image", "label"]
    book = workbook(Train=[head, *ROWS[:3]], Test=[head, ROWS[3]])
    assert splits(read(table(tmp_path, book, name="l.xlsx")))["4.png"] == "test"


def test_a_kaggle_download_uses_the_training_table_alone(tmp_path):
    write(
        tmp_path,
        "train_images/1.jpg train_images/2.jpg test_images/1.jpg test_images/3.jpg",
        {
            "train.csv": "image_id,site,label\n1,x,0\n2,x,1\n",
            "test.csv": "image_id,site\n1,x\n3,y\n",
            "sample_submission.csv": "image_id,label\n1,4\n3,4\n",
        },
    )
    dataset = read(tmp_path, class_names={"0": "healthy", "1": "blight"})
    assert labels(dataset) == {"train_images/1.jpg": "healthy", "train_images/2.jpg": "blight"}
    assert dataset.skipped.by_code == {"unlabelled": 2}


def test_a_one_hot_row_needs_exactly_one_class(tmp_path):
    text = "id,a,b\n1,1.0,0.0\n2,0,1\n3,1,1\n4,0,0\n"
    dataset = read(table(tmp_path, text), label_column="one-hot")
    assert labels(dataset) == {"1.png": "a", "2.png": "b"}
    assert skips(dataset) == {"3.png": "several_labels", "4.png": "unlabelled"}


def test_one_hot_columns_survive_odd_numbers_and_a_row_of_totals(tmp_path):
    rows = [f"{n};1,0;0;1" if n % 2 else f"{n};0.0e+00;1.0e+00;1" for n in range(12)]
    text = "\n".join(["id;a;b;checked", *rows, "Total;6;6;12"])
    dataset = read(table(tmp_path, text, " ".join(f"{n}.png" for n in range(12))))
    assert labels(dataset) == {f"{n}.png": "ba"[n % 2] for n in range(12)}
    assert skips(dataset) == {"Total": "bad_row"}


def test_one_hot_columns_beside_a_rival_can_be_chosen(tmp_path):
    table(tmp_path, "id,site,a,b\n1,x,1,0\n2,x,0,1\n3,y,1,0\n4,y,0,1\n")
    assert "'one-hot'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, label_column="one-hot"))["4.png"] == "b"


@pytest.mark.parametrize("header", ["image,label,category", "image,species,habitat", "image,c,d"])
def test_rival_label_columns_are_listed_with_the_field_that_settles_them(header, tmp_path):
    table(tmp_path, f"{header}\n1.png,a,x\n2.png,b,x\n3.png,a,y\n4.png,b,y\n")
    detail = refusal("ambiguous_dataset", tmp_path)
    assert all(word in detail for word in [*header.split(",")[1:], "label_column"])
    assert labels(read(tmp_path, label_column=header.split(",")[2].upper()))["4.png"] == "y"
    assert "'image'" in refusal("no_labels", tmp_path, label_column="typo")


def test_rival_image_columns_are_listed_with_the_field_that_settles_them(tmp_path):
    table(tmp_path, "before,after,label\n1.png,3.png,a\n2.png,4.png,b\n")
    assert "'before', 'after'. Set 'dataset.image_column'" in refusal("ambiguous_dataset", tmp_path)
    assert labels(read(tmp_path, image_column="after")) == {"3.png": "a", "4.png": "b"}


def test_a_row_number_is_not_taken_for_the_image(tmp_path):
    table(tmp_path, "id,image_id,label\n1,4,a\n2,3,b\n")
    assert labels(read(tmp_path)) == {"4.png": "a", "3.png": "b"}


def test_a_column_of_names_is_preferred_to_its_codes(tmp_path):
    table(tmp_path, "class id,filepaths,labels,data set\n0,1.png,a,train\n1,2.png,b,Valid\n")
    dataset = read(tmp_path)
    assert labels(dataset) == {"1.png": "a", "2.png": "b"}
    assert splits(dataset) == {"1.png": "train", "2.png": "validation"}


def test_a_header_tells_apart_columns_that_spaces_separate(tmp_path):
    table(tmp_path, "note label image\nok a 1.png\nbad b 2.png\n")
    assert labels(read(tmp_path)) == {"1.png": "a", "2.png": "b"}


def test_another_column_never_stands_in_for_the_labels_in_silence(tmp_path):
    text = "image,label,site\n1.png,,x\n2.png,,y\n3.png,,x\n4.png,,y\n"
    assert "label_column" in refusal("no_labels", table(tmp_path, text))
    table(tmp_path, text.replace("label", "animal").replace(",,", ",cat,"))
    assert "'site', and not from 'animal'" in refusal("ambiguous_dataset", tmp_path)


def test_an_unknown_split_is_named(tmp_path):
    table(tmp_path, "image,label,split\n1.png,a,train\n2.png,b,spare\n")
    assert "'spare'" in warnings(read(tmp_path))["unknown_split"]


def test_an_unquoted_separator_never_shortens_a_label(tmp_path):
    dataset = read(table(tmp_path, "image,label\n1.png,a\n2.png,b\n3.png,Smith, John\n4.png,b\n"))
    assert skips(dataset) == {"3.png": "bad_row"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('image,label\n1.png,a\n2.png,"b\n3.png,a\n4.png,b\n', "line 3 is never closed"),
        ('{"image": "1.png", "label": "a"}\n{"image": oops}\n', "line 2"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as XLSX"),
        ("<!DOCTYPE html><html>Sign in</html>", "web page"),
        ('// labels\n{"image": "1.png", "label": "a"}', "not valid JSON at line 1"),
        (b"", "empty"),
        (b"PAR1 and no more", "damaged"),
    ],
)
def test_a_broken_label_file_names_its_fault(content, cause, tmp_path):
    table(tmp_path, content)
    assert cause in refusal("bad_label_file", tmp_path)
    assert cause in refusal("bad_label_file", tmp_path / "labels.csv")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("my 1.png 0\n2.png 1\n3.png 0\n", ["0", "1", "0"]),
        ("my 1.png 0 0\n2.png 1 1\n3.png 0 2\n", ["0", "1", "0"]),
        ("my 1.png\t0\t0\n2.png\t1\t1\n3.png\t0\t2\n", ["0", "1", "0"]),
        ("my 1.png red fox 0\n2.png cat 1\n3.png red fox 0\n", ["red fox", "cat", "red fox"]),
        ("my 1.png type 1\n2.png type 2\n3.png type 1\n", ["type 1", "type 2", "type 1"]),
        ("my 1.png a train\n2.png b train\n3.png a test\n", ["a", "b", "a"]),
        ("# made by hand\nimage label\nmy 1.png a\n2 b\n3.png a\n", ["a", "b", "a"]),
    ],
)
def test_a_text_list_tells_a_label_from_an_index(text, found, tmp_path):
    folder = table(tmp_path, text, dict.fromkeys(["my 1.png", "2.png", "3.png"]), "train.txt")
    assert labels(read(folder)) == dict(zip(["my 1.png", "2.png", "3.png"], found, strict=True))


def test_a_number_that_may_be_part_of_a_label_is_not_dropped_in_silence(tmp_path):
    table(tmp_path, "1.png Boeing 737\n2.png Airbus 320\n3.png Boeing 737", name="train.txt")
    assert "'Boeing 737'" in refusal("ambiguous_dataset", tmp_path)


def test_one_label_on_every_test_row_gets_a_warning(tmp_path):
    rows = "".join(f"{n},0,test\n" for n in range(3, 8))
    images = " ".join(f"{n}.png" for n in range(8))
    table(tmp_path, "id,label,split\n1,0,train\n2,1,train\n" + rows, images)
    assert "All 5" in warnings(read(tmp_path))["dummy_test_labels"]
