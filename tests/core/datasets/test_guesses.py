"""A reading that is only a guess is never taught: it is right, or it asks."""

import json

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets import class_names, describe
from tests.core.datasets.every_layout import layouts
from tests.core.datasets.samples import (
    csv,
    labels,
    numbered,
    read,
    refusal,
    skips,
    warnings,
    workbook,
    write,
)
from tests.core.datasets.test_choices import answers, pictures

EIGHT = pictures(numbered(8))
AB = {f"{n}.png": "ab"[n % 2] for n in range(8)}


def table(header, row, rows=8):
    return {"l.csv": csv(header, map(row, range(rows)))}


def listing(line):
    return {"train.txt": "\n".join(f"{n}.png {line(n)}" for n in range(8))}


def in_folders(*names):
    return pictures(" ".join(f"{name}/{n}.png" for name in names for n in range(3)))


def quoted_json(value):
    return '"' + json.dumps(value).replace('"', '""') + '"'


GUESSES = {
    "numbered cameras": (in_folders("cam1", "cam2"), ["cam1 cam2"]),
    "named cameras": (in_folders("CAM_BACK", "CAM_FRONT"), ["CAM_BACK CAM_FRONT"]),
    "a camera's card": (in_folders("100CANON", "101NIKON"), ["100CANON 101NIKON"]),
    "patients": (in_folders("patient_1", "patient_2"), ["patient_1 patient_2"]),
    "a copy of every photo": (
        pictures("a/1.png b/2.png traced/1.png traced/2.png"),
        ["a b", "a b traced"],
    ),
    "days": (in_folders("2024-05-01", "2024-05-02"), ["2024-05-01 2024-05-02"]),
    "sites in file names": (pictures("siteA_1.png siteA_2.png siteB_1.png siteB_2.png"), None),
    "a column of cameras": (EIGHT | table("image,camera", lambda n: (n, "xy"[n % 2])), ["x y"]),
    "cameras in an imagefolder": (
        pictures("a/0.png a/1.png b/2.png b/3.png")
        | {"metadata.csv": "file_name,camera\na/0.png,x\na/1.png,y\nb/2.png,x\nb/3.png,y"},
        ["a b", "x y"],
    ),
    "outlines": (in_folders("a", "b", "outlines"), ["a b", "a b outlines"]),
    "overlays of a class": (in_folders("a", "b", "a_contours"), ["a a_contours b", "a b"]),
    "photos that wait to be sorted": (in_folders("a", "b", "to_sort"), ["a b", "a b to_sort"]),
    "two columns of numbers": (EIGHT | listing(lambda n: f"{n % 4} {n % 2}"), ["0 1", "0 1 2 3"]),
    "most photos unlabelled": (
        EIGHT | table("image,label", lambda n: (n, "ab"[n % 2]), 3),
        ["a b"],
    ),
    "a column that is mostly blank": (
        EIGHT | table("image,flaw", lambda n: (n, "aba"[n] if n < 3 else "")),
        ["a b"],
    ),
    "most photos loose": (EIGHT | pictures("a/8.png b/9.png"), ["a b"]),
    "two columns in a list": (
        EIGHT | listing(lambda n: f"{'ab'[n % 2]} {'xy'[n // 4]}"),
        ["a b", "a x a y b x b y", "x y"],
    ),
    "fine and coarse in a list": (
        EIGHT | listing(lambda n: f"{'abcd'[n % 4]} {'xy'[n % 2]}"),
        ["a b c d", "a x b y c x d y", "x y"],
    ),
    "JSON with no usual field": (
        EIGHT | table("image,result", lambda n: (n, quoted_json({"picked": "ab"[n % 2]}))),
        ["a b"],
    ),
}


@pytest.mark.parametrize("guess", GUESSES)
def test_a_guess_is_a_question_whose_answers_settle_it(guess, tmp_path):
    files, right = GUESSES[guess]
    assert answers(write(tmp_path, files)) == (right or ["siteA siteB"])


def test_unlabelled_test_images_raise_no_question(tmp_path):
    write(tmp_path, "train/a/1.png train/b/2.png", numbered(9, "test/"))
    assert class_names(read(tmp_path)) == ["a", "b"]


def records(**about):
    return {"l.json": about | {"data": [{"file": f"{n}.png", "label": n % 2} for n in range(8)]}}


NUMBERS = table("image,label", lambda n: (n, n % 2))
SHEET = [["image", "label"], *([name, n % 2] for n, name in enumerate(AB))]
RIGHT = {
    "a map beside the table": NUMBERS | {"label_map.json": {"0": "a", "1": "b"}},
    "a list beside the table": NUMBERS | {"classes.txt": "a\nb\n"},
    "a table beside the list": listing(lambda n: n % 2) | {"classes.csv": "name,id\nb,1\na,0"},
    "another sheet": {"l.xlsx": workbook(labels=SHEET, key=[["no", "is"], [0, "a"], [1, "b"]])},
    "a list of names": records(classes=["a", "b"]),
    "a map to names": records(id2label={"0": "a", "1": "b"}),
    "a map to numbers": records(class_to_idx={"b": 1, "a": 0}),
    "records of classes": records(categories=[{"id": 1, "name": "b"}, {"id": 0, "name": "a"}]),
    "a column of names": table("image,label,species", lambda n: (n, n % 2, "ab"[n % 2])),
    "JSON in a cell": table("image,label", lambda n: (n, quoted_json({"name": "ab"[n % 2]}))),
    "a list in a cell": table("image,label", lambda n: (n, f"['{'ab'[n % 2]}']")),
    "JSON in a list": {"l.txt": "\n".join(f'{n}\t{{"label": "{c}"}}' for n, c in AB.items())},
}


@pytest.mark.parametrize("case", RIGHT)
def test_a_class_is_called_by_its_name_and_not_by_its_number_or_its_json(case, tmp_path):
    assert labels(read(write(tmp_path, EIGHT, RIGHT[case]))) == AB


@pytest.mark.parametrize(
    ("files", "warns"),
    [
        (NUMBERS | {"classes.txt": "a\nb\nc"}, True),
        (NUMBERS | {"classes.txt": "a\nb", "label_map.json": {"0": "b", "1": "a"}}, True),
        (NUMBERS | {"sites.csv": "id,name\n0,north\n1,south"}, False),
        (table("image,blurred", lambda n: (n, n % 2)) | {"classes.txt": "a\nb"}, False),
    ],
)
def test_numbers_take_no_names_that_may_be_of_something_else(files, warns, tmp_path):
    dataset = read(write(tmp_path, EIGHT, files))
    assert (class_names(dataset), "unnamed_classes" in warnings(dataset)) == (["0", "1"], warns)


@pytest.mark.parametrize(
    ("above", "right"),
    [("Moth", ["Beetle/Other", "Moth/Other", "Stag"]), ("none", ["Other", "Stag"])],
)
def test_cocos_namesakes_in_two_groups_are_two_classes(above, right, tmp_path):
    groups = enumerate([(above, "Other"), ("Beetle", "Other"), ("Beetle", "Stag")])
    export = {
        "images": [{"id": n, "file_name": f"{n}.png"} for n in range(3)],
        "annotations": [{"image_id": n, "category_id": n} for n in range(3)],
        "categories": [{"id": n, "supercategory": it[0], "name": it[1]} for n, it in groups],
    }
    assert class_names(read(write(tmp_path, numbered(3), {"coco.json": export}))) == right


def test_ids_that_a_spreadsheet_has_rounded_are_named_as_the_cause(tmp_path):
    files = table("id,label", lambda n: ("1.23457E+14", "ab"[n % 2]))
    assert "rounded" in refusal("no_labels", write(tmp_path, EIGHT, files))


@pytest.mark.parametrize("photos", ["class folders", "lists"])
def test_a_table_of_the_classes_icons_does_not_stand_in_for_the_photos(photos, tmp_path):
    kinds = {"daisy": "Herb", "tulip": "Herb", "oak": "Tree", "elm": "Tree"}
    icons = csv("Class Name,Icon Path", ((kind, f"/about/{kind}.png") for kind in kinds))
    write(tmp_path, {f"about/{kind}.png": None for kind in kinds}, {"classes.csv": icons})
    for split in ("train", "test"):
        rows = [
            (f"{split}/{family}/{kind}/{n}.png", f" {number}", f" {number // 2}")
            for number, (kind, family) in enumerate(kinds.items())
            for n in range(3)
        ]
        write(tmp_path, dict.fromkeys(row[0] for row in rows))
        write(tmp_path, {f"{split}.txt": csv("", rows)} if photos == "lists" else {})
    with pytest.raises(MaxgradError) as caught:
        read(tmp_path)
    assert caught.value.code == "ambiguous_dataset"
    if photos == "lists":
        dataset = read(tmp_path, **caught.value.choices[0].fields["dataset"])
        assert describe(dataset).classes == dict.fromkeys(kinds, 6)


@pytest.mark.parametrize(
    ("layout", "fields", "code"),
    [
        ("coco", {"label_column": "colour"}, "no_labels"),
        ("coco", {"image_column": "file"}, "no_labels"),
        ("list", {"label_column": "colour"}, "no_labels"),
        ("yolo", {"label_column": "colour"}, "no_labels"),
        ("yolo", {"image_column": "file"}, "no_labels"),
        ("roboflow", {"label_column": "colour"}, "no_labels"),
        ("folders", {"label_column": "colour"}, "no_labels"),
        ("folders", {"label_separator": ";"}, "no_labels"),
        ("coco", {"label_separator": ";"}, "no_labels"),
        ("csv", {"format": "folders", "label_column": "label"}, "invalid_request"),
    ],
)
def test_a_field_that_cannot_apply_is_an_error(layout, fields, code, tmp_path):
    assert "column" in refusal(code, write(tmp_path, layouts()[layout][1]), **fields)


@pytest.mark.parametrize("voter", ["worker", "Annotator ID", "who"])
def test_the_majority_of_a_tables_votes_wins(voter, tmp_path):
    votes = {0: "aab", 1: "bbbab", 2: "a", 3: "aabb"}
    rows = [(n, f"w{at}", vote) for n, own in votes.items() for at, vote in enumerate(own)]
    dataset = read(write(tmp_path, numbered(4), {"l.csv": csv(f"image,{voter},label", rows)}))
    assert labels(dataset) == {"0.png": "a", "1.png": "b", "2.png": "a"}
    assert skips(dataset) == {"3.png": "tie"}


def test_rows_for_a_photos_objects_are_no_votes(tmp_path):
    rows = [
        (n, c, at, 1, 9, 9) for n, own in enumerate(["aab", "aa", "b"]) for at, c in enumerate(own)
    ]
    write(tmp_path, numbered(3), {"l.csv": csv("image,label,x,y,w,h", rows)})
    assert skips(read(tmp_path)) == {"0.png": "several_labels"}


@pytest.mark.parametrize("cell", ["{}", "{}.png", "i/{}.png", "{}.0"])
def test_ids_that_lost_their_zeros_find_their_files(cell, tmp_path):
    right = {f"i/{n:03}.png": "ab"[n % 2] for n in range(97, 105)}
    rows = ((cell.format(n), "ab"[n % 2]) for n in range(97, 105))
    assert (
        labels(read(write(tmp_path, dict.fromkeys(right), {"l.csv": csv("id,label", rows)})))
        == right
    )


def test_an_id_without_zeros_takes_no_file_that_is_in_doubt(tmp_path):
    text = "id,label\n1,a\n2,b\n7,a\n8,a\n008,b"
    dataset = read(write(tmp_path, "01.png 02.png 07.png 007.png 008.png", {"l.csv": text}))
    assert labels(dataset) == {"01.png": "a", "02.png": "b", "008.png": "b"}
    assert skips(dataset) == {"7": "ambiguous_name", "8": "missing"}


def test_the_classes_icons_are_not_added_to_the_photos(tmp_path):
    icons = {"species.csv": "class,image\na,icons/a.png\nb,icons/b.png"}
    photos = table("image,label", lambda n: (f"{n}.png", "ab"[n % 2]))
    assert labels(read(write(tmp_path, EIGHT, "icons/a.png icons/b.png", icons, photos))) == AB


def test_outlines_inside_a_class_are_left_out(tmp_path):
    dataset = read(write(tmp_path, "a/1.png b/2.png a/outlines/1_o.png"))
    assert skips(dataset) == {"a/outlines/1_o.png": "mask"}


def test_the_votes_inside_a_record_are_counted(tmp_path):
    def votes(label):
        return [{"worker": at, "label": vote} for at, vote in enumerate([label, "c", label])]

    export = [{"image": name, "annotations": votes(label)} for name, label in AB.items()]
    assert labels(read(write(tmp_path, EIGHT, {"l.json": export}))) == AB
